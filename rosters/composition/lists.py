"""Turns a list as it was read into choices."""

from rosters import guesses
from rosters.composition.choices import Choice, folded
from rosters.lists.parsed import ParsedList

# Old World Builder writes the option in the language of the export.
_GENERAL = frozenset({"general", "général", "generale", "generalee", "generał", "主将"})


def from_parsed(parsed: ParsedList) -> list[Choice]:
    """A list's points already include its upgrades, and no list format carries marks."""
    # An export that leaves out every option leaves out the general too.
    shows_options = any(unit.options for unit in parsed.units)
    return [
        Choice(
            name=unit.name,
            category=unit.category,
            points=unit.points,
            entry=unit.entry or unit.name,
            models=unit.models,
            traits=tuple(guesses.guess_unit(unit.entry or unit.name, unit.category, unit.options).traits),
            general=not _GENERAL.isdisjoint(map(folded, unit.options)) if shows_options else None,
        )
        for unit in parsed.units
    ]
