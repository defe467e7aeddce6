"""Finds a game in an event that the club has, when its fingerprint does not: a faction or the result differs."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from stats import reading
from stats.importing.models import Mended
from stats.importing.players import key_of
from stats.models import Dropped, Game

MENDABLE = (Dropped.UNKNOWN.value, Dropped.CONFLICT.value, Dropped.UNPLAYED.value)

Side = tuple[str, str | None, int | None, float | None]  # player's key, faction, outcome, score
Sides = tuple[Side, Side]


class Twin(NamedTuple):
    """The same game, as the club has it already."""

    pk: int
    batch: int
    event: int
    day: date | None
    dropped: str
    round: int | None
    first_score: float | None
    second_score: float | None

    def fits(self, game: reading.Game) -> bool:
        """A fingerprint leaves out the round and the scores, in which a rematch or a correction may differ."""
        scores, ours = (self.first_score, self.second_score), (game.first_score, game.second_score)
        return _agree((self.round,), (game.round,)) and (_agree(scores, ours) or _agree(scores[::-1], ours))


class Like(NamedTuple):
    twin: Twin
    agrees: bool  # in all that both copies say
    certain: bool  # it is the same meeting, and no rematch


def _sides(dropped: str, one: str, two: str, army: str | None, other: str | None, outcome: Any, *scores: Any) -> Sides:
    if dropped == Dropped.UNPLAYED:
        outcome, scores = None, (None, None)
    return (one, army, outcome, scores[0]), (two, other, None if outcome is None else 2 - outcome, scores[1])


def _agree(ours: tuple[object, ...], theirs: tuple[object, ...]) -> bool:
    return all(a is None or b is None or a == b for a, b in zip(ours, theirs, strict=True))


class Likeness:
    def __init__(self, standing: Collection[int]) -> None:
        self.standing = list(standing)
        self.taken: set[int] = set()  # each stored game stands for one in the file at most
        self._events: dict[int, dict[frozenset[str], list[tuple[Twin, Sides]]]] = {}

    def _of(self, event: int) -> dict[frozenset[str], list[tuple[Twin, Sides]]]:
        if event not in self._events:
            games = Game.objects.filter(event=event, batch__in=self.standing)
            rows = games.exclude(pk__in=Mended.objects.filter(batch__in=self.standing).values("game")).values_list(
                *("pk", "batch", "day", "dropped", "round", "first_player__key", "second_player__key"),
                *("first_faction__name", "second_faction__name", "outcome", "first_score", "second_score"),
            )
            found = self._events[event] = defaultdict(list)
            resent = sum(row[0] in self.taken for row in rows) * 2 >= len(rows)
            for pk, batch, day, dropped, number, one, two, *rest in rows:
                # With no names to go by, only a file that repeats most of the event can be correcting it.
                if pk not in self.taken and ((one and two) or dropped in MENDABLE or resent):
                    twin = Twin(pk, batch, event, day, dropped, number, *rest[-2:])
                    names = one or "", two or ""
                    found[frozenset(names)].append((twin, _sides(dropped, *names, *rest)))
        return self._events[event]

    def find(self, event: int, game: reading.Game) -> Like | None:
        """Two named players meet once in a round. Short of that, it may be the same meeting or another."""
        one, two = key_of(game.first_player), key_of(game.second_player)
        army, other = (each.name if each else None for each in (game.first_army, game.second_army))
        first, second = _sides(game.dropped, one, two, army, other, game.outcome, game.first_score, game.second_score)
        likes = []
        for twin, (left, right) in self._of(event).get(frozenset((one, two)), ()):
            same_meeting = bool(one and two and twin.round is not None and twin.round == game.round)
            if twin.pk in self.taken or not (same_meeting or _agree((twin.round, twin.day), (game.round, game.day))):
                continue
            agrees = _agree(first + second, left + right) or _agree(first + second, right + left)
            fills_a_gap = agrees and (twin.dropped in MENDABLE) != (game.dropped in MENDABLE)
            whole = twin.dropped not in MENDABLE and game.dropped not in MENDABLE
            if same_meeting or fills_a_gap:
                likes.append(Like(twin, agrees, certain=True))
            elif whole and ((one and two) or {army, other} == {left[1], right[1]}):
                likes.append(Like(twin, agrees, certain=False))
        if best := max(likes, key=lambda like: (like.certain, like.agrees), default=None):
            self.taken.add(best.twin.pk)
        return best
