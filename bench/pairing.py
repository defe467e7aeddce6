"""Times a late Swiss round for a large field."""

import time
from collections.abc import Callable
from decimal import Decimal
from random import Random

from campaigns.systems.league.rules.pairing import round_robin, swiss
from campaigns.systems.league.rules.scoring import Game

PLAYERS = 256
ROUNDS_PLAYED = 8
SHAPES: dict[str, Callable[[Random], Decimal]] = {
    "all level": lambda chance: Decimal(8),
    "wins and draws": lambda chance: Decimal(sum(chance.choices([3, 1, 0], [4, 1, 4], k=ROUNDS_PLAYED))),
    "20-0": lambda chance: Decimal(sum(chance.randint(0, 20) for _ in range(ROUNDS_PLAYED))),
    "all different": lambda chance: Decimal(chance.randrange(10_000_000)) / 100,
}


def slowest() -> float:
    """Seconds for the worst shape of field, with everyone present and with one dropped."""
    chance, players = Random(1), list(range(PLAYERS))
    games = [Game(*pair) for pairs in round_robin(players, 1)[:ROUNDS_PLAYED] for pair in pairs]
    teams = {player: f"Team {player // 4}" for player in players}
    times = []
    for score in SHAPES.values():
        scores = {player: score(chance) for player in players}
        for field in (players, players[1:]):
            began = time.perf_counter()
            swiss(field, scores, games, 1, teams)
            times.append(time.perf_counter() - began)
    return max(times)
