"""What follows any action on a night, an undo included: tables are given out, people told, and deadlines set."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from campaigns.models import Waiting
from campaigns.nights import owed, rules
from campaigns.nights.actions import notices, schedules
from campaigns.nights.models import Attendee, Booking, Night, Schedule
from campaigns.nights.state import Evening, nights, versus
from campaigns.turns import deadlines, inbox
from campaigns.turns.waiting import Otherwise, tell
from ledger.recorder import Act

ASKS_FOR = timedelta(days=7)
MOVES = {"day", "starts", "ends", "place", "cancelled"}


def follow(act: Act, **_: Any) -> None:
    with act.sealing(None):
        owed.follow_games(act)
        _follow_schedules(act)
        _follow_nights(act)


def _follow_schedules(act: Act) -> None:
    for pk in act.ids("schedule"):
        schedule = Schedule.objects.filter(pk=pk).select_related("club").first()
        due = []
        if schedule and schedule.next_on:
            due = [Otherwise(schedules.list_more_nights, pk, schedules.lists_next_at(schedule, schedule.next_on))]
        deadlines.keep(act, f"schedule:{pk}", due, with_grace=bool(act.undoes))


def _follow_nights(act: Act) -> None:
    if not (touched := act.ids("night")):
        return
    evenings = {night.pk: Evening(night) for night in nights().filter(pk__in=touched)}
    wanted: list[Waiting] = []
    for pk in touched:
        if evening := evenings.get(pk):
            _give_out_tables(act, evening)
            _tell_of_changes(act, evening)
            wanted += _results_wanted(evening)
        deadlines.keep(act, f"night:{pk}", _deadlines(evening) if evening else [], with_grace=False)
    inbox.keep(act, [f"night:{pk}" for pk in touched], wanted)
    act.topics.add(f"nights:{act.actor.club_id}")


def _give_out_tables(act: Act, evening: Evening) -> None:
    night = evening.night
    before = {each.pk: each.table for each in evening.bookings}
    # Once it is over, a table that is given up was simply not used.
    bookings = evening.playing if evening.over else evening.bookings
    wanted = {each.pk: each.size if each.size in night.tables else "" for each in bookings}
    act.set(night, lasting=True, seated=rules.seat(night.tables, night.seated, wanted))
    made = {change.row.pk for change in act.changes if isinstance(change.row, Booking) and change.before is None}
    for booking in evening.bookings:
        if booking.pk in made:
            act.say(f"That is table {booking.table}." if booking.table else "That is on the waiting list.")
        elif booking.table != before[booking.pk]:
            where = f"table {booking.table}" if booking.table else "the waiting list"
            verb = "moves to" if before[booking.pk] else "moves up to"
            act.say(f"{versus(booking)} {verb} {where} at {night.title}.")
            tell(act, booking.players)
            act.topics |= {f"inbox:{pk}" for pk in booking.players}


def _tell_of_changes(act: Act, evening: Evening) -> None:
    for change in act.changes:
        row: Any = change.row
        if row == evening.night and change.before and MOVES & change.after.keys():
            tell(act, (each.member_id for each in evening.attendees))
        elif isinstance(row, Booking) and row.night_id == evening.night.pk and change.after.keys() != {"battle_id"}:
            tell(act, {*row.players, *(change.before or {}).get("players", ())})
        elif isinstance(row, Attendee) and row.night_id == evening.night.pk:
            act.topics.add(f"inbox:{row.member_id}")


def _unreported(evening: Evening) -> list[Booking]:
    return [each for each in evening.playing if each.is_friendly and not each.battle_id]


def _results_wanted(evening: Evening) -> Iterator[Waiting]:
    night = evening.night
    if night.results == Night.Results.ASKED and not night.cancelled:
        shared = {"source": night.tag, "kind": "friendly", "detail": night.title, "path": night.get_absolute_url()}
        for pk in {pk for booking in _unreported(evening) for pk in booking.players}:
            if pk in evening.coming and evening.coming[pk].active:
                yield Waiting(member_id=pk, title="Enter the result of your friendly", **shared)


def _deadlines(evening: Evening) -> Iterator[Otherwise]:
    night = evening.night
    if night.cancelled:
        return
    if (hours := night.schedule.line_up_hours) and evening.attendees and not night.posted_at and not evening.begun:
        yield Otherwise(notices.post_line_up_on_time, night.pk, night.starts_at - timedelta(hours=hours))
    if not night.results and evening.playing:
        yield Otherwise(notices.ask_for_results, night.pk, night.ends_at)
    elif night.results == Night.Results.ASKED and _unreported(evening):
        yield Otherwise(notices.stop_asking_for_results, night.pk, night.ends_at + ASKS_FOR)
