"""What a battle's result does at once: losses, guerrillas, loot, experience, and who must fall back."""

from django.utils import timezone

from campaigns.models import Army, Battle
from campaigns.systems.kingdoms import board, conquests
from campaigns.systems.kingdoms.models import Encounter, Host, Kingdom
from campaigns.systems.kingdoms.rules import marches, spoils
from campaigns.systems.kingdoms.state import Fight
from campaigns.turns import waiting
from clubs.text import figure, listed
from ledger.recorder import Act

Kind, State = Encounter.Kind, Encounter.State


def say(act: Act, fight: Fight, text: str) -> None:
    board.tell(act, fight.world, fight.both_sides, text, fight.encounter)


def side_name(fight: Fight, side: int) -> str:
    guards = fight.encounter.lurker.get("name", "The ruins") if fight.encounter.kind == Kind.RUINS else "The island"
    return listed(each.name for each in fight.kingdoms(side)) or guards


def outcome(fight: Fight) -> str:
    encounter = fight.encounter
    if not encounter.margin:
        return ""
    if encounter.kind == Kind.RUINS:
        lost = "The detachment is wiped out" if encounter.margin == "major" else "The detachment is driven off"
        return "The ruins are cleared" if encounter.winner == 2 else lost
    if encounter.winner is None:
        return "A draw"
    return f"A {encounter.margin} victory for {side_name(fight, encounter.winner)}"


def boons(fight: Fight) -> list[tuple[Kingdom, str]]:
    """Each serves the first battle that it can. An execution's is for defending against the victim's kingdom."""
    world, encounter = fight.world, fight.encounter
    if encounter.state != State.WAITING or encounter.kind == Kind.RUINS:
        return [(world.kingdom(pk), effect) for pk, effect in encounter.effects]
    unfought = [each for each in world.encounters if each.state == State.WAITING and each.kind != Kind.RUINS]

    def first_for(kingdom: Kingdom, against: int | None) -> Encounter | None:
        theirs = (each for each in unfought if each.side_of(kingdom.pk))
        return next((each for each in theirs if against is None or each.side_of(against) == 2), None)

    return [
        (kingdom, effect)
        for side in (1, 2)
        for kingdom in fight.kingdoms(side)
        for effect, against in kingdom.boons
        if first_for(kingdom, against) is encounter and (against is None or side == 1)
    ]


def _spend_boons(act: Act, fight: Fight) -> None:
    spent = boons(fight)
    act.set(fight.encounter, effects=[[kingdom.pk, effect] for kingdom, effect in spent])
    for kingdom, effect in spent:
        left = list(kingdom.boons)
        left.remove(next(each for each in left if each[0] == effect))
        act.set(kingdom, boons=left)


def _file(act: Act, fight: Fight) -> None:
    """As a battle like any other, for the statistics."""
    encounter, today = fight.encounter, timezone.localdate(act.now)
    battle = act.add(Battle(campaign=fight.world.campaign, points_limit=max(encounter.sizes), played_on=today))
    for side in (1, 2):
        for kingdom in fight.kingdoms(side):
            army = Army(battle=battle, side=side, member_id=kingdom.member_id, faction=kingdom.faction, done=True)
            army.campaign_army, army.allowance = True, encounter.points_of(side)[kingdom.pk]
            act.add(army)
    act.set(battle, margin=encounter.margin, winner=encounter.winner, verdict=encounter.verdict)
    act.set(encounter, battle_id=battle.pk)


def destroy(act: Act, fight: Fight, host: Host, why: str) -> None:
    world, encounter = fight.world, fight.encounter
    exposed = [each.pk for each in world.led_by(host) if each.pk not in encounter.fates]
    act.set(encounter, fates=[*encounter.fates, *exposed])
    board.strike(act, world, host)
    say(act, fight, f"{host.title}, is destroyed: {why}.")


def _bleed(act: Act, fight: Fight, losses: dict[Host, int]) -> None:
    least = fight.world.pack.armies.least
    for host, points in losses.items():
        left = fight.world.size(host) - points
        act.set(host, troops=max(host.troops - points, 0))
        if left < least and points:
            destroy(act, fight, host, f"it is left with under {figure(least)} points")
        elif points and not host.troops:
            destroy(act, fight, host, "it has no troops left")
        elif points:
            say(act, fight, f"{host.title}, loses {figure(points)} points, and has {figure(fight.world.size(host))}.")


def _losses(act: Act, fight: Fight) -> None:
    world, encounter, winner = fight.world, fight.encounter, fight.encounter.winner
    losses = {
        host: spoils.points_lost(world.size(host), encounter.margin, side == winner, world.pack)
        for side in (1, 2)
        for host in fight.hosts(side)
    }
    if winner and encounter.kind == Kind.FIELD:
        won, faced = encounter.points_of(winner), sum(encounter.points_of(3 - winner).values())
        if (more := spoils.guerrilla_loss(sum(won.values()), faced, world.pack)) and fight.hosts(winner):
            losses[max(fight.hosts(winner), key=world.size)] += more
            say(act, fight, f"Guerrillas cost the winner a further {figure(more)} points.")
        for pk, share in spoils.shares(spoils.loot(faced, encounter.margin, world.pack), won).items():
            kingdom = world.kingdom(pk)
            if gold := spoils.raised(share, world.race(kingdom).edge("loot")):
                board.pay(act, world, kingdom, gold, f"Loot from {fight.place}")
                say(act, fight, f"{kingdom.name} loots {figure(gold)} gp.")
    _bleed(act, fight, losses)


def _skirmish(act: Act, fight: Fight) -> None:
    world, encounter = fight.world, fight.encounter
    if not fight.hosts(2):  # its kingdom fell while the result was in dispute
        return
    if encounter.winner == 2:
        act.set(encounter, treasure=True)
        conquests.claim(act, world, {encounter.hex: fight.kingdoms(2)[0]})
    elif encounter.margin == "major":
        _bleed(act, fight, {max(fight.hosts(2), key=world.size): world.pack.spoils.detachment})


def apply(act: Act, fight: Fight, *, fought: bool) -> None:
    """The result is on the encounter. One that was not `fought` gives no experience, and spends no boon."""
    world, encounter = fight.world, fight.encounter
    say(act, fight, news := f"{outcome(fight)}, at {fight.place}.")
    world.announce(act, news, encounter)
    if fought and encounter.kind != Kind.RUINS:
        _spend_boons(act, fight)
        for resting in [each for each in world.characters if each.wounded and each.host_id in encounter.hosts]:
            act.set(resting, wounded=False)
        if encounter.kind == Kind.FIELD:
            _file(act, fight)
    else:
        act.set(encounter, characters=[], slain=[])
    act.set(encounter, state=State.AFTERMATH, fates=list(encounter.slain))
    act.set(encounter, deadline=waiting.in_hours(act, world.pack.clocks.aftermath_hours))
    if encounter.kind == Kind.RUINS:
        _skirmish(act, fight)
    elif encounter.kind == Kind.FIELD or (fought and encounter.winner != 2):
        _losses(act, fight)
    act.set(encounter, retreating=[each.pk for each in fight.hosts(1 if encounter.winner == 2 else 2)])
    board.touch(act, world)


def retreats(fight: Fight, host: Host) -> list[int]:
    """Never into ruins that it would have to fight for, nor along the road by which the winners came."""
    world, kingdom = fight.world, host.kingdom
    if fight.encounter.kind == Kind.FINAL:
        return [] if host.came_from is None else [host.came_from]
    pursuit = {each.came_from for each in world.hosts_at(host.hex) if each.kingdom.side != kingdom.side}
    ways = {*world.steps(host), *([] if host.came_from is None else [host.came_from])} - (pursuit - {host.came_from})
    hostile = {at for each in world.living if each.side != kingdom.side for at in each.provinces}
    hostile |= {each.hex for each in world.hosts if each.kingdom.side != kingdom.side}
    home = {at for each in world.allies(kingdom) for at in each.provinces}
    open = [at for at in ways if not world.bars(at, kingdom) and world.map.hexes[at].feature != "island"]
    return marches.retreats(host.came_from, open, home, hostile)


def fall_back(act: Act, fight: Fight, host: Host, to: int | None) -> None:
    board.strike_off(act, fight.encounter, host.pk, "retreating")
    board.touch(act, fight.world)
    if to is None:
        return destroy(act, fight, host, "it has nowhere to go")
    act.set(host, came_from=host.hex, hex=to)
    return say(act, fight, f"{host.title}, falls back to {fight.world.map.title(to)}.")


def tidy(act: Act, fight: Fight) -> bool:
    """Makes the retreats that leave no choice, and closes the battle when nothing is left. Says whether it did any."""
    world, encounter = fight.world, fight.encounter
    act.set(encounter, retreating=[each.pk for each in fight.beaten], fates=[each.pk for each in fight.fallen])
    for host in fight.beaten:
        if len(ways := retreats(fight, host)) < 2:
            fall_back(act, fight, host, next(iter(ways), None))
            return True
    if encounter.retreating or encounter.fates or encounter.dropped or encounter.treasure:
        return False
    survivors = [each for each in fight.fighters if not each.captor_id]
    for character in survivors:
        act.set(character, xp=character.xp + 1)
    if survivors:
        say(act, fight, f"{listed(each.name for each in survivors)} gain{'' if survivors[1:] else 's'} 1 XP.")
    act.set(encounter, state=State.DONE)
    board.touch(act, world)
    return True
