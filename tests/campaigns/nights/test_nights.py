import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone
from icalendar import Calendar

from campaigns.battles.owed import owed_games
from campaigns.models import Due
from campaigns.nights import demo
from campaigns.nights.models import Night
from campaigns.nights.owed import suggest
from campaigns.notices import courier, diary
from campaigns.notices.models import Channel
from clubs.errors import Refusal
from hosting.portability import departures, merges
from ledger import reading
from ledger.models import Entry
from stats.models import Game
from tests import replayed, secrecy
from tests.campaigns.notices.mocks import ADDRESS, connect, mock_discord
from tests.config.test_pages import MOST_QUERIES, counting
from tests.door import Event
from tests.kingdoms import Isle
from tests.league import NAMES, League, later
from tests.nights import Nights
from tests.play import Club
from tests.war import War


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


@pytest.fixture
def chat():
    with mock_discord() as server:
        yield server


def told(player):
    found = Entry.objects.filter(subjects__tag=f"told:{player.member.pk}").order_by("seq")
    return " ".join(line.said for line in reading.lines(found))


def undo(player, done):
    return player.do("undo", on=done.entry.pk)


def during(night):
    return later(seconds=(night.evening.night.starts_at - timezone.now()).total_seconds() + 3600)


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

    undo(bram, cancelled)
    assert night.tables(carys, bram) == [2, None]
    undo(astrid, first)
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
    undo(astrid, gone)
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
    undo(club.organiser, moved)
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


def test_a_pairing_is_suggested_once_both_are_coming_and_is_booked_once(club, night, people):
    league, astrid = League(club, people), people[0]
    league.do("pair_round")
    assert owed_games(club.row.pk) == []
    league.do("publish_round")
    game, rival = league.game(astrid), league.opponent(astrid)
    night.do("come_to_night", astrid)
    assert suggest(night.evening, club.organiser.member.pk) == []
    night.book(rival)
    (suggested,) = club.organiser.api.get(f"/api/v1/nights/{night.pk}/suggestions/").json()
    assert (suggested["game"]["owed"], suggested["all_coming"]) == (game.tag, True)

    other = next(each for each in people if each not in (astrid, rival))
    with pytest.raises(Refusal, match="Only its players"):
        night.do("put_on_night", other, owed=game.tag)
    assert "Book it" in astrid.web.get(f"/clubs/{club.row.pk}/nights/?owed={game.tag}").text
    assert astrid.api.post(f"/api/v1/nights/{night.pk}/put-on-night/", {"owed": game.tag}).status_code == 200
    assert night.tables(astrid, rival) == [1, 1]
    assert "Winter League" in rival.web.get("/").text.partition("Waiting for you")[0]
    with pytest.raises(Refusal, match="is booked for"):
        astrid.do("put_on_night", on=night.dates[1].pk, owed=game.tag)
    with later(days=4):
        assert "enter your result" in told(astrid)
    league.win(astrid)
    assert game.tag not in [each.tag for each in owed_games(club.row.pk)]


def test_every_kind_of_campaign_battle_and_a_challenge_can_be_put_on_a_night(club, night, dwarfs, goblins):
    dwarfs.start(goblins)
    War.under_way(club, dwarfs, goblins)
    Isle(club, [dwarfs, goblins]).attack(dwarfs, goblins)
    league = League(club, [dwarfs, goblins], format="open")
    league.do("challenge", dwarfs, opponent=league.place(goblins).pk)
    owed = owed_games(club.row.pk)
    assert sorted(each.campaign.system for each in owed) == ["conquest", "kingdoms", "league", "warlords"]
    for game, date in zip(owed, night.dates, strict=False):
        assert sorted(game.players) == sorted([dwarfs.member.pk, goblins.member.pk])
        assert f"?owed={game.tag}" in dwarfs.web.get(game.path, follow=True).text
        dwarfs.do("put_on_night", on=date.pk, owed=game.tag)
    assert [each.free for each in night.dates[:5]] == [1, 1, 1, 1, 2]


def test_a_friendly_is_asked_for_confirmed_and_rated_in_its_own_game(club, night, people):
    astrid, bram, *_ = people
    booking = night.book(astrid, bram, game="age-of-sigmar", points=1000).result
    with pytest.raises(Refusal, match="not begun"):
        bram.do("report_friendly", on=booking, winner=2)
    with later(days=4):
        assert astrid.waiting == bram.waiting == ["Enter the result of your friendly"]
        assert "Save the result" in bram.web.get(f"/nights/{night.pk}/").text
        undo(bram, bram.do("report_friendly", on=booking, winner=1))
        assert astrid.waiting == ["Enter the result of your friendly"]
        battle = bram.do("report_friendly", on=booking, winner=2, second_faction="skaven").result
        assert (astrid.waiting, bram.waiting, Game.objects.count()) == (["Confirm the result"], [], 0)
        astrid.do("dispute_result", on=battle, reason="It was a draw")
        assert club.organiser.waiting == ["Rule on 1 dispute"]
        bram.do("state_result", on=battle, winner=0)
        astrid.do("confirm_result", on=battle)
    game = Game.objects.get()
    assert (game.event.game, game.second_faction.name, game.outcome) == ("age-of-sigmar", "Skaven", 1)
    assert "Astrid" in astrid.web.get(f"/clubs/{club.row.pk}/stats/members/?game=age-of-sigmar").text
    assert "Friendlies:" not in astrid.web.get(f"/clubs/{club.row.pk}/").text
    web = astrid.web
    for path in (f"/battles/{battle}/", f"/battles/{battle}/dice/", f"/battles/{battle}/report/"):
        with counting() as queries:
            assert web.get(path).status_code == 200, path
        assert len(queries) <= MOST_QUERIES, path
    assert astrid.api.get(f"/api/v1/battles/{battle}/open-actions/").status_code == 200
    assert "Astrid v Bram" in web.get(f"/campaigns/{game.event.campaign}/", follow=True).text
    club.verify()


def test_an_unreported_friendly_stops_asking_after_a_week(night, people):
    night.book(*people[:2])
    with later(days=11):
        assert people[0].waiting == []


def test_the_line_up_goes_to_discord_the_day_before(club, night, people, chat):
    with pytest.raises(Refusal, match="Set that up"):
        night.do("post_line_up")
    connect(club)
    night.book(*people[:2], points=500)
    night.do("look_for_game", people[2])
    with later(seconds=(night.evening.night.starts_at - club.row.created_at).total_seconds() - 20 * 3600):
        courier.send_due()
    (post,) = chat.posts
    assert "Table 1: Astrid v Bram, Warhammer: The Old World, 500 points" in post
    assert "Carys is looking for a game" in post


def test_a_league_with_its_own_channel_posts_there_alone(club, people, chat):
    connect(club)
    league, other = League(club, people[:2]), League(club, people[2:], name="Other")
    path, own = f"/campaigns/{league.season.campaign.pk}/notices/", ADDRESS.replace("12345", "99999")
    assert club.organiser.web.post(path, {"address": own, "topics": ["pairings"]}).status_code == 302
    league.pair()
    other.pair()
    league.win(people[0])
    courier.send_due()
    assert sorted(("99999" in at, "Winter" in body["content"]) for at, _, body in chat.requests) == [
        (False, False),
        (True, True),
    ]
    chat.replies.append((404, {}, {}))
    club.organiser.api.post(f"/api/v1{path}test/")
    courier.send_due()
    assert Channel.objects.get().fault
    assert club.organiser.api.get(f"/api/v1/clubs/{club.row.pk}/notices/").json()["webhook"]["fault"] == ""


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


def test_only_admins_can_tell_who_has_paid(db):
    def play(club, payer):
        night, players = Nights(club, weekly=False), [club.player(name) for name in NAMES[:3]]
        ids = [night.do("come_to_night", each).result for each in players]
        club.organiser.do("tick_at_door", on=ids[payer], paid=True)
        assert [each.paid for each in night.evening.attendees] == [payer == 0, payer == 1, False]
        return players[2], {"nights": [night.pk], "attendees": ids}, []

    assert secrecy.differing(play, 0, 1) == []


def test_a_fee_is_undone_kept_through_a_merge_and_read_by_its_payer(club, night, people):
    def paid(reader):
        return reader.api.get(f"/api/v1/attendees/{night.attendee(astrid).pk}/").json()["paid"]

    (astrid, bram, *_), olive = people, club.organiser
    came = night.do("come_to_night", astrid)
    ticked = olive.do("tick_at_door", on=came.result, paid=True)
    assert [paid(each) for each in (olive, astrid, bram)] == [True, True, None]
    with pytest.raises(Refusal, match="ticked on the door list"):
        undo(astrid, came)
    undo(olive, ticked)
    assert paid(olive) is False

    twin = club.player("Asta", account=False).member
    olive.do("tick_at_door", on=night.do("add_at_door", member=twin.pk).result, paid=True)
    merges.merge(twin, astrid.member, by=olive.member)
    assert paid(olive) is True
    club.verify()


@pytest.mark.parametrize("end", ["call_off_game", "forfeit_game", "played", "finish_league", "archived", "taken back"])
def test_a_booking_goes_when_its_game_does_and_the_next_moves_up(club, night, people, end):
    astrid, bram, carys, dev = people
    league = League(club, [astrid, bram])
    published = league.pair()
    night.do("put_on_night", astrid, owed=league.game(astrid).tag)
    night.book(carys)
    night.book(dev)
    if end == "played":
        league.report(astrid, 900, 400)
    elif end == "archived":
        club.organiser.do("archive_campaign", on=league.season.campaign.pk)
    elif end == "taken back":
        club.organiser.do("take_back", on=published.entry.pk, reason="Too soon")
    else:
        league.do(end, astrid if end == "forfeit_game" else club.organiser, about=astrid)
    assert (night.booking(astrid), night.tables(dev)) == (None, [1])
    assert "is cancelled, as that game is no longer to be played" in told(bram)
    club.verify()


def test_a_game_that_is_played_on_its_night_keeps_its_table(club, people):
    night, league = Nights(club, weekly=False), League(club, people[:2])
    league.pair()
    night.do("put_on_night", owed=league.game(people[0]).tag)
    with during(night):
        league.report(people[0], 900, 400)
    assert night.tables(*people[:2]) == [1, 1]


def test_a_game_that_moved_off_a_cancelled_night_is_not_booked_twice_when_that_is_back_on(club, night, people):
    league, next_week = League(club, people[:2]), night.dates[1].pk
    league.pair()
    night.do("put_on_night", owed=(tag := league.game(people[0]).tag))
    night.do("cancel_night")
    club.organiser.do("put_on_night", on=next_week, owed=tag)
    night.do("reinstate_night")
    assert [each.free for each in night.dates[:2]] == [2, 1]


def test_someone_who_has_played_stays_on_the_list_so_that_their_opponents_home_opens(club, night, people):
    astrid, bram, *_ = people
    booking = night.book(astrid, bram).result
    with during(night):
        astrid.do("report_friendly", on=booking, winner=1)
        with pytest.raises(Refusal, match="Astrid has played on this night"):
            astrid.do("stay_away", on=night.attendee(astrid).pk)
        assert club.organiser.api.patch(f"/api/v1/members/{astrid.member.pk}/", {"active": False}).status_code == 200
        assert "Astrid v Bram" in bram.web.get("/").text


def test_an_events_visitor_is_not_offered_as_an_opponent(club, night, people):
    Event(club).arrives("Vera")
    page = people[0].web.get(f"/nights/{night.pk}/").text
    assert "Bram" in page and "Vera" not in page
