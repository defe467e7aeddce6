"""A Kingdoms campaign as it stands. Characters, items and deals are read only when they are wanted."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.shortcuts import get_object_or_404

from campaigns.battles.results import Statement
from campaigns.hexmap import atlas
from campaigns.hexmap.game import MapGame
from campaigns.systems.kingdoms.models import Character, Contest, Deal, Encounter, Host, Kingdom, Relic
from campaigns.systems.kingdoms.rules import economy, marches
from campaigns.systems.kingdoms.rules.pack import Pack, Race
from campaigns.turns.game import Part
from clubs.errors import Refusal, require
from ledger.models import ordered
from ledger.submit import Actor, Stage


@dataclass
class World(MapGame[Pack]):
    contest: Contest
    kingdoms: list[Kingdom]
    hosts: list[Host] = field(default_factory=list)
    encounters: list[Encounter] = field(default_factory=list)  # this turn's

    @property
    def root(self) -> Contest:
        return self.contest

    def is_player(self, actor: Actor) -> bool:
        return self.commanded_by(actor.member_id) is not None

    @cached_property
    def characters(self) -> list[Character]:
        return list(Character.objects.filter(kingdom__contest=self.contest))

    @cached_property
    def relics(self) -> list[Relic]:
        return list(Relic.objects.filter(kingdom__contest=self.contest))

    @cached_property
    def deals(self) -> list[Deal]:
        return list(Deal.objects.filter(maker__contest=self.contest, state=Deal.State.OPEN))

    @property
    def living(self) -> list[Kingdom]:
        return [each for each in self.kingdoms if not each.out]

    @property
    def unfinished(self) -> list[Encounter]:
        return [each for each in self.encounters if each.state != Encounter.State.DONE]

    def kingdom(self, pk: int) -> Kingdom:
        for each in self.kingdoms:
            if each.pk == pk:
                return each
        raise Refusal("That kingdom is not in this campaign.")

    def commanded_by(self, member_id: int | None) -> Kingdom | None:
        theirs = [each for each in self.kingdoms if member_id in each.commanders]
        return min(theirs, key=lambda each: each.out, default=None)

    def race(self, kingdom: Kingdom) -> Race:
        return self.pack.race(kingdom.race)

    def allies(self, kingdom: Kingdom) -> list[Kingdom]:
        """With itself."""
        return [each for each in self.living if each.side == kingdom.side]

    def partners(self, kingdom: Kingdom) -> list[Kingdom]:
        return [each for each in self.allies(kingdom) if each is not kingdom]

    def holds_every_gem(self, kingdom: Kingdom) -> bool:
        return not any(each.gems for each in self.kingdoms if each.side != kingdom.side)

    def owner(self, at: int) -> Kingdom | None:
        return next((each for each in self.kingdoms if at in each.provinces), None)

    def income(self, kingdom: Kingdom) -> int:
        kinds = [kingdom.settlements[at] for at in kingdom.seats]
        counts = len(kingdom.provinces), kinds.count("town"), kinds.count("city")
        return economy.income(*counts, self.race(kingdom), self.pack)

    @property
    def settlements(self) -> dict[int, str]:
        free = dict.fromkeys(self.contest.towns, "town") | dict.fromkeys(self.contest.cities, "city")
        return free | {at: kind for each in self.kingdoms for at, kind in each.settlements.items()}

    def hosts_of(self, kingdom: Kingdom) -> list[Host]:
        return [each for each in self.hosts if each.kingdom is kingdom]

    def hosts_at(self, at: int) -> list[Host]:
        return [each for each in self.hosts if each.hex == at]

    def host(self, pk: int | None) -> Host | None:
        return next((each for each in self.hosts if each.pk == pk), None)

    def character(self, pk: int | None) -> Character | None:
        return next((each for each in self.characters if each.pk == pk), None)

    def relic(self, pk: int) -> Relic | None:
        return next((each for each in self.relics if each.pk == pk), None)

    def led_by(self, host: Host) -> list[Character]:
        return [each for each in self.characters if each.host_id == host.pk]

    def size(self, host: Host) -> int:
        return host.troops + sum(each.points for each in self.led_by(host))

    def column(self, host: Host) -> marches.Column:
        kingdom = host.kingdom
        return marches.Column(host.pk, kingdom.pk, kingdom.side, self.size(host), host.hex, host.came_from)

    def on_the_island(self, host: Host) -> bool:
        return self.map.hexes[host.hex].feature == "island"

    def is_held(self, host: Host) -> bool:
        """In a battle whose result is still with the organiser."""
        return any(each.held_over and host.pk in each.hosts for each in self.encounters)

    def steps(self, host: Host) -> list[int]:
        climbs = self.race(host.kingdom).advantage == "movement"
        stays = self.on_the_island(host) or self.is_held(host)
        return [] if stays else marches.steps_from(self.map, host.hex, climbs=climbs)

    def bars(self, at: int, kingdom: Kingdom) -> bool:
        """Ruins that it has to fight its way into."""
        owner = self.owner(at)
        return self.map.hexes[at].feature == "ruin" and not (owner and owner.side == kingdom.side)

    def orders(self, kingdom: Kingdom) -> dict[int, int]:
        """Secret. By army, where it is to go. An order that has become impossible is left out."""
        given = self.moves_in(kingdom.plan, kingdom.plan.moves)
        return {each.pk: given[each.pk] for each in self.hosts_of(kingdom) if given.get(each.pk) in self.steps(each)}

    def survey(self) -> dict[str, Any]:
        return {
            "flags": [[each.pk, each.kingdom_id, each.number, each.hex, each.came_from] for each in self.hosts],
            "lands": [[each.pk, each.provinces] for each in self.kingdoms if each.provinces],
            "settlements": sorted(map(list, self.settlements.items())),
            "fights": sorted({each.hex for each in self.encounters}),
        }


def find_world(**which: Any) -> World:
    fought = Exists(Encounter.objects.filter(contest=OuterRef("pk"), turn=OuterRef("turn")))
    contests = Contest.objects.select_related("campaign").annotate(has_battles=fought)
    contest = get_object_or_404(atlas.SHEETS.with_latest(contests), **which)
    kingdoms = Kingdom.objects.filter(contest=contest).select_related("member", "stand_in", "secret", "plan")
    world = World(contest, ordered(kingdoms))
    for host in Host.objects.filter(kingdom__contest=contest):
        host.kingdom = world.kingdom(host.kingdom_id)
        world.hosts.append(host)
    if contest.has_battles:  # type: ignore[attr-defined]
        world.encounters = ordered(Encounter.objects.filter(contest=contest, turn=contest.turn))
    return world


def load_world(pk: int) -> World:
    return find_world(pk=pk)


@dataclass
class Court(Part):
    """One kingdom, in its campaign."""

    world: World
    kingdom: Kingdom

    @property
    def gone(self) -> str | None:
        return f"{self.kingdom.name} is out of the campaign." if self.kingdom.out else None

    @property
    def hosts(self) -> list[Host]:
        return self.world.hosts_of(self.kingdom)

    @property
    def stage(self) -> Stage:
        kingdom, turn = self.kingdom, f"country:{self.kingdom.contest_id}"
        return self.world.staged(kingdom.tag, turn, owner_id=kingdom.member_id, relies_on=(turn,))

    def host(self, pk: int) -> Host:
        if (found := self.world.host(pk)) and found.kingdom is self.kingdom:
            require(not self.world.is_held(found), f"Army {found.number} waits for a ruling on its last battle.")
            return found
        raise Refusal("That is not one of your armies.")

    def subject(self, pk: int) -> Character:
        if (found := self.world.character(pk)) and found.kingdom_id == self.kingdom.pk and not found.captor_id:
            return found
        raise Refusal("That is not one of your characters, or is a captive.")

    def captive(self, pk: int) -> Character:
        if (found := self.world.character(pk)) and found.captor_id == self.kingdom.pk:
            return found
        raise Refusal("That is not one of your captives.")


def load_court(pk: int) -> Court:
    world = find_world(pk=Subquery(Kingdom.objects.filter(pk=pk).order_by().values("contest")))
    return Court(world, world.kingdom(pk))


@dataclass
class Fight(Part):
    """One battle, in its campaign."""

    world: World
    encounter: Encounter

    @property
    def stage(self) -> Stage:
        return self.world.staged(self.encounter.tag)

    @property
    def place(self) -> str:
        return self.world.map.title(self.encounter.hex)

    def hosts(self, side: int) -> list[Host]:
        """Those still on the map."""
        pairs = zip(self.encounter.hosts, self.encounter.sides, strict=True)
        return [host for pk, where in pairs if where == side and (host := self.world.host(pk))]

    def kingdoms(self, side: int) -> list[Kingdom]:
        """The largest first."""
        points = self.encounter.points_of(side)
        return [self.world.kingdom(pk) for pk in sorted(points, key=lambda pk: (-points[pk], pk))]

    @property
    def both_sides(self) -> list[Kingdom]:
        return [*self.kingdoms(1), *self.kingdoms(2)]

    def side_of(self, member_id: int | None) -> int | None:
        """Their own, or else one that they play for someone who has no account."""
        played = (each for each in self.both_sides if each.is_played_by(member_id))
        own = min(played, key=lambda each: member_id not in each.commanders, default=None)
        return self.encounter.side_of(own.pk) if own else None

    @property
    def players(self) -> list[int]:
        return [pk for each in self.both_sides for pk in each.commanders]

    def side_for(self, kingdom_id: int) -> int:
        """An ally's monarch may fight on the island with no army of their own there."""
        return self.encounter.side_of(kingdom_id) or 2

    @property
    def fighters(self) -> list[Character]:
        return list(filter(None, map(self.world.character, self.encounter.characters)))

    @property
    def beaten(self) -> list[Host]:
        """Those that must still fall back."""
        return list(filter(None, map(self.world.host, self.encounter.retreating)))

    @property
    def fallen(self) -> list[Character]:
        """Those whose fate is still to roll."""
        return list(filter(None, map(self.world.character, self.encounter.fates)))

    @property
    def dropped(self) -> list[Relic]:
        return list(filter(None, map(self.world.relic, self.encounter.dropped)))

    @property
    def result(self) -> Statement:
        return Statement(self.encounter, self.players)


def load_fight(pk: int) -> Fight:
    world = find_world(pk=Subquery(Encounter.objects.filter(pk=pk).order_by().values("contest")))
    found = next((each for each in world.encounters if each.pk == pk), None)
    return Fight(world, found or Encounter.objects.get(pk=pk))
