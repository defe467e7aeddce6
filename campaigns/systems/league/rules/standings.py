"""The league table, and why each player stands where they do."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import groupby, takewhile
from math import lcm

from campaigns.systems.league.rules.scoring import Game, Scoring, points
from clubs.text import figure, listed, one_line

TIE_BREAKS = {
    "score": "Score",
    "schedule": "Strength of schedule",
    "victory_points": "Victory points",
    "difference": "Victory-point difference",
    "wins": "Wins",
    "head_to_head": "Head to head",
}


@dataclass(frozen=True)
class TeamRow:
    name: str
    place: int
    score: Decimal
    victory_points: int
    players: list[int]
    match_points: Decimal = Decimal(0)  # these four only in a team event
    wins: int = 0
    draws: int = 0
    losses: int = 0


@dataclass
class Row:
    """One player's record, added up game by game, and then their place."""

    player: int
    place: int = 0
    why: str = ""
    earned: Decimal = Decimal(0)
    adjustment: Decimal = Decimal(0)
    score: Decimal = Decimal(0)
    uncounted: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    victory_points: int = 0
    difference: int = 0
    provisional: int = 0
    exact_schedule: Fraction = Fraction(0)
    fought: list[int] = field(default_factory=list, compare=False)
    taken_from: dict[int, Decimal] = field(default_factory=dict)

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses + self.byes

    @property
    def schedule(self) -> Decimal:
        return _rounded(self.exact_schedule, 2)

    def add(self, game: Game, side: int, opponent: int | None, scored: Decimal) -> None:
        if not game.counts[side - 1]:
            self.uncounted += 1
            return
        self.earned += scored
        self.provisional += not game.final
        if opponent is None:
            self.byes += 1
            return
        self.taken_from[opponent] = self.taken_from.get(opponent, 0) + scored
        if game.forfeit:
            drawn, winner = game.forfeit == "drawn", {"first": 2, "second": 1}.get(game.forfeit)
        else:
            drawn, winner = game.margin == "draw" or game.winner is None, game.winner
            self.fought.append(opponent)
            if game.scores:
                self.victory_points += game.scores[side - 1]
                self.difference += game.scores[side - 1] - game.scores[2 - side]
        if drawn:
            self.draws += 1
        elif winner == side:
            self.wins += 1
        else:
            self.losses += 1


# A player's figure on each tie-break that applied to them, in order.
_Figure = int | Decimal | Fraction
_Trail = dict[str, _Figure]


def table(
    players: Mapping[int, str],
    games: Iterable[Game],
    scoring: Scoring,
    order: Sequence[str],
    adjustments: Mapping[int, Decimal],
    scores: Mapping[int, Decimal] | None = None,
) -> list[Row]:
    """Rank by the tie-breaks in `order`. Games against someone who is not in `players` still count.

    Without `scores`, a player's is what their games earned, with their adjustments.
    """
    records = _records(players, games, scoring)
    for player in players:
        row = records[player]
        row.adjustment = Decimal(adjustments.get(player, 0))
        row.score = scores[player] if scores else row.earned + row.adjustment
    trails: dict[int, _Trail] = {player: {} for player in players}
    groups = [sorted(players, key=lambda player: (players[player].casefold(), player))] if players else []
    for key in dict.fromkeys(order):
        groups = [part for group in groups for part in _split(group, key, records, trails)]
    rows: list[Row] = []
    for index, group in enumerate(groups):
        place = len(rows) + 1
        above = groups[index - 1][-1] if index else None
        below = groups[index + 1][0] if index + 1 < len(groups) else None
        for player in group:
            row = records[player]
            row.place, row.why = place, _why(player, group, (below, above), trails, players)
            rows.append(row)
    return rows


def teams(rows: Iterable[Row], team_of: Mapping[int, str]) -> list[TeamRow]:
    """Rank teams by their players' combined score, and then victory points."""
    members: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if key := team_key(team_of.get(row.player, "")):
            members[key].append(row)
    totals = {
        key: (sum((row.score for row in team), Decimal(0)), sum(row.victory_points for row in team))
        for key, team in members.items()
    }
    ranked = []
    for key in sorted(sorted(members), key=totals.__getitem__, reverse=True):
        players = [row.player for row in members[key]]
        place = 1 + sum(total > totals[key] for total in totals.values())
        # The earliest entrant's spelling, so that the name holds still as the table moves.
        ranked.append(TeamRow(one_line(team_of[min(players)]), place, *totals[key], players))
    return ranked


def team_key(name: str) -> str:
    return one_line(name).casefold()


def _records(players: Iterable[int], games: Iterable[Game], scoring: Scoring) -> dict[int, Row]:
    decided = [game for game in games if game.decided]
    everyone = {*players, *(side for game in decided for side in (game.first, game.second) if side is not None)}
    records = {player: Row(player) for player in everyone}
    for game in decided:
        first, second = points(game, scoring)
        records[game.first].add(game, 1, game.second, first)
        if game.second is not None:
            records[game.second].add(game, 2, game.first, second)
    rates = {player: Fraction(row.earned) / row.played for player, row in records.items() if row.played}
    common = lcm(*(rate.denominator for rate in rates.values()))  # whole numbers add up far quicker than fractions
    scaled = {player: rate.numerator * common // rate.denominator for player, rate in rates.items()}
    for row in records.values():
        if row.fought:
            row.exact_schedule = Fraction(sum(scaled[opponent] for opponent in row.fought), common * len(row.fought))
    return records


def _split(group: list[int], key: str, records: Mapping[int, Row], trails: dict[int, _Trail]) -> list[list[int]]:
    """Part players who are level so far by one more tie-break, best first."""
    if len(group) == 1:
        return [group]
    if key != "head_to_head":
        measure = "exact_schedule" if key == "schedule" else key
        values = {player: getattr(records[player], measure) for player in group}
    elif all(other in records[player].taken_from for player in group for other in group if other != player):
        values = {player: sum(records[player].taken_from.get(other, 0) for other in group) for player in group}
    else:
        return [group]
    for player, value in values.items():
        trails[player][key] = value
    ranked = sorted(group, key=values.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(ranked, key=values.__getitem__)]


def _why(
    player: int,
    group: list[int],
    neighbours: Iterable[int | None],
    trails: Mapping[int, _Trail],
    names: Mapping[int, str],
) -> str:
    """Compare with the neighbour who was harder to tell apart, as that is the placing people ask about."""
    if len(group) > 1:
        others = [names[other] for other in group[:4] if other != player]
        if len(group) > 4:
            others = [*others[:2], f"{len(group) - 3} others"]
        return f"Level with {listed(others)} on every tie-break."
    mine = trails[player]

    def level_with(other: int) -> list[str]:
        return list(takewhile(lambda key: mine[key] == trails[other][key], mine))

    rivals = {other: level_with(other) for other in neighbours if other is not None}
    if not rivals:
        return "The only player so far."
    rival, level = max(rivals.items(), key=lambda each: len(each[1]))
    key = list(mine)[len(level)]
    ahead = mine[key] > trails[rival][key]
    reason = f"on {TIE_BREAKS[key].lower()}, {_figures(key, mine[key], trails[rival][key])}."
    if not level:
        return f"{'Ahead of' if ahead else 'Behind'} {names[rival]} {reason}"
    shared = listed(TIE_BREAKS[each].lower() for each in level)
    return f"Level with {names[rival]} on {shared}; {'ahead' if ahead else 'behind'} {reason}"


def _figures(key: str, mine: _Figure, theirs: _Figure) -> str:
    if key != "schedule":
        return f"{figure(_rounded(mine, 2))} to {figure(_rounded(theirs, 2))}"
    # Schedules are compared exactly, so two places may not show the difference.
    places = next((places for places in range(2, 8) if _rounded(mine, places) != _rounded(theirs, places)), 8)
    return f"{_rounded(mine, places):f} to {_rounded(theirs, places):f}"


def _rounded(value: _Figure, places: int) -> Decimal:
    numerator, denominator = value.as_integer_ratio()
    return (Decimal(numerator) / denominator).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
