"""Named scores, a cut, doubles and teams, through their actions, pages and API."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from campaigns.models import Army
from campaigns.turns import deadlines
from clubs.errors import Forbidden, Refusal
from hosting.portability import departures, merges
from tests import secrecy
from tests.config.test_pages import MARKUP, MOST_QUERIES, counting
from tests.league import League, later

TEAMS = {"Ravens": ["Ann", "Abe", "Ada"], "Wolves": ["Bob", "Bea", "Ben"]}


def refused(words):
    return pytest.raises(Refusal, match=words)


def read(league, player, what):
    return player.api.get(f"/api/v1/leagues/{league.pk}/{what}/").json()


def pages_are_sound(league, player):
    paths = [f"/leagues/{league.pk}/{page}" for page in ("", "scores/", "matches/", "rounds/", "hall/")]
    paths += [
        league.place(player).get_absolute_url(),
        *(game.get_absolute_url() for game in league.season.pairings[:1]),
    ]
    paths += [f"/api/v1/leagues/{league.pk}/{what}/" for what in ("standings", "matches", "ballots")]
    paths += ["/api/v1/pairings/", "/api/v1/competitors/"]
    own = [f"/leagues/{league.pk}/{page}/" for page in ("desk", "judging", "settings")]
    for web, addresses in ((player.web, paths), (league.olive.web, paths + own)):
        for path in addresses:
            with counting() as queries:
                reply = web.get(path)
            assert reply.status_code == 200 and len(queries) <= MOST_QUERIES, (path, len(queries))
            assert "<img src=x" not in reply.content.decode() or path.startswith("/api/"), path


def test_a_bonus_or_painting_moves_no_pairing_until_the_organiser_says_so(club):
    league = League(club, 8, round_days=0)
    paint = league.score("Painting", "judged", most=15)
    league.pair()
    for game in league.season.unplayed:
        club.organiser.do("enter_result", on=game.pk, winner=1)
    winners = {game.first_id for game in league.season.pairings}
    loser = league.season.pairings[0].second
    club.organiser.do("adjust_score", on=loser.pk, points=Decimal(15), reason="Painted")
    league.do("judge_score", score=paint, marks=[{"competitor": loser.pk, "points": 15}])

    def plays_a_winner():
        league.do("pair_round")
        (pair,) = [pair for pair in league.season.drafts[0].drafted if loser.pk in pair]
        league.do("discard_pairings")
        return bool(winners & set(pair))

    assert next(iter(league.scores.items())) == (loser.name, 15)
    assert not plays_a_winner()
    league.do("choose_scores", paired_by=["battle", paint])
    assert plays_a_winner()
    with refused("Painting counts towards the pairings"):
        league.do("remove_score", score=paint)
    with refused("Painting gives 15 at most"):
        league.do("judge_score", score=paint, marks=[{"competitor": loser.pk, "points": 16}])


def test_scores_with_a_result_a_claim_and_a_vote(club):
    league = League(club, 2, lists="checked")
    astrid, bram = league.players
    aims, early = league.score(MARKUP, "result", most=3), league.score("On time", "claimed", most=5)
    sport = league.score("Sportsmanship", "favourite", most=2)
    league.do("choose_scores", table_scores=["battle", aims, early, sport])
    league.do("name_award", name=MARKUP, scores=[sport])
    league.pair()
    first, second = (next(p for p in league.players if p.member == each) for each in league.game(astrid).players)
    with refused("Vote for someone that you have played"):
        league.do("vote_for_score", astrid, score=sport, competitor=league.place(bram).pk)
    with refused("gives 3 at most in a game"):
        league.do("report_game", first, winner=1, marks=[{"score": aims, "first": 4, "second": 1}])
    form = {"winner": 1, "marks[0]score": aims, "marks[0]first": 3, "marks[0]second": 1}
    first.web.post(f"/pairings/{league.game(first).pk}/report-game/", form)
    with refused("another result"):
        league.do("report_game", second, winner=1, marks=[{"score": aims, "first": 3, "second": 2}])
    claim = league.do("claim_score", second, score=early, points=5)
    assert list(league.scores.values()) == [6, 6]
    second.do("undo", on=claim.entry.pk)
    league.do("claim_score", first, score=early, points=5)
    league.do("judge_score", score=early, marks=[{"competitor": league.place(first).pk, "points": 0}])
    with refused("An organiser has marked On time"):
        league.do("claim_score", first, score=early, points=5)
    with pytest.raises(Forbidden):
        league.do("vote_for_score", about=first, score=sport, competitor=league.place(second).pk)
    vote = league.do("vote_for_score", first, score=sport, competitor=league.place(second).pk)
    assert league.scores == {first.member.name: 6, second.member.name: 1}
    assert read(league, first, "ballots")[0]["choice"] == [league.place(second).pk]
    pages_are_sound(league, first)

    league.do("finish_league")
    assert "Vote for Sportsmanship" in second.waiting and "Count the votes for Sportsmanship" in league.olive.waiting
    league.do("count_votes", score=sport)
    assert league.scores == {first.member.name: 6, second.member.name: 3}
    assert read(league, first, "standings")["awards"][0]["contenders"][0]["competitor"] == league.place(second).pk
    with refused("cannot be taken back"):
        first.do("undo", on=vote.entry.pk)
    departures.anonymise(first.member, by=first.member)
    assert list(league.scores.values()) == [6, 3]
    club.verify()


def ids(league):
    return {"leagues": [league.pk], "competitors": [each.pk for each in league.season.competitors]}


def test_not_even_the_organiser_can_tell_a_vote(db):
    def play(club, choice):
        league = League(club, 3)
        key = league.score("Best painted", "voted")
        for at in (1, choice):
            league.do("vote_for_score", league.players[0], score=key, competitor=league.place(league.players[at]).pk)
        return club.organiser, ids(league), [f"/leagues/{league.pk}/scores/?for={league.place(league.players[0]).pk}"]

    assert secrecy.differing(play, 1, 2) == []


def test_the_other_captain_cannot_tell_a_sealed_choice(db):
    def play(club, defender):
        league = League.of_teams(club, TEAMS)
        league.pair()
        league.captain("seal_match_up", league.named["Ann"], defender)
        assert f"Under seal: {defender}" in league.named["Ada"].web.get(f"/leagues/{league.pk}/matches/").text
        return league.named["Bob"], ids(league), []

    assert secrecy.differing(play, "Abe", "Ada") == []


def test_the_limit_rises_by_date_and_a_round_keeps_its_own(club):
    today = timezone.localdate()
    league = League(club, 4, format="round_robin", round_days=7, points_limit=500)
    form = {"rises[0]day": today + timedelta(days=5), "rises[0]points_limit": 750, "rises[1]day": ""}
    league.olive.web.post(f"/leagues/{league.pk}/change-league/", form)
    with refused("needs a higher points limit"):
        league.do("change_league", rises=[{"day": today, "points_limit": 400}])
    league.pair()
    with later(days=9):
        assert [each.points_limit for each in league.season.rounds] == [500, 750, 500]
    assert league.olive.api.get(f"/api/v1/leagues/{league.pk}/").json()["rises"][0]["points_limit"] == 750


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_cut_follows_the_rounds_and_a_leaver_forfeits(club, format):
    league = League(club, 4, format=format, rounds_planned=1, cut=8, round_days=0)

    def play():
        for game in league.season.unplayed:
            club.organiser.do(
                "enter_result", on=game.pk, scores=[100 * game.second_id % 997, 100 * game.first_id % 997]
            )
        while deadlines.fire_due():
            pass

    league.pair()
    play()
    before = league.scores
    assert "Pair the cut" in league.olive.waiting
    league.pair()
    names = list(before)
    assert {game.title for game in league.season.unplayed} == {f"{names[0]} v {names[3]}", f"{names[1]} v {names[2]}"}
    with refused("come from its bracket"):
        club.organiser.do("call_off_game", on=league.season.unplayed[0].pk)
    pages_are_sound(league, league.players[0])
    play()
    leaver, champion = league.season.bracket()[1][0].players
    club.organiser.do("drop_out", on=leaver)
    league.pair()
    play()

    assert league.season.campaign.finished and [each.pk for each in league.season.winners()] == [champion]
    assert league.scores == before
    assert [stage["name"] for stage in read(league, league.olive, "standings")["bracket"]] == ["Semi-finals", "Final"]


def test_doubles_share_a_side_and_a_record(club):
    league = League(club, [], doubles=True, lists="approved", points_limit=1000)
    ann, abe, bob, bea, odd = (club.player(name) for name in ("Ann", "Abe", "Bob", MARKUP, "Odd"))
    league.do("join_league", ann, partner=abe.member.pk)
    for each in (bob, bea, odd):
        league.do("join_league", each)
    with refused("Abe has a partner already"):
        league.do("name_partner", bob, member=abe.member.pk)
    league.do("name_partner", bob, member=bea.member.pk)
    for each, faction in ((ann, "Skaven"), (abe, "Lizardmen")):
        league.do("submit_list", each, text="A list", faction=faction)
        league.do("approve_list", about=each)
    pages_are_sound(league, odd)
    league.pair()
    assert "Name your partner" in odd.waiting and "Play Ann & Abe at table 1" in bea.waiting

    ours = league.game(abe).side_of(abe.member.pk)
    league.do("report_game", abe, winner=ours)
    with refused("You have reported that already"):
        league.do("report_game", ann, winner=ours)
    with refused("The other side answers"):
        league.do("confirm_result", ann)
    pages_are_sound(league, abe)
    league.do("confirm_result", bea)

    assert league.scores == {"Ann & Abe": 3, f"Bob & {MARKUP}": 0, "Odd": 0}
    armies = Army.objects.filter(battle=league.game(abe).battle_id, side=ours)
    assert [(army.player, army.faction, army.allowance) for army in armies] == [
        ("Ann", "Skaven", 1000),
        ("Abe", "Lizardmen", 1000),
    ]
    for each in (ann, abe):
        assert len(each.api.get(f"/api/v1/battles/?member={each.member.pk}").json()["results"]) == 1
        assert "Ann &amp; Abe beat" in each.web.get(league.place(each).get_absolute_url()).text
    for page in ("", "steps/"):
        assert abe.web.get(f"/battles/{league.game(abe).battle_id}/{page}", follow=True).status_code == 200
    merges.merge(club.player("Abraham", account=False).member, abe.member, by=league.olive.member)
    departures.anonymise(abe.member, by=abe.member)
    assert league.place(ann).dropped and league.scores["Ann & Former member 1"] == 3
    club.verify()


def test_a_team_has_its_size_and_no_faction_twice(club):
    league = League.of_teams(club, TEAMS, unique_factions=True)
    ann, abe = league.named["Ann"], league.named["Abe"]
    league.do("describe_competitor", ann, faction="Skaven")
    with refused("Ann plays Skaven for Ravens"):
        league.do("describe_competitor", abe, faction="skaven")
    with refused("ravens has its 3 players already"):
        league.do("join_league", club.player("Late"), team="ravens")
    league.do("name_captain", ann, about=abe)
    league.pair()
    with refused("Abe is the captain of Ravens"):
        league.captain("seal_match_up", ann, "Ann")
    assert (ann.waiting, abe.waiting) == ([], ["Put up a defender against Wolves"])


def test_captains_seal_or_type_and_a_closed_round_needs_neither(club):
    league = League.of_teams(club, {**TEAMS, MARKUP: ["Cal", "Cat", "Cy"]}, rounds_planned=3, lists="checked")
    league.pair()
    assert deadlines.fire_due() == 0
    (match,) = [each for each in read(league, league.olive, "matches") if each["second"]]
    (a, a2, a3), (b, b2, b3) = (
        [league.season.competitor(pk).name for pk in match[side]] for side in ("first", "second")
    )
    first, second = league.named[a], league.named[b]
    first.do("undo", on=league.captain("seal_match_up", first, a).entry.pk)
    league.captain("seal_match_up", second, b3)
    pages_are_sound(league, second)
    reveal = league.captain("seal_match_up", first, a2)
    with refused("cannot be taken back"):
        first.do("undo", on=reveal.entry.pk)
    with refused("That step is over"):
        league.captain("seal_match_up", second, b, step=1)
    with refused("Choose 2 players from"):
        league.captain("seal_match_up", first, a, a2)

    league.captain("type_match_ups", second, a3, a, a2)
    assert any(each.startswith("Agree the match-ups") for each in first.waiting) and not league.season.unplayed
    league.captain("type_match_ups", first, b2, b3, b)
    assert {game.title for game in league.season.unplayed} == {f"{a} v {b2}", f"{a2} v {b3}", f"{a3} v {b}"}
    league.captain("type_match_ups", league.olive, b, b2, b3, about=first)
    assert [game.title for game in league.season.unplayed] == [f"{a} v {b}", f"{a2} v {b2}", f"{a3} v {b3}"]
    pages_are_sound(league, first)

    league.do("close_round")
    for _ in range(2):
        league.pair()
        league.do("close_round")
    table = read(league, first, "standings")["teams"]
    assert [(team["match_points"], team["score"], team["draws"]) for team in table] == [(4, 45, 2)] * 3
    assert all(game.first.team != game.second.team for game in league.season.pairings if game.second)
    club.verify()
