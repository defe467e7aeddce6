"""Joining, the turn of the phases, the standings and the end."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.systems.own.rules import battles, changes, orders, quantities, sight, steps
from campaigns.systems.own.rules.design import Table
from campaigns.systems.own.rules.effects import tasks_for
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.world import Army, Holder, Place, Run, Unit, World
from ledger.chance import Dice


def join(world: World, army: Army) -> list[Run]:
    world.armies[army.number] = army
    if world.turn:
        orders.settle_in(world, army)
        orders.raise_forces(world, army)
    return _runs(world, "joining", [army])


def event(world: World, key: str, number: int, armies: Iterable[Army]) -> list[Run]:
    """`number` is different for each that is sent. Its key is among the facts, since anyone can read a `sequence`."""
    return [Run(army, f"event-{number}", steps.agenda([world.design.named[key]]), {"event": key}) for army in armies]


def _runs(world: World, occasion: str, armies: Iterable[Army]) -> list[Run]:
    runs, armies = [], list(armies)
    for sequence in (each for each in steps.sequences(world, occasion) if each.steps):
        by = "" if occasion == "joining" else sequence.lowest_first
        order = sorted(armies, key=lambda army: quantities.value(by, At(world, army))) if by else armies
        name = "joining" if occasion == "joining" else f"turn-{world.turn}"
        for rank, army in enumerate(order):
            facts = {"phase": world.now.key}
            runs.append(Run(army, name, steps.agenda([sequence]), facts, sequence=sequence.key, rank=rank if by else 0))
    return runs


def is_last(world: World) -> bool:
    return world.now is world.design.phases[-1] and world.repeat + 1 >= world.now.turns


def close_turn(world: World, dice: Dice) -> tuple[list[orders.Meeting], list[Run]]:
    """Gives the battles that its orders make, and the runs for its end."""
    sight.remember(world)
    for holder, army in world.holders():
        for tag in (tag for tag in world.design.tags if tag.expires == "turn" and tag.key in holder.values):
            if army:
                changes.set_tag(At(world, army), holder, tag, 0)
            holder.put(tag.key, 0)
    meetings = orders.resolve(world, dice) if world.design.orders else []
    return meetings, _runs(world, "end", world.armies.values())


def open_turn(world: World) -> list[Run]:
    design = world.design
    if not world.turn:
        for army in world.armies.values():
            orders.settle_in(world, army)
    elif world.repeat + 1 < world.now.turns:
        world.repeat += 1
    else:
        world.phase, world.repeat = design.phases[design.phases.index(world.now) + 1].key, 0
    world.turn, world.phase = world.turn + 1, world.now.key
    world.say(f"Turn {world.turn} has begun: {world.now.name}, at {world.points:,} points.")
    paying = [(tag, design.named[tag.counter]) for tag in design.tags if tag.counter and tag.adds == "turn"]
    for holder, speaker in list(world.holders()) if paying else ():
        for tag, counter in paying:
            if speaker and tag.key in holder.values:
                at = At(world, speaker)
                purse = holder if counter.whose == tag.whose else at.holder(counter.whose) or speaker
                changes.add(at, purse, counter, tag.number * holder.values[tag.key])
    for army in world.armies.values() if design.forces else ():
        orders.raise_forces(world, army)
    return [*_thresholds_reached(world), *_runs(world, "start", world.armies.values())]


def _thresholds_reached(world: World) -> list[Run]:
    """By what no step of the army's own did: a tag's income, an opponent's effect or the organiser's hand."""
    if not (counters := [each for each in world.design.counters if each.thresholds]):
        return []
    runs = {army: Run(army, f"turn-{world.turn}") for army in world.armies.values()}
    for holder, army in ((holder, army) for holder, army in world.holders() if army):
        unit, place = holder if isinstance(holder, Unit) else None, holder if isinstance(holder, Place) else None
        for counter in (each for each in counters if each.key in holder.values):
            subject = (unit.id if unit else "", place.number if place else 0, f"{counter.key}@{holder.id}")
            for row in changes.thresholds_passed(At(world, army, None, unit, place), holder, counter):
                runs[army].agenda += tasks_for(world.design, counter.key, row, *subject)
    return list(runs.values())


def engage(world: World, name: str, meeting: orders.Meeting) -> list[Run]:
    sides = [(army, side) for army, _, side in meeting.forces]
    runs = battles.open_battle(world, name, sides, place=meeting.place.number)
    for run, (army, force, _) in zip(runs, meeting.forces, strict=True):
        run.facts["force"] = force
        for each in (each for each, at in army.forces.items() if at == meeting.place.number):
            army.put(f"~engaged:{each}", 1)
    return runs


def goal_is_met(world: World, armies: Iterable[Army]) -> bool:
    goal = world.design.goal
    reached = bool(goal) and any(quantities.holds(goal, At(world, each)) for each in armies)
    return reached or world.scenario == battles.END


@dataclass(frozen=True)
class Row:
    place: int
    holder: Holder
    army: Army  # for a team, one of its armies
    figures: tuple[int, ...]


def standings(world: World, table: Table) -> list[Row]:
    """A term's number of -1 makes less better. Rows that are level on every figure share a place."""
    team = table.whose == "team"
    sides = {world.team_of(army) if team else army: army for army in reversed(world.armies.values())}
    scored = [
        (tuple(quantities.amount(term, At(world, army), team=team) for term in table.by), holder, army)
        for holder, army in sides.items()
    ]
    scored.sort(key=lambda each: ([-figure for figure in each[0]], each[1].name.casefold()))
    figures = [each[0] for each in scored]
    return [Row(figures.index(own) + 1, holder, army, own) for own, holder, army in scored]


def winners(world: World) -> list[Holder]:
    return [row.holder for row in standings(world, world.design.tables[0]) if row.place == 1]
