"""Bringing armies on: their order, their reserves, and the clock."""

from datetime import timedelta
from typing import Annotated

from campaigns.systems.epic import turns
from campaigns.systems.epic.actions.groups import at_step, at_the_table, commander, on_epic, on_general
from campaigns.systems.epic.models import UNDER_WAY, Step, Troop
from campaigns.systems.epic.rules import table
from campaigns.systems.epic.state import Command, Fight
from campaigns.turns.seats import organiser, ruling
from clubs.api.fields import Count
from clubs.errors import require
from clubs.text import counted, listed
from ledger import chance
from ledger.actions import Choice, the_system
from ledger.inputs import Reason, Ref, Refs
from ledger.recorder import Act
from ledger.submit import Actor

State = Troop.State


def _unordered(fight: Fight, actor: Actor) -> None:
    at_step(fight, Step.DEPLOYING)
    require(fight.epic.unordered, "No allies are waiting to roll for their order.")


@on_epic(_unordered, rolls=True)
def roll_deployment_order(act: Act, fight: Fight) -> None:
    """Allies on the same march roll a D6 each, and the highest deploys first."""
    epic = fight.epic
    names = {pk: fight.command(pk).name for pk in epic.queue}
    order = table.ranked(names, act.dice, (epic.turn, "order"), "Order of deployment")
    act.set(epic, queue=order, unordered=False)
    act.say(f"The order of deployment is {listed(names[pk] for pk in order)}.")
    turns.call_army(act, fight)


def _called(command: Command) -> None:
    at_step(command, Step.DEPLOYING)
    require(command.fight.deploying == command, f"It is not the turn of {command.name} to deploy.")


def _reserves(command: Command, actor: Actor) -> Choice:
    _called(command)
    return Choice("troop", {each.pk: None for each in command.in_state(State.ROLLING)}, "No unit has to roll.")


@on_general(_reserves, rolls=True)
def roll_reserves(act: Act, command: Command, *, troop: Ref | None = None) -> None:
    """A D6 for each unit in reserve or on the flank. With `troop`, for that one alone."""
    rolling = [each for each in command.in_state(State.ROLLING) if troop in (None, each.pk)]
    for each in rolling:
        on, key = chance.at_least(command.arrival(each).needs or 1), (command.fight.epic.turn, "reserve", each.pk)
        arrives = act.dice.successes(1, on=on, key=key, purpose=f"Reserves: {each.name}")
        act.dice.note("Arrives" if arrives else "Not yet")
        act.set(each, state=State.DUE if arrives else State.AWAY)
    arriving = listed(each.name for each in rolling if each.state == State.DUE) or "none"
    turns.rely_on_the_step(act, command)
    act.say(f"{command.name} rolled for {counted(len(rolling), 'unit')}. Arriving: {arriving}.")


def _on_the_clock(command: Command, actor: Actor) -> Choice:
    _called(command)
    require(not command.in_state(State.ROLLING), "Roll for the reserves first.")
    if not command.fight.epic.out_of_time:  # after that, nobody has to wait for its player
        commander(command, actor)
    return Choice("left_over", {each.pk: None for each in command.in_state(State.DUE)}, "No unit is due.")


@on_general(_on_the_clock, who=at_the_table)
def finish_deploying(act: Act, command: Command, *, left_over: Refs | None = None) -> None:
    """All that is due is on the table, but for `left_over`. Those roll as Forced March reserves from now on."""
    due = command.in_state(State.DUE)
    late = [each for each in due if each.pk in (left_over or ())]
    for troop in due:
        act.set(troop, **({"state": State.AWAY, "left_over": True} if troop in late else {"state": State.DEPLOYED}))
    act.say(f"{command.name} deployed {listed(each.name for each in due if each not in late) or 'nothing'}.")
    if late:
        act.say(f"Left in reserve: {listed(each.name for each in late)}.")


def _running(fight: Fight, actor: Actor) -> None:
    require(fight.epic.clock_ends, "The clock is not running.")


@on_epic(_running, who=the_system)
def call_time(act: Act, fight: Fight) -> None:
    act.set(fight.epic, clock_ends=None, out_of_time=True)
    act.say(f"Time is up for {fight.command(fight.epic.queue[0]).name}.")


@on_epic(_running, who=organiser)
def pause_epic_clock(act: Act, fight: Fight) -> None:
    """Stop the deployment clock."""
    left = max(int(((fight.epic.clock_ends or act.now) - act.now).total_seconds()), 0)
    act.set(fight.epic, clock_ends=None, clock_left=left)
    act.say(f"{act.who} paused the clock at {left // 60}:{left % 60:02}.")
    ruling(act, fight)


def _stopped(fight: Fight, actor: Actor) -> None:
    require(fight.epic.clock_left is not None or fight.epic.out_of_time, "The clock is neither paused nor run out.")


@on_epic(_stopped, who=organiser)
def resume_epic_clock(act: Act, fight: Fight, *, extra_minutes: Annotated[int, Count(0, 120)] = 0) -> None:
    """Start the deployment clock again, with any extra time."""
    require(extra_minutes or not fight.epic.out_of_time, "The clock has run out. Give it some extra minutes.")
    left = timedelta(seconds=fight.epic.clock_left or 0, minutes=extra_minutes)
    act.set(fight.epic, clock_ends=act.now + left, clock_left=None, out_of_time=False)
    extra = f", with {counted(extra_minutes, 'extra minute')}" if extra_minutes else ""
    act.say(f"{act.who} started the clock again{extra}.")
    ruling(act, fight)


def _movable(command: Command, actor: Actor) -> Choice:
    at_step(command, *UNDER_WAY)
    require(command.general.known_march, f"{command.name} has not deployed yet.")
    movable = [each for each in command.troops if each.state in (State.AWAY, State.DEPLOYED)]
    return Choice("troop", {each.pk: None for each in movable}, "Its units are being deployed now.")


@on_general(_movable, who=organiser)
def adjust_troop(act: Act, command: Command, *, troop: Ref, reason: Reason) -> None:
    """Mend a mistake: put a unit on the table or, if it is there, back in reserve."""
    chosen = next(each for each in command.troops if each.pk == troop)
    if chosen.state == State.AWAY:
        act.set(chosen, state=State.DEPLOYED)
    else:
        act.set(chosen, state=State.AWAY, left_over=True)
    act.say(f"{act.who} put {chosen.name} {chosen.get_state_display().lower()}. Reason: {reason}")
    ruling(act, command)
