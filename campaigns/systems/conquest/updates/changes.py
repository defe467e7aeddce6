"""What a newer list means for a roster, unit by unit."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import Any

from campaigns.systems.conquest.actions.setup import listed_units
from campaigns.systems.conquest.state import Holding
from clubs.text import counted, figure, listed
from rosters import differences, factions, guesses, intake, terms, units
from rosters.composition.choices import folded
from rosters.intake import Brought
from rosters.models import Unit

KINDS = {
    "recruit": "Recruit",
    "call_up": "Recruit from reserve",
    "upgrade": "Upgrade",
    "retire": "Retire",
    "add": "New",
    "change": "Changed",
    "drop": "Drop",
    "none": "No change",
}
RECRUITS, LEAVERS = ("recruit", "call_up"), ("retire", "drop")


@dataclass
class Change:
    kind: str
    unit: Unit  # the roster's row, or an unsaved one for a unit that is new
    line: int | None = None  # its place in the list, from 1
    fields: dict[str, Any] = field(default_factory=dict)  # what a draft or reserve row becomes
    differences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # differences that no action can make, each with its reason
    points: Decimal | None = None  # a recruit's, or those that an upgrade adds; None if the list does not say
    models: int = 0  # likewise
    options: list[str] = field(default_factory=list)  # that an upgrade adds
    suggested: bool = False
    # Once its player has answered, which may also correct its points and models:
    ticked: bool = False
    traits: list[str] = field(default_factory=list)
    price: int | None = None
    problem: str | None = None

    @property
    def label(self) -> str:
        return KINDS[self.kind]

    @property
    def turn(self) -> int:
        """Retiring frees slots, so it comes first. But an army with no general can do nothing, so theirs is last."""
        if self.kind not in LEAVERS:
            return 1
        return 2 if self.kind == "retire" and self.unit.is_general else 0

    @property
    def as_listed(self) -> Unit:
        return Unit(**{**units.fields_of(self.unit), **self.fields})


def other_faction(holding: Holding, brought: Brought) -> str | None:
    faction = factions.known(brought["faction"] or "")
    if faction and faction != holding.roster.faction:
        return f"This list is for {faction}, and the roster is for {holding.roster.faction}. Is it the right list?"
    return None


def compare(holding: Holding, brought: Brought) -> list[Change]:
    """In the list's order, and then the units that it lacks."""
    listing = listed_units(holding, brought)
    rows = _rows_for(holding, listing)
    trimmed = bool(holding.reserves)
    fallen = {row.entry: row for row in holding.fallen}
    trusted, changes = not other_faction(holding, brought), []
    for line, (row, new, unsaid) in enumerate(zip(rows, listing, brought["guessed"], strict=True), 1):
        if holding.is_draft and row:
            change = _redrafted(holding, row, new, unsaid)
        elif holding.is_draft:
            change = Change("add", new, differences=[_size(new)], suggested=not trimmed)
        elif row and row.active:
            change = _upgraded(holding, row, new, unsaid)
        else:
            change = _recruited(holding, row, new, unsaid, fallen.get(new.entry))
        change.line, change.suggested = line, change.suggested and trusted
        changes.append(change)
    matched = {row.pk for row in rows if row}
    return changes + [
        _missing(holding, row)
        for row in holding.units
        if row.pk not in matched and (row.active or row.state == Unit.State.RESERVE)
    ]


def _rows_for(holding: Holding, listing: list[Unit]) -> list[Unit | None]:
    serving = [row for row in holding.units if row.active]
    pairs = differences.paired([*serving, *holding.reserves], listing)
    rows = {id(new): row for row, new in pairs if new}
    # A serving unit is not missing just because its twin in reserve is more like the list's.
    lonely = [row for row, new in pairs if row and not new and row.active]
    spare = [new for row, new in pairs if row and new and not row.active]
    rows |= {id(new): row for row, new in differences.paired(lonely, spare) if row and new}
    return [rows[id(new)] for new in listing]


def _missing(holding: Holding, row: Unit) -> Change:
    change = Change("drop" if holding.is_draft else "retire", row, differences=["not in this list"])
    if holding.is_draft:
        return change
    if not row.active:
        change.kind, change.notes = "none", ["It stays in reserve."]
        return change
    change.notes = [f"Its {row.career.renown} renown goes with it."] if row.career.renown else []
    if row.is_general:
        change.notes.append("The general retires last, so frees no slot for these changes. You then appoint another.")
    return change


def _guessed_traits(row: Unit, options: list[dict[str, Any]]) -> set[str]:
    return set(guesses.guess_unit(row.entry, row.category, [option["name"] for option in options]).traits)


def _renewed(holding: Holding, row: Unit, new: Unit, unsaid: list[str]) -> dict[str, Any]:
    """The list's version of a row, keeping whatever its player named or corrected."""
    was, now = _guessed_traits(row, row.options), _guessed_traits(row, new.options)
    # Only what the new options imply is guessed again, so that a correction stands.
    traits = units.in_order(list((set(row.traits) | (now - was)) - (was - now)))
    marked = {option["name"]: option["magic"] for option in row.options}
    level = max(new.wizard_level, 1) if "wizard" in traits else 0
    usual = Decimal(holding.pack.creation.level_points if level else 0)
    fields: dict[str, Any] = {
        "name": row.name or new.name,
        "category": row.category if "category" in unsaid else new.category,
        "models": new.models,
        "min_models": min(max(row.min_models, new.min_models), new.models),
        "traits": traits,
        "options": [{**option, "magic": marked.get(option["name"], option["magic"])} for option in new.options],
        "wizard_level": level,
        "max_wizard_level": max(row.max_wizard_level or new.max_wizard_level, level) if level else 0,
        "level_points": new.level_points if level > 1 else row.level_points or usual,
    }
    total = row.listed_points if "points" in unsaid else new.listed_points
    return {**fields, "points": max(total - Unit(**fields).listed_points, Decimal(0))}


def _described(old: Unit, new: Unit) -> list[str]:
    cost = attrgetter("listed_points")
    return differences.describe([(old, new)], cost, cost)[0].changes


def _size(unit: Unit) -> str:
    return f"{terms.CATEGORIES[unit.category]}, {counted(unit.models, 'model')}, {figure(unit.listed_points)} points"


def _redrafted(holding: Holding, row: Unit, new: Unit, unsaid: list[str]) -> Change:
    change = Change("change", row, fields=_renewed(holding, row, new, unsaid), suggested=True)
    change.differences = _described(row, change.as_listed)
    if not change.differences:
        change.kind, change.suggested = "none", False
    elif not row.active:
        change.notes.append("It stays in reserve.")
    elif (bare := intake.stripped(change.as_listed)).loses and not intake.stripped(row).loses:
        change.notes.append(f"A new roster cannot start with {bare.text}, so you would have to trim it again.")
        change.suggested = False
    if change.differences and "points" in unsaid:
        change.notes.append("The list gives no points, so it keeps those that it has.")
    return change


def _recruited(holding: Holding, row: Unit | None, new: Unit, unsaid: list[str], fallen: Unit | None) -> Change:
    if row:
        change = Change("call_up", row, fields=_renewed(holding, row, new, unsaid))
    else:
        change = Change("recruit", new, suggested=not fallen)
    unit = change.as_listed
    bare, change.differences = intake.stripped(unit), [_size(unit)]
    change.models = unit.min_models if unit.min_models > 1 else unit.models
    change.points = (bare.points or None) if change.models == unit.models else None
    if bare.loses:
        change.refused.append(f"It joins without {bare.text}. Magic items and wizard levels are earned, not bought.")
    if change.models < unit.models:
        change.refused.append(f"It joins at its minimum size, {change.models}. More models are an upgrade, afterwards.")
    elif unit.models > unit.min_models:
        change.notes.append("It joins at its minimum size. If that is smaller, give the size and its points.")
    if fallen and not row:
        change.notes.append(f"{fallen.title} was {fallen.state}. This would be a new unit, with no renown.")
    return change


def _is_equipment(name: str) -> bool:
    """Who leads, and at what level, is the campaign's to say."""
    return name != "General" and not guesses.names_a_level(name)


def _upgraded(holding: Holding, row: Unit, new: Unit, unsaid: list[str]) -> Change:
    change = Change("upgrade", row, models=max(new.models - row.models, 0))
    had = [option for option in row.options if _is_equipment(option["name"])]
    spare, spelled = Counter(folded(each["name"]) for each in had), {folded(e["name"]): e["name"] for e in had}
    owned = {folded(item.name): item for item in holding.items if item.kind != terms.SPELL}
    shown: list[str] = []
    unpaid: list[Decimal | None] = []  # what the list's figure includes, and gold does not buy
    for option in (each for each in new.options if _is_equipment(each["name"])):
        name, price = option["name"], Decimal(option["points"]) if "points" in option else None
        if spare[folded(name)]:
            spare[folded(name)] -= 1
            shown.append(spelled[folded(name)])
        elif item := owned.get(folded(name)):
            unpaid.append(item.points if price is None else price)
            if item.holder_id == row.pk:
                change.notes.append(f"It earned {name}, which is counted already.")
            else:
                change.refused.append(f"You own {name}, but this unit does not carry it. Equip it from the vault.")
        elif option["magic"]:
            unpaid.append(price)
            change.refused.append(f"{name} cannot be bought. Magic items come from quests and ruins.")
        else:
            shown.append(name)
            change.options.append(name)
    unpaid.append(_levels(change, row, new))

    lost = [spelled[name] for name in spare.elements()]
    if lost:
        change.refused.append(f"It keeps {listed(lost)}. An upgrade cannot take equipment away.")
    if new.models < row.models:
        change.refused.append(f"It keeps its {row.models} models. An upgrade cannot take models away.")
    if new.category != row.category and "category" not in unsaid:
        change.refused.append(f"It stays in {terms.CATEGORIES[row.category]}. Only an organiser can move it.")

    added = None
    if "points" not in unsaid and None not in unpaid:
        own = row.listed_points - max(row.wizard_level - 1, 0) * row.level_points
        added = new.listed_points - sum(filter(None, unpaid)) - own
    shrinks, gains = bool(lost or new.models < row.models), bool(change.models or change.options)
    if added is not None and added < 0 and not shrinks:
        change.refused.append(f"The list makes it {figure(-added)} points cheaper. Only an organiser can lower points.")
    # When something is also given up, the difference in points is not the price of what is gained.
    change.points = added if added is not None and added >= 0 and not shrinks else None
    change.kind, change.suggested = "upgrade" if gains or change.points else "none", gains
    if change.points and not gains:
        change.notes.append("Only its points differ. An organiser can correct them for nothing.")

    total = row.total(holding.items)
    before = [{"name": option["name"], "magic": False} for option in had]
    change.differences = _described(
        Unit(category=row.category, models=row.models, points=total, options=before),
        Unit(
            category=row.category,
            models=new.models,
            points=max(total + (added or 0), Decimal(0)),
            options=[{"name": name, "magic": False} for name in shown],
        ),
    )
    return change


def _levels(change: Change, row: Unit, new: Unit) -> Decimal | None:
    """What the list charges for wizard levels, or None if that cannot be told."""
    named = any(guesses.names_a_level(option["name"]) for option in new.options)
    if new.wizard_level > row.wizard_level and (named or new.wizard_level > 1):
        stays = f"It stays at wizard level {row.wizard_level}" if row.wizard_level else "It is not a wizard"
        change.refused.append(f"{stays}. Levels come with rank and territories, and cannot be bought.")
        return (new.wizard_level - 1) * new.level_points if new.level_points and row.wizard_level else None
    if new.wizard_level > 1:
        change.notes.append(f"It earned wizard level {new.wizard_level}, which is counted already.")
    return max(new.wizard_level - 1, 0) * (new.level_points or row.level_points)
