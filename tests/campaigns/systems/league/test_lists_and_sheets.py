import csv
import io
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Battle
from clubs.errors import Refusal
from clubs.models import Member
from tests import secrecy
from tests.config.test_pages import MOST_QUERIES, counting
from tests.league import League, later
from tests.play import BHURALI_DWAR

TERMS = {"profile": "old-world", "points_limit": 500}


def hand_in(league, player, text=BHURALI_DWAR):
    return league.do("submit_list", player, roster=player.bring(text).list).result


def test_a_list_with_no_breach_is_approved_and_one_with_a_breach_waits(club):
    league = League(club, 2, lists="checked", **TERMS)
    astrid, bram = league.players
    assert astrid.waiting == ["Hand in your list"]
    hand_in(league, astrid)
    hand_in(league, bram, BHURALI_DWAR.replace("Gyrocopters [60", "Gyrocopters [64"))
    assert [each.list_state for each in league.season.competitors] == ["approved", "submitted"]
    assert "Approve 1 list" in club.organiser.waiting

    league.do("decline_list", about=bram, reason="One point over")
    assert (bram.waiting, league.place(bram).faction) == (["Hand in your list"], "Dwarfen Mountain Holds")


def test_the_league_keeps_a_copy_which_opens_when_play_begins(club):
    league = League(club, 2, lists="checked", **TERMS)
    astrid, bram = league.players
    address = f"/api/v1/rosters/{hand_in(league, astrid)}/"
    astrid.do("remove_list_unit", unit="Rangers")
    assert (bram.api.get(address).status_code, club.organiser.api.get(address).json()["points"]) == (404, 497)
    league.pair()
    assert bram.api.get(address).json()["points"] == 497
    assert club.verify().unseen == 0


def test_after_the_deadline_an_approved_list_is_fixed_and_a_missing_one_is_late(club):
    league = League(club, 2, lists="checked", lists_due=timezone.now() + timedelta(days=3), **TERMS)
    astrid, bram = league.players
    hand_in(league, astrid)
    with later(days=4):
        assert "a reminder went out to 1 player" in club.said
        with pytest.raises(Refusal, match="too late to change"):
            hand_in(league, astrid)
        assert [
            each["title"] for each in club.organiser.api.get(f"/api/v1/leagues/{league.pk}/desk/").json()["late"]
        ] == ["Bram"]
        hand_in(league, bram)
        assert club.said == "Bram handed in a list for Winter League, late."


def test_a_playing_organiser_sees_no_rivals_list_without_a_logged_step(db):
    def play(club, text):
        league = League(club, [club.organiser, astrid := club.player("Astrid")], lists="approved", **TERMS)
        handed = hand_in(league, astrid, text)
        ids = {
            "leagues": [league.pk],
            "competitors": [league.place(astrid).pk],
            "rosters": [handed],
            "handed-lists": [handed],
        }
        return club.organiser, ids, []

    other = BHURALI_DWAR.replace("Rangers", "Slayers").replace("Bhurali", "Other")
    assert secrecy.differing(play, BHURALI_DWAR, other) == []


def test_a_playing_organiser_who_looks_at_a_list_reads_it_and_everyone_sees_that(club):
    league = League(club, [club.organiser, astrid := club.player("Astrid")], lists="approved", **TERMS)
    hand_in(league, astrid)
    astrid.do("remove_list")  # so that only the league's copy has its name
    assert "Bhurali" not in club.organiser.api.get("/api/v1/rosters/").text
    league.do("look_at_list", about=astrid)
    assert club.said == "Olive, as an organiser, looked at the list of Astrid."
    assert "Bhurali" in club.organiser.api.get("/api/v1/rosters/").text


SEASON = "Round 1\nAstrid 1200 - 800 Bram\nCarys drew with Dev\nRound 2\nCarys beat Astrid\nBram bye\n"


def test_a_season_under_way_is_pasted_once_and_paired_on(club):
    league = League(club, 3)
    preview = club.organiser.api.post(f"/api/v1/leagues/{league.pk}/preview-results/", {"text": SEASON}).json()
    assert (preview["unknown"], [each["round"] for each in preview["lines"]]) == (["Dev"], [1, 1, 2, 2])
    assert (league.season.pairings, Member.objects.filter(name="Dev").count()) == ([], 0)
    with pytest.raises(Refusal, match="Nobody here is called Dev"):
        league.do("paste_results", text=SEASON)

    pasted = league.do("paste_results", text=SEASON, add_players=True)

    assert league.scores == {"Carys": 4, "Astrid": 3, "Bram": 3, "Dev": 1}
    assert league.do("paste_results", text=SEASON).entry is None
    league.pair()
    assert {game.title for game in league.season.unplayed} in (
        {f"{a} v {b}", f"{c} v {d}"}
        for a, b in (("Carys", "Bram"), ("Bram", "Carys"))
        for c, d in (("Astrid", "Dev"), ("Dev", "Astrid"))
    )
    club.organiser.do("take_back", on=pasted.entry.pk, reason="The wrong sheet")
    assert (league.season.rounds, Battle.objects.count(), club.verify().unseen) == ([], 0, 0)


def test_a_paste_fills_in_this_round_in_either_order_or_changes_nothing(club):
    league = League(club, 4)
    league.pair()
    one, two = league.season.pairings
    good = f"{one.second.name} 900 - 100 {one.first.name}\n"
    with pytest.raises(Refusal, match=r"Line 2: .* has another game in round 1"):
        league.do("paste_results", text=f"{good}{two.first.name} beat {one.first.name}")
    assert len(league.season.unplayed) == 2
    league.do("paste_results", text=good)
    assert league.season.pairings[0].game.scores == (100, 900)


def test_the_files_are_safe_in_a_spreadsheet_and_paste_into_another_league(club):
    players = [club.player(name) for name in ("=1+1", "@Bram", "Carys, the Bold", "Dev", "Edda")]
    league = League(club, players, scoring="margins", major_from=500)
    league.pair()
    league.do(
        "enter_result",
        about=next(p for p in players if p.member == league.season.pairings[0].first.member),
        scores=[1500, 200],
    )
    league.do("close_round")
    standings, results = (
        players[0].web.get(f"/leagues/{league.pk}/{name}.csv").content.decode("utf-8-sig")
        for name in ("standings", "results")
    )

    cells = [cell for text in (standings, results) for row in csv.reader(io.StringIO(text)) for cell in row]
    assert ("'=1+1" in cells, [cell for cell in cells if cell.startswith(("=", "@", "+"))]) == (True, [])
    copy = League(club, players, scoring="margins", major_from=500)
    copy.do("paste_results", text=results)
    assert (copy.scores, sorted(copy.scores.values())) == (league.scores, [0, 0, 0, 3, 4])


def test_the_calendar_has_a_players_deadline(club):
    league = League(club, 2, round_days=7)
    league.pair()
    astrid = league.players[0]
    feed = astrid.web.get(astrid.api.post(reverse("api:account-calendar")).json()["calendar_url"]).content.decode()
    assert f"Deadline: {league.game(astrid).title}" in feed


def test_a_new_list_is_asked_for_when_the_limit_grows(club):
    league = League(club, 2, lists="checked", points_step=250, **TERMS)
    astrid = league.players[0]
    hand_in(league, astrid)
    league.pair()
    assert "Hand in your list" not in astrid.waiting
    league.do("close_round")
    assert astrid.waiting == ["Hand in your list"]


def test_a_list_over_the_limit_shows_its_breach_and_needs_a_reason(club):
    league = League(club, 2, lists="approved", points_limit=400)
    astrid = league.players[0]
    hand_in(league, astrid)
    page = club.organiser.web.get(reverse("competitor", args=[league.place(astrid).pk])).text

    assert "497" in page and "400" in page and 'name="reason"' in page
    with pytest.raises(Refusal, match="Give a reason"):
        league.do("approve_list", about=astrid)
    league.do("approve_list", about=astrid, reason="A new player")
    assert "A new player" in club.said


@pytest.mark.parametrize("unplayed", ["Astrid v Dev", "Astrid,Dev,,"])
def test_a_round_pasted_half_played_stays_open_even_if_it_is_the_last(club, unplayed):
    league = League(club, 4, rounds_planned=2)
    league.do(
        "paste_results", text=f"Round 1\nAstrid beat Bram\nCarys beat Dev\nRound 2\nCarys 1300 - 200 Bram\n{unplayed}"
    )

    season = league.season
    assert [each.state for each in season.rounds] == ["closed", "open"]
    assert [[member.name for member in game.players] for game in season.unplayed] == [["Astrid", "Dev"]]
    assert not season.campaign.finished


def test_a_number_in_a_members_name_is_not_a_score(club):
    league = League(club, 4)
    club.player("Carys 3"), club.player("Dev 2")
    league.do("paste_results", text="Round 1\nCarys 3 beat Dev 2")

    (game,) = league.season.pairings
    assert ([member.name for member in game.players], game.battle.scores) == (["Carys 3", "Dev 2"], [])


@pytest.mark.parametrize("shape", [{}, {"team_size": 3, "scoring": "twenty"}, {"doubles": True}])
def test_a_page_with_a_list_to_approve_keeps_the_budget(club, shape):
    league = League(club, 2, lists="approved", **TERMS, **shape)
    hand_in(league, astrid := league.players[0], BHURALI_DWAR.replace("Gyrocopters [60", "Gyrocopters [64"))
    path = league.place(astrid).get_absolute_url()
    for web in (club.organiser.web, astrid.web):
        with counting() as queries:
            assert "note problem" in web.get(path).text
        assert len(queries) <= MOST_QUERIES, [each[:40] for each in queries]
