"""Bots that play a league through the real actions. A third never answer, and nobody organises after set-up."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.actions import battle
from campaigns.battles import dice_steps
from campaigns.bots import Hands, Stuck, own_clock
from campaigns.contract import Played
from campaigns.models import Verdict
from campaigns.systems.league import matchups
from campaigns.systems.league.actions import battles, competitors, matches, rounds, scores, setup
from campaigns.systems.league.actions.groups import on_fight
from campaigns.systems.league.door import demo
from campaigns.systems.league.models import Pairing
from campaigns.systems.league.state import Fight, Season, load_season
from campaigns.turns import deadlines
from clubs.errors import Invalid
from clubs.models import Member
from ledger import chain
from ledger.models import Entry
from ledger.submit import Actor
from rosters import factions

ROUND_DAYS = 7
VARIANTS: dict[str, dict[str, Any]] = {
    "doubles": {"doubles": True},
    "teams": {"format": "swiss", "scoring": "twenty", "team_size": 3},
    "cut": {"cut": 4},
}


def _start(hands: Hands, members: list[Member], name: str, game: str = factions.OLD_WORLD, **settings: object) -> int:
    scoring = hands.random.choice(["results", "margins", "twenty"])
    usual = {"name": name, "round_days": ROUND_DAYS, "scoring": scoring, "major_from": 600, "profile": game}
    pk = hands.make(members[0], setup.start_league, members[0].club_id, **usual | settings)
    for at, member in enumerate(members):
        team = f"Team {at // size + 1}" if isinstance(size := settings.get("team_size"), int) else ""
        faction = hands.random.choice(factions.NAMES[game])
        place = hands.make(member, competitors.join_league, pk, faction=faction, team=team)
        if settings.get("doubles") and at % 2:
            hands.do(member, competitors.name_partner, place, member=members[at - 1].pk)
    return pk


def _set_match_ups(hands: Hands, pk: int, awake: set[int]) -> None:
    """Captains go on for as long as one who is awake has something to do."""
    while True:
        season = load_season(pk)
        benches = [bench for match in season.unset_matches for bench in matchups.benches(season, match)]
        if not (due := [bench for bench in benches if bench.task and bench.captain.member_id in awake]):
            return
        bench = hands.random.choice(due)
        member, place = bench.captain.member, bench.captain.pk
        if bench.offered or hands.chance(0.05):
            rivals = [theirs for _, theirs in bench.offered] or hands.random.sample(bench.opponents, len(bench.players))
            hands.do(member, matches.type_match_ups, place, opponents=[each.pk for each in rivals])
        else:
            chosen = hands.random.sample(bench.option_ids, bench.progress.wanted)
            hands.do(member, matches.seal_match_up, place, step=bench.step, players=chosen)


def _vote(hands: Hands, organiser: Member, season: Season, awake: set[int]) -> None:
    for score in season.league.open_votes:
        for side in season.playing:
            if side.member_id in awake and (met := scores.candidates(season, side, score)):
                hands.do(
                    side.member, scores.vote_for_score, side.pk, score=score.key, competitor=hands.random.choice(met).pk
                )
        hands.do(organiser, scores.count_votes, season.league.pk, score=score.key)


def _report(hands: Hands, member: Member, game: Pairing) -> None:
    hands.do(member, battles.report_game, game.pk, scores=[hands.random.randrange(0, 2001, 5) for _ in game.sides])


def _take_a_turn(hands: Hands, season: Season, game: Pairing, awake: set[int]) -> None:
    """One of its players does one of the things open to them."""
    here = [player for player in game.players if player.pk in awake]
    if game.played and game.verdict == Verdict.AWAITING:
        for member in (each for each in here if each in game.answerers and hands.chance(0.4)):
            if hands.chance(0.1):
                hands.do(member, battle.dispute_result, game.played.pk, reason="I make it closer than that.")
            else:
                hands.do(member, battle.confirm_result, game.played.pk)
            break
    elif here and not game.decided:
        member = hands.random.choice(here)
        can = on_fight.open_to(Fight(season, game), Actor.of(member))
        if hands.chance(0.25 if here[1:] else 0.05):
            _report(hands, member, game)
        elif hands.chance(0.01):
            hands.do(member, battles.forfeit_game, game.pk)
        elif "offer_to_play" in can and hands.chance(0.3):
            hands.do(member, battles.offer_to_play, game.pk)


def simulate(
    members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None], variant: str = ""
) -> Played:
    if len(members) < (fewest := {"doubles": 4, "teams": 6}.get(variant, 2)):
        raise Invalid(f"It takes {fewest} players to play {variant}.")
    turns = turns or 5
    hands, tomorrow = Hands(seed), timezone.localdate() + timedelta(days=1)
    settings: dict[str, Any] = {
        "format": "round_robin" if seed % 4 == 0 and len(members) <= 12 else "swiss",
        "rounds_planned": turns,
    }
    settings |= VARIANTS.get(variant, {})
    pk = _start(
        hands, members, "The Simulated League", factions.OLD_WORLD, automatic=True, starts_on=tomorrow, **settings
    )
    if variant == "cut":
        hands.do(members[0], scores.name_score, pk, name="Sportsmanship", given="favourite")
    awake = {member.pk for member in hands.random.sample(members, len(members) - len(members) // 3)}
    set_up, closed = Entry.objects.count(), 0
    with own_clock():
        for day in range(1, (max(turns, len(members)) + 4) * ROUND_DAYS):
            chain.time_skipped.set(timedelta(days=day))
            hands.actions += deadlines.fire_due()
            if (season := load_season(pk)).campaign.finished:
                break
            if (now := len(season.published) - len(season.open_rounds)) > closed:
                progress(f"Round {(closed := now)} has closed.")
            if season.unset_matches:
                _set_match_ups(hands, pk, awake)
            for game in season.pairings:
                _take_a_turn(hands, season, game, awake)
            leaving = [each for each in season.playing if each.member_id in awake]
            if len(leaving) > 2 and hands.chance(0.03):
                hands.do((quitter := hands.random.choice(leaving)).member, competitors.drop_out, quitter.pk)
                awake.remove(quitter.member_id)
        _vote(hands, members[0], season, awake)
    if Entry.objects.filter(seq__gt=set_up, kind=Entry.Kind.RULING).exists() or (
        season.campaign.finished and season.unplayed
    ):
        raise Stuck("The league needed an organiser, or left a game undecided.")
    winner = season.winner_names()[0]
    return Played(season.campaign.finished, len(season.published), hands.actions, winner)


def demonstrate(members: list[Member]) -> None:
    """Two rounds played, and the third under way. Then a duel under each game that has steps of its own."""
    hands = Hands(5)
    pk = _start(hands, members, "The Autumn League", scoring="twenty", points_limit=1000, points_step=250)
    for number in (1, 2, 3):
        hands.do(members[0], rounds.pair_round, pk)
        hands.do(members[0], rounds.publish_round, pk)
        for game in load_season(pk).unplayed[:: 2 if number == 3 else 1]:
            _report(hands, game.players[0], game)
            if number < 3:
                hands.do(game.players[1], battle.confirm_result, Pairing.objects.get(pk=game.pk).battle_id or 0)
    demo.open_an_event(members)
    for key, steps in dice_steps.BY_GAME.items():
        steps.demonstrate(begin_a_game(members[:2], steps.demo_name, key))


def begin_a_game(pair: list[Member], name: str, game: str) -> int:
    """A league of two, whose first game has begun. Returns its battle's id."""
    hands = Hands(1)
    pk = _start(hands, pair, name, game)
    hands.do(pair[0], rounds.pair_round, pk)
    hands.do(pair[0], rounds.publish_round, pk)
    return hands.make(pair[0], battles.begin_game, load_season(pk).unplayed[0].pk)
