"""What one viewer is shown of an army, the standings and the map. Pages and the API both draw from here."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from campaigns.places.marks import Flag, Mark
from campaigns.rulebook import house_rules
from campaigns.systems.own.actions.groups import on_way
from campaigns.systems.own.models import Contender
from campaigns.systems.own.rules import orders, quantities, sight, turns
from campaigns.systems.own.rules.design import LARGEST, Order
from campaigns.systems.own.rules.prompts import Prompt, Question
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.sight import Viewer
from campaigns.systems.own.rules.world import Army, Holder, Place, World
from campaigns.systems.own.state import Enterprise, Way, picture
from ledger.submit import Actor
from rosters.army import ArmyList


@dataclass
class Sheet:
    """One holder's counters and tags."""

    id: str
    name: str
    counters: list[dict[str, Any]] = field(default_factory=list)
    tags: list[dict[str, Any]] = field(default_factory=list)
    rank: str = ""
    units: list["Sheet"] = field(default_factory=list)
    row: Any = None

    @property
    def words(self) -> list[str]:
        tags = (each["name"] + f" ×{each['count']}" * (each["count"] > 1) for each in self.tags)
        return [*filter(None, [self.rank]), *(f"{each['name']} {each['value']}" for each in self.counters), *tags]


def _sheet(world: World, viewer: Viewer, at: At, holder: Holder, *whose: str) -> Sheet:
    design = world.design
    held = {**world.team_of(at.army).values, **holder.values} if "team" in whose else holder.values
    sheet = Sheet(holder.id, holder.name, row=getattr(holder, "row", None))
    for counter in design.counters:
        if counter.whose in whose and sight.may_read(design, viewer, counter, at.army):
            value = quantities.value(f"counter:{counter.key}", at)
            sheet.counters.append({"key": counter.key, "name": counter.name, "value": value})
            for threshold, mark in zip(counter.thresholds, counter.marks, strict=True):
                if mark in held and threshold.name:
                    sheet.rank = threshold.name
    for tag in design.tags:
        if tag.whose in whose and tag.key in held and sight.may_see(viewer, tag, at.army):
            sheet.tags.append({"key": tag.key, "name": tag.name, "count": held[tag.key], "text": tag.text})
    return sheet


def figures(world: World, army: Army, viewer: Viewer) -> Sheet:
    """The army's own and its team's, without its units."""
    return _sheet(world, viewer, At(world, army), army, "army", "team")


def army_sheet(world: World, army: Army, viewer: Viewer) -> Sheet:
    sheet = figures(world, army, viewer)
    sheet.units = [_sheet(world, viewer, At(world, army, None, unit), unit, "unit") for unit in army.units]
    return sheet


def offline_notes(lists: list[ArmyList]) -> dict[str, list[str]]:
    """In one query, so without what rests on the team or the map."""
    own, found = {each.roster.pk: each for each in lists if each.roster.governed_by == "own"}, dict[str, list[str]]()
    for contender in Contender.objects.filter(roster__in=own).select_related("roster", "venture__campaign"):
        world = World(design := house_rules.rules_of(contender.venture.campaign).pack)
        army = picture(contender, own[contender.roster_id].units.copy, world)
        sheet, wide = army_sheet(world, army, Viewer(army)), design.lands or design.teams
        apart = {each.key for each in design.counters if each.whose == "team" or (each.total and wide)}
        sheet.counters = [each for each in sheet.counters if each["key"] not in apart]
        found |= {each.id: each.words for each in (sheet, *sheet.units)}
    return found


def standings(game: Enterprise, viewer: Viewer) -> list[dict[str, Any]]:
    """A table that rests on a secret lists its sides unranked, until the end."""
    world, known, tables = game.world, quantities.of(game.pack), []
    by_roster = {each.roster_id: each for each in game.contenders}
    for table in game.pack.tables:
        hidden = not viewer.sees_all and any(quantities.sights(game.pack, term.of) for term in table.by)
        rows = turns.standings(world, table)
        if hidden:
            rows = sorted((turns.Row(0, row.holder, row.army, ()) for row in rows), key=lambda row: row.holder.id)
        nouns = [known[term.of].noun if term.of else "" for term in table.by]
        headings = [noun.removeprefix("its ").removeprefix("team’s ").removeprefix("number of ") for noun in nouns]
        lines = []
        for row in rows:
            side = [row.army] if row.holder is row.army else world.mates(row.army)
            line = {"place": row.place or None, "name": row.holder.name, "figures": row.figures}
            lines.append({**line, "armies": [by_roster[army.number] for army in side]})
        tables.append({"name": table.name, "hidden": hidden, "headings": [] if hidden else headings, "rows": lines})
    return tables


def marks(game: Enterprise, viewer: Viewer) -> dict[int, Mark]:
    if not game.world.places:
        return {}
    named, seats = game.pack.named, {each.roster_id: seat for seat, each in enumerate(game.contenders)}
    arms = {each.roster_id: (each.roster.colour, each.roster.trim, each.roster.pattern) for each in game.contenders}
    found = {}
    for seen in sight.survey(game.world, viewer):
        if seen.owner or seen.forces or seen.values or seen.turn or not seen.known:
            found[seen.place.number] = Mark(
                owner=seen.owner.name if seen.owner else "",
                arms=arms[seen.owner.number] if seen.owner else None,
                flags=[Flag(army.name, seats[army.number], force, arms[army.number]) for army, force in seen.forces],
                notes=[named[key].name + f" {value}" * (value != 1) for key, value in seen.values.items()],
                seen="never" if not seen.known else "old" if seen.turn else "now",
                when=f"turn {seen.turn}" if seen.turn else "",
            )
    return found


@dataclass
class Force:
    number: int
    place: Place
    engaged: bool
    order: Order | None
    target: Place | None
    choices: list[tuple[Order, Place]]


def forces(world: World, army: Army) -> list[Force]:
    found = []
    for number, at in army.forces.items():
        if at in world.places:
            order, target = orders.given(world, army, number) or (None, 0)
            given, able = (order, world.places.get(target)), orders.choices(world, army, number)
            found.append(Force(number, world.places[at], army.is_engaged(number), *given, able))
    return found


@dataclass
class Asking:
    """A prompt, laid out for a phone."""

    prompt: Prompt
    largest = LARGEST  # of an answer

    @property
    def subjects(self) -> list[tuple[str, list[tuple[str, Question]]]]:
        """Each unit's questions together, with the start of their boxes' names."""
        groups: dict[str, list[tuple[str, Question]]] = {}
        for at, question in enumerate(self.prompt.questions):
            groups.setdefault(question.key.partition("@")[2], []).append((f"answers[{at}]", question))
        return [(group[0][1].subject, group) for group in groups.values()]

    @property
    def offers(self) -> list[tuple[str, list[tuple[Any, str]]]]:
        """By heading, each choice with the place that it is for, if any."""
        groups = groupby(self.prompt.choices, lambda choice: choice.heading)
        return [(name, [(each, each.key.partition("place:")[2]) for each in group]) for name, group in groups]

    @property
    def all_free_rolls(self) -> bool:
        choices = self.prompt.choices
        return len(choices) > 1 and all(each.rolls and not each.detail for each in choices)


@dataclass
class Panel:
    way: Way
    can: dict[str, Any]

    @classmethod
    def of(cls, way: Way, actor: Actor) -> "Panel":
        return cls(way, on_way.open_to(way, actor))

    @property
    def asking(self) -> Asking | None:
        return Asking(self.way.prompt) if self.can.keys() & {"answer_questions", "take_option", "roll_next"} else None

    @property
    def title(self) -> str:
        play = self.way.play
        if self.way.table:
            return "Before the battle" if play.is_before_the_result and not self.way.is_fought else "After the battle"
        return getattr(play.design.named.get(play.run.facts.get("event") or play.run.sequence), "name", "")

    @property
    def stakes(self) -> list[Place]:
        offer = self.can.get("stake_place")
        return [self.way.enterprise.world.places[at] for at in offer.choices] if offer else []

    @property
    def place(self) -> Place | None:
        return self.way.play.world.places.get(self.way.play.run.facts.get("place", 0))

    @property
    def goes_first(self) -> str:
        game = self.way.enterprise
        return game.contender(pk=first.contender_id).name if (first := game.waits_for(self.way.passage)) else ""
