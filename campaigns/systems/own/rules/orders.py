"""Forces on the map, their orders, and how all of a turn's orders resolve together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.places.rules.generator import generated
from campaigns.places.rules.places import Plan
from campaigns.systems.own.rules import changes, quantities
from campaigns.systems.own.rules.design import Order
from campaigns.systems.own.rules.effects import tasks_for
from campaigns.systems.own.rules.prompts import Closed
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.steps import Play
from campaigns.systems.own.rules.world import Army, Place, Run, World
from ledger.chance import Dice

MOST_FORCES = 40


@dataclass(frozen=True)
class Meeting:
    """Forces of two or more sides in one place. Those that came are before those that stood there."""

    place: Place
    forces: list[tuple[Army, int, int]]  # each with its number and its side


def first_map(armies: int, lands: Sequence[str], seed: int) -> Plan:
    """For a campaign whose organisers have made none."""
    return generated("hexes", min(7 * armies + 2, 400), lands, seed)


def settle_in(world: World, army: Army) -> None:
    """Its first places: a marked start, or else as far from everyone as can be."""
    free = [place for place in world.places.values() if world.owner(place) is None]
    if not free or not world.design.first_places:
        return
    held = [place.number for place in world.places.values() if world.owner(place)]
    far = world.within(len(world.places), held)
    home = min(free, key=lambda place: (not place.start, place.start, -far.get(place.number, 0), len(place.neighbours)))
    round_about = (world.places[at] for at in world.within(world.design.first_places, [home.number]))
    able = [each for each in round_about if each is home or (each in free and not each.start)]
    for place in able[: world.design.first_places]:
        changes.set_owner(world, place, army)


def raise_forces(world: World, army: Army) -> None:
    """Up to its allowance, each in a place of its own that has none. It keeps any that it has over."""
    allowed = min(sum(quantities.amount(term, At(world, army)) for term in world.design.forces), MOST_FORCES)
    if len(army.forces) >= allowed:
        return
    taken = {at for _, _, at in world.forces()}
    for place in (place for place in world.held(army, shared=False) if place.number not in taken):
        if len(forces := army.forces) >= allowed:
            return
        number = min(set(range(1, len(forces) + 2)) - forces.keys())
        army.put(f"~force:{number}", place.number)
        world.say(f"{army.name} raised {world.design.force} {number} at {place.name}.", world.on_the_map, army)


def targets(world: World, army: Army, force: int, order: Order, only: int | None = None) -> list[Place]:
    here = world.places.get(army.values.get(f"~force:{force}", 0))
    if here is None or army.is_engaged(force):
        return []
    numbers = (here.number,) if order.target == "here" else here.neighbours
    found = [At(world, army, None, None, world.places[each]) for each in numbers if only in (None, each)]
    for test in quantities.tests(world.design, order.when):
        found = list(filter(test, found))
    return [at.place for at in found if at.place]


def choices(world: World, army: Army, force: int) -> list[tuple[Order, Place]]:
    return [(order, place) for order in world.design.orders for place in targets(world, army, force, order)]


def given(world: World, army: Army, force: int) -> tuple[Order, int] | None:
    found = ((order, army.values.get(f"~order:{force}:{order.key}", 0)) for order in world.design.orders)
    return next((each for each in found if each[1]), None)


def give(world: World, army: Army, force: int, key: str, target: int | None) -> None:
    order = next((each for each in world.design.orders if each.key == key), None)
    able = targets(world, army, force, order, target) if order else []
    if order is None or len(able) != 1:
        raise Closed(f"{world.design.force} {force} cannot be given that order" + (" there." if target else "."))
    army.clear(f"~order:{force}:")
    army.put(f"~order:{force}:{key}", able[0].number)
    sight = "team" if world.design.sealed or world.design.sight else "everyone"
    world.say(f"{world.design.force} {force} of {army.name} has the order {order.name}: {able[0].name}.", sight, army)


def resolve(world: World, dice: Dice) -> list[Meeting]:
    """Orders are carried out in the design's order. Moves all happen at once, after that."""
    design, moves = world.design, {}
    default = design.named.get(design.default_order)
    planned = [(army, force, given(world, army, force) or (default, at)) for army, force, at in world.forces()]
    for order in design.orders:
        for army, force, (wanted, target) in planned:
            if wanted is not order or not targets(world, army, force, order, target):
                continue
            place = world.places[target]
            run = Run(army, f"turn-{world.turn}", tasks_for(design, order.key, 0, "", target, f"order@{force}"))
            if order is not default:
                world.say(f"{design.force} {force} of {army.name}: {order.name}, {place.name}.", world.on_the_map, army)
            Play(world, run).by_default(dice)
            if order.target == "moves" and not run.facts.get("halted"):
                moves[army, force] = target
    for army in world.armies.values():
        army.clear("~order:")
    _move(world, moves)
    return _meetings(world, moves)


def _move(world: World, moves: dict[tuple[Army, int], int]) -> None:
    """Nobody enters a battle that is still to be fought. Of two rivals who would swap places, the later stays."""
    fought_over = {at for army, force, at in world.forces() if army.is_engaged(force)}
    starts = {(army, force): army.forces[force] for army, force in moves}
    for (army, force), target in reversed(list(moves.items())):
        back = (target, starts[army, force])
        crossing = (other for (other, theirs), to in moves.items() if (starts[other, theirs], to) == back)
        if target in fought_over or any(not army.sides_with(other) for other in crossing):
            del moves[army, force]
            held_up = f"{world.design.force} {force} of {army.name} could not enter {world.places[target].name}."
            world.say(held_up, world.on_the_map, army)
    for (army, force), target in moves.items():
        army.put(f"~from:{force}", starts[army, force])
        army.put(f"~force:{force}", target)


def _meetings(world: World, moved: dict[tuple[Army, int], int]) -> list[Meeting]:
    standing: dict[int, list[tuple[Army, int]]] = defaultdict(list)
    for army, force, at in world.forces():
        if at in world.places and not army.is_engaged(force):
            standing[at].append((army, force))
    meetings = []
    for at, there in sorted(standing.items()):
        there.sort(key=lambda each: each not in moved)
        sides = list(dict.fromkeys(world.team_of(army) for army, _ in there))
        place, first = world.places[at], there[0][0]
        if sides[1:]:
            leading = dict(reversed(there))  # an army fights once, with its first force there
            fighting = [(army, force) for army, force in there if leading[army] == force]
            meetings.append(Meeting(place, [(*each, sides.index(world.team_of(each[0])) + 1) for each in fighting]))
        elif there[0] in moved and not first.sides_with(world.owner(place)):
            changes.set_owner(world, place, first)
    return meetings
