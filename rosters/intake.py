"""Turns a list that a player brings into units. Reading can be slow, so it is done before any action begins."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypedDict

from clubs.errors import Invalid
from clubs.text import NAME_LENGTH, counted, listed, one_line
from rosters import composition, factions, guesses, terms, units
from rosters.lists.parsed import CENT, ParsedList, ParsedUnit
from rosters.models import Unit
from rosters.options import stored

_FLAT = (
    *("entry", "name", "category", "models", "min_models", "wounds", "traits"),
    *("wizard_level", "max_wizard_level", "level_points"),
)


class Brought(TypedDict):
    """Plain values, so that an entry can hold it as an action's input."""

    name: str
    faction: str | None
    game: str
    profile: str  # empty if the list does not name one
    points_limit: int | None
    units: list[dict[str, Any]]  # each has the fields in units.LISTED
    guessed: list[list[str]]  # for each unit, which of category, points, traits and is_general the list left unsaid
    notes: list[str]


def bring(found: ParsedList) -> Brought:
    fields = [_fields(unit) | (unit.stored or {}) for unit in found.units]
    general = next((at for at, unit in enumerate(composition.from_parsed(found)) if unit.general), None)
    if general is not None:
        fields[general]["is_general"] = True
    return Brought(
        name=one_line(found.name)[:NAME_LENGTH],
        faction=found.faction,
        game=found.game or factions.OLD_WORLD,
        profile=found.profile,
        points_limit=found.points_limit,
        units=fields,
        guessed=[_unsaid(unit, general is not None) for unit in found.units],
        notes=[one_line(warning) for warning in found.warnings],
    )


def _unsaid(unit: ParsedUnit, has_general: bool) -> list[str]:
    said = {
        "category": unit.category,
        "points": unit.points is not None,
        "traits": "traits" in (unit.stored or {}),
        "is_general": has_general or unit.general is not None,
    }
    return [name for name, given in said.items() if not given]


def gaps(brought: Brought) -> list[str]:
    counts = {name: sum(name in each for each in brought["guessed"]) for name in ("category", "points")}
    return [f"The list gives no {name} for {counted(count, 'unit')}." for name, count in counts.items() if count]


def require_costs(blank: list[str], advice: str) -> None:
    """A cost that was left blank is not known, and must not be kept as 0."""
    if blank:
        named = listed([*blank[:4], *([f"{len(blank) - 4} more"] if blank[4:] else [])])
        raise Invalid(f"The list gives no cost for {named}. {advice}")


def flattened(fields: dict[str, Any]) -> Unit:
    """For a campaign, where a unit has one price, with only its magic items and wizard levels kept apart."""
    whole = Unit(**fields)
    flat = Unit(**{name: fields[name] for name in _FLAT}, points=Decimal(0), guessed=whole.guessed)
    for option in whole.options:
        kept = ("name", "magic", "points") if option["magic"] else ("name", "magic")
        flat.options.append({key: option[key] for key in kept if key in option})
    flat.points = max(whole.listed_points - flat.listed_points, Decimal(0))
    return flat


def _fields(unit: ParsedUnit) -> dict[str, Any]:
    entry, options = one_line(unit.entry or unit.name), [one_line(option)[:NAME_LENGTH] for option in unit.options]
    category = unit.category or guesses.guess_category(entry, unit.models, options)
    guess = guesses.guess_unit(entry, category, options)
    level = min(unit.wizard_level or guess.wizard_level, 4)
    points, extra_levels = (unit.points or Decimal(0)).quantize(CENT), max(level - 1, 0)
    # Where the file prices wizard levels they are kept apart, so that dropping one takes its points off.
    each_level = (unit.level_points or Decimal(0)).quantize(CENT) if level else Decimal(0)
    each_level = each_level if each_level * extra_levels <= points else Decimal(0)
    points -= each_level * extra_levels
    marked = _marked(unit, options)
    for_each = sum(Decimal(option["points"]) for option in marked if option.get("per_model"))
    priced = sum(Decimal(option.get("points", 0)) for option in marked) + for_each * (unit.models - 1)
    if priced > points:
        marked, priced, for_each = [{"name": option["name"], "magic": option["magic"]} for option in marked], 0, 0
    points -= priced
    each_model = (unit.model_points or Decimal(0)).quantize(CENT) - for_each
    each_model = each_model if 0 < each_model * unit.models <= points else Decimal(0)
    return {
        **units.fields_of(Unit()),
        "entry": entry,
        "name": one_line(unit.name) if unit.named or unit.entry not in ("", unit.name) else "",
        "category": category,
        "models": unit.models,
        "min_models": min(unit.min_models or 1, unit.models),
        "wounds": min(unit.wounds or guess.wounds, 99),
        "points": points - each_model * unit.models,
        "model_points": each_model,
        "traits": units.in_order([*unit.traits, *guess.traits, *(["wizard"] if level else [])]),
        "options": marked,
        "wizard_level": level,
        "max_wizard_level": max(level, guess.max_wizard_level),
        "level_points": each_level,
    }


def _marked(unit: ParsedUnit, options: list[str]) -> list[dict[str, Any]]:
    prices = unit.prices | {name: (price, 1) for name, price in (unit.magic_items or {}).items()}
    prices = {one_line(name)[:NAME_LENGTH]: price for name, price in prices.items()}
    marked = []
    for option in _magic_marked(unit, options):
        price, models = prices.pop(option["name"], (None, 1))
        per_model = price is not None and models == unit.models > 1 and not price % (models * CENT)
        price = price / models if price and per_model else price
        marked.append(stored(option["name"], option["magic"], price, per_model=per_model))
    return marked


def _magic_marked(unit: ParsedUnit, options: list[str]) -> list[dict[str, Any]]:
    if unit.magic_items is not None:
        magic = {one_line(name)[:NAME_LENGTH] for name in unit.magic_items}
        return [{"name": name, "magic": name in magic} for name in options]
    # Our own formats, which name the general outright, have their options as the player wanted them.
    if unit.general is None:
        split = [option for option in guesses.guess_options(options) if option["name"].strip()]
        if len(split) <= terms.MOST_OPTIONS:
            return split
    return [{"name": name, "magic": guesses.is_magic(name)} for name in options]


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
    points = unit.points if priced else None
    kept = [each for each in unit.options if not each["magic"] and not (levels and guesses.names_a_level(each["name"]))]
    loses = [option["name"] for option in magic] + ([counted(unit.wizard_level - 1, "wizard level")] if levels else [])
    return Stripped(loses, kept, points)
