"""What a game adds to any battle that is played under it, whatever the campaign's system."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse

from campaigns.battles.table import Table
from ledger.actions import Offer
from ledger.submit import Actor


@dataclass(frozen=True)
class DiceSteps:
    route: str  # of its first page, taking a battle's id
    rules_route: str  # of its numbers, taking a campaign's id
    tabs: str  # a template, shown on its pages and above the tray
    offers: Callable[[Table, Actor], dict[str, Offer]]  # the actions that are open to this person now
    demo_name: str  # of a league of two, in the demo club
    demonstrate: Callable[[int], None]  # plays on, once that league's battle has begun


BY_GAME: dict[str, DiceSteps] = {}


def dice_path(battle_id: int, game: str) -> str:
    """Where a battle's dice are rolled."""
    return reverse(BY_GAME[game].route if game in BY_GAME else "battle-dice", args=[battle_id])
