"""A roster, as an action or a page loads it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Exists, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.models import Army, Campaign, Entrant
from campaigns.rulebook import house_rules
from campaigns.systems.conquest.models import Career, Domain, Past, Territory
from campaigns.systems.conquest.rules import realm as pictured
from campaigns.systems.conquest.rules.pack import Pack, Quest, Size, find, get
from clubs.errors import Refusal, refuse_if
from clubs.prepared import prepared
from ledger.models import Event, Recorded, ordered
from ledger.recorder import Act, R
from ledger.submit import Stage
from rosters import namesakes, paint, terms
from rosters.catalogue import recognition
from rosters.intake import Brought
from rosters.models import Item, Roster, Unit


@dataclass
class Holding:
    """A roster's rows and their picture for the rules, which writes through `set` and `add` keep in step."""

    roster: Roster
    campaign: Campaign
    units: list[Unit] = field(default_factory=list)
    territories: list[Territory] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)

    @property
    def club_id(self) -> int:
        return self.roster.club_id

    @cached_property
    def catalogue(self) -> recognition.Knowledge:
        return recognition.about(self.club_id, self.roster.faction, [unit.entry for unit in self.units])

    def informed(self, brought: Brought) -> Brought:
        """A list that names no faction is taken to be of this roster's."""
        faction = recognition.faction_of(brought) or self.roster.faction
        self.catalogue = recognition.about(self.club_id, faction, [fields["entry"] for fields in brought["units"]])
        return self.catalogue.informed(brought)

    @property
    def domain(self) -> Domain:
        return self.roster.domain

    @property
    def entrant(self) -> Entrant:
        return self.roster.entrant

    @property
    def is_draft(self) -> bool:
        return not self.domain.mustered

    @property
    def has_soul_bind(self) -> bool:
        return self.pack.faction(self.roster.faction).step_two == "soul_bind"

    @property
    def path(self) -> str:
        return reverse("conquest-roster", args=[self.roster.pk])

    @cached_property
    def unfinished(self) -> list[Army]:
        """Its armies in battles whose aftermath is not done, oldest first."""
        armies = Army.objects.filter(roster=self.roster, done=False).select_related("battle", "aftermath", "member")
        return ordered(armies, "battle.played_on", "battle_id")

    @cached_property
    def current(self) -> Army | None:
        """The army whose aftermath is under way."""
        return next((army for army in self.unfinished if army.begun), None)

    @cached_property
    def rules(self) -> house_rules.Rules:
        return house_rules.rules_of(self.campaign, self.current.aftermath.pack_id if self.current else None)

    @property
    def pack(self) -> Pack:
        return self.rules.pack

    @property
    def coin(self) -> str:
        return self.pack.faction(self.roster.faction).coin

    @property
    def size(self) -> Size:
        return get(self.pack.sizes, self.domain.size)

    @property
    def reserves(self) -> list[Unit]:
        return [unit for unit in self.units if unit.state == Unit.State.RESERVE]

    @property
    def fallen(self) -> list[Unit]:
        return [unit for unit in self.units if unit.state in (Unit.State.LOST, Unit.State.RETIRED)]

    @property
    def waivable(self) -> dict[str, str]:
        """The limits that an organiser can free it from, by key."""
        starting = {
            "points": "Starting points",
            "dearest": "The dearest starting unit",
            "magic": "No starting magic items",
        }
        slots = {limit.key: limit.name for limit in self.pack.limits}
        names = {"units": "Units", **slots, "items": "Magic items", "vault": "The vault's room"}
        return starting | names if self.is_draft else names

    @property
    def quest(self) -> Quest | None:
        return find(self.pack.quests, self.domain.quest)

    @property
    def stage(self) -> Stage:
        tag, battle = self.roster.tag, self.current.battle.tag if self.current else ""
        about = (tag, self.campaign.tag, *([battle] if battle else []))
        return Stage(tag, (tag,), about, (), self.roster.owner_id, battle or tag, self.rules.version)

    @cached_property
    def catch_up(self) -> tuple[int, int]:
        """The gold, and the renown for each unit, that it gets for mustering after the campaign's first result."""
        gold, renown = (self.campaign.settings.get(name, 0) for name in ("catch_up_gold", "catch_up_renown"))
        return (gold, renown) if (gold or renown) and self.campaign.battles.exclude(margin="").exists() else (0, 0)

    def starting_renown(self, unit: pictured.Unit) -> int:
        catch_up = 0 if unit.is_named else self.catch_up[1]
        return catch_up + (self.pack.creation.general_renown if unit.is_general else 0)

    @cached_property
    def realm(self) -> pictured.Realm:
        living = {unit.pk for unit in self.units if unit.active}
        return pictured.Realm(
            faction=self.roster.faction,
            size=self.domain.size,
            gold=self.domain.gold,
            stronghold=self.domain.stronghold,
            barracks=self.domain.barracks,
            units=tuple(self.picture(unit) for unit in self.units if unit.active),
            lands=tuple(pictured.Land(row.pk, row.kind, row.upgraded) for row in self.territories),
            vault=tuple(_item(item) for item in self.items if item.holder_id not in living),
            waived=frozenset(self.domain.waived),
        )

    def picture(self, unit: Unit) -> pictured.Unit:
        """Also for a unit that is lost, or not yet stored."""
        career = unit.career if unit.pk else Career()
        held = [item for item in self.items if unit.pk and item.holder_id == unit.pk]
        return pictured.Unit(
            id=unit.pk or 0,
            name=unit.title,
            entry=unit.entry,
            category=unit.category,
            points=unit.total(held),
            models=unit.models,
            wounds=unit.wounds,
            traits=frozenset(unit.traits),
            is_general=unit.is_general,
            wizard_level=unit.wizard_level,
            max_wizard_level=unit.max_wizard_level,
            listed_magic=tuple(option["name"] for option in unit.options if option["magic"]),
            renown=career.renown,
            casualty_score=career.casualty_score,
            injury=career.injury,
            soul_bind=career.soul_bind,
            abilities=tuple(career.abilities),
            items=tuple(_item(item) for item in held if item.kind != terms.SPELL),
            spells=tuple(_item(item) for item in held if item.kind == terms.SPELL),
        )

    def unit(self, pk: int) -> Unit:
        return _among(self.units, pk, "That unit is not on this roster.")

    def item(self, pk: int) -> Item:
        return _among(self.items, pk, "This roster has no such item.")

    def territory(self, pk: int) -> Territory:
        return _among(self.territories, pk, "This roster holds no such territory.")

    def land_name(self, territory: Territory) -> str:
        return territory.name or get(self.pack.territories, territory.kind).title(territory.upgraded)

    def set(self, act: Act, row: Recorded, **values: Any) -> None:
        if isinstance(row, Unit) and values.get("state") == Unit.State.LOST != row.state:
            act.happened(Event.Kind.DIED, row)
        act.set(row, **values)
        if values.keys() & {"name", "entry", "removed"}:
            namesakes.tell_apart(self.units)
        self.__dict__.pop("realm", None)

    def add(self, act: Act, row: R) -> R:
        row.roster = self.roster  # type: ignore[attr-defined]
        self._list_for(row).append(act.add(row))
        if isinstance(row, Unit):
            act.add(Career(unit=row))
            namesakes.tell_apart(self.units)
        self.__dict__.pop("realm", None)
        return row

    def remove(self, act: Act, row: Recorded) -> None:
        self._list_for(row).remove(row)
        if isinstance(row, Unit):
            act.remove(row.career)
        self.set(act, row, removed=True)

    def _list_for(self, row: Recorded) -> list[Any]:
        return self.units if isinstance(row, Unit) else self.items if isinstance(row, Item) else self.territories

    def why_not_pay(self, price: int, what: str) -> str | None:
        gold = self.domain.gold
        return f"{what} costs {price} {self.coin}, and you have {gold}." if price > gold else None

    def pay(self, act: Act, price: int, what: str) -> None:
        refuse_if(self.why_not_pay(price, what))
        self.earn(act, -price)

    def earn(self, act: Act, amount: int) -> None:
        if amount:
            act.about(f"gold:{self.roster.pk}")
            self.set(act, self.domain, gold=self.domain.gold + amount)


def _item(item: Item) -> pictured.Item:
    return pictured.Item(item.pk, item.kind, item.title, item.lore, item.number)


def _among(rows: Sequence[R], pk: int, otherwise: str) -> R:
    if (found := next((row for row in rows if row.pk == pk), None)) is None:
        raise Refusal(otherwise)
    return found


def _units_of(rosters: list[int]) -> QuerySet[Unit]:
    return Unit.unmasked.filter(roster__in=rosters).select_related("career")


_units = prepared(_units_of)
_painted_units = prepared(lambda rosters: paint.with_paint(_units_of(rosters)))
_territories = prepared(lambda rosters: Territory.objects.filter(roster__in=rosters))
_items = prepared(lambda rosters: Item.unmasked.filter(roster__in=rosters))


def fill(holdings: Sequence[Holding], *, paint: bool = True) -> None:
    """Read several rosters' units, territories and items, in three queries."""
    by_roster = {holding.roster.pk: holding for holding in holdings}
    if not by_roster:
        return
    rosters = list(by_roster)
    for unit in _painted_units(rosters) if paint else _units(rosters):
        by_roster[unit.roster_id].units.append(unit)
    for holding in holdings:
        namesakes.tell_apart(holding.units)
    for territory in _territories(rosters):
        by_roster[territory.roster_id].territories.append(territory)
    for item in _items(rosters):
        by_roster[item.roster_id].items.append(item)


def load_holding(roster_id: int) -> Holding:
    rosters = Roster.unmasked.filter(governed_by="conquest").select_related("owner", "domain", "entrant__campaign")
    roster = get_object_or_404(rosters.annotate(has_past=Exists(Past.objects.filter(roster=roster_id))), pk=roster_id)
    holding = Holding(roster, roster.entrant.campaign)
    fill([holding])
    return holding
