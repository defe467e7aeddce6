"""Who the campaign is waiting for, and for what. It holds no secret, so everyone sees the same."""

from collections.abc import Iterator

from campaigns.models import Verdict
from campaigns.systems.kingdoms.actions import aftermath, battles, deals, orders
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom
from campaigns.systems.kingdoms.state import Battlefield, World
from campaigns.turns.waiting import Otherwise, Owed, Wait


def owing(field: Battlefield) -> list[Kingdom]:
    """Those with the next steps of its aftermath. Retreats come first, since one may destroy an army."""
    world, encounter = field.world, field.encounter
    if encounter.retreating:
        return list(dict.fromkeys(host.kingdom for host in filter(None, map(world.host, encounter.retreating))))
    rows = [*map(world.character, encounter.fates), *map(world.relic, encounter.dropped)]
    finders = field.kingdoms(2)[: encounter.treasure]
    return list(dict.fromkeys([*(world.kingdom(row.kingdom_id) for row in rows if row), *finders]))


def _battle(field: Battlefield) -> Iterator[Wait[Kingdom]]:
    encounter = field.encounter
    place = "the final battle" if encounter.kind == Encounter.Kind.FINAL else f"the battle at {field.place}"
    if encounter.state == Encounter.State.AFTERMATH:
        players, what = owing(field), f"Finish {place}"
    elif not encounter.verdict:
        players, what = [*field.kingdoms(1), *field.kingdoms(2)], f"Fight {place}"
    else:
        answering = encounter.verdict == Verdict.AWAITING and encounter.reported_by
        players, what = field.kingdoms(3 - answering) if answering else [], f"Agree the result of {place}"
    return (Wait(each, what, encounter.deadline, encounter.get_absolute_url()) for each in players)


def waits(world: World) -> list[Wait[Kingdom]]:
    contest = world.contest
    if contest.phase == Contest.Phase.ORDERS:
        late = [each for each in world.living if not (each.sealed or each.absent)]
        return [Wait(each, "Seal your orders", contest.deadline, contest.get_absolute_url()) for each in late]
    return [wait for each in world.unfinished for wait in _battle(Battlefield(world, each))]


def for_an_organiser(world: World) -> list[Encounter]:
    """Disputes, and reports that have no opposing player to agree them."""
    waiting = [
        each for each in world.unfinished if each.state == Encounter.State.WAITING and each.verdict and not each.settled
    ]
    return [each for each in waiting if each.verdict == Verdict.DISPUTED or each.kind != Encounter.Kind.FIELD]


def offers(world: World) -> list[Wait[Kingdom]]:
    """Deals and ransoms that want an answer. They hold nothing up."""
    return [
        Wait(
            world.kingdom(each.taker_id),
            f"Answer an offer from {world.kingdom(each.maker_id).name}",
            None,
            deals.deals_path(each.taker_id),
            "offer",
        )
        for each in world.deals
    ]


def owed(world: World) -> Owed:
    yield from waits(world) + offers(world)
    for each in for_an_organiser(world):
        yield Wait(None, "Settle a battle's result", None, each.get_absolute_url(), "ruling")
    if world.contest.deadline:
        yield Otherwise(orders.reveal_on_time, world.contest.pk, world.contest.deadline)
    for each in (each for each in world.unfinished if not each.held_over):
        action = battles.decide_on_time if each.state == Encounter.State.WAITING else aftermath.recover_on_time
        yield Otherwise(action, each.pk, each.deadline)
