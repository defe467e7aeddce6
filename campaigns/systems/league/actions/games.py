"""The writes that several actions make: adding a round or a game, recording a result, and forfeiting."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django.utils import timezone

from campaigns.actions.battle import record_result
from campaigns.battles.table import Table, load_table
from campaigns.models import Army, Battle, Verdict
from campaigns.systems.league import wording
from campaigns.systems.league.models import Competitor, Pairing, Round
from campaigns.systems.league.rules import scoring
from campaigns.systems.league.state import Season
from clubs.errors import require
from ledger.recorder import Act
from ledger.undo import objects_to_undo
from ledger.values import mention
from rosters import terms


def limit_now(act: Act, season: Season, round_number: int) -> int:
    return min(season.league.limit_in(round_number, timezone.localdate(act.now)), terms.MOST_POINTS)


def add_round(act: Act, season: Season, **details: Any) -> Round:
    number = len(season.rounds) + 1
    details.setdefault("points_limit", limit_now(act, season, number))
    season.rounds.append(act.add(Round(league=season.league, number=number, **details)))
    return season.rounds[-1]


def _free_table(games: Iterable[Pairing]) -> int:
    taken = {game.table for game in games}
    return next(number for number in count(1) if number not in taken)


def tables_used(season: Season) -> dict[int, set[int]]:
    """By competitor. It is empty for a league that does not mind."""
    used = defaultdict(set)
    for game in season.pairings if season.league.fresh_tables else ():
        for side in game.sides if game.table and not game.forfeit else ():
            used[side.pk].add(game.table or 0)
    return used


def move(act: Act, season: Season, moves: dict[Pairing, Round]) -> None:
    """Put games into other rounds, at the lowest tables that are then free."""
    leaving = set(moves)
    for game, round in moves.items():
        act.set(game, round_id=round.pk, table=_free_table(set(season.games_in(round)) - leaving))
        game.round = round
        leaving.remove(game)


def why_fixed(season: Season, round: Round | None) -> str | None:
    """Why no game can be added to this round, or removed from it."""
    if season.league.team_size:
        return "A team event's games come from its match-ups."
    return "The cut's games come from its bracket." if round and round.bracket else None


def add(
    act: Act,
    season: Season,
    round: Round | None,
    first: Competitor,
    second: Competitor | None,
    table: int | None = None,
) -> Pairing:
    require(first is not second, "A player cannot play themselves.")
    for side in filter(None, (first, second)):
        require(side.partner or not season.league.doubles, f"{side.name} has no partner yet.")
    table = table or (_free_table(season.games_in(round)) if round and second else None)
    season.pairings.append(act.add(Pairing(league=season.league, round=round, table=table, first=first, second=second)))
    return season.pairings[-1]


def forfeit_for_absent(act: Act, pairing: Pairing) -> None:
    """A bracket or a team's line-up can hold someone who has dropped out."""
    gone = [name for name, side in zip(("first", "second"), pairing.sides, strict=False) if not side.active]
    if gone and pairing.second:
        forfeit(act, pairing, Pairing.Forfeit.BOTH if gone[1:] else gone[0])


def named(side: Competitor) -> str:
    return " & ".join(mention(each.member_id) for each in side.crew)


def said(pairing: Pairing) -> str:
    """Its result for the log, where people are ids, so that a name can change or be erased."""
    marks = wording.marks(pairing)
    return wording.result(pairing, [named(side) for side in pairing.sides]) + (f" ({marks})" if marks else "")


def checked_marks(season: Season, given: Iterable[dict[str, Any]]) -> dict[str, list[int]]:
    scores, marks = {each.key: each for each in season.league.game_scores}, {}
    for mark in given:
        require(mark["score"] in scores, "That score is not one that is entered with a result.")
        score, both = scores[mark["score"]], [mark["first"], mark["second"]]
        require(not score.most or max(both) <= score.most, f"{score.name} gives {score.most} at most in a game.")
        marks[score.key] = both
    return marks


def mark(act: Act, pairing: Pairing, marks: dict[str, list[int]]) -> None:
    """They are part of the result, so changing them states it afresh."""
    if marks != pairing.marks and pairing.battle:
        act.set(pairing, marks=marks)
        act.set(pairing.battle, stated_at=act.now)


def judged(season: Season, winner: int | None, margin: str, scores: Sequence[int]) -> tuple[int | None, str]:
    """Victory points decide, unless the players say who won. `winner` is 0 for a draw."""
    require(len(scores) in (0, 2), "Give both players' victory points, or neither.")
    require(scores or winner is not None, "Say who won, or give both players' victory points.")
    by_points = scoring.outcome((scores[0], scores[1]), season.league.rules) if scores else (None, "")
    if winner is None:
        return by_points[0], margin if by_points[0] and margin else by_points[1]
    if not winner:
        return None, Battle.Margin.DRAW
    return winner, margin or (by_points[1] if by_points[0] == winner else Battle.Margin.MINOR)


def table_for(act: Act, season: Season, pairing: Pairing) -> Table:
    """A game has a battle from its first dice or report, which is where they are confirmed or disputed."""
    if pairing.battle:
        table = load_table(pairing.battle.pk)
        pairing.battle = table.battle
        return table
    limit = pairing.round.points_limit if pairing.round else season.points_limit
    for_a_side = limit * len(pairing.first.crew)
    battle = act.add(Battle(campaign=season.campaign, points_limit=for_a_side, played_on=timezone.localdate(act.now)))
    armies = []
    for side, place, player in sorted(pairing.seats, key=lambda seat: seat.side):
        faction = place.faction if place.member_id == player.pk else ""
        army = Army(
            battle=battle, side=side, member=player, faction=faction, campaign_army=False, allowance=limit, done=True
        )
        armies.append(act.add(army))
    act.set(pairing, battle_id=battle.pk, forfeit="", accepted=True)
    pairing.battle = battle
    table = Table(battle, armies)
    table.__dict__ |= {"rolls": [], "requests": []}
    return table


def record(
    act: Act, season: Season, pairing: Pairing, winner: int | None, margin: str, scores: Sequence[int], verdict: Verdict
) -> None:
    """`winner` and `scores` are in the pairing's order."""
    order, stated = -1 if pairing.swapped else 1, pairing.game
    if pairing.played and not scores and winner == (stated.winner or 0):
        scores, margin = list(stated.scores or ()), margin or stated.margin  # upheld as it stands
    winner, margin = judged(season, winner, margin, scores)
    table = table_for(act, season, pairing)
    record_result(act, table, 3 - winner if winner and pairing.swapped else winner, margin, verdict, scores[::order])
    act.loaded[table.battle.tag] = table
    act.about(table.battle.tag)


def unlink(act: Act, pairing: Pairing) -> None:
    """A campaign's battle stays in its campaign, and only stops counting here."""
    battle = None if pairing.hosted else pairing.battle
    act.set(pairing, battle_id=None, swapped=False, marks={})
    pairing.battle = None
    if battle:
        for army in battle.armies.all():
            act.remove(army)
        act.remove(battle)


def forfeit(act: Act, pairing: Pairing, who: str) -> None:
    unlink(act, pairing)
    act.set(pairing, forfeit=who, accepted=True)


def call_off(act: Act, season: Season, pairing: Pairing) -> None:
    unlink(act, pairing)
    act.remove(pairing)
    season.pairings.remove(pairing)


@objects_to_undo(Pairing)
def _would_be_unplayed(pairing: Pairing) -> str | None:
    fresh = Pairing.objects.select_related("round", "battle", "league__campaign").filter(pk=pairing.pk).first()
    if fresh and fresh.closed and not fresh.decided:
        return "That would leave a game unplayed in a round that has closed."
    return None
