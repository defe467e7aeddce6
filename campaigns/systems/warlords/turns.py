"""Moves the campaign on after each action, until it must wait for somebody."""

from campaigns.notices import announcements
from campaigns.systems.warlords import board, movement_phase, outcomes
from campaigns.systems.warlords.models import Clash, Snapshot, War, Warlord
from campaigns.systems.warlords.rules import results
from campaigns.systems.warlords.state import Theatre
from campaigns.turns import game, waiting
from clubs.text import listed
from ledger.recorder import Act

Phase, Task = War.Phase, Warlord.Task


def advance(act: Act, theatre: Theatre) -> None:
    steps = {Phase.ORDER: _order, Phase.MOVING: _moving, Phase.BATTLES: _battles, Phase.RESULTS: _results}
    with act.sealing(None):
        while step := steps.get(Phase(theatre.war.phase)):
            if len(theatre.living) < 2:
                finish(act, theatre, next(iter(theatre.living), None), "the last Warlord left")
            elif not step(act, theatre):
                break


def to_roll_off(theatre: Theatre) -> list[Warlord]:
    return [theatre.warlord(pk) for pk in results.must_roll_off({each.pk: each.roll_off for each in theatre.living})]


def _order(act: Act, theatre: Theatre) -> bool:
    if to_roll_off(theatre):
        return False
    _begin_turn(act, theatre, sorted(theatre.living, key=lambda each: each.roll_off, reverse=True))
    return True


def _begin_turn(act: Act, theatre: Theatre, order: list[Warlord]) -> None:
    war = theatre.war
    act.set(war, turn=war.turn + 1, phase=Phase.MOVING, order=[each.pk for each in order], mover=None)
    for warlord in order:
        act.set(warlord, task=Task.MOVE, die=None, ready=False)
    for force in theatre.forces:
        act.set(force, trail=[], levy=[], fought=False)
    theatre.clashes = theatre.waiting_clashes
    theatre.announce_turn(act, f"The order is {listed(each.mention for each in order)}.")


def _moving(act: Act, theatre: Theatre) -> bool:
    war = theatre.war
    if (mover := next((each for each in theatre.living if each.task == Task.MOVE), None)) is None:
        begin_battles(act, theatre)
        return True
    if war.mover != mover.pk:
        act.set(war, mover=mover.pk, deadline=waiting.in_hours(act, theatre.pack.clocks.move_hours))
    played = mover.ready and movement_phase.play_queue(act, theatre, mover)
    finished = mover.absent or (played and not movement_phase.why_not_finish(theatre, mover))
    able = (theatre.moves(each) if mover.die else not each.clash_id for each in theatre.forces_of(mover))
    if not finished and any(able):
        return False
    movement_phase.end_go(act, theatre, mover)
    return True


def begin_battles(act: Act, theatre: Theatre) -> None:
    war, deadline = theatre.war, waiting.in_hours(act, theatre.pack.clocks.battle_hours)
    act.set(war, phase=Phase.BATTLES, mover=None, deadline=deadline, reminded=False)
    if lines := [f"{theatre.map.title(each.hex)}: {theatre.versus(each)}" for each in theatre.waiting_clashes]:
        title = f"{theatre.campaign.name}: the battles of turn {war.turn}"
        announcements.to_club(act, "pairings", title, lines, war.get_absolute_url())


def chooser(theatre: Theatre) -> Warlord | None:
    """Whoever the battles are waiting on: for a Warlord's fate or escape, or for where a drawn attacker goes."""
    if fleeing := next((each for each in theatre.living if each.task in (Task.FATE, Task.ESCAPE)), None):
        return fleeing
    return forces[0].warlord if (forces := outcomes.drawn(theatre)) else None


def _choose(act: Act, theatre: Theatre, warlord: Warlord) -> bool:
    """A choice of one is made at once."""
    ways = theatre.forces_of(warlord) if warlord.task else outcomes.retreats(theatre, outcomes.drawn(theatre)[1])
    if warlord.task != Task.FATE and len(ways) == 1:
        outcomes.choose_first(act, theatre, warlord)
        return True
    if theatre.war.choice_deadline is None:
        hours = 0 if warlord.absent else theatre.pack.clocks.choice_hours
        act.set(theatre.war, choice_deadline=waiting.in_hours(act, hours))
    return False


def _battles(act: Act, theatre: Theatre) -> bool:
    war = theatre.war
    if warlord := chooser(theatre):
        return _choose(act, theatre, warlord)
    act.set(war, choice_deadline=None)
    for clash in theatre.waiting_clashes:
        engaged = theatre.engaged_in(clash)
        if clash.state == Clash.State.RETREAT:
            act.set(clash, state=Clash.State.DONE)
            for force in engaged:
                act.set(force, clash_id=None)
        elif clash.settled or len(engaged) < 2:
            outcomes.resolve(act, theatre, clash)
            if clash.final and clash.state == Clash.State.RETREAT:
                _replay(act, theatre, clash)
        elif clash.skipped_in == war.turn:
            continue
        else:
            return False
        return True
    _begin_results(act, theatre)
    return True


def _replay(act: Act, theatre: Theatre, clash: Clash) -> None:
    defender, attacker = theatre.engaged_in(clash)
    act.set(clash, state=Clash.State.DONE)
    if clash.absent is not None:
        return finish_on_points(act, theatre, "the final battle was never fought")
    board.join_clash(act, board.open_clash(act, theatre, defender, final=True), attacker, "")
    act.say("A drawn final battle is fought again.")
    return begin_battles(act, theatre)


def _begin_results(act: Act, theatre: Theatre) -> None:
    for force in theatre.forces:
        if force.clash_id or force.warlord.absent:
            act.set(force, levy=[])
    owed = [each for each in theatre.living if any(force.levy for force in theatre.forces_of(each))]
    for warlord in owed:
        act.set(warlord, task=Task.MUSTER)
    act.set(theatre.war, phase=Phase.RESULTS, deadline=waiting.in_hours(act, theatre.pack.clocks.results_hours))


def _snapshot(act: Act, theatre: Theatre) -> None:
    flags = [[each.pk, each.warlord_id, each.number, each.hex, each.trail] for each in theatre.forces]
    fights = [each.hex for each in theatre.clashes]
    act.add(Snapshot(war=theatre.war, turn=theatre.war.turn, flags=flags, fights=fights))


def _results(act: Act, theatre: Theatre) -> bool:
    war = theatre.war
    for warlord in [each for each in theatre.living if each.absent]:
        act.set(warlord, task="")
    if any(each.task for each in theatre.living):
        return False
    if war.turn >= theatre.pack.clocks.last_turn:
        finish_on_points(act, theatre, "the last turn is over")
        return True
    _snapshot(act, theatre)
    rotated = [theatre.warlord(pk) for pk in [*war.order[1:], *war.order[:1]]]
    _begin_turn(act, theatre, [each for each in rotated if each.state != Warlord.State.OUT])
    return True


def finish_on_points(act: Act, theatre: Theatre, why: str) -> None:
    """Between equals it goes to fewer defeats, and then to the earlier in this turn's order."""
    theatre.read_lists(theatre.forces)
    winner = max(theatre.living, key=lambda each: (sum(map(theatre.size, theatre.forces_of(each))), -each.defeats))
    finish(act, theatre, winner, f"with the most army points, as {why}")


def finish(act: Act, theatre: Theatre, winner: Warlord | None, how: str) -> None:
    war = theatre.war
    _snapshot(act, theatre)
    act.set(war, phase=Phase.OVER, winner=winner and winner.pk, mover=None, deadline=None, choice_deadline=None)
    for clash in theatre.waiting_clashes:
        act.set(clash, state=Clash.State.DONE)
    act.say(news := f"{winner.mention} wins {theatre.campaign.name}, {how}." if winner else "Nobody is left.")
    game.finish(act, theatre, news)
