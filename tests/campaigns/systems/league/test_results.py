"""Who may answer or change a result, and until when."""

import pytest

from campaigns.systems.league import waits
from campaigns.systems.league.state import load_fight
from clubs.errors import Refusal
from tests import replayed
from tests.league import League

CLOSED = "That round of Winter League has closed"


@replayed.fixture
def league(club):
    league = League(club, 2)
    league.pair()
    return league


@replayed.fixture
def hosted(club, dwarfs, goblins):
    league = League(club, [dwarfs, goblins], host=club.campaign)
    league.pair()
    dwarfs.start(goblins)
    return league


@pytest.mark.parametrize("end", ["close_round", "finish_league"])
def test_only_a_ruling_changes_a_campaign_battles_result_once_its_round_has_closed(club, hosted, dwarfs, goblins, end):
    dwarfs.do("state_result", winner=2, margin="major")
    stated = dwarfs.do("state_result", winner=1, margin="major")
    hosted.do(end)

    for change in (
        lambda: goblins.do("state_result", winner=2, margin="major"),
        lambda: dwarfs.do("state_result", winner=1, margin="major", scores=[2000, 0]),
        lambda: dwarfs.do("undo", on=stated.entry.pk),
    ):
        with pytest.raises(Refusal, match=CLOSED):
            change()
    goblins.do("dispute_result", reason="I won it")
    assert hosted.scores == {"Peter": 3, "Gail": 0}

    ruled = club.organiser.do("rule_on_result", on=dwarfs.battle, winner=2, margin="minor", reason="She did")
    assert hosted.scores == {"Gail": 3, "Peter": 0}
    club.organiser.do("take_back", on=ruled.entry.pk, reason="She did not")
    assert hosted.scores == {"Peter": 3, "Gail": 0}


def test_a_campaign_battle_that_outlasts_its_round_counts_when_it_ends(hosted, dwarfs):
    hosted.do("close_round")
    dwarfs.do("state_result", winner=1, margin="major")
    assert hosted.scores == {"Peter": 3, "Gail": 0}


@pytest.mark.parametrize("correction", [{"winner": 2}, {"winner": 1, "first": 2}])
def test_a_corrected_report_cannot_be_undone_once_its_round_has_closed(league, correction):
    astrid, key = league.players[0], league.score("Objectives", "result")

    def report(winner, first=1):
        return league.do("report_game", astrid, winner=winner, marks=[{"score": key, "first": first, "second": 0}])

    report(1)
    corrected = report(**correction)
    league.do("close_round")
    with pytest.raises(Refusal, match=CLOSED):
        astrid.do("undo", on=corrected.entry.pk)


def test_nobody_leaves_a_game_that_had_dice_unplayed_in_a_closed_round(club, league):
    astrid = league.players[0]
    league.do("begin_game", astrid)
    reported = league.report(astrid, 900, 300)
    league.do("close_round")
    for undo in (
        lambda: astrid.do("undo", on=reported.entry.pk),
        lambda: club.organiser.do("take_back", on=reported.entry.pk, reason="A slip"),
    ):
        with pytest.raises(Refusal, match="has closed"):
            undo()


def test_an_organiser_confirms_on_the_games_page_for_a_player_with_no_account(club):
    astrid, olive = club.player("Astrid"), club.organiser
    league = League(club, [astrid, club.player("Nell", account=False)])
    league.pair()
    league.report(astrid, 900, 300)
    assert olive.waiting == ["For Nell: Confirm the result"]
    page = olive.web.get(league.game(astrid).get_absolute_url()).text
    assert "/confirm-result/" in page and "/dispute-result/" not in page


def test_one_games_action_reads_settled_games_only_if_it_asks_for_them(club):
    league = League(club, 5)
    league.pair()
    settled, own = league.season.unplayed
    club.organiser.do("enter_result", on=settled.pk, winner=1)
    whole, fight = league.season, load_fight(own.pk)

    assert fight.season.at_hand == [game for game in whole.pairings if game != settled]
    assert list(waits.owed(fight.season)) == list(waits.owed(whole))
    assert not fight.season.whole
    assert (fight.season.pairings, fight.season.table()) == (whole.pairings, whole.table())
    assert any(game is fight.pairing for game in fight.season.pairings)
