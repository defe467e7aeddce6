"""Who plays whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, count
from random import Random
from types import MappingProxyType

import rustworkx

from campaigns.systems.league.rules.scoring import Game
from campaigns.systems.league.rules.standings import team_key

_CHANCES = 1024


def swiss(
    players: Sequence[int],
    scores: Mapping[int, Decimal],
    games: Iterable[Game],
    seed: int,
    team_of: Mapping[int, str] = MappingProxyType({}),
) -> list[tuple[int, int | None]]:
    """Pair a round, top table first and the bye last. Each aim outranks all those after it:

    1. The fewest rematches, and those between the players who have met least. Any earlier pairing is a meeting.
    2. The bye to someone who has had the fewest. So if only a second bye can avoid a rematch, the second bye is given.
    3. The least sum of squared gaps in score. The bye is an opponent one point below the lowest score.
    4. Team-mates apart.
    5. Chance, from the seed.
    """
    chance = Random(seed)
    field = sorted(set(players))
    chance.shuffle(field)
    if not field:
        return []
    hundredths: dict[int | None, int] = {player: round(scores.get(player, 0) * 100) for player in field}
    field.sort(key=hundredths.__getitem__, reverse=True)
    hundredths[None] = hundredths[field[-1]] - 100
    seats: list[int | None] = [*field, None] if len(field) % 2 else [*field]
    met: Counter[tuple[int | None, int | None]] = Counter()
    for game in games:
        met.update([(game.first, game.second), (game.second, game.first)])
    team: dict[int | None, str] = {player: team_key(team_of.get(player, "")) for player in field}

    edges = list(combinations(range(len(seats)), 2))
    faults = []
    for high, low in edges:
        first, second = seats[high], seats[low]
        meetings, byes = (0, met[first, None]) if second is None else (met[first, second], 0)
        gap = hundredths[first] - hundredths[second]
        mates = bool(team[first]) and team[first] == team.get(second)
        faults.append((min(meetings, 1), meetings, byes, gap * gap, int(mates), chance.randrange(_CHANCES)))
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(seats)
    weights = _weights(faults, tables=len(seats) // 2)
    graph.add_edges_from([(*edge, weight) for edge, weight in zip(edges, weights, strict=True)])
    matched = sorted(sorted(pair) for pair in rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    pairs = [(field[high], seats[low]) for high, low in matched]
    return sorted(pairs, key=lambda pair: (pair[1] is None, -hundredths[pair[0]], -hundredths[pair[1]]))


def _weights(faults: Sequence[tuple[int, ...]], tables: int) -> list[int]:
    """One weight for each edge, in which one unit of a fault outweighs all lesser faults on every table.

    rustworkx works in 128 bits. 256 players, 100 rounds and scores of 100,000 either side of nought need under 115.
    """
    costs = [0] * len(faults)
    for column in zip(*faults, strict=True):
        base = max(column) * tables + 1
        costs = [cost * base + fault for cost, fault in zip(costs, column, strict=True)]
    ceiling = max(costs) + 1
    return [ceiling - cost for cost in costs]


def round_robin(players: Sequence[int], seed: int) -> list[list[tuple[int, int]]]:
    """Everyone meets once, by the circle method. An odd field rests one player each round."""
    circle: list[int | None] = [*sorted(set(players))]
    if len(circle) < 2:
        return []
    Random(seed).shuffle(circle)
    if len(circle) % 2:
        circle.insert(0, None)
    rounds = []
    for _ in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        rounds.append([(first, second) for first, second in facing if first is not None and second is not None])
        circle.insert(1, circle.pop())
    return rounds


def fit_in(
    newcomer: int, opponents: Sequence[int], rounds: Sequence[Sequence[tuple[int, int]]]
) -> list[tuple[int, int]]:
    """(opponent, index of round) for a late entry's games, with as few new rounds as the gaps allow."""
    wanted = [opponent for opponent in dict.fromkeys(opponents) if opponent != newcomer]
    busy: dict[int, set[int]] = defaultdict(set)
    for index, games in enumerate(rounds):
        for first, second in games:
            busy[first].add(index)
            busy[second].add(index)
    # Taking each opponent's first gap could use up another's only one, so match opponents to rounds.
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(wanted) + len(rounds)))
    for node, opponent in enumerate(wanted):
        for index in sorted(set(range(len(rounds))) - busy[opponent] - busy[newcomer]):
            graph.add_edge(node, len(wanted) + index, len(rounds) - index)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    gaps = {min(pair): max(pair) - len(wanted) for pair in matching}
    fresh = count(len(rounds))
    return [(opponent, gaps[node] if node in gaps else next(fresh)) for node, opponent in enumerate(wanted)]
