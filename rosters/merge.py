"""A list as it was read, with its player's answers, and laid over the version before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from clubs.errors import Invalid
from clubs.text import counted
from rosters import differences, guesses, intake, options, terms, units
from rosters.catalogue import recognition
from rosters.composition.choices import folded
from rosters.intake import Brought
from rosters.lists.words import is_general
from rosters.models import Unit


@dataclass(frozen=True)
class Arrival:
    """One unit of the file, not yet stored."""

    unit: Unit
    guessed: list[str]
    old: Unit | None = None

    @property
    def unpriced(self) -> bool:
        return "points" in self.guessed and not self.unit.listed_points


def arrivals(
    club_id: int, brought: Brought, answers: Sequence[dict[str, Any]] = (), old: Sequence[Unit] = ()
) -> list[Arrival]:
    """An answer gives the `category` or `points` of the unit in one `place` of the file, counted from 1."""
    brought = recognition.informed(club_id, brought)
    new = [Unit(**fields) for fields in brought["units"]]
    for unit in new:  # `is_general` says it now, and an option could not follow when another takes over
        unit.options = [each for each in unit.options if "points" in each or not is_general(each["name"])]
    olds = [was for was, _ in differences.paired(old, new)]
    found = [
        _laid_over(was, unit, list(guessed)) for was, unit, guessed in zip(olds, new, brought["guessed"], strict=False)
    ]
    for answer in answers:
        if answer["place"] > len(found):
            raise Invalid(f"The list has only {counted(len(found), 'unit')}.", fields={"answers": ["No such place."]})
        unit = found[answer["place"] - 1].unit
        unit.category = answer.get("category", unit.category)
        if "points" in answer and answer["points"] != unit.listed_points:
            _price(unit, answer["points"])
    generals = [each.unit for each in found if each.unit.is_general and each.unit.category in terms.CHARACTERS]
    for place, each in enumerate(found):
        each.unit.position, each.unit.is_general = place, bool(generals) and each.unit is generals[0]
    return found


def require_costs(found: Sequence[Arrival], answers: Sequence[dict[str, Any]]) -> None:
    given = {answer["place"] for answer in answers if "points" in answer}
    blank = [each.unit.title for place, each in enumerate(found, 1) if each.unpriced and place not in given]
    intake.require_costs(blank, "Give the points.")


def _price(unit: Unit, total: Decimal) -> None:
    unit.points, unit.model_points, unit.level_points = total, Decimal(0), Decimal(0)
    unit.options = [options.without(option, *options.PRICING) for option in unit.options]


def _laid_over(old: Unit | None, new: Unit, guessed: list[str]) -> Arrival:
    """What the file says wins. What it cannot say stays as the player had it."""
    if old is None:
        return Arrival(new, guessed)
    if not new.name:  # a text export prints a unit's own name in place of its entry
        new.entry, new.name = (old.entry if folded(new.entry) == folded(old.name) else new.entry), old.name
    for name in ("category", "is_general"):
        if name in guessed:
            setattr(new, name, getattr(old, name))
    if "traits" in guessed:
        was, now = (guesses.guess_unit(old.entry, u.category, list(differences.option_names(u))) for u in (old, new))
        gained, lost = set(now.traits) - set(was.traits), set(was.traits) - set(now.traits)
        new.traits = units.in_order([*(set(old.traits) - lost | gained), *(["wizard"] if new.wizard_level else [])])
        if was.wounds == now.wounds and (new.guessed or not old.guessed):
            new.wounds, new.guessed = old.wounds, old.guessed
        new.min_models = min(max(old.min_models, new.min_models), new.models)
        told = any(guesses.names_a_level(option["name"]) for option in (*old.options, *new.options))
        level_unsaid = not new.wizard_level or (new.wizard_level == 1 and not told)
        if "wizard" in new.traits and old.wizard_level and level_unsaid:
            new.wizard_level, new.max_wizard_level = old.wizard_level, old.max_wizard_level
        for name in ("mark", "zero_to", "moved_from"):
            setattr(new, name, getattr(new, name) or getattr(old, name))
    elif new.wounds == old.wounds:  # our own files give back a guess without saying that it was one
        new.guessed = old.guessed
    _keep_prices(old, new, unpriced="points" in guessed)
    alike = (old.models, differences.option_names(old)) == (new.models, differences.option_names(new))
    return Arrival(new, ["points"] if "points" in guessed and not alike else [], old)


def _keep_prices(old: Unit, new: Unit, *, unpriced: bool) -> None:
    """The parts that the player priced stay apart, as long as they fit inside the file's total."""
    had, total = {option["name"]: option for option in old.options}, new.listed_points
    plain = [options.without(had.get(each["name"], {}), *options.PRICING) | each for each in new.options]
    apart = Unit(**units.fields_of(new))
    apart.options = [each if "points" in each else had.get(each["name"], each) for each in plain]
    apart.model_points, apart.level_points = new.model_points or old.model_points, new.level_points or old.level_points
    apart.points = Decimal(0)
    flat = old.points if unpriced else total - apart.listed_points
    if flat < 0:
        new.options = plain
    else:
        new.points, new.options = flat, apart.options
        new.model_points, new.level_points = apart.model_points, apart.level_points


def pairs(found: Sequence[Arrival], old: Sequence[Unit]) -> list[differences.Pair]:
    kept = {each.old.pk for each in found if each.old}
    return [*((each.old, each.unit) for each in found), *((unit, None) for unit in old if unit.pk not in kept)]
