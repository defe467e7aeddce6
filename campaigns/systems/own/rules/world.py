"""A campaign as it stands. All that changes in play is in some holder's `values`, as whole numbers by key.

A counter or a tag has its own key. The rules keep their own notes there too, under keys that start with "~".
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaigns.places.rules.places import Spot
from campaigns.systems.own.rules.design import Design, Phase


@dataclass(eq=False)
class Holder:
    id: str  # such as roster:7, unit:9, team:red or place:12
    name: str
    values: dict[str, int] = field(default_factory=dict)

    def put(self, key: str, value: int) -> None:
        if value:
            self.values[key] = value
        else:
            self.values.pop(key, None)

    def clear(self, prefix: str) -> None:
        self.values = {key: value for key, value in self.values.items() if not key.startswith(prefix)}


@dataclass(eq=False)
class Unit(Holder):
    kinds: frozenset[str] = frozenset()
    models: int = 1
    points: int = 0
    retired: bool = False


@dataclass(eq=False)
class Army(Holder):
    number: int = 0
    team: str = ""
    all_units: list[Unit] = field(default_factory=list)

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in self.all_units if not unit.retired]

    def unit(self, tag: str) -> Unit:
        for each in self.all_units:
            if each.id == tag:
                return each
        return Unit(tag, "A lost unit", models=0, retired=True)

    def sides_with(self, other: "Army | None") -> bool:
        return other is self or bool(other and self.team and other.team == self.team)

    @property
    def forces(self) -> dict[int, int]:
        """By each force's number, the place where it stands."""
        return dict(sorted([(int(key[7:]), at) for key, at in self.values.items() if key.startswith("~force:")]))

    def is_engaged(self, force: int) -> bool:
        return f"~engaged:{force}" in self.values


@dataclass(eq=False)
class Place(Holder):
    number: int = 0  # from 1
    land: str = ""
    neighbours: tuple[int, ...] = ()
    start: int = 0

    @classmethod
    def of(cls, spot: "Spot | Place", land: str, values: dict[str, int]) -> "Place":
        return cls(f"place:{spot.number}", spot.name, values, spot.number, land, spot.neighbours, spot.start)


class Note(NamedTuple):
    """A sentence for the log, and who may read it."""

    text: str
    sight: str = "everyone"
    army: Army | None = None


@dataclass
class Run:
    """One army's way through a sequence. All but the army is plain JSON."""

    army: Army
    occasion: str  # what its dice are for, such as battle-7
    agenda: list[list[Any]] = field(default_factory=list)  # see `effects.Task`
    facts: dict[str, Any] = field(default_factory=dict)
    answers: dict[str, dict[str, int]] = field(default_factory=dict)  # by step or option, then by holder
    counts: dict[str, int] = field(default_factory=dict)
    sequence: str = ""
    rank: int = 0  # it waits for the runs of its sequence that have a lower one


@dataclass
class World:
    design: Design
    armies: dict[int, Army] = field(default_factory=dict)
    places: dict[int, Place] = field(default_factory=dict)
    teams: dict[str, Holder] = field(default_factory=dict)
    common: Holder = field(default_factory=lambda: Holder("campaign", ""))
    turn: int = 0  # from 1, once it has begun
    phase: str = ""
    repeat: int = 0  # how many of this phase's turns are over
    scenario: str = ""  # the next, where results choose it
    over: bool = False
    notes: list[Note] | None = None  # None when nobody will read them
    reached: set[tuple[str, int]] = field(default_factory=set)  # charts' rows, for a playtest
    matters: list[tuple[Army, str]] = field(default_factory=list)  # for the organiser

    def say(self, text: str, sight: str = "everyone", army: Army | None = None) -> None:
        if self.notes is not None:
            self.notes.append(Note(text, sight, army))

    @property
    def now(self) -> Phase:
        return self.design.named.get(self.phase) or self.design.phases[0]

    @property
    def points(self) -> int:
        return self.now.points + self.now.rise * self.repeat

    @property
    def on_the_map(self) -> str:
        """Who reads of what happens there."""
        return "team" if self.design.sight else "everyone"

    @property
    def in_private(self) -> str:
        """Who reads of an army's answers and choices, which could give away any secret that it has."""
        return "owner" if self.design.has_secrets else "everyone"

    def team_of(self, army: Army) -> Holder:
        return self.teams.get(army.team, army)

    def mates(self, army: Army) -> list[Army]:
        return [each for each in self.armies.values() if army.sides_with(each)] if army.team else [army]

    def owner(self, place: Place) -> Army | None:
        return self.armies.get(place.values.get("~owner", 0))

    def held(self, army: Army, *, shared: bool = True) -> list[Place]:
        owners = {each.number for each in (self.mates(army) if shared else [army])}
        return [place for place in self.places.values() if place.values.get("~owner") in owners]

    def within(self, steps: int, start: Iterable[int]) -> dict[int, int]:
        """Places, each with its distance from the nearest of `start`."""
        found = dict.fromkeys((each for each in start if each in self.places), 0)
        edge = list(found)
        for distance in range(1, steps + 1):
            edge = list({beside: None for at in edge for beside in self.places[at].neighbours if beside not in found})
            if not edge:
                break
            found |= dict.fromkeys(edge, distance)
        return found

    def near(self, army: Army) -> dict[int, int]:
        """The places that its side can see from its own, and from its forces."""
        forces = (at for mate in self.mates(army) for at in mate.forces.values())
        return self.within(self.design.sight or 1, [*(place.number for place in self.held(army)), *forces])

    def visible(self, army: Army) -> Collection[int]:
        return self.near(army) if self.design.sight else self.places

    def bordering(self, army: Army) -> Collection[int]:
        """Its side's places, and those next to them."""
        return self.within(1, [place.number for place in self.held(army)])

    def forces(self) -> list[tuple[Army, int, int]]:
        """Each with its number and its place."""
        return [(army, force, at) for army in self.armies.values() for force, at in army.forces.items()]

    def holders(self) -> Iterator[tuple[Holder, Army | None]]:
        """Each with the army that speaks for it, if any does."""
        for army in self.armies.values():
            yield from ((each, army) for each in (army, *army.units))
        for key, team in self.teams.items():
            yield team, next((army for army in self.armies.values() if army.team == key), None)
        yield from ((place, self.owner(place)) for place in self.places.values())
