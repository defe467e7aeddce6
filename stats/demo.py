"""A season of made-up tournaments, so that the demo club's dashboard has something to show."""

import random
from datetime import timedelta
from itertools import cycle, product
from typing import Any

from django.utils import timezone

from clubs.models import Member
from rosters import factions
from stats.importing import uploads

EVENTS = ("Frostfair", "The Thaw", "Mayhem", "Midsummer Clash", "Harvest Home", "The Last Stand")
NAMES = [" ".join(each) for each in product(("Alex", "Jo", "Kim", "Sam", "Robin"), "ABCDEFGH")]
FACTIONS, PLAYERS, ROUNDS = 8, 28, 5


def _games(chance: random.Random, armies: dict[str, str], strength: dict[str, float]) -> list[dict[str, Any]]:
    players, games = chance.sample(NAMES, PLAYERS), []
    for number in range(1, ROUNDS + 1):
        chance.shuffle(players)
        for one, other in zip(players[::2], players[1::2], strict=True):
            score = min(max(round(chance.gauss(10 + strength[one] - strength[other], 5)), 0), 20)
            sides = {"player": one, "faction": armies[one], "opponent": other, "opponent_faction": armies[other]}
            outcome = "win" if score > 10 else "loss" if score < 10 else "draw"
            games.append({"round": number, **sides, "outcome": outcome, "score": score, "opponent_score": 20 - score})
    return games


def demonstrate(admin: Member) -> None:
    """An event a month, brought in as typed results are."""
    chance = random.Random(4)
    powers = {name: chance.gauss(0, 1) for name in chance.sample(factions.NAMES[factions.OLD_WORLD], FACTIONS)}
    armies = dict(zip(NAMES, cycle(powers)))
    strength = {name: powers[armies[name]] + chance.gauss(0, 1.5) for name in NAMES}
    for place, name in enumerate(EVENTS):
        day = timezone.localdate() - timedelta(days=30 * (len(EVENTS) - place))
        games = _games(chance, armies, strength)
        upload = uploads.receive_games(admin, games, event=f"{name} (made up)", starts_on=day, points_limit=2000)
        uploads.answer(admin, upload.pk, {}, publish=True)
