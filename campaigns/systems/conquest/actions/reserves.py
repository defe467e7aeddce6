"""From a full army to a Conquest roster: keep some units now, and recruit the rest as the campaign goes on."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.systems.conquest.actions.groups import at_step, on_roster, on_side
from campaigns.systems.conquest.actions.setup import drafting, suggest_general
from campaigns.systems.conquest.models import Step
from campaigns.systems.conquest.rules import gold, limits
from campaigns.systems.conquest.side import Side
from campaigns.systems.conquest.state import Holding
from clubs.api.fields import Count, Flag, Id, Points
from clubs.errors import Invalid, refuse_if, require
from clubs.text import counted, figure
from ledger.actions import Choice
from ledger.inputs import Cost, Ref
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import intake, terms
from rosters.models import Unit


def _strip(act: Act, holding: Holding, unit: Unit, points: Decimal | None) -> None:
    bare = intake.stripped(unit)
    if (points := bare.points if points is None else points) is None:
        without = f" without {bare.text}" if bare.loses else ""
        raise Invalid(
            f"The list does not say what {unit.title} costs{without}. Give its points.", fields={"points": ["Needed."]}
        )
    each_level = unit.level_points or Decimal(holding.pack.creation.level_points if unit.wizard_level else 0)
    holding.set(
        act, unit, points=points, options=bare.options, wizard_level=min(unit.wizard_level, 1), level_points=each_level
    )


class KeptUnit(serializers.Serializer):
    unit = Id()
    keep = Flag(help_text="True, if left out.")
    points = Points(required=False, help_text="Without magic items and levels. Needed if the list did not price those.")
    models = Count(1, terms.MOST_MODELS, required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)


@on_roster(drafting)
def keep_units(
    act: Act,
    holding: Holding,
    *,
    units: Annotated[list[dict[str, Any]], serializers.ListField(child=KeptUnit(), max_length=terms.MOST_UNITS)],
) -> None:
    """Step 3: start with these units, less their magic items and wizard levels. The rest wait to be recruited."""
    kept = {holding.unit(each["unit"]).pk: each for each in units if each.get("keep", True)}
    require(kept, "Tick at least one unit to keep.")
    for unit in holding.units:
        if unit.pk not in kept:
            holding.set(act, unit, state=Unit.State.RESERVE, is_general=False)
            continue
        wanted = kept[unit.pk]
        holding.set(act, unit, state=Unit.State.ACTIVE, category=wanted.get("category", unit.category))
        models = wanted.get("models", unit.models)
        same = wanted.get("points") in (None, intake.stripped(unit).points)
        require(models == unit.models or not same, f"Give the points of {unit.title} at {counted(models, 'model')}.")
        holding.set(act, unit, models=models, min_models=min(unit.min_models, models))
        _strip(act, holding, unit, wanted.get("points"))
    suggest_general(act, holding)
    waiting = len(holding.units) - len(kept)
    later = f" The other {waiting} can be recruited later." if waiting else ""
    act.say(f"{act.who} kept {counted(len(kept), 'unit')} of {figure(holding.realm.points)} points.{later}")


def reserves(holding: Holding) -> dict[int, str | None]:
    """Each unit that is waiting, with the limit that keeps it out."""
    waiting = [replace(holding.picture(unit), listed_magic=()) for unit in holding.reserves]
    return {unit.id: limits.why_not_add(unit, holding.realm, holding.pack) for unit in waiting}


def _reserves(side: Side, actor: Actor) -> Choice:
    at_step(side, Step.ORDER_OF_BATTLE)
    return Choice("unit", reserves(side.holding), "No unit from your list can be recruited now.")


@on_side(_reserves)
def recruit_reserve(
    act: Act, side: Side, *, unit: Ref, models: Annotated[int, Count(1, terms.MOST_MODELS)], points: Cost
) -> None:
    """Step 7: add a unit that was left out of the starting roster. `models` is its minimum size."""
    call_up(act, side.holding, side.holding.unit(unit), models, points)


def check_minimum(row: Unit, models: int) -> None:
    """A minimum of 1 is all that is known of a unit whose list does not give one."""
    require(row.min_models in (1, models), f"{row.title} joins at its minimum size, {row.min_models}.")


def call_up(act: Act, holding: Holding, row: Unit, models: int, points: Decimal) -> None:
    before = holding.realm
    check_minimum(row, models)
    _strip(act, holding, row, points)
    holding.set(act, row, state=Unit.State.ACTIVE, is_general=False, models=models, min_models=models)
    refuse_if(limits.why_not(before, holding.realm, holding.pack))
    price = gold.price_to_add(holding.realm.unit(row.pk), before, holding.pack)
    holding.pay(act, price, f"A unit of {figure(points)} points")
    act.say(f"{holding.roster.name} added {row.title}, {figure(points)} points, for {price} {holding.coin}.")
