"""A campaign's rows, and the picture of them that the rules work on."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

from django.db.models import Exists, F, OuterRef, Subquery
from django.http import Http404, HttpRequest

from campaigns.battles.table import Table, load_table
from campaigns.places import plans
from campaigns.places.rules.places import Plan
from campaigns.rulebook import house_rules
from campaigns.systems.own.models import Alliance, Contender, Holding, Matter, Passage, Snapshot, Venture
from campaigns.systems.own.rules import world as pictured
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.prompts import Prompt
from campaigns.systems.own.rules.sight import Viewer
from campaigns.systems.own.rules.steps import Play
from campaigns.systems.own.rules.world import Holder, Run, World
from campaigns.turns.game import Game, Part
from campaigns.turns.seats import organiser
from clubs.access import opened
from clubs.errors import Forbidden, Refusal
from clubs.models import Member
from clubs.prepared import prepared
from ledger.submit import Actor, Stage
from rosters import namesakes
from rosters.models import Unit

AUDIENCES = ("everyone", "team", "owner", "organiser")
MOUNTED = {"cavalry", "monster", "behemoth", "chariot", "war_machine", "war_beast", "swarm"}


def _values(row: Holding) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for audience in AUDIENCES:
        for holder, values in getattr(row, f"for_{audience}", {}).items():
            found.setdefault(holder, {}).update(values)
    return found


class _Unit(pictured.Unit):
    """Few designs ask what a unit costs, and adding that up is the dearest part of loading one."""

    row: Unit

    @property
    def points(self) -> int:
        return int(self.row.listed_points)

    @points.setter
    def points(self, _: int) -> None:
        pass


def _unit(row: Unit, values: dict[str, int]) -> pictured.Unit:
    kinds = {*row.traits, "character" if row.is_character else "infantry" if MOUNTED.isdisjoint(row.traits) else ""}
    unit = _Unit(row.tag, row.title, values, frozenset(kinds - MOUNTED if row.is_character else kinds), row.models)
    unit.row = row
    return unit


class Army(pictured.Army):
    """Most actions concern one army, so its units are loaded only when they are asked for."""

    rows: Callable[[], list[Unit]]
    stored: dict[str, dict[str, int]]

    @cached_property
    def all_units(self) -> list[pictured.Unit]:  # type: ignore[override]
        namesakes.tell_apart(rows := self.rows())
        return [_unit(row, self.stored.get(row.tag, {})) for row in rows]

    @property
    def is_untouched(self) -> bool:
        return "all_units" not in vars(self) and self.values == self.stored.get(self.id, {})


def picture(contender: Contender, rows: Callable[[], list[Unit]], world: World) -> Army:
    values, tag = _values(contender), contender.roster_tag
    team = contender.team if contender.team in world.teams else ""
    army = Army(tag, contender.name, dict(values.get(tag, {})), contender.roster_id, team)
    del army.all_units
    army.rows, army.stored = rows, values
    return army


@dataclass
class Enterprise(Game[Design]):
    venture: Venture
    contenders: list[Contender] = field(default_factory=list)
    alliances: list[Alliance] = field(default_factory=list)
    units: dict[int, list[Unit]] = field(default_factory=dict)  # by roster, as far as they have been loaded
    passages: list[Passage] = field(default_factory=list)  # those that are not done

    @property
    def root(self) -> Venture:
        return self.venture

    @property
    def stage(self) -> Stage:
        """So that a page from before a turn ended cannot end the next."""
        return self.staged(self.venture.tag, self.venture.tag)

    def is_player(self, actor: Actor) -> bool:
        return actor.member_id in self.player_ids

    def contender_of(self, member_id: int | None) -> Contender | None:
        return next((each for each in self.contenders if each.player_id == member_id), None)

    def contender(self, **which: int | None) -> Contender:
        ((name, wanted),) = which.items()
        if (found := next((each for each in self.contenders if getattr(each, name) == wanted), None)) is None:
            raise Refusal("That army is not in this campaign.")
        return found

    def army(self, contender: Contender) -> pictured.Army:
        return self.world.armies[contender.roster_id]

    def units_of(self, roster_id: int, *, alone: bool = True) -> list[Unit]:
        """The first army that is asked for is loaded alone, and the next with all the rest."""
        if roster_id not in self.units:
            rest = {each.roster_id for each in self.contenders} - self.units.keys()
            wanted = sorted({roster_id, *(rest if self.units or not alone else ())})
            self.units |= {pk: [] for pk in wanted}
            for row in _units(wanted) if self.pack.units else ():
                self.units[row.roster_id].append(row)
        return self.units[roster_id]

    @property
    def player_ids(self) -> list[int]:
        return [each.player_id for each in self.contenders]

    @property
    def writing(self) -> list[Contender]:
        """Those who have not finished this turn's orders."""
        return [each for each in self.contenders if each.ready_in != self.venture.turn] if self.pack.orders else []

    def alliance_of(self, contender: Contender) -> Alliance | None:
        return next((each for each in self.alliances if each.key == contender.team), None)

    @cached_property
    def plan(self) -> Plan | None:
        return plans.plan_with(self.venture) if self.pack.lands else None

    @cached_property
    def matters(self) -> list[Matter]:
        return _matters(self.venture.pk)

    @cached_property
    def world(self) -> World:
        design, row, values = self.pack, self.venture, _values(self.venture)
        world = World(design, common=Holder("campaign", "", values.get("campaign", {})), notes=[])
        world.turn, world.phase, world.repeat, world.scenario = row.turn, row.phase, row.repeat, row.scenario
        lands = [land.key for land in design.lands]
        for spot in self.plan.places if self.plan else ():
            land = spot.land if spot.land in lands else lands[0]
            world.places[spot.number] = pictured.Place.of(spot, land, values.get(f"place:{spot.number}", {}))
        for team in design.teams:
            stored = next((_values(each) for each in self.alliances if each.key == team.key), {})
            world.teams[team.key] = Holder(name := f"team:{team.key}", team.name, stored.get(name, {}))
        world.armies = {
            each.roster_id: picture(each, partial(self.units_of, each.roster_id), world) for each in self.contenders
        }
        return world

    def play(self, passage: Passage) -> Play:
        """Under the design that it began with, which changes the same holders."""
        world, army = self.world, self.army(self.contender(pk=passage.contender_id))
        if passage.pack_id != self.campaign.pack_id:
            world = replace(world, design=house_rules.rules_of(self.campaign, passage.pack_id).pack)
        state = json.loads(json.dumps(passage.state))  # a copy, several times quicker than `deepcopy` makes it
        return Play(world, Run(army, **state, sequence=passage.sequence, rank=passage.rank))

    def waits_for(self, passage: Passage) -> Passage | None:
        """Another army's, which goes first."""
        same = (each for each in self.passages if (each.sequence, each.turn) == (passage.sequence, passage.turn))
        return next((each for each in same if each.rank < passage.rank), None)

    def turn_back(self, member: Member, turn: int) -> None:
        """Puts the world back as that turn began, or as its map was first drawn, for drawing only."""
        if self.pack.sight and not self.viewer(member).sees_all:
            raise Forbidden("The map is in fog. Everyone can replay the war once it is over.")
        kept = Snapshot.objects.filter(venture=self.venture, turn__gte=min(turn, 2**15 - 1)).order_by("turn", "pk")
        if (snapshot := kept.first()) is None:
            raise Http404
        for holder in (*self.world.places.values(), *self.world.armies.values()):
            holder.values = snapshot.values.get(holder.id, {})

    def viewer(self, member: Member | None, acting_for: Contender | None = None) -> Viewer:
        """What the log would let them read, they see."""
        secret = self.venture.secret
        own = self.contender_of(member.pk if member else None)
        if acting_for and (not self.pack.has_secrets or acting_for.secret.known_to(member)):
            own = acting_for
        return Viewer(
            self.army(own) if own else None, not self.pack.has_secrets or bool(secret and secret.known_to(member))
        )


_UNREAD = ["waivers", "text", *(f"owner__{name}" for name in ("joined_at", "left_at", "reset_at", "former_names"))]
_in_order = Contender.objects.defer(*(f"roster__{name}" for name in _UNREAD)).order_by("pk")
_contenders = prepared(lambda pk: _in_order.filter(venture=pk).select_related("roster__owner"))
_with_secrets = prepared(lambda pk: _in_order.filter(venture=pk).select_related("roster__owner", "secret"))
_with_names = Contender.objects.annotate(known_as=F("roster__name"), player=F("roster__owner")).order_by("pk")
_names_only: Callable[[int], list[Any]] = prepared(lambda pk: _with_names.filter(venture=pk))
_alliances = prepared(lambda pk: Alliance.objects.filter(venture=pk).select_related("secret").order_by("pk"))
_units = prepared(lambda rosters: Unit.unmasked.filter(roster__in=rosters, state=Unit.State.ACTIVE))
_passages = prepared(
    lambda pk: Passage.objects.filter(done=False, contender__venture=pk).select_related("army").order_by("pk")
)
_matters = prepared(lambda pk: Matter.objects.filter(contender__venture=pk, settled=False).order_by("pk"))


@cache
def _ventures(model: Any, by: str, path: str) -> Callable[[int], list[Venture]]:
    rows = plans.with_plan(Venture.objects.select_related("campaign", "secret"))
    rows = rows.annotate(has_matters=Exists(Matter.objects.filter(contender__venture=OuterRef("pk"), settled=False)))
    return prepared(lambda pk: rows.filter(pk=Subquery(model.objects.filter(**{by: pk}).order_by().values(path))))


def _load(pk: int, model: Any = Venture, by: str = "pk", path: str = "pk") -> Enterprise:
    """The one that `path` leads to, from the row of `model` that has `pk` as its `by`."""
    if not (found := _ventures(model, by, path)(pk)):
        raise Http404
    venture = found[0]
    game = Enterprise(venture)
    if not vars(venture)["has_matters"]:
        game.matters = []
    design, game.passages = game.pack, _passages(venture.pk)
    # A step at a table brings its own rosters. The rest are wanted only for the map, or for whoever is waited for.
    at_a_table = model is Passage and all(each.army for each in game.passages) and not (design.lands or design.orders)
    game.contenders = (_with_secrets if design.has_secrets else _names_only if at_a_table else _contenders)(venture.pk)
    game.alliances = _alliances(venture.pk) if any(each.team for each in game.contenders) else []
    return game


def load_enterprise(pk: int) -> Enterprise:
    return _load(pk)


def organised(request: HttpRequest, pk: int) -> tuple[Enterprise, Member]:
    game, me = opened(request, load_enterprise, pk)
    organiser(game, Actor.of(me))
    return game, me


def enterprise_of(campaign_id: int) -> Enterprise:
    return _load(campaign_id, by="campaign")


@dataclass
class Banner(Part):
    """One army, in its campaign."""

    enterprise: Enterprise
    contender: Contender

    @property
    def army(self) -> pictured.Army:
        return self.enterprise.army(self.contender)

    @property
    def stage(self) -> Stage:
        roster = self.contender.roster
        return self.enterprise.staged(roster.tag, roster.tag, owner_id=roster.owner_id)

    @property
    def units(self) -> list[Unit]:
        return self.enterprise.units_of(self.contender.roster_id)

    @property
    def passages(self) -> Iterable[Passage]:
        return (each for each in self.enterprise.passages if each.contender_id == self.contender.pk)


def load_banner(pk: int) -> Banner:
    game = _load(pk, Contender, path="venture")
    return Banner(game, game.contender(pk=pk))


def banner_of(roster_id: int) -> Banner:
    game = _load(roster_id, Contender, "roster", "venture")
    return Banner(game, game.contender(roster_id=roster_id))


@dataclass
class Way(Part):
    """One passage, in its campaign, and at its battle if it has one."""

    enterprise: Enterprise
    passage: Passage
    table: Table | None = None

    @cached_property
    def contender(self) -> Contender:
        return self.enterprise.contender(pk=self.passage.contender_id)

    @cached_property
    def play(self) -> Play:
        return self.enterprise.play(self.passage)

    @cached_property
    def prompt(self) -> Prompt:
        """Forgotten after each action."""
        return self.play.prompt()

    @property
    def is_fought(self) -> bool:
        return bool(self.table and self.table.battle.margin)

    @property
    def stage(self) -> Stage:
        roster, tag = self.contender.roster, self.passage.tag
        # It relies on the roster, or a unit could be dismissed to miss its roll, and then be brought back by Undo.
        stage = self.enterprise.staged(roster.tag, tag, owner_id=roster.owner_id, relies_on=(tag, roster.tag))
        if self.table is None or self.passage.army is None:
            return stage
        battle = self.table.battle.tag
        scopes = (tag,) if self.passage.army.begun else (tag, battle)
        about, relies_on = (*stage.about, battle), (*stage.relies_on, battle)
        return replace(stage, scopes=scopes, about=about, relies_on=relies_on, place=battle)


def way_at(game: Enterprise, passage: Passage, table: Table | None) -> Way:
    if table:
        passage.army = next(each for each in table.armies if each.pk == passage.army_id)
        if not Contender.roster.is_cached(contender := game.contender(pk=passage.contender_id)) and passage.army.roster:
            contender.roster = passage.army.roster
    return Way(game, passage, table)


def ways_at(game: Enterprise, table: Table) -> list[Way]:
    return [way_at(game, each, table) for each in game.passages if each.army and each.army.battle_id == table.battle.pk]


def load_way(pk: int) -> Way:
    game = _load(pk, Passage, path="contender__venture")
    passage = next((each for each in game.passages if each.pk == pk), None) or Passage.objects.filter(pk=pk).first()
    if passage is None:
        raise Http404
    return way_at(game, passage, load_table(passage.army.battle_id) if passage.army else None)
