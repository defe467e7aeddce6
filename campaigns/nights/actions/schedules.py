"""An admin's part: setting up a night, and moving or cancelling a date."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Any

from django.urls import reverse
from rest_framework import serializers

from campaigns.nights import rules
from campaigns.nights.actions.groups import on_club, on_night, on_schedule, to_come
from campaigns.nights.models import SIZE_LENGTH, Night, Schedule, Venue
from campaigns.nights.state import Evening, Weeks
from campaigns.notices import announcements
from clubs.api.fields import Count, Name, SpareRows
from clubs.errors import require
from clubs.models import Club
from clubs.text import listed
from ledger.actions import Done, the_system
from ledger.inputs import Input, Title, Words
from ledger.recorder import Act
from ledger.submit import Actor, Hall
from rosters.roles import admin

MOST_TABLES = 200
FURTHEST = timedelta(days=730)
WEEK = timedelta(days=7)
Day = Annotated[date, serializers.DateField()]
Hour = Annotated[time, serializers.TimeField(), "On the club's clocks."]


class TablesOfASize(serializers.Serializer):
    size = Name(max_length=SIZE_LENGTH, help_text="Such as 6×4.")
    count = Count(1, MOST_TABLES)


class NightVenue(Input):
    place = Name(optional=True)
    starts = serializers.TimeField(required=False, help_text="On the club's clocks.")
    ends = serializers.TimeField(required=False)
    tables = SpareRows(TablesOfASize(), 20)


class NightTerms(NightVenue):
    name = Name(required=False)
    fee = Name(optional=True, help_text="As text, such as £4, or £2 under 18.")
    opens_days = Count(0, 365, required=False, help_text="Booking opens so many days ahead. At first, 28.")
    closes_days = Count(0, 365, required=False, help_text="A table is booked at least so many days ahead. At first, 0.")
    line_up_hours = Count(0, 168, required=False, help_text="The line-up goes to Discord so long before. 0 is never.")


def _with_each_table(given: dict[str, Any]) -> dict[str, Any]:
    if "tables" not in given:
        return given
    tables = [row["size"] for row in given["tables"] for _ in range(row["count"])]
    require(0 < len(tables) <= MOST_TABLES, f"A night has from 1 to {MOST_TABLES} tables. Give a size and how many.")
    return {**given, "tables": tables}


def _check_terms(schedule: Schedule) -> None:
    require(schedule.starts != schedule.ends, "A night cannot end at the time that it starts.")
    require(schedule.closes_days <= schedule.opens_days, "Booking would close before it opens. Check the days ahead.")


def _check_date(act: Act, day: date, venue: Venue) -> None:
    require(abs(day - act.now.date()) <= FURTHEST, "Check the year: a night can be up to two years ahead.")
    require(venue.starts != venue.ends, "A night cannot end at the time that it starts.")
    _, ends_at = rules.hours(day, venue.starts, venue.ends, venue.club.time_zone)
    require(ends_at > act.now, "That night would be over already. Check its date.")


def _add_date(act: Act, schedule: Schedule, day: date) -> Night:
    night = act.add(Night(schedule=schedule, day=day, **{name: getattr(schedule, name) for name in Venue.FIELDS}))
    act.about(night.tag)
    return night


def lists_next_at(schedule: Schedule, day: date) -> datetime:
    return rules.on_the_clock(day - schedule.listed_ahead, time(), schedule.club.time_zone)


def _add_weeks(act: Act, schedule: Schedule) -> list[Night]:
    """After a long outage, the weeks that were missed are left out."""
    day, added = schedule.next_on, []
    while day and lists_next_at(schedule, day) <= act.now:
        if rules.hours(day, schedule.starts, schedule.ends, schedule.club.time_zone)[1] > act.now:
            added.append(_add_date(act, schedule, day))
        day += WEEK
    act.set(schedule, next_on=day)
    return added


def _the_list(done: Done) -> str:
    return reverse("club-nights", args=[Schedule.everything.get(pk=done.result or 0).club_id])


@on_club(takes=NightTerms, goes_stale=False, then=_the_list)
def plan_nights(
    act: Act, hall: Hall, *, name: Title, day: Day, starts: Hour, ends: Hour, weekly: bool = False, **terms: Any
) -> int:
    """Set up a club night on `day`, and on the same day of each later week if it is `weekly`. Gives its schedule."""
    terms = _with_each_table({"opens_days": 28, "closes_days": 0, "line_up_hours": 24, "tables": [], **terms})
    schedule = Schedule(club=Club.objects.get(pk=hall.club_id), name=name, starts=starts, ends=ends, **terms)
    _check_terms(schedule)
    _check_date(act, day, schedule)
    schedule.next_on = day + WEEK if weekly else None
    first = _add_date(act, act.add(schedule), day)
    _add_weeks(act, schedule)
    act.say(f"{act.who} set up {name}: {f'every {day:%A} from ' if weekly else ''}{day:%-d %B %Y}, {first.when}.")
    return schedule.pk


@on_schedule(who=the_system)
def list_more_nights(act: Act, weeks: Weeks) -> None:
    dates = listed(f"{each.day:%-d %B}" for each in _add_weeks(act, weeks.schedule))
    act.say(f"{weeks.schedule.name} is listed for {dates or 'no new date'}.")


@on_schedule(takes=NightTerms)
def change_nights(act: Act, weeks: Weeks, **terms: Any) -> None:
    """Change a night's terms, for every date to come. A date keeps whatever was changed for it alone."""
    schedule, terms = weeks.schedule, _with_each_table(terms)
    changed = {name: value for name, value in terms.items() if getattr(schedule, name) != value}
    for night in weeks.to_come:
        usual = [name for name in Venue.FIELDS if name in changed and getattr(night, name) == getattr(schedule, name)]
        act.set(night, **{name: changed[name] for name in usual})
        require(night.starts != night.ends, f"{night.title} would end at the time that it starts.")
        act.about(night.tag)
    act.set(schedule, **changed)
    _check_terms(schedule)
    _add_weeks(act, schedule)
    moved = f" It is now {schedule.when}." if changed.keys() & {"place", "starts", "ends"} else ""
    act.say(f"{act.who} changed {schedule.name}: {listed(name.replace('_', ' ') for name in changed)}.{moved}")


def _goes_on(weeks: Weeks, actor: Actor) -> None:
    require(weeks.schedule.next_on, "No more dates are being added to this night. Cancel any one on its own page.")


@on_schedule(_goes_on)
def stop_nights(act: Act, weeks: Weeks, *, last_on: Day | None = None) -> None:
    """End a weekly night. Its listed dates after `last_on`, or all that are to come, are cancelled."""
    schedule = weeks.schedule
    assert schedule.next_on
    require(not last_on or last_on < schedule.next_on, f"Choose a last day before {schedule.next_on:%-d %B %Y}.")
    for night in weeks.to_come:
        if not last_on or night.day > last_on:
            act.set(night, cancelled=True)
            act.about(night.tag)
    act.set(schedule, next_on=None)
    act.say(
        f"{act.who} ended {schedule.name}. Its dates {f'after {last_on:%-d %B}' if last_on else 'to come'} are off."
    )


def _announce(act: Act, night: Night, news: str) -> None:
    act.say(news)
    announcements.to_club(act, "reminders", night.schedule.name, [news], night.get_absolute_url())


@on_night(to_come, who=admin, takes=NightVenue)
def move_night(act: Act, evening: Evening, *, day: Day | None = None, **venue: Any) -> None:
    """Change one date's day, hours, place or tables. Its bookings move with it, and those who are coming are told."""
    night = evening.night
    title, was = night.title, (night.day, night.when)
    act.set(night, day=day or night.day, **_with_each_table(venue))
    _check_date(act, night.day, night)
    if (night.day, night.when) == was:
        act.say(f"{act.who} changed the tables of {title}.")
        return
    if night.day != was[0]:
        act.set(night, posted_at=None)
    _announce(act, night, f"{act.who} moved {title}. It is now on {night.day:%A %-d %B}, {night.when}.")


@on_night(to_come, who=admin)
def cancel_night(act: Act, evening: Evening, *, reason: Words = "") -> None:
    """Call off one date. Those who are coming are told."""
    act.set(evening.night, cancelled=True)
    _announce(act, evening.night, f"{act.who} cancelled {evening.night.title}{f': {reason}' if reason else '.'}")


def _is_off(evening: Evening, actor: Actor) -> None:
    require(evening.night.cancelled, "This night is not cancelled.")
    require(not evening.over, "This night's time has passed.")


@on_night(_is_off, who=admin)
def reinstate_night(act: Act, evening: Evening) -> None:
    """Put a cancelled date back on, with its bookings."""
    act.set(evening.night, cancelled=False)
    _announce(act, evening.night, f"{act.who} put {evening.night.title} back on.")
