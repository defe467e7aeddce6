"""A Warlords campaign as it stands: its players, flags and waiting battles, read together."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, Subquery, Value
from django.shortcuts import get_object_or_404

from campaigns.battles.results import Statement
from campaigns.hexmap import atlas
from campaigns.hexmap.game import MapGame
from campaigns.hexmap.rules import movement
from campaigns.models import Verdict
from campaigns.systems.warlords.models import Clash, Force, War, Warlord
from campaigns.systems.warlords.rules import lists
from campaigns.systems.warlords.rules.pack import Pack
from campaigns.turns.game import Part
from clubs.errors import Refusal
from clubs.prepared import prepared
from ledger.submit import Actor, Stage
from rosters import composition, profiles
from rosters.models import Unit
from rosters.namesakes import tell_apart


def troop(unit: Unit) -> lists.Troop:
    names = tuple(option["name"] for option in unit.options)
    magic = tuple((o["name"], Decimal(o["points"]) if "points" in o else None) for o in unit.options if o["magic"])
    return lists.Troop(unit.as_choice(), names, magic, unit.wizard_level, unit.min_models)


@dataclass
class Theatre(MapGame[Pack]):
    war: War
    warlords: list[Warlord]
    forces: list[Force] = field(default_factory=list)  # those still on the map
    clashes: list[Clash] = field(default_factory=list)  # those not yet done, and this turn's, in the order begun
    _units: dict[int, list[Unit]] = field(default_factory=dict)  # by roster, of the lists read so far

    @property
    def root(self) -> War:
        return self.war

    def is_player(self, actor: Actor) -> bool:
        return self.seat_of(actor.member_id) is not None

    @cached_property
    def profile(self) -> composition.Profile | None:
        return profiles.of_club(self.club_id).get(self.pack.start.profile)

    @property
    def living(self) -> list[Warlord]:
        """In this turn's order, once there is one."""
        places = {pk: place for place, pk in enumerate(self.war.order)}
        playing = [each for each in self.warlords if each.state != Warlord.State.OUT]
        return sorted(playing, key=lambda each: places.get(each.pk, 0))

    @property
    def waiting_clashes(self) -> list[Clash]:
        return [each for each in self.clashes if each.state != Clash.State.DONE]

    @property
    def to_decide(self) -> list[Clash]:
        """Those that this turn waits for."""
        waiting = (each for each in self.clashes if each.state == Clash.State.WAITING)
        return [each for each in waiting if not each.settled and each.skipped_in != self.war.turn]

    @property
    def disputed(self) -> list[Clash]:
        waiting = (each for each in self.clashes if each.state == Clash.State.WAITING)
        return [each for each in waiting if each.battle.verdict == Verdict.DISPUTED]

    def warlord(self, pk: int) -> Warlord:
        return next(each for each in self.warlords if each.pk == pk)

    def seat_of(self, member_id: int | None) -> Warlord | None:
        return next((each for each in self.warlords if each.member_id == member_id), None)

    def forces_of(self, warlord: Warlord) -> list[Force]:
        return [each for each in self.forces if each.warlord_id == warlord.pk]

    def force(self, pk: int, warlord: Warlord | None = None) -> Force:
        for each in self.forces_of(warlord) if warlord else self.forces:
            if each.pk == pk:
                return each
        raise Refusal("That is not one of your armies." if warlord else "That army is not on the map.")

    def engaged_in(self, clash: Clash) -> list[Force]:
        """Those still on the map, in order of arrival."""
        engaged = [each for each in self.forces if each.clash_id == clash.pk]
        return sorted(engaged, key=lambda each: clash.forces.index(each.pk))

    def versus(self, clash: Clash) -> str:
        return " v ".join(force.title for force in self.engaged_in(clash))

    def read_lists(self, forces: list[Force]) -> None:
        if wanted := [each.roster_id for each in forces if each.roster_id not in self._units]:
            self._units.update({pk: [] for pk in wanted})
            for unit in _listed(wanted):
                self._units[unit.roster_id].append(unit)
            for pk in wanted:
                tell_apart(self._units[pk])

    def units(self, force: Force) -> list[Unit]:
        """Secret. A player's other armies are read along with it."""
        if force.roster_id not in self._units:
            self.read_lists([force, *self.forces_of(force.warlord)])
        return self._units[force.roster_id]

    def troops(self, force: Force) -> list[lists.Troop]:
        return [troop(unit) for unit in self.units(force)]

    def size(self, force: Force) -> Decimal:
        return sum((unit.listed_points for unit in self.units(force)), Decimal(0))

    def has_the_warlord(self, force: Force) -> bool:
        return any(unit.is_general for unit in self.units(force))

    def moves(self, force: Force, planned: dict[int, int] | None = None) -> dict[int, movement.Path]:
        """With its player's D3. `planned` gives the hexes where their other armies will be by then."""
        warlord = force.warlord
        if not warlord.die or force.clash_id or force.trail or force.hex is None:
            return {}
        at = {each.pk: (planned or {}).get(each.pk, each.hex) for each in self.forces if each is not force}
        friends = {at[each.pk] for each in self.forces_of(warlord) if each is not force}
        return movement.moves(self.map, force.hex, warlord.die, friends, set(at.values()) - friends)  # type: ignore[arg-type]


@prepared
def _warlords(war: int) -> QuerySet[Warlord]:
    return Warlord.objects.filter(war=war).select_related("member", "stand_in", "secret", "orders").order_by("pk")


@prepared
def _clashes(war: int, turn: int) -> QuerySet[Clash]:
    recent = ~Q(state=Clash.State.DONE) | Q(turn=Value(turn))
    return Clash.objects.filter(recent, war=war).select_related("battle").order_by("pk")


_forces = prepared(lambda warlords: Force.objects.filter(warlord__in=warlords).select_related("coffer").order_by("pk"))
_listed = prepared(lambda rosters: Unit.unmasked.filter(roster__in=rosters))


def find_theatre(**which: Any) -> Theatre:
    war = get_object_or_404(atlas.SHEETS.with_latest(War.objects.select_related("campaign")), **which)
    theatre = Theatre(war, _warlords(war.pk))
    warlords = {each.pk: each for each in theatre.warlords}
    for force in _forces(list(warlords)):
        force.warlord = warlords[force.warlord_id]
        theatre.forces.append(force)
    if war.turn:
        theatre.clashes = _clashes(war.pk, war.turn)
    return theatre


def load_theatre(pk: int) -> Theatre:
    return find_theatre(pk=pk)


@dataclass
class Command(Part):
    """One player, in their campaign."""

    theatre: Theatre
    warlord: Warlord
    sealed: bool = False

    @property
    def gone(self) -> str | None:
        return f"{self.warlord.name} is out of the campaign." if self.warlord.state == Warlord.State.OUT else None

    @property
    def forces(self) -> list[Force]:
        return self.theatre.forces_of(self.warlord)

    @property
    def list_tags(self) -> list[str]:
        return [each.list_tag for each in self.forces]

    @property
    def stage(self) -> Stage:
        """Lists have a target of their own, so that a later roll on the map does not stop an edit being undone."""
        warlord = self.warlord
        if not self.sealed:
            return self.theatre.staged(warlord.tag, owner_id=warlord.member_id)
        tags = (f"lists:{warlord.pk}", *self.list_tags)
        return self.theatre.staged(*tags, owner_id=warlord.member_id, secret=warlord.secret_id)

    def force(self, pk: int) -> Force:
        return self.theatre.force(pk, self.warlord)


def load_command(pk: int, *, sealed: bool = False) -> Command:
    theatre = find_theatre(pk=Subquery(Warlord.objects.filter(pk=pk).order_by().values("war")))
    return Command(theatre, theatre.warlord(pk), sealed)


@dataclass
class Fight(Part):
    """One battle, in its campaign."""

    theatre: Theatre
    clash: Clash

    @property
    def stage(self) -> Stage:
        return self.theatre.staged(self.clash.tag, f"battle:{self.clash.battle_id}")

    @property
    def place(self) -> str:
        return self.theatre.map.title(self.clash.hex)

    @property
    def forces(self) -> list[Force]:
        return self.theatre.engaged_in(self.clash)

    def force_of(self, member_id: int | None) -> Force | None:
        """Their own, or else one that they play for someone who has no account."""
        played = (each for each in self.forces if each.warlord.is_played_by(member_id))
        return min(played, key=lambda each: member_id not in each.warlord.commanders, default=None)

    @property
    def players(self) -> list[int]:
        return [pk for force in self.forces for pk in force.warlord.commanders]

    @property
    def result(self) -> Statement:
        return Statement(self.clash.battle, self.players)


def load_fight(pk: int) -> Fight:
    theatre = find_theatre(pk=Subquery(Clash.objects.filter(pk=pk).order_by().values("war")))
    clash = next((each for each in theatre.clashes if each.pk == pk), None)
    return Fight(theatre, clash or Clash.objects.select_related("battle").get(pk=pk))
