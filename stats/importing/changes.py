"""Rows that may correct a game that the club has, or may be a rematch. Only the sender can say which."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stats import reading
from stats.games import RELATED, name_of
from stats.importing.likeness import Twin
from stats.models import Game
from stats.reading.pairing import VERBS, scoreline, who

REPLACE, ADD, SKIP = "replace", "add", "skip"
CHOICES = {REPLACE: "Replace that game with this one", ADD: "Add it: they played again", SKIP: "Skip this row"}
THE_REST = "*"


@dataclass(frozen=True)
class Change:
    game: reading.Game
    twin: Twin
    choices: tuple[str, ...]
    answer: str  # empty while it must be asked


def key_of(game: reading.Game) -> str:
    return f"{game.rows[0]}-{game.round or 0}"


def _told(names: Sequence[str], game: Game | reading.Game) -> str:
    scores = scoreline(game.first_score, game.second_score)
    return f"{names[0]} {VERBS[game.outcome]} {names[1]}" + (f", {scores}" if scores else "")


def described(changes: Sequence[Change]) -> list[dict[str, Any]]:
    stored = Game.objects.select_related(*RELATED).in_bulk([each.twin.pk for each in changes]) if changes else {}
    found = []
    for each in changes:
        old, new = stored[each.twin.pk], each.game
        had = who(name_of(old.first_player), old.first_faction), who(name_of(old.second_player), old.second_faction)
        has = who(new.first_player, new.first_army), who(new.second_player, new.second_army)
        asked = {"key": key_of(new), "row": new.rows[0], "choices": each.choices, "answer": each.answer}
        found.append({**asked, "event": old.event.name, "was": _told(had, old), "now": _told(has, new)})
    return found
