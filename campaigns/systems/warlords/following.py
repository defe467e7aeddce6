"""What follows from any action on a Warlords campaign: its inbox rows, its deadlines and its calendar."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q

from campaigns.models import Waiting
from campaigns.notices.diary import Appointment
from campaigns.systems.warlords import turns
from campaigns.systems.warlords.actions import fighting, marching, mustering, recovering
from campaigns.systems.warlords.models import War, Warlord
from campaigns.systems.warlords.state import Theatre, load_theatre
from campaigns.systems.warlords.waits import waits
from campaigns.turns import deadlines, inbox, waiting
from clubs.models import Member
from clubs.text import counted
from ledger.recorder import Act

Phase = War.Phase
WARNING = timedelta(days=1)


def rewrite(act: Act, **_: Any) -> None:
    for pk in act.ids("war"):
        tag = f"war:{pk}"
        if not (theatre := act.loaded.get(tag)) and War.objects.filter(pk=pk).exists():
            theatre = load_theatre(pk)
        inbox.store(act, [tag], list(_inbox(theatre)) if theatre else [])
        deadlines.keep(act, tag, _deadlines(theatre) if theatre else [])


def _inbox(theatre: Theatre) -> Iterator[Waiting]:
    war = theatre.war
    where = f"{theatre.campaign.name}{f', turn {war.turn}' if war.turn else ''}"
    yield from waiting.inbox_rows(war.tag, where, waits(theatre))
    if handed := sum(each.state == Warlord.State.SUBMITTED for each in theatre.warlords):
        title, desk = f"Approve the lists of {counted(handed, 'player')}", f"{war.get_absolute_url()}desk/"
        for pk in theatre.campaign.organiser_ids:
            yield Waiting(member_id=pk, source=war.tag, kind="approval", title=title, detail=where, path=desk)


def _deadlines(theatre: Theatre) -> Iterator[deadlines.Wanted]:
    war = theatre.war
    if war.deadline is None:
        return
    if war.phase == Phase.ORDER:
        began = war.deadline - timedelta(hours=theatre.pack.clocks.results_hours)
        for each in turns.to_roll_off(theatre):
            yield marching.roll_off_on_time, each.pk, began if each.absent else war.deadline
    elif war.phase == Phase.MOVING:
        yield marching.hold_on_time, war.mover or 0, war.deadline
    elif war.phase == Phase.RESULTS:
        yield from ((mustering.muster_on_time, each.pk, war.deadline) for each in theatre.living if each.task)
    elif (chooser := turns.chooser(theatre)) and war.choice_deadline:
        yield recovering.choose_on_time, chooser.pk, war.choice_deadline
    else:
        yield fighting.end_battles_on_time, war.pk, war.deadline
        if not war.reminded and timedelta(hours=theatre.pack.clocks.battle_hours) > WARNING:
            yield fighting.remind_of_battles, war.pk, war.deadline - WARNING


def appointments(members: Sequence[Member]) -> Iterator[Appointment]:
    ids = {each.pk for each in members}
    playing = Warlord.objects.filter(Q(member__in=ids) | Q(stand_in__in=ids), war__campaign__finished=False)
    for pk in set(playing.exclude(state=Warlord.State.OUT).values_list("war", flat=True)):
        theatre = load_theatre(pk)
        when = f"{theatre.war.turn}:{theatre.war.phase}"
        yield from waiting.appointments(theatre.campaign, when, waits(theatre), ids)
