"""Reads a list and checks it against a composition profile, storing nothing."""

from decimal import Decimal
from typing import Any

from clubs.errors import Invalid
from clubs.text import listed
from rosters import composition, guesses, terms
from rosters.lists.parsed import ParsedList, ParsedUnit


def report_on(found: ParsedList, profile: str, points: int | None) -> composition.Report:
    known = composition.profiles()
    if profile not in known:
        raise Invalid(f"The profiles are {listed(known)}.", fields={"profile": ["Unknown."]})
    if not (limit := points or found.points_limit) or limit < 1:
        raise Invalid("Give the game's points limit, since the list does not say it.", fields={"points": ["Needed."]})
    return composition.check(composition.from_parsed(found), known[profile], limit)


def _unit(unit: ParsedUnit) -> dict[str, Any]:
    traits = guesses.guess_unit(unit.entry or unit.name, unit.category, unit.options).traits
    return {
        "name": unit.name,
        "models": unit.models,
        "points": unit.points,
        "category": unit.category or None,
        "category_name": terms.CATEGORIES.get(unit.category, "No category given"),
        "options": unit.options,
        "guessed_traits": traits,
    }


def summary(found: ParsedList, profile: str = "", points: int | None = None) -> dict[str, Any]:
    report = report_on(found, profile, points) if profile else composition.Report((), (), (), Decimal(0))
    priced = any(unit.points is not None for unit in found.units)
    return {
        "name": found.name,
        "format": found.format,
        "faction": found.faction,
        "points": found.points if priced else None,
        "stated_points": found.stated_points,
        "units": [_unit(unit) for unit in found.units],
        "warnings": found.warnings,
        "breaches": report.breaches,
        "bars": report.bars,
        "notes": report.notes,
    }
