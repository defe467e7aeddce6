"""Booking a table, and the waiting list."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from clubs.errors import Refusal
from hosting.portability import departures, merges
from tests import replayed
from tests.config.test_pages import MOST_QUERIES, counting
from tests.door import Event
from tests.league import NAMES, League, later
from tests.nights import Nights, told
from tests.play import Club


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


def test_a_third_booking_waits_and_moves_up_and_undo_never_takes_a_table_back(club, night, people):
    astrid, bram, carys, dev = people
    first = night.book(astrid)
    night.book(bram)
    night.book(carys, dev)
    assert night.tables(astrid, bram, carys) == [1, 2, None]
    assert club.said.endswith("That is on the waiting list.")

    cancelled = night.cancel(bram)
    assert night.tables(carys) == [2]
    assert "Carys v Dev moves up to table 2" in told(carys)

    bram.do("undo", on=cancelled.entry.pk)
    assert night.tables(carys, bram) == [2, None]
    astrid.do("undo", on=first.entry.pk)
    assert night.tables(bram) == [1]
    assert night.attendee(astrid) is None
    club.verify()


def test_simultaneous_bookings_never_oversell(transactional_db):
    club = Club()
    night, players, start = Nights(club), [club.player(name) for name in NAMES[:7]], threading.Barrier(7)

    def book(player):
        start.wait(30)
        try:
            return night.book(player).result
        finally:
            connection.close()

    with ThreadPoolExecutor(7) as pool:
        made = sorted(pool.map(book, players))
    assert [each.pk for each in night.evening.playing] == made[:2]
    assert [each.pk for each in night.evening.waiting] == made[2:]
    club.verify()


def test_a_post_is_taken_up_once_and_a_player_has_one_table(night, people):
    astrid, bram, carys, _ = people
    night.book(astrid)
    post = night.do("look_for_game", astrid, game="Age of Sigmar", points=1000, note="New to it").result
    bram.do("take_up_post", on=post)
    (booking,) = night.evening.bookings
    assert (booking.table, booking.game, booking.points) == (1, "age-of-sigmar", 1000)
    assert "Astrid v Bram" in told(astrid)
    with pytest.raises(Refusal, match="Astrid is not looking"):
        carys.do("take_up_post", on=post)
    with pytest.raises(Refusal, match="Bram has a game on this night already"):
        night.book(carys, bram)
    with pytest.raises(Refusal, match="tables are 6×4"):
        night.book(carys, size="8×4")


def test_staying_away_frees_the_table_and_takes_ones_guests(club, night, people):
    astrid = people[0]
    night.book(astrid, guest_name="Morgan")
    guest = night.attendee(astrid, "Morgan")
    club.organiser.do("tick_at_door", on=guest.pk, came=True, paid=True)
    assert "marked Morgan (a guest) as here and paid" in club.organiser.web.get(f"/clubs/{club.row.pk}/log/").text
    with pytest.raises(Refusal, match="Morgan is ticked"):
        astrid.do("stay_away", on=night.attendee(astrid).pk)
    club.organiser.do("tick_at_door", on=guest.pk, came=False, paid=False)
    gone = astrid.do("stay_away", on=night.attendee(astrid).pk)
    assert (night.evening.attendees, night.evening.night.free) == ([], 2)
    astrid.do("undo", on=gone.entry.pk)
    assert night.tables(astrid) == [1]


def test_booking_opens_and_closes_so_many_days_ahead(club, people):
    night = Nights(club, days=10, opens_days=7, closes_days=1)
    with pytest.raises(Refusal, match="opens on"):
        night.book(people[0])
    with later(days=4):
        night.book(people[0])
    with later(seconds=(night.evening.night.starts_at - club.row.created_at).total_seconds() - 3600):
        with pytest.raises(Refusal, match="has closed"):
            night.book(people[1])
        night.do("come_to_night", people[1])


def test_tables_survive_leaving_removal_and_merging(club, night, people):
    astrid, bram, carys, dev = people
    twin = club.player("Caz", account=False)
    night.book(astrid, guest_name="Astrid's brother")
    night.book(bram)
    night.book(dev, twin)
    night.do("come_to_night", carys)
    merges.merge(twin.member, carys.member, by=club.organiser.member)
    assert [each.name for each in night.evening.attendees].count("Carys") == 1
    departures.anonymise(astrid.member, by=astrid.member)
    assert night.tables(carys, dev) == [1, 1]
    assert club.organiser.api.patch(f"/api/v1/members/{bram.member.pk}/", {"active": False}).status_code == 200
    assert night.evening.night.free == 1
    assert "Astrid" not in club.organiser.web.get(f"/clubs/{club.row.pk}/log/").text
    club.verify()


def test_a_busy_night_and_the_home_page_keep_to_the_query_budget(club, people):
    night, counts = Nights.under_way(club, *people[:2]), {}
    League(club, people).pair()
    night.book(people[2], club.organiser)
    web = club.organiser.web
    for path in ("/", f"/nights/{night.pk}/", f"/clubs/{club.row.pk}/nights/?owed=pairing:1"):
        with counting() as queries:
            assert web.get(path).status_code == 200
        counts[path] = len(queries)
    assert max(counts.values()) <= MOST_QUERIES, counts


def test_an_events_visitor_is_not_offered_as_an_opponent(club, night, people):
    Event(club).arrives("Vera")
    page = people[0].web.get(f"/nights/{night.pk}/").text
    assert "Bram" in page and "Vera" not in page


def test_staying_away_cancels_both_bookings_of_someone_who_was_merged(club, night, people):
    astrid, bram, carys, _ = people
    twin = club.player("Caz", account=False)
    night.book(astrid, carys)
    night.book(bram, twin)
    merges.merge(twin.member, carys.member, by=club.organiser.member)
    carys.do("stay_away", on=night.attendee(carys).pk)
    assert "have no game yet" in bram.web.get("/").text
    assert night.evening.bookings == []
