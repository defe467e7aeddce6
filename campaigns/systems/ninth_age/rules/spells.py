"""Which spells a wizard knows. `taken` is always the spells of that path known by the army's other wizards."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from clubs.errors import require
from ledger.chance import Dice, Key

SIGNATURE = 0
NUMBERED = range(1, 7)


@dataclass(frozen=True)
class Known:
    spells: tuple[int, ...] = ()
    picks: int = 0  # free picks still to make
    lost: int = 0  # slots that nothing could fill


def on_offer(known: Known, taken: Collection[int]) -> list[int]:
    untaken = [spell for spell in NUMBERED if spell not in taken]
    return [spell for spell in (SIGNATURE, *untaken) if spell not in known.spells]


def _settled(known: Known, taken: Collection[int]) -> Known:
    """With no more spells left than picks, there is nothing to choose."""
    left = on_offer(known, taken)
    if known.picks < len(left):
        return replace(known, spells=tuple(sorted(known.spells)))
    return Known(tuple(sorted([*known.spells, *left])), 0, known.lost + known.picks - len(left))


def generate(slots: int, taken: Collection[int], dice: Dice, *, key: Key, purpose: str) -> Known:
    if set(NUMBERED) <= set(taken):
        return _settled(Known(picks=slots), taken)
    fresh = set(dice.roll(slots, key=key, purpose=purpose)) - set(taken)
    return _settled(Known(tuple(fresh), slots - len(fresh)), taken)


def pick(known: Known, spell: int, taken: Collection[int]) -> Known:
    require(known.picks, "That wizard has no free pick. Only a duplicate gives one.")
    require(spell in on_offer(known, taken), "No numbered spell is known twice in one army. Pick an untaken one.")
    return _settled(Known((*known.spells, spell), known.picks - 1, known.lost), taken)


def swap_for_signature(known: Known, spell: int) -> Known:
    require(SIGNATURE not in known.spells, "That wizard knows the signature spell already.")
    require(not known.picks, "Make the free picks first. One of them can be the signature spell.")
    require(spell in known.spells, f"That wizard does not know spell {spell}. Give up one that they know.")
    return replace(known, spells=(SIGNATURE, *(each for each in known.spells if each != spell)))
