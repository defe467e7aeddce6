from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.template import Context, Template
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from campaigns.notices import chat_text, diary
from clubs import accounts, links
from clubs.models import Link
from tests.factories import MemberFactory
from tests.play import Club

EVENING = datetime(2030, 7, 1, 19, 30, tzinfo=ZoneInfo("Europe/London"))


def appointments(members):
    for member in members:
        club, title = member.club_id, f"{member.club.name}; round 1"
        yield diary.Appointment(club, f"round:{member.pk}", title, EVENING, "a\nEND:VEVENT", "/x/")
        yield diary.Appointment(club, f"end:{member.pk}", "Last day", date(2030, 8, 1), "", "/y/")


def test_the_feed_needs_no_session_covers_active_clubs_and_can_be_revoked(club, monkeypatch):
    monkeypatch.setattr(diary, "SOURCES", [appointments])
    MemberFactory(club=Club("Left").row, user=club.organiser.member.user, name="Olive", active=False)
    api = club.organiser.api
    assert api.get("/api/v1/account/notices/").json()["calendar_url"] is None
    made = api.post("/api/v1/account/calendar/").json()
    url = made["calendar_url"]
    assert url.endswith(".ics") and made["webcal_url"] == url.replace("http:", "webcal:")

    game, last = Calendar.from_ical(Client().get(url).content).events

    assert (game["summary"], game.start, game["url"]) == ("The Crooked Lance; round 1", EVENING, "http://testserver/x/")
    assert (last.start, last.end) == (date(2030, 8, 1), date(2030, 8, 2))
    newer = api.post("/api/v1/account/calendar/").json()["calendar_url"]
    assert Calendar.from_ical(Client().get(newer).content).events[0]["uid"] == game["uid"] != last["uid"]
    assert Client().get(url).status_code == 404
    api.post("/api/v1/account/calendar/revoke/")
    assert Client().get(newer).status_code == 404


def test_an_empty_calendar_is_valid_and_says_how_often_to_look():
    written = diary.as_icalendar([], "https://hall.example")
    assert b"\r\nREFRESH-INTERVAL;VALUE=DURATION:PT1H\r\n" in written
    assert [each.name for each in Calendar.from_ical(written).walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]


def test_an_events_sequence_rises_with_an_action_or_a_new_day_and_not_with_a_fetch(club, dwarfs, goblins, monkeypatch):
    undated = diary.Appointment(club.row.pk, "game:1", "To play", None, "", "/x/")
    monkeypatch.setattr(diary, "SOURCES", [lambda members: [undated]])
    url = club.organiser.api.post("/api/v1/account/calendar/").json()["calendar_url"]

    def fetched():
        return Calendar.from_ical(Client().get(url).content).events[0]

    first = fetched()
    assert fetched().to_ical() == first.to_ical()
    dwarfs.start(goblins)
    second, tomorrow = fetched(), timezone.now() + timedelta(hours=25)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    third = fetched()
    assert first["sequence"] < second["sequence"] < third["sequence"] < 2**31
    assert first["last-modified"].dt <= second["last-modified"].dt < third["last-modified"].dt == third["dtstamp"].dt
    assert third.start > second.start


def test_a_password_reset_ends_the_calendar_address(club):
    url = club.organiser.api.post("/api/v1/account/calendar/").json()["calendar_url"]
    assert Client().get(url).status_code == 200
    links.issue(Link.Kind.RESET, user=club.organiser.member.user)
    accounts.reset_password(Link.objects.get(kind=Link.Kind.RESET), "a long new password")
    assert Client().get(url).status_code == 404


def test_shared_text_cannot_ping_or_format(rf):
    shared = chat_text.text("Round 1: @here v *Bob* :x: at 19:30\n# Big", "http://testserver/x/")
    assert shared == "Round 1: ＠here v ＊Bob＊ ：x: at 19:30\n\u2060# Big\nhttp://testserver/x/"


def test_the_button_escapes_its_text_and_needs_no_database(rf):
    button = Template('{% load notices %}{% share name "/x/" name %}').render(
        Context({"request": rf.get("/"), "name": '"A"'})
    )
    assert 'data-share="&quot;A&quot;\nhttp://testserver/x/" aria-label="Share &quot;A&quot;"' in button
