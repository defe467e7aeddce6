"""Rolls that the whole club will want to hear of. An ordinary roll never gets as far as a query."""

from django.urls import reverse

from campaigns.notices import announcing
from campaigns.systems.conquest.side import Side
from ledger.recorder import Act
from rosters.models import Unit


def announce(act: Act, side: Side, headline: str) -> None:
    """Posts what the action has said so far."""
    path = reverse("battle", args=[side.army.battle_id])
    announcing.to_club(act, "rolls", f"{side.army.title}: {headline}", act.sentences, path)


def announce_fate(act: Act, side: Side, unit: Unit, *, was_active: bool, loss: str, glory: str = "") -> None:
    """A re-roll that saves a unit is news too, since its loss was."""
    if was_active and not unit.active:
        announce(act, side, f"{unit.title} {loss}")
    elif unit.active and not was_active:
        announce(act, side, f"{unit.title} saved by a re-roll")
    elif glory:
        announce(act, side, f"{unit.title} {glory}")
