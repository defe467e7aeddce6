"""Who the campaign is waiting for, and for what. It holds no secret, so everyone sees the same."""

from collections.abc import Iterator

from campaigns.models import Verdict
from campaigns.systems.kingdoms.actions import aftermath, battles, orders
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom
from campaigns.systems.kingdoms.state import Fight, World
from campaigns.turns.waiting import Otherwise, Owed, Wait


def owing(fight: Fight) -> list[Kingdom]:
    """Those with the next steps of its aftermath. Retreats come first, since one may destroy an army."""
    if fight.encounter.retreating:
        return list(dict.fromkeys(host.kingdom for host in fight.beaten))
    owners = [each.kingdom_id for each in fight.fallen] + [each.kingdom_id for each in fight.dropped]
    return list(dict.fromkeys([*map(fight.world.kingdom, owners), *fight.kingdoms(2)[: fight.encounter.treasure]]))


def _battle(fight: Fight) -> Iterator[Wait[Kingdom]]:
    encounter = fight.encounter
    place = "the final battle" if encounter.kind == Encounter.Kind.FINAL else f"the battle at {fight.place}"
    if encounter.state == Encounter.State.AFTERMATH:
        players, what = owing(fight), f"Finish {place}"
    elif not encounter.verdict:
        players, what = fight.both_sides, f"Fight {place}"
    else:
        answering = encounter.verdict == Verdict.AWAITING and encounter.reported_by
        players, what = fight.kingdoms(3 - answering) if answering else [], f"Agree the result of {place}"
    return (Wait(each, what, encounter.deadline, encounter.get_absolute_url()) for each in players)


def waits(world: World) -> list[Wait[Kingdom]]:
    contest = world.contest
    if contest.phase == Contest.Phase.ORDERS:
        late = [each for each in world.living if not (each.sealed or each.absent)]
        return [Wait(each, "Seal your orders", contest.deadline, contest.get_absolute_url()) for each in late]
    return [wait for each in world.unfinished for wait in _battle(Fight(world, each))]


def for_an_organiser(world: World) -> list[Encounter]:
    """Disputes, and reports that have no opposing player to agree them."""
    stated = [each for each in world.encounters if each.state == Encounter.State.WAITING and each.verdict]
    waiting = [each for each in stated if not each.settled]
    return [each for each in waiting if each.verdict == Verdict.DISPUTED or each.kind != Encounter.Kind.FIELD]


def offers(world: World) -> list[Wait[Kingdom]]:
    """Deals and ransoms that want an answer. They hold nothing up."""
    pairs = [(world.kingdom(each.maker_id), world.kingdom(each.taker_id)) for each in world.deals]
    return [
        Wait(taker, f"Answer an offer from {maker.name}", None, f"{taker.get_absolute_url()}deals/", "offer")
        for maker, taker in pairs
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
