"""Bringing a roster up to date with a newer list: at step 7's prices, or for nothing while it is a draft."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.systems.conquest.actions import order_of_battle, reserves
from campaigns.systems.conquest.actions.groups import on_roster, on_side
from campaigns.systems.conquest.actions.setup import drafting, enlist, suggest_general
from campaigns.systems.conquest.inputs import BroughtList, TakenLine
from campaigns.systems.conquest.models import Aftermath
from campaigns.systems.conquest.side import Side
from campaigns.systems.conquest.state import Holding
from campaigns.systems.conquest.updates.changes import LEAVERS, RECRUITS, Change, compare
from clubs.errors import Refusal, require
from clubs.text import counted, figure, listed
from ledger.inputs import Refs
from ledger.recorder import Act
from rosters import intake, terms, units
from rosters.intake import Brought
from rosters.models import Unit

NOTHING_TICKED = "Tick at least one change."
Take = dict[str, Any]  # as `TakenLine` has read it
Takes = Annotated[Sequence[Take], serializers.ListField(child=TakenLine(), max_length=terms.MOST_UNITS)]
Leavers = Annotated[Refs, "Units that the list lacks, to retire or to drop from a draft."]
Reserve = Annotated[bool, "Keep the new units that are not taken, to recruit later."]


@on_side(order_of_battle.reorganising, takes=BroughtList)
def apply_update(
    act: Act, side: Side, *, brought: Brought, take: Takes = (), remove: Leavers = (), reserve: Reserve = False
) -> None:
    """Step 7: recruit, upgrade and retire units to match a newer list. All are made, or none is."""
    holding, purse = side.holding, side.holding.domain.gold
    changes = answered(compare(holding, holding.informed(brought)), take, remove)
    act.say(f"{holding.roster.name} was updated from a newer list.")
    for change in (ticked := in_turn(changes)):
        try:
            make(act, holding, side.aftermath, change)
        except Refusal as refusal:
            raise Refusal(f"{change.unit.title}: {refusal.message} Nothing was changed.") from None
    if ticked[1:]:
        act.say(f"That is {purse - holding.domain.gold} {holding.coin} in all.")
    if reserve:
        _keep_in_reserve(act, holding, changes)
    require(act.changes, NOTHING_TICKED)


@on_roster(drafting, takes=BroughtList)
def update_draft(
    act: Act, holding: Holding, *, brought: Brought, take: Takes = (), remove: Leavers = (), reserve: Reserve = False
) -> None:
    """Step 3: take changes from a newer list, keeping names, corrected guesses and who is in reserve."""
    changes = answered(compare(holding, holding.informed(brought)), take, remove)
    act.say(f"{act.who} updated the draft from a newer list.")
    for change in in_turn(changes):
        _redraft(act, holding, change)
    if reserve:
        _keep_in_reserve(act, holding, changes)
    require(act.changes, NOTHING_TICKED)
    suggest_general(act, holding)


def answered(changes: list[Change], take: Iterable[Take], remove: Iterable[int]) -> list[Change]:
    """Gives each change its player's answers."""
    answers, leaving = {each["line"]: each for each in take}, set(remove)
    for change in changes:
        change.traits = change.as_listed.traits
        if change.kind in LEAVERS and change.unit.pk in leaving:
            change.ticked = True
            leaving.remove(change.unit.pk)
        if answer := answers.pop(change.line or 0, None):
            change.ticked, change.points = answer.get("wanted", True), answer.get("points", change.points)
            if change.kind in RECRUITS:
                change.models = answer.get("models", change.models)
            if change.kind == "recruit":
                change.traits = answer.get("traits", change.traits)
            if change.ticked and change.kind == "none":
                raise Refusal(f"This list has no change to make to {change.unit.title}.")
    require(not answers, f"This list has no unit number {listed(map(str, answers), 'or')}.")
    require(not leaving, "Only a unit that the list lacks can be taken off here. Compare the list again.")
    return changes


def in_turn(changes: Iterable[Change]) -> list[Change]:
    return sorted((change for change in changes if change.ticked), key=lambda change: change.turn)


def make(act: Act, holding: Holding, aftermath: Aftermath, change: Change) -> None:
    """Through the same functions as step 7's own actions."""
    row = change.unit
    match change.kind:
        case "retire":
            order_of_battle.retire(act, holding, aftermath, row)
        case "upgrade":
            if change.points is None:
                raise Refusal("The list does not show what the upgrade alone adds. Give its points.")
            order_of_battle.upgrade(act, holding, aftermath, row, change.points, change.models, change.options)
        case "call_up":
            points = _joining_points(change)
            holding.set(act, row, **change.fields)
            reserves.call_up(act, holding, row, change.models, points)
        case "recruit":
            reserves.check_minimum(row, change.models)
            order_of_battle.recruit(act, holding, _typed(change))


def _joining_points(change: Change) -> Decimal:
    unit = change.as_listed
    bare = intake.stripped(unit)
    if change.points is None or (change.models != unit.models and change.points == bare.points):
        without = f", without {bare.text}" if bare.loses else ""
        raise Refusal(f"Give its points at {counted(change.models, 'model')}{without}.")
    return change.points


def _typed(change: Change) -> units.Typed:
    unit, points = change.unit, _joining_points(change)
    typed: Any = {name: getattr(unit, name) for name in ("entry", "name", "category")}
    typed |= {} if unit.guessed else {"wounds": unit.wounds}
    typed |= {"models": change.models, "min_models": change.models, "points": points, "traits": change.traits}
    typed["options"] = [option["name"] for option in intake.stripped(unit).options]
    typed |= {name: getattr(unit, name) for name in ("max_wizard_level", "level_points") if getattr(unit, name)}
    return typed


def _redraft(act: Act, holding: Holding, change: Change) -> None:
    row = change.unit
    match change.kind:
        case "drop":
            holding.remove(act, row)
            act.say(f"{row.title} was dropped.")
        case "change":
            holding.set(act, row, **change.fields)
            act.say(f"{row.title}: {'; '.join(change.differences)}.")
        case "add":
            enlist(act, holding, row)
            act.say(f"{row.title} is new, at {figure(row.listed_points)} points.")


def _keep_in_reserve(act: Act, holding: Holding, changes: Iterable[Change]) -> None:
    """The reserve is only a note of what its player may recruit, so it follows the list for nothing."""
    kept = []
    for change in (each for each in changes if not each.ticked):
        if change.kind in ("recruit", "add"):
            change.unit.state = Unit.State.RESERVE
            enlist(act, holding, change.unit)
            kept.append(change.unit.title)
        elif change.kind == "call_up" and units.fields_of(change.as_listed) != units.fields_of(change.unit):
            holding.set(act, change.unit, **change.fields)
            kept.append(change.unit.title)
    if kept:
        act.say(f"{listed(kept)} can be recruited later.")
