"""Everything that a condition can test, or an amount can count. Each is a whole number, and yes is 1.

One that belongs to a unit or a place, read where there is none in question, is the total over all the army's.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.systems.own.rules.design import Condition, Counter, Design, Tag, Term, told_to
from campaigns.systems.own.rules.world import Army, Holder, Place, Run, Unit, World
from rosters import terms


class At(NamedTuple):
    """Whom a line is being read for."""

    world: World
    army: Army
    run: Run | None = None
    unit: Unit | None = None
    place: Place | None = None

    def holder(self, whose: str) -> Holder | None:
        if whose == "team":
            return self.world.team_of(self.army)
        return self.unit if whose == "unit" else self.place if whose == "place" else self.army

    @property
    def opponent(self) -> Army | None:
        return self.world.armies.get(self.run.facts.get("opponent", 0)) if self.run else None

    def fact(self, name: str) -> int:
        return self.run.facts.get(name, 0) if self.run else 0


Read = Callable[[At], int]
_TESTS = {"least": operator.ge, "most": operator.le, "exactly": operator.eq}
KINDS = {"character": "Character", "infantry": "Infantry"} | terms.TRAITS


@dataclass(frozen=True)
class Quantity:
    key: str
    family: str  # its heading in a list
    read: Read
    noun: str = ""  # as a number: "its XP"
    yes: str = ""  # as a claim: "it won"
    no: str = ""
    whose: str = "army"
    sights: frozenset[str] = frozenset()  # team, owner or organiser, for each secret that it reads


def _over(whose: str, one: Read) -> Read:
    if whose == "unit":
        return lambda at: one(at) if at.unit else sum(one(At(at.world, at.army, at.run, u)) for u in at.army.units)
    if whose == "place":
        return lambda at: one(at) if at.place else sum(one(at._replace(place=p)) for p in at.world.held(at.army))
    return one


def _stored(whose: str, start: int, key: str, weights: Sequence[tuple[str, int]] = ()) -> Read:
    def read(at: At) -> int:
        values = at.holder(whose).values  # type: ignore[union-attr]
        found = values.get(key, start)
        for other, weight in weights:
            found += values.get(other, 0) * weight
        return found

    return read


def _counter(design: Design, counter: Counter) -> Read:
    adding = [tag for tag in design.tags if tag.counter == counter.key and tag.adds == "held"]
    whose = counter.whose
    own = [(tag.key, tag.number) for tag in adding if tag.whose == whose]
    parts = [*counter.total, *(Term(number=t.number, of=f"tag:{t.key}") for t in adding if t.whose != whose)]
    # A total may be left with a start and a value from before it was made one.
    stored = _stored(whose, 0, "", own) if counter.total else _stored(whose, counter.start, counter.key, own)

    def with_parts(at: At) -> int:
        unit, place = at.unit if whose == "unit" else None, at.place if whose == "place" else None
        alone = At(at.world, at.army, at.run, unit, place)
        return stored(at) + sum(amount(term, alone, team=whose == "team") for term in parts)

    return _over(whose, with_parts if parts else stored)


def _sights(design: Design, *blocks: Counter | Tag, on_the_map: bool = False) -> frozenset[str]:
    found = set(map(told_to, blocks)) - {"everyone"}
    in_fog = design.sight and (on_the_map or any(block.whose == "place" for block in blocks))
    return frozenset({*found, "team"} if in_fog else found)


def _designed(design: Design) -> Iterator[Quantity]:
    for counter in design.counters:
        read, whose = _counter(design, counter), counter.whose
        noun = f"{ {'team': 'its team’s', 'place': 'the place’s'}.get(whose, 'its') } {counter.name}"
        yield Quantity(f"counter:{counter.key}", "Counters", read, noun, whose=whose, sights=_sights(design, counter))
        if whose in ("army", "team"):
            yield Quantity(f"their:{counter.key}", "The opponent", _theirs(read), f"the opponent’s {counter.name}")
    sets = [(f"tag:{tag.key}", tag.name, [tag]) for tag in design.tags]
    for key, name, tags in [*sets, *((f"group:{name}", f"any {name}", tags) for name, tags in design.groups.items())]:
        whose = tags[0].whose
        it = {"team": "its team", "place": "the place"}.get(whose, "it")
        read = _over(whose, _stored(whose, 0, "", [(tag.key, 1) for tag in tags]))
        plain = name.removeprefix("any ")
        claims = f"{it} has {name}", f"{it} has no {plain}"
        yield Quantity(key, "Tags", read, f"its number of {plain}", *claims, whose, _sights(design, *tags))
    for tag in (tag for tag in design.tags if tag.whose == "place"):
        noun, has = f"its number of {tag.name}, if the place is its own", _stored("place", 0, tag.key)
        read = _of_place(lambda at, _, owner, has=has: at.army.sides_with(owner) and has(at))  # type: ignore[misc]
        yield Quantity(f"holding:{tag.key}", "The map", read, noun, whose="place", sights=_sights(design, tag))
    for step in (step for step in design.steps.values() if step.kind == "ask"):
        said, key = f"“{step.name}”", f"answer:{step.key}"
        if step.answer == "number":
            yield Quantity(key, "Answers", _answer(step.key), f"the answer to {said}")
        elif step.answer == "yes":
            yield Quantity(key, "Answers", _answer(step.key), "", f"{said} is yes", f"{said} is no")
        for option in step.options if step.answer == "pick" else ():
            claims = f"it was “{option.name}”", f"it was not “{option.name}”"
            yield Quantity(f"answer:{option.key}", "Answers", _answer(option.key), "", *claims)
    for family, blocks, said, reader in (
        ("phase", design.phases, "the phase is", lambda at: at.fact("phase") or at.world.phase),
        ("scenario", design.scenarios, "the scenario is", lambda at: at.fact("scenario")),
        ("team", design.teams, "its team is", lambda at: at.army.team),
    ):
        for block in blocks:
            claims = f"{said} {block.name}", f"{said} not {block.name}"
            yield Quantity(f"{family}:{block.key}", "The campaign", _equals(reader, block.key), "", *claims)
    for land in design.lands:
        read, noun = _over("place", _equals(lambda at: at.place.land, land.key)), f"its number of {land.name} places"
        claims = f"the place is {land.name}", f"the place is not {land.name}"
        yield Quantity(f"land:{land.key}", "The map", read, noun, *claims, "place", _sights(design, on_the_map=True))


def _equals(read: Callable[..., object], wanted: str) -> Read:
    return lambda at: read(at) == wanted


def _theirs(read: Read) -> Read:
    return lambda at: read(At(at.world, other)) if (other := at.opponent) else 0


def _answer(key: str) -> Read:
    def read(at: At) -> int:
        given = at.run.answers.get(key, {}) if at.run else {}
        if at.army.id in given:
            return given[at.army.id]
        subject = at.unit or (at.place if at.place and at.place.id in given else None)
        return given.get(subject.id, 0) if subject else sum(given.values())

    return read


def _fact(name: str) -> Read:
    return lambda at: at.fact(name)


def _kind(kind: str) -> Read:
    return _over("unit", lambda at: kind in at.unit.kinds)  # type: ignore[union-attr]


def _of_place(read: Callable[[At, Place, Army | None], int]) -> Read:
    return lambda at: read(at, at.place, at.world.owner(at.place)) if at.place else 0


def _borders(at: At, place: Place, owner: Army | None) -> int:
    owners = [at.world.places[each].values.get("~owner") for each in place.neighbours]
    return any(mate.number in owners for mate in at.world.mates(at.army))


def _friends(at: At, place: Place, owner: Army | None) -> int:
    return sum(where in place.neighbours for mate in at.world.mates(at.army) for where in mate.forces.values())


def _built_in(design: Design) -> Iterator[Quantity]:
    for key, yes, no in (
        ("won", "it won", "it did not win"),
        ("drew", "it drew", "it did not draw"),
        ("lost", "it lost", "it did not lose"),
        ("major", "the victory was major", "the victory was not major"),
        ("attacker", "it attacked", "it defended"),
        ("first_meeting", "it had not met this opponent this turn", "it had met this opponent this turn"),
    ):
        yield Quantity(key, "The battle", _fact(key), "", yes, no)
    yield Quantity("score", "The battle", _fact("score"), "its victory points")
    for key in ("wins", "draws", "losses", "battles"):
        yield Quantity(key, "The campaign", _stored("army", 0, f"~{key}"), f"its {key}")
    yield Quantity("turn", "The campaign", lambda at: at.world.turn, "the turn", whose="team")
    if design.units:
        for kind, name in KINDS.items():
            claims = f"its kind is {name.lower()}", f"its kind is not {name.lower()}"
            yield Quantity(f"unit:{kind}", "Units", _kind(kind), "", *claims, whose="unit")
        yield Quantity("units", "Units", lambda at: len(at.army.units), "its number of units")
        yield Quantity("models", "Units", _over("unit", lambda at: at.unit.models), "its models", whose="unit")  # type: ignore[union-attr]
        yield Quantity("points", "Units", _over("unit", lambda at: at.unit.points), "its points", whose="unit")  # type: ignore[union-attr]
    if design.lands:
        in_fog = _sights(design, on_the_map=True)
        yield Quantity(
            "places", "The map", lambda at: len(at.world.held(at.army)), "its places", whose="team", sights=in_fog
        )
        yield Quantity("friends", "The map", _of_place(_friends), "its friendly forces next door")
        claims_of_places: dict[str, tuple[Callable[[At, Place, Army | None], int], str]] = {
            "ours": (lambda at, _, owner: at.army.sides_with(owner), "its own"),
            "unheld": (lambda at, _, owner: owner is None, "unheld"),
            "rivals": (lambda at, _, owner: bool(owner) and not at.army.sides_with(owner), "a rival’s"),
            "beaten": (_beaten, "held by a rival beaten this turn"),
            "borders": (_borders, "next to one of its own"),
        }
        for key, (read, what) in claims_of_places.items():
            yield Quantity(key, "The map", _of_place(read), "", f"the place is {what}", f"the place is not {what}")


def _beaten(at: At, place: Place, owner: Army | None) -> int:
    return owner is not None and at.world.turn in [
        at.army.values.get(f"~beat:{rival.number}") for rival in at.world.mates(owner)
    ]


def of(design: Design) -> dict[str, Quantity]:
    kept = design.worked_out
    if "quantities" not in kept:
        kept["quantities"] = {each.key: each for each in (*_designed(design), *_built_in(design))}
    return kept["quantities"]


def sights(design: Design, key: str) -> frozenset[str]:
    """The secrets that its value rests on, each as who may know it: an army's team, its owner or the organiser."""
    if (quantity := of(design).get(key)) is None:
        return frozenset()
    if key.startswith("their:") and sights(design, key.replace("their:", "counter:")):
        return frozenset({"organiser"})
    if not key.startswith("counter:") or not design.has_secrets:
        return quantity.sights
    counter = design.named[key.removeprefix("counter:")]
    tags = (f"tag:{tag.key}" for tag in design.tags if tag.counter == counter.key and tag.adds == "held")
    parts = {each for part in (*tags, *(term.of for term in counter.total)) for each in sights(design, part)}
    if "owner" in parts and counter.whose == "team" and design.teams:  # it would give a team-mate's away
        parts.add("organiser")
    return quantity.sights | parts


def value(key: str, at: At, *, team: bool = False) -> int:
    quantity = of(at.world.design)[key]
    if team and quantity.whose in ("unit", "army"):
        return sum(quantity.read(At(at.world, mate)) for mate in at.world.mates(at.army))
    return int(quantity.read(at))


def amount(term: Term, at: At, *, team: bool = False, rolled: int | None = None) -> int:
    """Rounded towards nothing."""
    if not term.of:
        return term.number
    each = value(term.of, at, team=team) if rolled is None else rolled
    return int(term.number * each / term.per)


Test = Callable[[At], object]


def _test(design: Design, condition: Condition) -> Test:
    read, number = of(design)[condition.what].read, condition.number
    if compare := _TESTS.get(condition.test):
        return lambda at: compare(read(at), number)
    return (lambda at: read(at) > 0) if condition.test == "yes" else lambda at: read(at) <= 0


def _either(first: Test, second: Test) -> Test:
    return lambda at: first(at) or second(at)


def tests(design: Design, conditions: tuple[Condition, ...]) -> list[Test]:
    """All must pass. An "or" joins its condition to the one before."""
    if (kept := design.worked_out.get(id(conditions))) is None:
        found: list[Test] = []
        for each in conditions:
            test = _test(design, each)
            found.append(_either(found.pop(), test) if found and each.joint == "or" else test)
        kept = design.worked_out[id(conditions)] = (found, conditions)  # held, so that nothing else gets their id
    return kept[0]


def holds(conditions: tuple[Condition, ...], at: At) -> bool:
    return not conditions or all(test(at) for test in tests(at.world.design, conditions))
