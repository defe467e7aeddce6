"""The order of play. After each action, `advance` goes on until somebody must be waited for."""

from datetime import timedelta
from typing import Any

from campaigns.systems.epic import report
from campaigns.systems.epic.models import Epic, Step, Troop
from campaigns.systems.epic.rules import marches
from campaigns.systems.epic.state import Command, Fight
from clubs.text import counted
from ledger.models import Entry, Event, Secret, Subject
from ledger.recorder import Act

State = Troop.State
NO_CLOCK: dict[str, Any] = {"clock_ends": None, "clock_left": None, "out_of_time": False}


def reveal(act: Act, secret: Secret) -> None:
    act.set(secret, open=True)
    act.kind = Entry.Kind.FINAL


def reveal_march(act: Act, command: Command) -> None:
    orders = command.general.orders
    if orders and not orders.secret.open:
        reveal(act, orders.secret)
        act.say(f"{command.name} is on a {marches.MARCHES[orders.march]}.")


def rely_on_the_step(act: Act, command: Command) -> None:
    """So that taking back a step of play takes this back too."""
    act.about(command.fight.epic.tag, role=Subject.Role.RELIED_ON)


def begin_deploying(act: Act, fight: Fight) -> None:
    act.set(fight.epic, step=Step.DEPLOYING, wave=0)


def begin_player_turn(act: Act, fight: Fight, side: int) -> None:
    _end_councils(act, fight)
    act.set(fight.epic, side=side, honour=[], power_dice=None, dispel_dice=None)
    act.say(f"Turn {fight.epic.turn} begins for the {fight.side_name(side)}.")
    begin_deploying(act, fight)


def _end_councils(act: Act, fight: Fight) -> None:
    for general in fight.generals:
        act.set(general, council="", penalised=False)


def _close_turn(act: Act, epic: Epic) -> None:
    act.set(epic, turn_ends=[*epic.turn_ends, act.seq])


def next_turn(act: Act, fight: Fight) -> None:
    epic = fight.epic
    if epic.turn >= fight.pack.game.turns:
        return reckon(act, fight)
    _close_turn(act, epic)
    act.set(epic, turn=epic.turn + 1)
    if epic.first_side:
        return begin_player_turn(act, fight, epic.first_side)
    _close_turn(act, epic)
    act.set(epic, turn=2, step=Step.ROLL_OFF)
    return act.say("Nobody force-marched, so turn 1 is lost.")


def reckon(act: Act, fight: Fight) -> None:
    _close_turn(act, fight.epic)
    _end_councils(act, fight)
    act.set(fight.epic, step=Step.RECKONING, side=None, queue=[], unordered=False, honour=[], **NO_CLOCK)
    act.set(fight.epic, power_dice=None, dispel_dice=None)
    act.say("The fighting is over.")
    for command in fight.commands:
        reveal_march(act, command)


def _expected(command: Command) -> list[Troop]:
    turn = command.fight.epic.turn
    return [each for each in command.in_state(State.AWAY) if command.arrival(each).turn <= turn]


def call_army(act: Act, fight: Fight) -> None:
    """The first in the queue: its units are due, or must roll."""
    if command := fight.deploying:
        for troop in _expected(command):
            act.set(troop, state=State.ROLLING if command.arrival(troop).needs else State.DUE)


def _call_wave(act: Act, fight: Fight) -> bool:
    """The next march with anything to bring on. Its armies' marches are revealed now, and no sooner."""
    epic = fight.epic
    waves = marches.waves(epic.turn, epic.side or epic.first_side or 1)
    for place, (side, march) in enumerate(waves[epic.wave :], epic.wave):
        due = [
            each
            for each in fight.of_side(side)
            if each.general.orders
            and marches.wave_of(each.general.orders.march, epic.turn, fight.pack) == march
            and _expected(each)
        ]
        if due:
            act.set(epic, wave=place + 1, queue=[each.pk for each in due], unordered=len(due) > 1)
            for command in due:
                reveal_march(act, command)
            call_army(act, fight)
            return True
    return False


def _deploy(act: Act, fight: Fight) -> bool:
    """One step of deployment. False when somebody must be waited for."""
    epic, command = fight.epic, fight.deploying
    if epic.unordered or (command and command.in_state(State.ROLLING)):
        return False
    if command and (due := command.in_state(State.DUE)):
        if epic.clock_ends is None and epic.clock_left is None and not epic.out_of_time:
            minutes = fight.pack.game.minutes
            act.set(epic, clock_ends=act.now + timedelta(minutes=minutes))
            act.say(f"{command.name} has {counted(minutes, 'minute')} to deploy {counted(len(due), 'unit')}.")
        return False
    if command:
        act.set(epic, queue=epic.queue[1:], **NO_CLOCK)
        call_army(act, fight)
    elif not _call_wave(act, fight):
        _after_deployment(act, fight)
    return True


def _after_deployment(act: Act, fight: Fight) -> None:
    if fight.epic.turn == 0:
        next_turn(act, fight)
    elif len(generals := fight.of_side(fight.epic.side)) > 1:
        act.set(fight.epic, step=Step.HONOUR)
    else:
        act.set(fight.epic, step=Step.FIGHTING, honour=[generals[0].pk])


def _finish(act: Act, fight: Fight) -> None:
    act.set(fight.epic, step=Step.OVER)
    act.set(fight.campaign, finished=True)
    report.record(act, fight)
    act.happened(Event.Kind.FINISHED, fight.campaign)
    scores = sorted(fight.scores, reverse=True)
    if winner := fight.winner:
        act.say(f"The {fight.side_name(winner)} win by {scores[0]} to {scores[1]}.")
    else:
        act.say(f"The battle is drawn at {scores[0]} each.")


def advance(act: Act, fight: Fight) -> None:
    while fight.epic.step == Step.DEPLOYING and _deploy(act, fight):
        pass
    if fight.epic.step == Step.RECKONING and fight.epic.count_settled and all(each.settled for each in fight.generals):
        _finish(act, fight)
