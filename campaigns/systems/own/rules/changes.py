"""The few ways in which a holder changes. Each says what it did, to those who may know."""

from campaigns.systems.own.rules import quantities
from campaigns.systems.own.rules.design import LARGEST, Counter, Tag, told_to
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.world import Army, Holder, Place, World

HIGHEST = 1000 * LARGEST  # so that a counter that doubles itself stays a number


def sight_of(world: World, block: Counter | Tag) -> str:
    """Who reads of a change to it."""
    if block.sight == "everyone" and block.whose == "place":
        return world.on_the_map
    return told_to(block)


def set_counter(at: At, holder: Holder, counter: Counter, wanted: int) -> int:
    """Within its least and most. Gives the change."""
    was = holder.values.get(counter.key, counter.start)
    least = -HIGHEST if counter.least is None else counter.least
    most = HIGHEST if counter.most is None else counter.most
    if (now := max(min(wanted, most), least)) != was:
        holder.values[counter.key] = now
        if at.world.notes is not None:
            told = f"{holder.name}: {counter.name} {now - was:+}, to {now}."
            at.world.say(told, sight_of(at.world, counter), at.army)
    return now - was


def add(at: At, holder: Holder, counter: Counter, more: int) -> int:
    return set_counter(at, holder, counter, holder.values.get(counter.key, counter.start) + more)


def may_gain(world: World, holder: Holder, tag: Tag) -> bool:
    if tag.copies == "unique":
        return not any(tag.key in each.values for each, _ in world.holders())
    return tag.copies == "stacks" or tag.key not in holder.values


def set_tag(at: At, holder: Holder, tag: Tag, count: int) -> None:
    if count != (was := holder.values.get(tag.key, 0)):
        holder.put(tag.key, count)
        told = "gained" if count > was else "lost"
        at.world.say(f"{holder.name} {told} {tag.name}.", sight_of(at.world, tag), at.army)


def set_owner(world: World, place: Place, army: Army | None) -> None:
    if (old := world.owner(place)) is army:
        return
    place.put("~owner", army.number if army else 0)
    if old and (army is None or world.design.sight):
        world.say(f"{old.name} lost {place.name}.", world.on_the_map, old)
    if army:
        whose = f" from {old.name}" if old else ""
        world.say(f"{army.name} took {place.name}{whose}.", world.on_the_map, army)


def thresholds_passed(at: At, holder: Holder, counter: Counter) -> list[int]:
    """Each is passed once. One whose conditions fail waits for the counter's next change, or the next turn."""
    passed, value = [], holder.values.get(counter.key, counter.start)
    for row, threshold in enumerate(counter.thresholds):
        reached = value >= threshold.at and counter.marks[row] not in holder.values
        if reached and quantities.holds(threshold.when, at):
            holder.put(counter.marks[row], 1)
            passed.append(row)
            if threshold.name:
                at.world.say(f"{holder.name} is now {threshold.name}.", sight_of(at.world, counter), at.army)
    return passed
