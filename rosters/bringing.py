"""Turns a list that a player brings into units. Reading can be slow, so it is done before any action begins."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypedDict

from clubs.text import NAME_LENGTH, counted, listed, one_line
from rosters import guesses, units
from rosters.lists.parsed import ParsedList, ParsedUnit
from rosters.models import Unit

CENT = Decimal("0.01")


class Brought(TypedDict):
    """Plain values, so that an entry can hold it as an action's input."""

    faction: str | None
    units: list[dict[str, Any]]
    notes: list[str]


def bring(found: ParsedList) -> Brought:
    notes = [one_line(warning) for warning in found.warnings]
    if unsorted := sum(not unit.category for unit in found.units):
        notes.append(f"The list gives no category for {counted(unsorted, 'unit')}, so check the guesses.")
    if unpriced := sum(unit.points is None for unit in found.units):
        notes.append(
            f"The list gives no points for {counted(unpriced, 'unit')}, so give them as you choose which to keep."
        )
    return Brought(faction=found.faction, units=[_fields(unit) for unit in found.units], notes=notes)


def _fields(unit: ParsedUnit) -> dict[str, Any]:
    entry, options = one_line(unit.entry or unit.name), [one_line(option)[:NAME_LENGTH] for option in unit.options]
    category = unit.category or guesses.guess_category(entry, unit.models, options)
    guess = guesses.guess_unit(entry, category, options)
    level = min(unit.wizard_level or guess.wizard_level, 4)
    points, extra_levels = (unit.points or Decimal(0)).quantize(CENT), max(level - 1, 0)
    # Where the file prices wizard levels they are kept apart, so that dropping one takes its points off.
    each_level = (
        ((unit.level_points or Decimal(0)) / (extra_levels or 1)).quantize(CENT) if extra_levels else Decimal(0)
    )
    each_level = each_level if 0 < each_level * extra_levels <= points else Decimal(0)
    if unit.magic_items is None:
        marked = guesses.guess_options(options)
    else:
        prices = {one_line(name)[:NAME_LENGTH]: price for name, price in unit.magic_items.items()}
        marked = [
            {"name": name, "magic": name in prices} | ({"points": f"{prices[name]:.2f}"} if name in prices else {})
            for name in options
        ]
    return {
        "entry": entry,
        "name": one_line(unit.name) if unit.entry and unit.entry != unit.name else "",
        "category": category,
        "models": unit.models,
        "min_models": min(unit.min_models or 1, unit.models),
        "wounds": min(unit.wounds or guess.wounds, 99),
        "points": points - each_level * extra_levels,
        "traits": units.in_order([*guess.traits, *(["wizard"] if level else [])]),
        "options": marked,
        "wizard_level": level,
        "max_wizard_level": max(level, guess.max_wizard_level),
        "level_points": each_level,
    }


@dataclass(frozen=True)
class Stripped:
    """A unit with no magic items and at wizard level 1."""

    loses: list[str]
    options: list[dict[str, Any]]
    points: Decimal | None  # None if the list did not price what it loses

    @property
    def text(self) -> str:
        return listed(self.loses)


def stripped(unit: Unit) -> Stripped:
    magic = [option for option in unit.options if option["magic"]]
    levels = unit.wizard_level > 1
    priced = all(option.get("points") for option in magic) and (not levels or unit.level_points) and unit.points
    points = max(unit.points - sum(Decimal(option["points"]) for option in magic), Decimal(0)) if priced else None
    kept = [each for each in unit.options if not each["magic"] and not (levels and guesses.names_a_level(each["name"]))]
    loses = [option["name"] for option in magic] + ([counted(unit.wizard_level - 1, "wizard level")] if levels else [])
    return Stripped(loses, kept, points)
