"""A kingdom's armies and a battle's sheet. Pages and the API both draw from here."""

from campaigns.systems.kingdoms import outcomes
from campaigns.systems.kingdoms.models import Character, Host, Kingdom
from campaigns.systems.kingdoms.rules import economy, spoils
from campaigns.systems.kingdoms.state import Court, Fight, World
from clubs.errors import Forbidden
from clubs.models import Member


class Way:
    def __init__(self, world: World, kingdom: Kingdom, at: int) -> None:
        owner = world.owner(at)
        foes = dict.fromkeys(each.kingdom.name for each in world.hosts_at(at) if each.kingdom.side != kingdom.side)
        notes = [
            world.settlements.get(at, "ruins" if world.bars(at, kingdom) else "").capitalize(),
            f"Held by {owner.name}" if owner else "",
            f"An army of {', '.join(foes)}" if foes else "",
        ]
        self.hex, self.title, self.note = at, world.map.title(at), " · ".join(filter(None, notes))


class HostSheet:
    def __init__(self, world: World, host: Host) -> None:
        self.host = host
        self.place = world.map.title(host.hex)
        self.points = world.size(host)
        self.characters = world.led_by(host)
        self.at_a_seat = host.hex in host.kingdom.seats
        self.beside = [each for each in world.hosts_of(host.kingdom) if each.hex == host.hex and each is not host]


class OrderSheet(HostSheet):
    """Secret."""

    def __init__(self, world: World, host: Host, to: int | None) -> None:
        super().__init__(world, host)
        self.ways = [Way(world, host.kingdom, at) for at in world.steps(host)]
        self.ordered = next((each for each in self.ways if each.hex == to), None)


def orders(court: Court, me: Member) -> list[OrderSheet]:
    if not court.kingdom.is_played_by(me.pk):
        raise Forbidden(f"The orders of {court.kingdom.name} are secret.")
    given = court.world.orders(court.kingdom)
    return [OrderSheet(court.world, host, given.get(host.pk)) for host in court.hosts]


class Town:
    def __init__(self, world: World, kingdom: Kingdom, at: int) -> None:
        self.hex = at
        self.title = world.map.title(at)
        self.kind = kingdom.settlements[at]
        self.foreign = at in kingdom.foreign
        self.undecided = at in kingdom.undecided
        self.sack_gold = economy.sack_gold(self.kind, world.pack)
        self.converting_cost = economy.converting_cost(self.kind, world.race(kingdom), world.pack)


def towns(world: World, kingdom: Kingdom) -> list[Town]:
    return [Town(world, kingdom, at) for at in kingdom.settlements]


class Fighter:
    def __init__(self, fight: Fight, character: Character) -> None:
        world, encounter = fight.world, fight.encounter
        self.character = character
        self.kingdom = world.kingdom(character.kingdom_id)
        self.feats = spoils.feats(world.race(self.kingdom), wizard=character.wizard)
        self.used = [self.feats.get(each, "") for each in encounter.feats_of(character.pk)]
        self.left = max(character.xp - len(self.used), 0)
        self.items = [each for each in world.relics if each.bearer_id == character.pk]
        self.slain = character.pk in encounter.slain


class Side:
    def __init__(self, fight: Fight, number: int) -> None:
        encounter = fight.encounter
        self.number = number
        self.name = outcomes.side_name(fight, number)
        self.kingdoms = fight.kingdoms(number)
        self.points = sum(encounter.points_of(number).values())
        self.fighters = [Fighter(fight, each) for each in fight.fighters if fight.side_for(each.kingdom_id) == number]
        self.effects = [effect for kingdom, effect in outcomes.boons(fight) if encounter.side_of(kingdom.pk) == number]
        self.willing = number in encounter.willing


def sides(fight: Fight) -> list[Side]:
    return [Side(fight, 1), Side(fight, 2)]
