"""League and campaign games on a night."""

import pytest

from campaigns.battles.owed import owed_games
from campaigns.nights.owed import suggest
from clubs.errors import Refusal
from tests import replayed
from tests.kingdoms import Isle
from tests.league import NAMES, League, later
from tests.nights import Nights, during, told
from tests.war import War


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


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


@replayed.fixture
def booked(club, night, people):
    """Astrid v Bram, in a league, at table 1."""
    league = League(club, people[:2])
    league.pair()
    night.do("put_on_night", owed=league.game(people[0]).tag)
    return league


def in_astrids_place(league, how, member):
    astrid = league.players[0]
    side = {"side": league.game(astrid).side_of(astrid.member.pk)} if how == "name_stand_in" else {}
    return league.do(how, about=astrid, member=member.pk, **side)


@pytest.mark.parametrize("how", ["name_stand_in", "replace_competitor"])
def test_a_table_passes_to_whoever_now_plays_its_game_and_back(club, night, people, booked, how):
    astrid, bram, carys, _ = people
    night.do("look_for_game", carys)

    changed = in_astrids_place(booked, how, carys.member)

    assert (night.booking(astrid), night.tables(bram, carys), night.attendee(carys).game) == (None, [1, 1], "")
    assert "is now for" in told(bram)
    assert "Table 1" in carys.web.get("/").text
    club.organiser.do("take_back", on=changed.entry.pk, reason="A slip")
    assert (night.booking(carys), night.tables(astrid, bram)) == (None, [1, 1])
    club.verify()


def test_a_stand_in_who_is_named_on_the_night_is_on_its_list_and_keeps_the_table(night, people, booked):
    astrid, bram, carys, _ = people
    with during(night):
        in_astrids_place(booked, "name_stand_in", carys.member)
        astrid.do("stay_away", on=night.attendee(astrid).pk)
    assert (night.tables(bram, carys), list(night.evening.coming.values())) == ([1, 1], [bram.member, carys.member])


def test_a_booking_goes_if_its_new_player_has_another_that_night(night, people, booked):
    _, bram, carys, dev = people
    night.book(carys, dev)
    in_astrids_place(booked, "name_stand_in", carys.member)
    assert (night.booking(bram), night.tables(carys, dev)) == (None, [2, 2])
    assert "is cancelled, as Carys has another booking" in told(bram)


def test_a_booking_that_is_brought_back_has_the_players_of_today(night, people, booked):
    astrid, bram, carys, _ = people
    cancelled = night.cancel(bram)
    in_astrids_place(booked, "name_stand_in", carys.member)
    bram.do("undo", on=cancelled.entry.pk)
    assert (night.booking(astrid), night.tables(bram, carys)) == (None, [1, 1])
