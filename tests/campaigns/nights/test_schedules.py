"""Setting up nights, and moving or cancelling a date."""

from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from campaigns.models import Due
from campaigns.nights import demo
from campaigns.nights.models import Night
from campaigns.notices import diary
from clubs.errors import Refusal
from ledger.models import Entry
from stats.models import Game
from tests import replayed
from tests.league import NAMES, League, later
from tests.nights import Nights, told


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


def test_a_weekly_night_lists_more_dates_by_itself_at_the_same_hour_all_year(club, night):
    for weeks in range(8, 56, 8):
        with later(weeks=weeks):
            pass
    dates, london = night.dates, ZoneInfo("Europe/London")
    assert len(dates) >= 55
    assert [each.day for each in dates] == [dates[0].day + timedelta(weeks=n) for n in range(len(dates))]
    assert {each.starts_at.astimezone(london).hour for each in dates} == {19}
    assert {each.starts_at.hour for each in dates} == {18, 19}


def test_moving_or_cancelling_a_date_tells_those_coming_and_their_calendars(club, night, people):
    astrid, bram, carys, _ = people

    def event():
        (found,) = Calendar.from_ical(diary.as_icalendar([bram.member], "http://hall")).walk("VEVENT")
        return found

    night.book(astrid, bram)
    was = event()
    assert was["summary"] == "Club night: Astrid v Bram, Warhammer: The Old World"
    assert was["dtend"].dt - was["dtstart"].dt == timedelta(hours=4)
    moved = night.do("move_night", starts=time(18), place="The library")
    assert "18:00 to 23:00, The library" in told(astrid)
    assert (event()["uid"], event()["location"]) == (was["uid"], "The library")
    assert was["dtstart"].dt - event()["dtstart"].dt == timedelta(hours=1)

    night.book(carys)
    club.organiser.do("undo", on=moved.entry.pk)
    assert "took back" in told(carys)
    night.do("cancel_night", reason="Flooded")
    assert "Flooded" in told(astrid)
    assert event()["summary"] == "Cancelled: Club night"
    with pytest.raises(Refusal, match="cancelled"):
        night.book(people[3])
    night.do("reinstate_night")
    assert night.tables(astrid, carys) == [1, 2]


def test_new_terms_spare_what_one_date_changed_and_a_lost_table_is_told(club, night, people):
    night.book(people[0])
    night.book(people[1])
    night.do("move_night", place="The library")
    club.organiser.do("change_nights", on=night.schedule, place="The inn", tables=[{"size": "4×4", "count": 1}])
    assert [each.place for each in night.dates[:2]] == ["The library", "The inn"]
    assert night.tables(*people[:2]) == [1, None]
    assert "Bram moves to the waiting list" in told(people[1])
    club.organiser.do("stop_nights", on=night.schedule, last_on=night.dates[0].day)
    assert [each.cancelled for each in night.dates[:2]] == [False, True]
    assert not Due.objects.filter(action="list_more_nights").exists()


def test_setting_up_can_be_undone_whole(club):
    Nights(club)
    club.organiser.do("undo", on=Entry.objects.latest("seq").pk)
    assert not Night.objects.exists()
    assert not Due.objects.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tables": []}, "from 1 to 200 tables"),
        ({"ends": "19:00"}, "cannot end at the time"),
        ({"day": "2001-01-01"}, "Check the year"),
        ({"day": "9999-12-31"}, "Check the year"),
        ({"opens_days": 1, "closes_days": 2}, "close before it opens"),
    ],
)
def test_bad_terms_are_named(club, change, message):
    day = club.row.created_at.date() + timedelta(days=3)
    terms = {"name": "Night", "day": day, "starts": "19:00", "ends": "23:00", "tables": [{"size": "a", "count": 1}]}
    reply = club.organiser.api.post(f"/api/v1/clubs/{club.row.pk}/plan-nights/", terms | change, format="json")
    assert message in reply.text


def test_the_demo_club_has_a_night(club, people):
    members = [each.member for each in (club.organiser, *people)]
    League(club, people).pair()
    demo.demonstrate(members)
    assert Night.objects.earliest("day").free == 1
    assert Game.objects.count() == 1
