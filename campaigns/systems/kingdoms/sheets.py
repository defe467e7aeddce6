"""A kingdom's armies and a battle's sheet. Pages and the API both draw from here."""

from dataclasses import dataclass

from campaigns.systems.kingdoms import outcomes
from campaigns.systems.kingdoms.actions.groups import on_court
from campaigns.systems.kingdoms.models import Character, Host, Kingdom, Relic
from campaigns.systems.kingdoms.rules import economy, spoils
from campaigns.systems.kingdoms.state import Battlefield, Court, World
from clubs.errors import Forbidden
from clubs.models import Member
from ledger.actions import Offer
from ledger.submit import Actor


def offers(court: Court, me: Member) -> dict[str, Offer]:
    return on_court.open_to(court, Actor.of(me))


@dataclass(frozen=True)
class Way:
    hex: int
    title: str
    note: str


def way(world: World, kingdom: Kingdom, at: int) -> Way:
    owner = world.owner(at)
    foes = dict.fromkeys(each.kingdom.name for each in world.hosts_at(at) if each.kingdom.side != kingdom.side)
    notes = [
        world.settlements.get(at, "ruins" if world.bars(at, kingdom) else "").capitalize(),
        f"Held by {owner.name}" if owner else "",
        f"An army of {', '.join(foes)}" if foes else "",
    ]
    return Way(at, world.map.title(at), " · ".join(filter(None, notes)))


@dataclass(frozen=True)
class HostSheet:
    host: Host
    place: str
    points: int
    characters: list[Character]
    at_a_seat: bool
    beside: list[Host]


def armies(court: Court) -> list[HostSheet]:
    world = court.world
    return [
        HostSheet(
            host,
            world.map.title(host.hex),
            world.size(host),
            world.led_by(host),
            host.hex in court.kingdom.seats,
            [each for each in court.hosts if each.hex == host.hex and each is not host],
        )
        for host in court.hosts
    ]


@dataclass(frozen=True)
class OrderSheet:
    host: Host
    place: str
    points: int
    ways: list[Way]
    ordered: Way | None


def orders(court: Court, me: Member) -> list[OrderSheet]:
    world, kingdom = court.world, court.kingdom
    if not kingdom.is_played_by(me.pk):
        raise Forbidden(f"The orders of {kingdom.name} are secret.")
    given, sheets = world.orders(kingdom), []
    for host in court.hosts:
        ways = [way(world, kingdom, at) for at in world.steps(host)]
        ordered = next((each for each in ways if each.hex == given.get(host.pk)), None)
        sheets.append(OrderSheet(host, world.map.title(host.hex), world.size(host), ways, ordered))
    return sheets


@dataclass(frozen=True)
class Town:
    hex: int
    title: str
    kind: str
    foreign: bool
    undecided: bool
    sack_gold: int
    converting_cost: int


def towns(world: World, kingdom: Kingdom) -> list[Town]:
    race, pack = world.race(kingdom), world.pack
    return [
        Town(
            at,
            world.map.title(at),
            kind,
            at in kingdom.foreign,
            at in kingdom.undecided,
            economy.sack_gold(kind, pack),
            economy.converting_cost(kind, race, pack),
        )
        for at, kind in kingdom.settlements.items()
    ]


@dataclass(frozen=True)
class Fighter:
    character: Character
    kingdom: Kingdom
    feats: dict[str, str]
    used: list[str]
    left: int
    items: list[Relic]
    slain: bool


@dataclass(frozen=True)
class Side:
    number: int
    name: str
    kingdoms: list[Kingdom]
    points: int
    fighters: list[Fighter]
    effects: list[str]
    willing: bool


def sides(field: Battlefield) -> list[Side]:
    world, encounter, boons = field.world, field.encounter, outcomes.boons(field)

    def fighter(who: Character) -> Fighter:
        kingdom = world.kingdom(who.kingdom_id)
        feats = spoils.feats(world.race(kingdom), wizard=who.wizard)
        used = [feats.get(each.partition("-")[2], "") for each in encounter.feats if each.startswith(f"{who.pk}-")]
        items = [each for each in world.relics if each.bearer_id == who.pk]
        return Fighter(who, kingdom, feats, used, max(who.xp - len(used), 0), items, who.pk in encounter.slain)

    fighters = [fighter(each) for each in map(world.character, encounter.characters) if each]
    return [
        Side(
            number,
            outcomes.side_name(field, number),
            field.kingdoms(number),
            sum(encounter.points_of(number).values()),
            [each for each in fighters if (encounter.side_of(each.kingdom.pk) or 2) == number],
            [effect for kingdom, effect in boons if encounter.side_of(kingdom.pk) == number],
            number in encounter.willing,
        )
        for number in (1, 2)
    ]
