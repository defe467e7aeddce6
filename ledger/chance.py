"""Dice as the rules see them, and the sums behind app dice. Plain Python, so that anyone can check a roll."""

import hashlib
import hmac
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from typing import Protocol

MOST_DICE = 200

# A handful of table dice may be told as "three of them succeeded". These stand for the faces that nobody gave.
HIT = -1
MISS = 0


@dataclass(frozen=True)
class Of:
    """A row's id in a key. If that row is taken back, the next one made in its place gets its dice."""

    kind: str
    id: int

    def __str__(self) -> str:
        return str(self.id)


Key = tuple[str | int | Of, ...]


class Dice(Protocol):
    """A key names the chance that the rules grant, not the target or count chosen. One key never rolls twice."""

    def roll(self, count: int, sides: int = 6, *, key: Key, purpose: str) -> tuple[int, ...]:
        """The faces."""

    def successes(self, count: int, *, on: Collection[int], key: Key, purpose: str) -> int:
        """How many of `count` D6 show one of the faces in `on`."""

    def note(self, outcome: str) -> None:
        """Say what the last roll meant: the chart row that it hit."""


def at_least(face: int) -> range:
    return range(face, 7)


def count_hits(faces: Collection[int], on: Collection[int]) -> int:
    return sum(face == HIT or face in on for face in faces)


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def app_face(seed: str, key: str, position: int, sides: int) -> int:
    """Take the first HMAC byte below the largest multiple of `sides`, so that no face is favoured."""
    fair_below = 256 - 256 % sides
    for block in count():
        for byte in hmac.digest(seed.encode(), f"{key}#{position}#{block}".encode(), "sha256"):
            if byte < fair_below:
                return byte % sides + 1
    raise AssertionError
