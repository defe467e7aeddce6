"""Tries an update on the rows in memory, so that a preview meets the very rules that the action will."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from campaigns.actions.scribes import holds_the_pen
from campaigns.systems.conquest.actions.setup import drafting
from campaigns.systems.conquest.actions.updates import Take, answered, in_turn, make
from campaigns.systems.conquest.models import Aftermath, Step
from campaigns.systems.conquest.rules import gold
from campaigns.systems.conquest.state import Holding
from campaigns.systems.conquest.updates.changes import RECRUITS, Change, compare, other_faction
from clubs.errors import Refusal
from ledger.models import Recorded
from ledger.recorder import Act, R
from ledger.submit import Actor
from rosters import intake
from rosters.intake import Brought


class Rehearsal(Act):
    """An act that stores nothing, and can put back what it changed."""

    def __init__(self, holding: Holding) -> None:
        self.holding = holding
        self.earlier: list[tuple[Recorded, str, Any]] = []

    def say(self, sentence: str) -> None:
        pass

    def about(self, *tags: str, role: int = 0) -> None:
        pass

    def add(self, row: R, *, lasting: bool = False) -> R:
        row.pk = -len(self.holding.units) - 1
        return row

    def set(self, row: Recorded, *, lasting: bool = False, **wanted: Any) -> None:
        for name, value in wanted.items():
            self.earlier.append((row, name, getattr(row, name)))
            setattr(row, name, value)

    @contextmanager
    def taken_back(self) -> Iterator[None]:
        mark, units = len(self.earlier), list(self.holding.units)
        try:
            yield
        finally:
            while len(self.earlier) > mark:
                setattr(*self.earlier.pop())
            self.holding.units[:] = units
            self.holding.__dict__.pop("realm", None)


@dataclass(frozen=True)
class Preview:
    changes: list[Change]
    warnings: list[str]
    gold: int
    closed: str | None  # why the changes cannot be made now

    @property
    def price(self) -> int:
        return sum(change.price or 0 for change in self.changes if change.ticked)

    @property
    def blocked(self) -> list[Change]:
        return [change for change in self.changes if change.ticked and change.problem]

    @property
    def offered(self) -> list[Change]:
        return [change for change in self.changes if change.kind != "none"]

    @property
    def unchanged(self) -> list[Change]:
        return [change for change in self.changes if change.kind == "none"]

    @property
    def has_spare_units(self) -> bool:
        return any(change.kind in ("recruit", "call_up", "add") for change in self.changes)


def why_closed(holding: Holding, actor: Actor) -> str | None:
    if holding.is_draft:
        try:
            drafting(holding, actor)
        except Refusal as refusal:
            return refusal.message
        return None
    army, when = holding.current, "These changes can be made in step 7"
    if army is None:
        return f"{when} of the aftermath of your next battle."
    if army.aftermath.step != Step.ORDER_OF_BATTLE:
        return f"{when}, and this aftermath is at step {army.aftermath.step}."
    if not holds_the_pen(army, actor):
        return f"{army.player} makes these changes. To make them instead, choose “Enter this side” in the battle."
    return None if holding.realm.general else "The army has no general. Appoint one first."


def preview(
    holding: Holding,
    actor: Actor,
    brought: Brought,
    take: Sequence[Take] | None = None,
    remove: Sequence[int] | None = None,
) -> Preview:
    """With nothing chosen, it ticks the likely changes that can be made together."""
    brought = holding.informed(brought)
    changes = answered(compare(holding, brought), take or (), remove or ())
    suggesting = take is None and remove is None
    for change in changes:
        change.price = _price_of(holding, change)
        change.ticked = change.suggested if suggesting else change.ticked
    if not holding.is_draft:
        _rehearse(holding, changes, suggesting)
    warnings = [*filter(None, [other_faction(holding, brought)]), *brought["notes"], *intake.gaps(brought)]
    return Preview(changes, warnings, holding.domain.gold, why_closed(holding, actor))


def _price_of(holding: Holding, change: Change) -> int | None:
    """None until its points are known."""
    if change.kind not in (*RECRUITS, "upgrade"):
        return 0
    if change.points is None:
        return None
    if change.kind == "upgrade":
        return gold.price_to_upgrade(change.points, holding.pack)
    joining = replace(holding.picture(change.as_listed), points=change.points, traits=frozenset(change.traits))
    return gold.price_to_add(joining, holding.realm, holding.pack)


def _rehearse(holding: Holding, changes: list[Change], suggesting: bool) -> None:
    act, aftermath = Rehearsal(holding), holding.current.aftermath if holding.current else Aftermath()

    def problem_with(change: Change) -> str | None:
        with act.taken_back():
            try:
                make(act, holding, aftermath, change)
            except Refusal as refusal:
                return refusal.message
        return None

    with act.taken_back():
        # The general's retirement is left out: it comes last, and nothing can refuse it.
        for change in (each for each in in_turn(changes) if each.turn < 2):
            if (problem := problem_with(change)) is None:
                make(act, holding, aftermath, change)
            change.problem, change.ticked = problem, not (problem and suggesting)
        for change in (each for each in changes if not each.ticked):
            change.problem = problem_with(change)
