"""What the dice decide at the table, and the score."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from campaigns.systems.epic.rules.pack import Pack
from ledger.chance import Dice, Key


def ranked(
    names: Mapping[int, str], dice: Dice, key: Key, purpose: str, edge: Mapping[int, int] | None = None, again: int = 0
) -> list[int]:
    """A D6 each, highest first. A tie goes to the greater `edge`, and those still level roll again."""
    if len(names) < 2:
        return list(names)
    what = f"{purpose}, rolled again" if again else purpose
    scores = {
        pk: (dice.roll(1, key=(*key, pk, again), purpose=f"{what}: {name}")[0], (edge or {}).get(pk, 0))
        for pk, name in names.items()
    }
    levels = groupby(sorted(names, key=scores.__getitem__, reverse=True), scores.__getitem__)
    return [
        pk for _, level in levels for pk in ranked({n: names[n] for n in level}, dice, key, purpose, edge, again + 1)
    ]


def honour(
    names: Mapping[int, str], slain: Collection[int], markers: Mapping[int, int], dice: Dice, key: Key
) -> list[int]:
    """Slain generals rank below the living."""
    groups = ({pk: name for pk, name in names.items() if (pk in slain) == dead} for dead in (False, True))
    return [pk for group in groups for pk in ranked(group, dice, key, "Honour", markers)]


def drawn(faces: Sequence[int]) -> list[int]:
    """The numbers 1 to n, as from a hat. Each face picks among those left, so the dice have n down to 2 sides."""
    hat = list(range(1, len(faces) + 2))
    return [*(hat.pop(face - 1) for face in faces), *hat]


@dataclass(frozen=True)
class Opening:
    """How the first turn is settled."""

    chooser: int | None  # the side that chooses, or None for a roll-off
    turn_lost: bool


def opening(force_marching: Collection[int]) -> Opening:
    """From the sides that have an army on a Forced March."""
    sides = set(force_marching)
    return Opening(min(sides) if len(sides) == 1 else None, turn_lost=not sides)


def magic(faces: Sequence[int], pack: Pack) -> tuple[int, int]:
    """Power dice, and dispel dice."""
    return min(sum(faces), pack.each_turn.most_power), max(faces) + min(faces)


def passes_council(faces: Sequence[int], leadership: int) -> bool:
    return sum(faces) <= leadership


def score(markers: int, objectives: int, pack: Pack) -> int:
    return markers * pack.markers.worth + objectives * pack.markers.objective_worth


def winner(first: int, second: int) -> int | None:
    return None if first == second else 1 if first > second else 2
