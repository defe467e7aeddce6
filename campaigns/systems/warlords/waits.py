"""Who the campaign is waiting for, and for what. It holds no secret, so everyone sees the same."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from campaigns.models import Verdict
from campaigns.systems.warlords import turns
from campaigns.systems.warlords.actions import aftermath, battles, musters, orders
from campaigns.systems.warlords.models import Clash, War, Warlord
from campaigns.systems.warlords.state import Theatre
from campaigns.turns.waiting import Otherwise, Owed, Wait
from clubs.text import counted

Phase, Task, State = War.Phase, Warlord.Task, Warlord.State
WARNING = timedelta(days=1)


def _battles(theatre: Theatre) -> Iterator[Wait[Warlord]]:
    war, home = theatre.war, theatre.war.get_absolute_url()
    if chooser := turns.chooser(theatre):
        what = {Task.FATE: "Roll for the Warlord's fate", Task.ESCAPE: "Choose where the Warlord escapes to"}
        yield Wait(chooser, what.get(chooser.task, "Push back an attacker"), war.choice_deadline, home)  # type: ignore[call-overload]
    for clash in theatre.waiting_clashes:
        if clash.state != Clash.State.WAITING or clash.settled or clash.skipped_in == war.turn:
            continue
        place = "the final battle" if clash.final else f"the battle at {theatre.map.title(clash.hex)}"
        for force in theatre.engaged_in(clash):
            if not clash.scores:
                yield Wait(force.warlord, f"Fight {place}", war.deadline, clash.get_absolute_url())
            elif clash.battle.verdict == Verdict.AWAITING and not force.warlord.is_played_by(clash.battle.stated_by_id):
                yield Wait(force.warlord, f"Agree the result of {place}", war.deadline, clash.get_absolute_url())


def waits(theatre: Theatre) -> list[Wait[Warlord]]:
    war, home = theatre.war, theatre.war.get_absolute_url()
    match war.phase:
        case Phase.SETUP:
            raising = (each for each in theatre.warlords if each.state == State.RAISING)
            return [Wait(each, "Raise two armies", None, each.get_absolute_url()) for each in raising]
        case Phase.ORDER:
            return [Wait(each, "Roll for the order", war.deadline, home) for each in turns.to_roll_off(theatre)]
        case Phase.MOVING:
            return [Wait(theatre.warlord(war.mover or 0), "Move", war.deadline, home)]
        case Phase.BATTLES:
            return list(_battles(theatre))
        case Phase.RESULTS:
            return [Wait(each, "Muster and spend", war.deadline, home) for each in theatre.living if each.task]
    return []


def owed(theatre: Theatre) -> Owed:
    yield from waits(theatre)
    if handed := sum(each.state == State.SUBMITTED for each in theatre.warlords):
        desk = f"{theatre.war.get_absolute_url()}desk/"
        yield Wait(None, f"Approve the lists of {counted(handed, 'player')}", None, desk, "approval")
    yield from (Otherwise(*each) for each in _deadlines(theatre))


def _deadlines(theatre: Theatre) -> Iterator[tuple[Any, int, datetime]]:
    war = theatre.war
    if war.deadline is None:
        return
    if war.phase == Phase.ORDER:
        began = war.deadline - timedelta(hours=theatre.pack.clocks.results_hours)
        for each in turns.to_roll_off(theatre):
            yield orders.roll_off_on_time, each.pk, began if each.absent else war.deadline
    elif war.phase == Phase.MOVING:
        yield orders.hold_on_time, war.mover or 0, war.deadline
    elif war.phase == Phase.RESULTS:
        yield from ((musters.muster_on_time, each.pk, war.deadline) for each in theatre.living if each.task)
    elif (chooser := turns.chooser(theatre)) and war.choice_deadline:
        yield aftermath.choose_on_time, chooser.pk, war.choice_deadline
    else:
        yield battles.end_battles_on_time, war.pk, war.deadline
        if not war.reminded and timedelta(hours=theatre.pack.clocks.battle_hours) > WARNING:
            yield battles.remind_of_battles, war.pk, war.deadline - WARNING
