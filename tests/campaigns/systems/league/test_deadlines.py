from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core import mail
from django.db import connection
from django.db.models import F
from django.utils import timezone

from campaigns import bots
from campaigns.models import Due
from campaigns.notices import courier
from campaigns.systems.league import bots as league_bots
from campaigns.systems.league.actions import deadlines as closing
from campaigns.turns import deadlines
from clubs.errors import Refusal
from ledger import verify
from ledger.models import Entry
from tests import replayed
from tests.league import League, later
from tests.play import Club


@replayed.fixture
def league(club):
    league = League(club, 4, round_days=7, automatic=True)
    league.pair()
    return league


def states(league):
    return [each.state for each in league.season.rounds]


def test_an_unanswered_report_confirms_itself_and_is_marked(club, league):
    astrid = league.players[0]
    league.report(astrid, 900, 300)
    with later(hours=47, minutes=59):
        assert league.game(astrid).verdict == "awaiting"
    with later(hours=48):
        assert (
            club.said
            == f"Nobody answered in time, so the result stands: Astrid beat {league.opponent(astrid).member}, 900–300."
        )
    assert "Confirmed by time" in astrid.web.get(f"/leagues/{league.pk}/").content.decode()
    assert league.opponent(astrid).waiting == []


def test_the_reminder_goes_once_to_those_who_have_not_played(club, league, settings):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "http://testserver"
    for player in league.players:
        player.member.user.email = player.member.user.confirmed_email = f"{player.member.name}@example.org"
        player.member.user.save()
    league.win(astrid := league.players[0])
    for _ in range(2):
        with later(days=6, hours=12):
            courier.send_due()

    reminded = sorted(letter.to[0] for letter in mail.outbox if "ends on" in letter.subject)
    assert reminded == [
        f"{p.member.name}@example.org" for p in league.players if p not in (astrid, league.opponent(astrid))
    ]


@pytest.mark.parametrize(("overdue", "idle"), [("both", 0), ("drawn", 1)])
def test_at_the_deadline_whoever_alone_could_play_wins_and_the_rest_get_the_default(club, league, overdue, idle):
    league.do("change_league", overdue=overdue)
    astrid, absent = league.players[0], league.opponent(league.players[0])
    league.do("offer_to_play", astrid)
    with later(days=6):
        assert states(league) == ["open"]
    with later(days=8, hours=1):
        scores = league.scores
    assert (scores.pop("Astrid"), scores.pop(absent.member.name), set(scores.values())) == (3, 0, {idle})
    assert states(league) == ["closed", "open"]


def test_a_long_outage_costs_one_round_and_the_next_gets_all_its_days(league):
    with later(days=60):
        assert states(league) == ["closed", "open"]
    assert league.season.current.deadline > timezone.now() + timedelta(days=66)


def test_a_round_robins_later_rounds_also_outlast_an_outage(club):
    league = League(club, 4, format="round_robin", round_days=7)
    league.pair()
    with later(days=60):
        assert (states(league), len(league.season.unplayed)) == (["closed", "open", "open"], 4)


def test_a_moved_deadline_fires_only_at_its_new_time(league):
    league.do("change_round", round=1, deadline=timezone.now() + timedelta(days=20))
    with later(days=19):
        assert states(league) == ["open"]
    with later(days=20, minutes=1):
        assert states(league) == ["closed", "open"]


def test_taking_back_a_deadline_leaves_the_organiser_a_day_to_move_it(club, league):
    with later(days=9):
        club.organiser.do("take_back", on=Entry.objects.get(action="close_on_time").pk, reason="The hall was shut")
        with later(hours=23):
            assert (states(league), len(league.season.unplayed)) == (["open"], 2)
        with later(hours=25):
            assert states(league) == ["closed", "open"]


def test_a_season_starts_and_ends_on_its_dates(club):
    today = timezone.localdate()
    league = League(club, 2, automatic=True, starts_on=today + timedelta(days=2), ends_on=today + timedelta(days=5))
    for days, expected in ((0, []), (3, ["open"]), (7, ["closed"])):
        with later(days=days):
            assert states(league) == expected
    assert (league.season.campaign.finished, Due.objects.count()) == (True, 0)


def test_a_deadline_that_fails_is_tried_again_and_holds_up_no_other(club, league, monkeypatch):
    league.report(league.players[0], 900, 300)
    with monkeypatch.context() as broken:
        broken.setattr(closing, "_close", lambda *_: 1 / 0)
        with later(days=9):
            assert (states(league), league.game(league.players[0]).verdict) == (["open"], "lapsed")
    with later(days=9, minutes=6):
        assert states(league) == ["closed", "open"]


def test_a_deadline_fires_exactly_once_however_many_look(transactional_db):
    league = League(Club(), 4, round_days=7, automatic=True)
    league.pair()
    Due.objects.filter(action="close_on_time").update(at=F("at") - timedelta(days=30))

    def look(_):
        try:
            return deadlines.fire_due()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as workers:
        assert sum(workers.map(look, range(6))) == 1
    assert (states(league), Entry.objects.filter(action="close_on_time").count()) == (["closed", "open"], 1)


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (5, 4), (9, 2)])
def test_bots_finish_with_a_third_absent_and_no_organiser(db, players, seed):
    members = bots.make_club("Simulation", players)
    played = league_bots.simulate(members, seed, 3, lambda text: None)
    assert (played.finished, played.turns >= 3) == (True, True)
    assert verify.verify_club(members[0].club_id).unseen == 0


def test_a_loser_cannot_report_over_a_result(league):
    astrid, loser = league.players[0], league.opponent(league.players[0])
    league.report(astrid, 900, 300)
    with pytest.raises(Refusal, match="Dispute that one"):
        league.report(loser, 900, 300)
    with later(days=3):
        league.do("dispute_result", loser, reason="I won")
        with pytest.raises(Refusal, match="This game is decided"):
            league.report(loser, 900, 300)
    assert league.scores["Astrid"] == 3


def test_no_round_outlasts_the_season_or_is_paired_on_its_last_night(club):
    last = timezone.localdate() + timedelta(days=4)
    league = League(club, 5, automatic=True, round_days=7, ends_on=last)
    league.pair()
    assert timezone.localdate(league.season.current.deadline) == last
    with later(days=6):
        assert (states(league), league.season.campaign.finished) == (["closed"], True)


@pytest.mark.parametrize("first", ["nothing", "a draft", "a pasted round"])
def test_an_automatic_league_starts_whatever_was_done_before_its_first_day(club, first):
    league = League(club, 4, automatic=True, starts_on=timezone.localdate())
    if first == "a draft":
        league.do("pair_round")
        league.do("join_league", club.player("Zed"))
    if first == "a pasted round":
        league.do("paste_results", text="Round 1\nAstrid beat Bram\nCarys beat Dev")
    with later(days=2):
        season = league.season
        assert sum(len(game.sides) for game in season.games_in(season.current)) == len(season.playing)


def test_a_season_that_is_pasted_whole_finishes(club):
    league = League(club, 2, rounds_planned=1)
    league.do("paste_results", text="Round 1\nAstrid beat Bram")
    with later(seconds=0):
        assert league.season.campaign.finished


def test_a_campaign_battle_under_way_at_the_deadline_still_counts(club, dwarfs, goblins):
    league = League(club, [dwarfs, goblins], host=club.campaign, round_days=7, scoring="twenty")
    league.pair()
    dwarfs.start(goblins)
    with later(days=9):
        dwarfs.do("state_result", winner=1, margin="minor", scores=[500, 200])
    assert (states(league), league.scores) == (["closed"], {"Peter": 12, "Gail": 8})
