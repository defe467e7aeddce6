"""A roster laid out for reading. The pages and the API both draw on this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from campaigns.systems.conquest.actions.reserves import reserves
from campaigns.systems.conquest.models import Territory
from campaigns.systems.conquest.rules import forces, limits, quests, soul_bind, territories
from campaigns.systems.conquest.rules import realm as rules
from campaigns.systems.conquest.rules.limits import Breach, Usage
from campaigns.systems.conquest.rules.pack import Ability, Boon, Plan, Quest, Stronghold, find, get
from campaigns.systems.conquest.rules.pack import Territory as Kind
from campaigns.systems.conquest.state import Holding
from clubs.models import Member
from clubs.text import counted
from ledger import reading
from ledger.actions import Offer
from rosters import intake, terms
from rosters.models import Item, Unit


@dataclass(frozen=True)
class UnitLine:
    row: Unit
    unit: rules.Unit
    rank: str
    free_slots: int
    abilities: list[Ability]
    wounds_lost: int
    bind: str  # empty for a faction without Soul Bind

    @property
    def category(self) -> str:
        return terms.CATEGORIES[self.row.category]

    @property
    def summary(self) -> str:
        kind = self.row.entry if self.row.name else self.category
        return f"{kind} · {self.rank} · {self.unit.renown} renown"

    @property
    def marks(self) -> list[tuple[str, str]]:
        """Short labels, each with its tone."""
        unit = self.unit
        hurt = {"half_wounds": "Critical", "one_wound": "Major"}.get(unit.injury)
        marks = [
            (unit.casualty_score and f"Casualty score {unit.casualty_score}", "bad"),
            (hurt and f"{hurt} injury: {counted(self.wounds_lost, 'wound')} down", "bad"),
            (self.bind and f"Soul Bind: {self.bind}", "" if self.bind == "strong" else "bad"),
            (unit.wizard_level and f"Level {unit.wizard_level} wizard", ""),
            *((ability.name, "good") for ability in self.abilities),
            *((item.name, "gold") for item in (*unit.items, *unit.spells) if self.row.active),
            (self.free_slots and self.row.active and counted(self.free_slots, "free slot"), ""),
            (self.row.painted and "Painted", "good"),
        ]
        return [(str(text), tone) for text, tone in marks if text]


@dataclass(frozen=True)
class LandLine:
    row: Territory
    kind: Kind
    name: str
    effect: str


@dataclass(frozen=True)
class GoldLine:
    entry: int
    seq: int
    at: datetime
    said: str
    change: int
    balance: int


@dataclass
class Sheet:
    holding: Holding
    can: dict[str, Offer]

    lores = quests.LORES

    def line(self, row: Unit, unit: rules.Unit | None = None) -> UnitLine:
        unit, pack = unit or self.holding.picture(row), self.holding.pack
        abilities = [ability for key in unit.abilities if (ability := find(pack.abilities, key))]
        bind = soul_bind.LEVELS[unit.soul_bind] if self.holding.has_soul_bind else ""
        free = max(rules.free_slots(unit, pack), 0)
        return UnitLine(row, unit, rules.rank_name(unit, pack), free, abilities, forces.wounds_carried(unit), bind)

    @cached_property
    def units(self) -> list[UnitLine]:
        rows, order = {row.pk: row for row in self.holding.units}, list(terms.CATEGORIES)
        lines = [self.line(rows[unit.id], unit) for unit in self.holding.realm.units]
        return sorted(lines, key=lambda line: (order.index(line.row.category), not line.row.is_general))

    @cached_property
    def by_id(self) -> dict[int, UnitLine]:
        return {line.row.pk: line for line in self.units}

    @property
    def fallen(self) -> list[UnitLine]:
        return [self.line(row) for row in self.holding.fallen]

    @property
    def abilities(self) -> list[Ability]:
        return [ability for ability in self.holding.pack.abilities if ability.open_to(self.holding.roster.faction)]

    @property
    def unit_usage(self) -> Usage:
        return next(usage for usage in self.limits if usage.key == "units")

    @cached_property
    def stronghold(self) -> Stronghold:
        return rules.stronghold_of(self.holding.realm, self.holding.pack)

    @cached_property
    def limits(self) -> list[Usage]:
        return limits.usage(self.holding.realm, self.holding.pack, starting=self.holding.is_draft)

    @cached_property
    def promotions(self) -> list[tuple[str, int, Decimal]]:
        """Each wizard of a draft who gains levels as it musters, with the new level and the points that it adds."""
        holding, found = self.holding, []
        for unit in (each for each in holding.realm.units if each.is_wizard):
            level = rules.wizard_level(replace(unit, renown=holding.starting_renown(unit)), holding.realm, holding.pack)
            if level > unit.wizard_level:
                found.append((unit.name, level, (level - unit.wizard_level) * holding.unit(unit.id).level_points))
        return found

    @property
    def points_once_mustered(self) -> Decimal:
        return self.holding.realm.points + sum(points for _, _, points in self.promotions)

    @property
    def wizard_limit(self) -> int:
        return rules.wizard_limit(self.holding.realm, self.holding.pack)

    @cached_property
    def breaches(self) -> list[Breach]:
        check = limits.starting_breaches if self.holding.is_draft else limits.breaches
        return check(self.holding.realm, self.holding.pack)

    def effect(self, kind: Kind, upgraded: bool = False) -> str:
        return territories.effect_text(kind, self.holding.pack, upgraded=upgraded, coin=self.holding.coin)

    @cached_property
    def lands(self) -> list[LandLine]:
        held = [(row, get(self.holding.pack.territories, row.kind)) for row in self.holding.territories]
        return [LandLine(row, kind, self.holding.land_name(row), self.effect(kind, row.upgraded)) for row, kind in held]

    @cached_property
    def vault(self) -> list[Item]:
        return [self.holding.item(item.id) for item in self.holding.realm.vault]

    @property
    def quest_reward(self) -> str:
        domain, quest = self.holding.domain, self.holding.quest
        named = domain.quest_item.get("name") or (domain.quest_lore and f"a new spell of {domain.quest_lore}")
        return named or (quests.reward_text(quest, self.holding.pack, self.holding.coin) if quest else "")

    @property
    def quest_choices(self) -> list[tuple[Quest, str]]:
        open_to_us = [quest for quest in self.holding.pack.quests if quest.key in self.can["choose_quest"].choices]
        return [(quest, quests.reward_text(quest, self.holding.pack, self.holding.coin)) for quest in open_to_us]

    @property
    def ability_choices(self) -> list[tuple[UnitLine, list[Ability]]]:
        realm, pack = self.holding.realm, self.holding.pack
        return [
            (self.by_id[pk], limits.abilities_for(realm.unit(pk), realm, pack))
            for pk in self.can["choose_ability"].choices
        ]

    @property
    def treasures(self) -> list[tuple[Item, list[rules.Unit]]]:
        """Each thing in the vault, with the units that could take it now."""
        realm, pack = self.holding.realm, self.holding.pack
        takers = realm.units if "equip_item" in self.can else ()
        return [
            (self.holding.item(item.id), [unit for unit in takers if not limits.why_not_equip(item, unit, realm, pack)])
            for item in realm.vault
        ]

    @cached_property
    def candidates(self) -> list[tuple[Unit, intake.Stripped, bool]]:
        """Every unit of a draft, and whether it starts ticked. From a whole army, it is easier to start with none."""
        too_many = self.is_oversized and not self.holding.reserves
        return [(row, intake.stripped(row), row.active and not too_many) for row in self.holding.units]

    @property
    def is_oversized(self) -> bool:
        return any(breach.key in ("points", "units") for breach in self.breaches)

    @property
    def needs_trimming(self) -> bool:
        return self.is_oversized or any(breach.key in ("magic", "wizard", "unpriced") for breach in self.breaches)

    @cached_property
    def better_territories(self) -> list[Kind] | None:
        return None if self.is_oversized else territories.best_territories(self.holding.realm, self.holding.pack)

    @property
    def reserves(self) -> list[tuple[Unit, intake.Stripped, str | None]]:
        reasons = reserves(self.holding)
        return [(row, intake.stripped(row), reasons[row.pk]) for row in self.holding.reserves]

    @property
    def boons(self) -> list[Boon]:
        return [boon for boon in self.holding.pack.boons if boon.key in self.holding.domain.boons]

    @property
    def last_battle(self) -> Plan | None:
        """The battle that would now finish the quest."""
        quest, progress = self.holding.quest, self.holding.domain.quest_progress
        return self.holding.pack.plan(quest.finale) if quest and progress >= quest.goal else None


def gold_history(
    holding: Holding, *, limit: int, before: int | None = None, people: Iterable[Member | None] = ()
) -> list[GoldLine]:
    """Read from the log, so that it cannot disagree with it."""
    entries = reading.entries(holding.club_id, f"gold:{holding.roster.pk}", before=before, limit=limit)
    history = []
    for entry, said, changes in reading.with_changes(entries, holding.domain.tag, [holding.roster.owner, *people]):
        moves: list[dict[str, Any]] = [change for change in changes if "gold" in change["after"]]
        if moves:
            start, end = (moves[0]["before"] or {}).get("gold", 0), moves[-1]["after"]["gold"]
            history.append(GoldLine(entry.pk, entry.seq, entry.at, said, end - start, end))
    return history
