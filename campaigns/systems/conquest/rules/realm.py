"""A roster as the rules see it: its units, lands and treasures."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.rulebook.packs import look_up
from campaigns.systems.conquest.rules.pack import Pack, Rank, Stronghold, Territory, get
from rosters import terms


@dataclass(frozen=True)
class Item:
    id: int
    kind: str
    name: str
    lore: str = ""
    number: int | None = None


@dataclass(frozen=True)
class Unit:
    id: int
    name: str
    category: str = "core"
    points: Decimal = Decimal(0)  # with its wizard levels and items
    entry: str = ""
    models: int = 1
    wounds: int = 1
    traits: frozenset[str] = frozenset()
    is_general: bool = False
    wizard_level: int = 0
    max_wizard_level: int = 0
    listed_magic: tuple[str, ...] = ()  # magic items that came with its army list
    renown: int = 0
    casualty_score: int = 0
    injury: str = ""
    soul_bind: int = 3
    abilities: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    spells: tuple[Item, ...] = ()

    @property
    def is_character(self) -> bool:
        return self.category in terms.CHARACTERS

    @property
    def is_wizard(self) -> bool:
        return "wizard" in self.traits

    @property
    def is_named(self) -> bool:
        return "named" in self.traits

    @property
    def can_lead(self) -> bool:
        return self.is_character and self.models == 1 and not self.traits & {"named", "ally"}


@dataclass(frozen=True)
class Land:
    id: int
    kind: str
    upgraded: bool = False


@dataclass(frozen=True)
class Realm:
    """Only the living: lost and retired units are left out."""

    faction: str = ""
    size: str = "vanguard"
    gold: int = 0
    stronghold: int = 0
    barracks: int = 0
    units: tuple[Unit, ...] = ()
    lands: tuple[Land, ...] = ()
    vault: tuple[Item, ...] = ()
    waived: frozenset[str] = frozenset()

    @property
    def points(self) -> Decimal:
        return sum((unit.points for unit in self.units), Decimal(0))

    @property
    def general(self) -> Unit | None:
        return next((unit for unit in self.units if unit.is_general), None)

    @property
    def owned(self) -> list[Item]:
        return [*self.vault, *(item for unit in self.units for item in (*unit.items, *unit.spells))]

    def unit(self, unit_id: int) -> Unit:
        return next(unit for unit in self.units if unit.id == unit_id)


def strength(land: Land, realm: Realm, pack: Pack) -> int:
    """How much a territory gives. One that needs another gives nothing without it."""
    kind = get(pack.territories, land.kind)
    if kind.needs and all(other.kind != kind.needs for other in realm.lands):
        return 0
    return kind.upgraded_amount if land.upgraded else kind.amount


def sources(realm: Realm, pack: Pack, effect: str) -> list[tuple[Land, Territory, int]]:
    found = ((land, get(pack.territories, land.kind)) for land in realm.lands)
    return [(land, kind, n) for land, kind in found if kind.effect == effect and (n := strength(land, realm, pack))]


def granted(realm: Realm, pack: Pack, effect: str) -> int:
    return sum(amount for _, _, amount in sources(realm, pack, effect))


def stronghold_of(realm: Realm, pack: Pack) -> Stronghold:
    """The stronghold, with whatever room its territories add."""
    built, extra = pack.strongholds[realm.stronghold], granted(realm, pack, "capacity")
    room = {name: getattr(built, name) + extra for name in ("territories", "barracks", "outposts")}
    return built.model_copy(update=room) if extra else built


def rank_of(unit: Unit, pack: Pack) -> Rank:
    return look_up(pack.ranks, unit.renown)


def rank_name(unit: Unit, pack: Pack) -> str:
    rank = rank_of(unit, pack)
    return rank.hero if unit.is_character else rank.name


def free_slots(unit: Unit, pack: Pack) -> int:
    return rank_of(unit, pack).slots - len(unit.abilities) - len(unit.items)


def wizard_limit(realm: Realm, pack: Pack) -> int:
    return max([pack.capacities.wizard_level, *(level for _, _, level in sources(realm, pack, "wizard_level"))])


def wizard_level(unit: Unit, realm: Realm, pack: Pack) -> int:
    if not unit.is_wizard:
        return 0
    return min(1 + rank_of(unit, pack).slots, wizard_limit(realm, pack), unit.max_wizard_level)
