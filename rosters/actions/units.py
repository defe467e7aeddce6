"""Adding, changing, equipping and ordering the units of a list."""

from copy import copy
from decimal import Decimal
from typing import Annotated, Any, Unpack

from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name, Points
from clubs.errors import Invalid, require
from clubs.text import counted, figure
from ledger.inputs import Input, Ref
from ledger.recorder import Act
from rosters import differences, namesakes, options, terms, units
from rosters.actions.groups import any_unit, on_list
from rosters.army import ArmyList
from rosters.catalogue import recognition
from rosters.inputs import OptionPlace, UnitFields, optional_category
from rosters.models import Unit


def _check(unit: Unit) -> None:
    require(
        unit.models >= unit.min_models,
        f"{unit.title} would have {counted(unit.models, 'model')}, and its minimum size is {unit.min_models}.",
    )
    require(len(unit.options) <= terms.MOST_OPTIONS, f"A unit may have {terms.MOST_OPTIONS} options at most.")
    require(unit.listed_points <= terms.MOST_POINTS, f"A unit may cost {figure(terms.MOST_POINTS)} points at most.")
    require(not unit.is_general or unit.category in terms.CHARACTERS, "Only a character can be the general.")


def _catalogue(army: ArmyList, *entries: str) -> recognition.Knowledge:
    return recognition.about(army.roster.club_id, army.roster.faction, entries, army.roster.game)


def _within_the_most(army: ArmyList) -> None:
    require(army.total <= terms.MOST_POINTS, f"A list may cost {figure(terms.MOST_POINTS)} points at most.")


def _enlist(act: Act, army: ArmyList, unit: Unit) -> Unit:
    require(len(army.units) < terms.MOST_UNITS, f"A list may have {terms.MOST_UNITS} units at most.")
    _check(unit)
    unit.roster = army.roster
    army.units.append(act.add(unit))
    namesakes.tell_apart(army.units)
    _within_the_most(army)
    return unit


class Marked(serializers.Serializer):
    mark = serializers.ChoiceField(list(terms.MARKS), required=False, allow_blank=True)
    zero_to = Count(1, 99, required=False, allow_null=True, help_text="The X of 0-X.")


class ListUnit(Input, UnitFields, Marked):
    points = Points(required=False, help_text="What it costs besides its models, priced options and wizard levels.")
    model_points = Points(required=False, label="Points a model", help_text="For each model.")
    wizard_level = Count(0, 4, required=False)
    moved_from = optional_category(allow_blank=True, help_text="Its army book category, if it is taken in another.")


class AddListUnit(ListUnit):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not {"points", "model_points"} & set(attrs):
            raise serializers.ValidationError("Give its points: for each model, for the whole unit, or both.")
        return {"points": Decimal(0), **attrs}


@on_list(goes_stale=False, takes=AddListUnit)
def add_list_unit(act: Act, army: ArmyList, **typed: Unpack[units.Typed]) -> int:
    """Add a unit. It costs `points`, and `model_points` for each model. The first character is the general."""
    unit = _catalogue(army, typed["entry"]).new_unit({"min_models": 1, **typed})
    unit.position = max((each.position + 1 for each in army.units), default=0)
    unit.is_general = unit.category in terms.CHARACTERS and not any(each.is_general for each in army.units)
    _enlist(act, army, unit)
    act.say(f"{act.who} added {unit.title} to {army.roster.name}, for {figure(army.cost(unit))} points.")
    return unit.pk


@on_list(any_unit)
def copy_list_unit(act: Act, army: ArmyList, *, unit: Ref) -> int:
    """Add another unit like this one, straight after it and without its own name."""
    original = army.unit(unit)
    fields = units.unrevealed(original) | {"name": "", "is_general": False}
    twin = _enlist(act, army, Unit(**fields, position=original.position))
    act.say(f"{act.who} copied {original.title} in {army.roster.name}, for {figure(army.cost(twin))} points.")
    return twin.pk


def _repriced(unit: Unit, typed: dict[str, Any]) -> dict[str, Any]:
    """A price for each model, given by itself, comes out of the unit's flat points, so its total stays as imported."""
    if "points" in typed:
        return typed
    each = typed.get("model_points", unit.model_points)
    if not each and unit.points and typed.get("models", unit.models) != unit.models:
        message = f"Give the points for each model of {unit.title}, so that its total can follow its size."
        raise Invalid(message, fields={"model_points": ["Needed."]})
    if unit.model_points or not unit.points:
        return typed
    require(
        each * unit.models <= unit.points,
        f"{counted(unit.models, 'model')} at {figure(each)} points come to more than the {figure(unit.points)} "
        f"that {unit.title} costs now. To change its whole price, open all its details.",
    )
    return {**typed, "points": unit.points - each * unit.models}


def _change(act: Act, army: ArmyList, unit: Unit, **fields: Any) -> None:
    before = copy(unit)
    _check(Unit(**units.fields_of(unit) | fields))
    act.set(unit, **fields)
    _within_the_most(army)
    (difference,) = differences.describe([(before, unit)], army.cost, army.cost)
    what = f": {'; '.join(difference.changes)}" if difference.changes else ""
    act.say(f"{act.who} changed {unit.title} in {army.roster.name}{what}.")


def _refit(act: Act, army: ArmyList, unit: Unit, now: list[options.Option]) -> None:
    _change(act, army, unit, options=now, **_catalogue(army, unit.entry).refitted(unit, now))


class OneListUnit(Input):
    unit = Id()


class ChangeListUnit(OneListUnit, ListUnit):
    entry = Name(required=False)
    category = optional_category()
    is_general = Flag()


@on_list(any_unit, takes=ChangeListUnit)
def change_list_unit(act: Act, army: ArmyList, *, unit: int, is_general: bool | None = None, **typed: Any) -> None:
    """Rename, resize or reprice a unit, mark it, move it to another category, or make it the general."""
    row = army.unit(unit)
    fields = _catalogue(army).changes(row, _repriced(row, typed))  # type: ignore[arg-type]
    fields["min_models"] = typed.get("min_models", row.min_models)
    leads = row.is_general and fields.get("category", row.category) in terms.CHARACTERS
    for other in army.units:
        if is_general and other is not row:
            act.set(other, is_general=False)
    _change(act, army, row, **fields, is_general=leads if is_general is None else is_general)


class EquipListUnit(OneListUnit, Marked):
    option = Count(1, terms.MOST_OPTIONS, required=False, help_text="The place of the option that this replaces.")
    name = Name()
    points = Points(required=False, help_text="A Lord's price, where there are two.")
    hero_points = Points(required=False)
    per_model = Flag()
    magic = Flag(help_text="Guessed from `name` if left out.")


@on_list(any_unit, takes=EquipListUnit)
def equip_list_unit(act: Act, army: ArmyList, *, unit: int, name: str, option: int | None = None, **given: Any) -> None:
    """Give a unit an item or upgrade or, with `option`, change the one in that place. Its price adds to the unit's."""
    row = army.unit(unit)
    old = units.option_at(row, option) if option else None
    require("hero_points" not in given or "points" in given, "Give the Lord's price along with the Hero's.")
    revealed = bool(old and old["name"] == name and "revealed" in old)
    magic = _catalogue(army).is_magic(name)
    new = options.stored(name, **{"magic": magic, **given}, revealed=revealed)
    _refit(act, army, row, [new if each is old else each for each in row.options] + ([] if old else [new]))


@on_list(any_unit)
def unequip_list_unit(act: Act, army: ArmyList, *, unit: Ref, option: OptionPlace) -> None:
    """Take an item or upgrade off a unit, by its place among the unit's options, and its price with it."""
    row = army.unit(unit)
    gone = units.option_at(row, option)
    _refit(act, army, row, [each for each in row.options if each is not gone])
    if "points" not in gone:
        act.say(f"{gone['name']} had no price of its own, so check the unit's points.")


@on_list(any_unit)
def move_list_unit(act: Act, army: ArmyList, *, unit: Ref, place: Annotated[int, Count(1, terms.MOST_UNITS)]) -> None:
    """Move a unit to another place among those of its category, counted from 1."""
    row = army.unit(unit)
    peers = [each for each in army.units if each.category == row.category]
    require(place <= len(peers), f"{terms.HEADINGS[row.category]} has {counted(len(peers), 'unit')}.")
    order = [each for each in army.units if each is not row]
    order.insert(army.units.index(peers[place - 1]), row)
    if order != army.units:
        for position, each in enumerate(order):
            act.set(each, position=position)
    act.say(f"{act.who} moved {row.title} to place {place} in {army.roster.name}.")


@on_list(any_unit)
def remove_list_unit(act: Act, army: ArmyList, *, unit: Ref) -> None:
    """Take a unit off the list."""
    row = army.unit(unit)
    act.remove(row)
    act.say(f"{act.who} removed {row.title} from {army.roster.name}, saving {figure(army.cost(row))} points.")
