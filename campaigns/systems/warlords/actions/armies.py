"""Writing the starting lists, and spending mustered points on them. All of it is secret."""

from copy import copy
from decimal import Decimal
from typing import Annotated, Any, Unpack

from rest_framework import serializers

from campaigns.systems.warlords import board
from campaigns.systems.warlords.actions.groups import in_secret, not_in_battle, under_way
from campaigns.systems.warlords.models import Force, War, Warlord
from campaigns.systems.warlords.rules import lists
from campaigns.systems.warlords.state import Command, troop
from campaigns.turns.game import in_phase
from clubs.api.fields import Count, Id, Name, Points
from clubs.errors import Refusal, refuse_if, require
from clubs.text import counted, figure, listed
from ledger.actions import Choice
from ledger.inputs import Cost, Ref, Words
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import guesses, intake, options, terms, units
from rosters.catalogue import recognition
from rosters.inputs import ListFields, UnitFields
from rosters.models import Unit
from rosters.namesakes import tell_apart


def _drafting(command: Command, actor: Actor) -> None:
    in_phase(command, War.Phase.SETUP)
    require(command.warlord.state == Warlord.State.RAISING, "Your lists are with the organiser. Ask for them back.")


def _growing(command: Command, actor: Actor) -> Choice:
    if command.theatre.war.phase == War.Phase.SETUP:
        _drafting(command, actor)
    else:
        under_way(command)
    return not_in_battle(command)


def _held(command: Command) -> dict[Unit, Force]:
    return {unit: force for force in command.forces for unit in command.theatre.units(force)}


def _find(command: Command, pk: int) -> tuple[Force, Unit]:
    for unit, force in _held(command).items():
        if unit.pk == pk:
            return force, unit
    raise Refusal("That unit is in none of your armies.")


def _enlist(act: Act, command: Command, force: Force, unit: Unit) -> Unit:
    held = command.theatre.units(force)
    require(len(held) < terms.MOST_UNITS, f"An army may have {terms.MOST_UNITS} units at most.")
    unit.roster_id, unit.category = force.roster_id, "heroes" if unit.category == "characters" else unit.category
    held.append(act.add(unit))
    tell_apart(held)
    return unit


def _catalogue(command: Command, entry: str) -> recognition.Knowledge:
    return recognition.about(command.club_id, command.warlord.faction, [entry])


def _suggest_a_warlord(act: Act, command: Command) -> None:
    heroes = [unit for unit in _held(command) if unit.is_character]
    if command.theatre.war.phase == War.Phase.SETUP and heroes and not any(each.is_general for each in heroes):
        act.set(heroes[0], is_general=True)


class BringArmy(ListFields):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        return {"brought": intake.bring(attrs.pop("found")), **attrs}


@in_secret(_drafting, takes=BringArmy)
def bring_army(act: Act, command: Command, *, force: Ref, brought: intake.Brought) -> None:
    """Replace a starting army's units with those of an army list."""
    army, theatre = command.force(force), command.theatre
    for old in theatre.units(army):
        act.remove(old)
    theatre.units(army).clear()
    listed = zip(brought["units"], brought["guessed"], strict=True)
    blank = [fields["entry"] for fields, guessed in listed if "points" in guessed]
    intake.require_costs(blank, "Add the points to the list, or type the unit in afterwards.")
    faction = recognition.faction_of(brought) or command.warlord.faction
    knowledge = recognition.about(command.club_id, faction, [fields["entry"] for fields in brought["units"]])
    for fields in knowledge.informed(brought)["units"]:
        unit = intake.flattened(fields)
        unit.options = knowledge.champion_marked(unit)
        _enlist(act, command, army, unit)
    _suggest_a_warlord(act, command)
    units = counted(len(brought["units"]), "unit")
    act.say(f"{act.who} gave army {army.number} {units}, of {figure(theatre.size(army))} points.")
    for note in [*brought["notes"], *intake.gaps(brought)]:
        act.say(note)


def _pay(act: Act, command: Command, force: Force, points: Decimal, before: list[lists.Troop]) -> None:
    theatre = command.theatre
    if theatre.war.phase == War.Phase.SETUP:
        return
    savings = force.coffer.at(theatre.war.turn)
    has = f"army {force.number} has {figure(savings.total)}"
    require(points <= savings.total, f"That costs {figure(points)} points, and {has}.")
    refuse_if(lists.made_worse(before, theatre.troops(force), theatre.profile, theatre.pack))
    board.keep_savings(act, force, savings.spending(points))


@in_secret(_growing, takes=UnitFields)
def raise_unit(act: Act, command: Command, *, force: Ref, **typed: Unpack[units.Typed]) -> int:
    """Add a unit to an army. Once the campaign has begun, it is paid for from that army's mustered points."""
    army, knowledge = command.force(force), _catalogue(command, typed["entry"])
    unit = knowledge.new_unit(typed)
    require(unit.models >= unit.min_models, f"That unit's minimum size is {unit.min_models}.")
    before, unit.options = command.theatre.troops(army), knowledge.champion_marked(unit)
    _enlist(act, command, army, unit)
    _pay(act, command, army, unit.listed_points, before)
    _suggest_a_warlord(act, command)
    act.say(f"{act.who} added {unit.title} to army {army.number}, for {figure(unit.listed_points)} points.")
    return unit.pk


@in_secret(_growing)
def reinforce_unit(
    act: Act,
    command: Command,
    *,
    unit: Ref,
    points: Annotated[Cost, "What it adds."],
    models: Annotated[int, Count(0, terms.MOST_MODELS)] = 0,
    option: Words = "",
    magic: Annotated[bool, "Guessed from `option` if left out."] | None = None,
) -> None:
    """Add models, an upgrade or a magic item to a unit. A free item or free upgrades from a chart are used first."""
    force, row = _find(command, unit)
    require(not force.clash_id, f"Army {force.number} is in a battle.")
    require(bool(models) != bool(option), "Add models, or name an upgrade or item: one or the other.")
    require(not (models and row.is_character), "A character is a single model.")
    fits = row.models + models <= terms.MOST_MODELS and len(row.options) < terms.MOST_OPTIONS
    require(fits, "That unit can hold no more.")
    before, coffer, price = command.theatre.troops(force), force.coffer, points
    knowledge = _catalogue(command, row.entry)
    is_magic = bool(option) and (knowledge.is_magic(option) if magic is None or knowledge.item(option) else magic)
    if is_magic and (free := min((most for most in coffer.items if most >= points), default=None)) is not None:
        (left := list(coffer.items)).remove(free)
        act.set(coffer, items=left)
        price = Decimal(0)
    elif option and not is_magic:
        price = max(points - coffer.upgrades, Decimal(0))
        act.set(coffer, upgrades=coffer.upgrades - (points - price))
    added = [options.stored(option, is_magic, points if is_magic else None)] if option else []
    level = guesses.guess_unit("", row.category, [option]).wizard_level
    grown = Unit(entry=row.entry, category=row.category, options=[*row.options, *added])
    act.set(row, options=knowledge.champion_marked(grown), **knowledge.refitted(row, grown.options))
    act.set(row, models=row.models + models, points=row.points + (0 if is_magic else points))
    act.set(row, wizard_level=max(row.wizard_level, level), level_points=0 if level else row.level_points)
    _pay(act, command, force, price, before)
    gained = option or counted(models, "model")
    act.say(f"{row.title}, in army {force.number}, gained {gained} for {figure(price)} points.")


class AmendUnit(UnitFields):
    entry = Name(required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)
    points = Points(required=False)
    wizard_level = Count(0, 4, required=False)


@in_secret(_drafting, takes=AmendUnit)
def amend_unit(act: Act, command: Command, *, unit: Ref, **typed: Unpack[units.Typed]) -> None:
    """Correct a unit of a starting list."""
    force, row = _find(command, unit)
    knowledge = _catalogue(command, row.entry)
    fields = knowledge.changes(row, typed)
    fields["category"] = {"characters": "heroes"}.get(chosen := fields.get("category", row.category), chosen)
    act.set(row, **fields, is_general=row.is_general and fields["category"] in terms.CHARACTERS)
    act.set(row, options=knowledge.champion_marked(row))
    act.say(f"{act.who} changed {row.title}, in army {force.number}.")


@in_secret(_drafting)
def disband_unit(act: Act, command: Command, *, unit: Ref) -> None:
    """Take a unit off a starting list."""
    force, row = _find(command, unit)
    act.remove(row)
    command.theatre.units(force).remove(row)
    act.say(f"{act.who} took {row.title} out of army {force.number}.")


@in_secret(_drafting)
def name_warlord(act: Act, command: Command, *, unit: Ref) -> None:
    """Choose which Hero is the Warlord."""
    _, chosen = _find(command, unit)
    require(chosen.is_character, "The Warlord must be a Hero.")
    for each in _held(command):
        act.set(each, is_general=each is chosen)
    act.say(f"{chosen.title} is the Warlord.")


def _splittable(command: Command, actor: Actor) -> Choice:
    in_phase(command, War.Phase.MOVING)
    warlord, least = command.warlord, command.theatre.pack.armies.split_from
    require(warlord.task == Warlord.Task.MOVE and warlord.die is None, "An army splits before the movement roll.")
    too_small, reasons = f"An army needs {figure(least)} points to split.", not_in_battle(command).reasons
    for force in command.forces:
        if not force.clash_id and command.theatre.size(force) < least:
            reasons[force.pk] = too_small
    return Choice("force", reasons, too_small)


def _divide(unit: Unit, models: int) -> tuple[Unit, Unit]:
    """The part that stays, and the part that goes. Points go by heads; magic, the champion and the Warlord stay."""
    stays, goes = copy(unit), Unit(**units.fields_of(unit) | {"name": "", "models": models})
    goes.points = (unit.points * models / unit.models).quantize(intake.CENT)
    goes.options = [each for each in unit.options if not each["magic"] and not lists.names_a_champion(each["name"])]
    goes.wizard_level, goes.is_general = 0, False
    stays.models, stays.points = unit.models - models, unit.points - goes.points
    return stays, goes


class Share(serializers.Serializer):
    unit = Id()
    models = Count(0, terms.MOST_MODELS, help_text="How many of them go.")


Shares = Annotated[list[dict[str, int]], serializers.ListField(child=Share(), max_length=terms.MOST_UNITS)]


@in_secret(_splittable)
def split_army(act: Act, command: Command, *, force: Ref, parts: Shares) -> int:
    """Send some units, or some models of them, to a new army. All parts but one must leave the hex this turn."""
    theatre, army = command.theatre, command.force(force)
    held = {unit.pk: unit for unit in theatre.units(army)}
    taken = {each["unit"]: each["models"] for each in parts if each["models"]}
    require(taken and taken.keys() <= held.keys(), f"Choose units of army {army.number} for the new army.")
    if over := [held[pk].title for pk, models in taken.items() if models > held[pk].models]:
        raise Refusal(f"{listed(over)} has fewer models than that.")
    halves = {pk: _divide(held[pk], models) for pk, models in taken.items() if models < held[pk].models}
    whole = [[unit for pk, unit in held.items() if pk not in taken], [held[pk] for pk in taken if pk not in halves]]
    for side, name in enumerate((f"Army {army.number}", "The new army")):
        divided = [troop(pair[side]) for pair in halves.values()]
        if problem := lists.part_problem([*map(troop, whole[side]), *divided], divided, theatre.pack):
            raise Refusal(f"{name} {problem}.")
    part = board.raise_flag(act, theatre, command.warlord, army.hex)
    theatre.units(part)
    for unit in whole[1]:
        theatre.units(army).remove(unit)
        act.set(unit, roster_id=part.roster_id)
        theatre.units(part).append(unit)
    for pk, (stays, goes) in halves.items():
        act.set(held[pk], models=stays.models, points=stays.points)
        _enlist(act, command, part, goes)
    act.about(army.list_tag, role=Subject.Role.CHANGED)
    act.tell_everyone(f"{army.mention} split, and army {part.number} marches with it.")
    return part.pk
