"""Puts what the club's catalogue knows in place of guesses, for a pasted list and a typed unit alike."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils.text import slugify

from rosters import factions, guesses, options, terms, units
from rosters.catalogue import outfits
from rosters.catalogue.lookup import Found, merged
from rosters.catalogue.models import ArmyData, UnitEntry, is_elsewhere, key_of
from rosters.catalogue.outfits import Outfit
from rosters.catalogue.stat_lines import KINDS, Profile
from rosters.intake import Brought
from rosters.lists.documents import Node
from rosters.lists.owb_json import MAGIC
from rosters.models import Unit

Fields = dict[str, Any]
_BORROWED = ("allies", "mercenaries")


def _spellings(entry: str) -> list[str]:
    """Builders disagree on whether a unit is a Gyrocopter or Gyrocopters."""
    return [key := key_of(entry), key.removesuffix("s"), f"{key}s"]


@dataclass
class Knowledge:
    """For one army. `rows` need hold only its own entries, and any others that it names."""

    faction: str
    rows: Iterable[UnitEntry]
    items: Sequence[Node]
    item_lists: dict[str, list[str]]

    @cached_property
    def _by_key(self) -> dict[str, list[UnitEntry]]:
        by_key = defaultdict(list)
        for row in self.rows:
            for key in row.keys:
                by_key[key].append(row)
        return by_key

    @cached_property
    def _items_by_key(self) -> dict[str, Node]:
        """Where two armies have an item of one name, this army's wins."""
        others = sorted(self.items, key=lambda item: bool(MAGIC.search(item["type"])))
        return {key: item for item in [*others, *self.items_for(self.faction)] for key in item["keys"]}

    def items_for(self, faction: str) -> list[Node]:
        lists = self.item_lists.get(faction) or ["general", slugify(faction)]
        return list({item["name_en"]: item for item in self.items if item["list"] in lists}.values())

    def find(self, entry: str, category: str = "") -> list[Found]:
        """An entry in each category that offers it, with the one asked for first."""
        key = next((key for key in _spellings(entry) if self._by_key[key]), "")
        rows = [row for row in self._by_key[key] if row.faction == self.faction]
        if not rows and (category in _BORROWED or not self.faction):
            rows = self._by_key[key]
        if len({row.faction for row in rows}) != 1:
            return []  # two factions' Spearmen need not be alike
        english = next((row.key for row in sorted(rows, key=lambda row: row.key != key) if row.place), key)
        twins = [row for row in self._by_key[english] if row.key == english and row.faction == rows[0].faction]
        found = merged([row for row in rows if not row.place] + twins)
        return sorted(found, key=lambda each: each.category != category)

    def outfit(self, entry: Found, models: int, names: Sequence[str] | None) -> Outfit:
        node = entry.row.node or {"name_en": entry.entry}
        army = factions.known(str(node.get("magicItemsArmy", ""))) or entry.faction
        return Outfit(node, entry.row.category, models, names, self.items_for(army))

    def item(self, option: str) -> Node | None:
        return self._items_by_key.get(outfits.counted_key(option)[0])

    def is_magic(self, option: str) -> bool:
        return bool(MAGIC.search(item["type"])) if (item := self.item(option)) else guesses.is_magic(option)

    def champion_marked(self, unit: Unit) -> list[options.Option]:
        """Its options, with its champion called one, as most of the data's are already."""
        found = self.find(unit.entry, unit.category)
        keys = outfits.champions(found[0].row.node or {}) if found and not unit.is_character else set()
        unmarked = [
            each for each in unit.options if key_of(each["name"]) in keys and "champion" not in each["name"].lower()
        ]
        return [each | {"name": f"{each['name']} (champion)"} if each in unmarked else each for each in unit.options]

    def informed(self, brought: Brought) -> Brought:
        """What the list itself says is kept, and so is every unit's cost."""
        pairs = [self.mended(*each) for each in zip(brought["units"], brought["guessed"], strict=True)]
        return brought | {"units": [fields for fields, _ in pairs], "guessed": [guessed for _, guessed in pairs]}

    def mended(self, listed: Fields, guessed: list[str]) -> tuple[Fields, list[str]]:
        fields, settled = dict(listed), set()
        found = self.find(listed["entry"], "" if "category" in guessed else listed["category"])
        if found and "category" in guessed:
            fields["category"] = found[0].category
            if found[0].remembered or len({each.category for each in found}) == 1:
                settled.add("category")
        if "traits" in guessed:
            names = options.names(listed["options"])
            outfit = self.outfit(found[0], listed["models"], names) if found else None
            fields |= self.itemised(listed["options"], listed["points"], outfit)
            guess = guesses.guess_unit(listed["entry"], listed["category"], names)
            fields["guessed"] = listed["wounds"] == guess.wounds
            if outfit:
                fields |= _nature(fields, found[0], outfit)
                if found[0].min_models and listed["min_models"] == 1:
                    fields["min_models"] = min(found[0].min_models, listed["models"])
                if found[0].remembered:
                    settled.add("traits")
        return fields, [name for name in guessed if name not in settled]

    def nature(self, entry: str, category: str, names: Sequence[str]) -> Fields:
        unit = units.new_unit({"entry": entry, "category": category, "options": names})
        return self.mended(units.fields_of(unit), ["traits"])[0]

    def new_unit(self, typed: units.Typed) -> Unit:
        """What was typed stands. The catalogue gives the rest, and prices any magic item out of `points`."""
        unit = units.new_unit(typed)
        known, _ = self.mended(units.fields_of(unit), ["traits"])
        filled = {name: known[name] for name in ("wounds", "traits", "max_wizard_level", "wizard_level")}
        unit = units.new_unit(filled | typed)  # type: ignore[arg-type]
        unit.options, unit.points = known["options"], known["points"]
        unit.guessed = "wounds" not in typed and known["guessed"]
        return unit

    def changes(self, unit: Unit, typed: units.Typed) -> Fields:
        """Like units.changes. An option that the unit already had stays as its player left it."""
        fields = units.changes(unit, typed)
        if new := [option for option in fields.get("options", ()) if option not in unit.options]:
            known = self.itemised(new, fields.get("points", unit.points), None)
            kept = [each for each in fields["options"] if each not in new]
            fields |= known | {"options": kept + known.get("options", new)}
        return fields

    def refitted(self, unit: Unit, now: Sequence[options.Option]) -> Fields:
        """Its traits and Wounds once these are its options, as when it mounts. Its player's corrections stay."""
        before = self.nature(unit.entry, unit.category, options.names(unit.options))
        after = self.nature(unit.entry, unit.category, options.names(now))
        gained = {*after["traits"]} - {*before["traits"], "wizard"}
        lost = {*before["traits"]} - {*after["traits"], "wizard"}
        wounds = {} if before["wounds"] == after["wounds"] or after["guessed"] else {"wounds": after["wounds"]}
        return {"traits": units.in_order([*{*unit.traits} - lost, *gained]), **wounds}

    def itemised(self, listed: Iterable[options.Option], points: Decimal, outfit: Outfit | None) -> Fields:
        """Marks the magic items. One with no price of its own takes it out of the unit's, so the total stays."""
        ordinary, marked = outfit.offered if outfit else set(), []
        for option in self._rejoined(listed):
            key, amount = outfits.counted_key(option["name"])
            if key in ordinary:
                option = option | {"magic": False}
            elif item := self.item(option["name"]):
                option = option | {"magic": bool(MAGIC.search(item["type"]))}
                price = Decimal(str(item["points"])) * amount
                if option["magic"] and "points" not in option and 0 < price <= points and not item.get("perModel"):
                    option, points = option | {"points": f"{price:.2f}"}, points - price
            marked.append(option)
        return {"options": marked, "points": points} if len(marked) <= terms.MOST_OPTIONS else {}

    def _rejoined(self, listed: Iterable[options.Option]) -> list[options.Option]:
        """A text list hides an item in its bearer's brackets, and cuts one whose name has a comma."""
        found: list[options.Option] = []
        for option in listed:
            inside = outfits.carried(option["name"])
            if found and "points" not in option and self.item(whole := f"{found[-1]['name']}, {option['name']}"):
                found[-1] = found[-1] | {"name": whole}
            elif any(map(self.item, inside[1:])):
                found += [option | {"name": inside[0], "magic": False}, *map(options.stored, inside[1:])]
            else:
                found.append(option)
        return found


def _nature(listed: Fields, entry: Found, outfit: Outfit) -> Fields:
    names = options.names(listed["options"])
    guess = guesses.guess_unit(listed["entry"], listed["category"], names)
    given = guesses.traits_given(listed["entry"], listed["category"], names)
    mounted = not given.isdisjoint(terms.MOUNTS)
    traits, wounds = {*entry.traits}, entry.wounds or guess.wounds
    mount = outfit.mount and outfit.mount.get("profile") and Profile(*outfit.mount["profile"])
    if mount and entry.row.profiled and listed["category"] in (*terms.CHARACTERS, *_BORROWED):
        traits = traits - {*KINDS.values()} | {"cavalry" if mount.kind in ("", "war_beast") else mount.kind}
        wounds = wounds + mount.wounds if mount.added else max(wounds, mount.wounds)
    elif not entry.row.profiled:
        traits, wounds = traits | given, max(guess.wounds, wounds) if mounted else wounds
    # A level that the list states stays, whatever is remembered: it may have been paid for.
    stated = listed["wizard_level"] > min(guess.wizard_level, 1) or any(map(guesses.names_a_level, names))
    level = listed["wizard_level"] if stated else outfit.unit.wizard_level or int("wizard" in traits | given)
    most = max(entry.max_wizard_level or listed["max_wizard_level"] or 2, level) if level else 0
    known = entry.row.profiled or (entry.profiled and not mounted)
    return {
        "traits": units.in_order([*traits - {"wizard"}, *(["wizard"] if level else [])]),
        "wounds": min(wounds, 99) if listed["guessed"] else listed["wounds"],  # any other figure came from the list
        "guessed": listed["guessed"] and not known,
        "wizard_level": min(level, 4),
        "max_wizard_level": min(most, 4),
    }


def about(club_id: int, faction: str, entries: Iterable[str] = (), game: str = factions.OLD_WORLD) -> Knowledge:
    if is_elsewhere(game, faction):
        return Knowledge(faction, (), (), {})
    keys = [key for entry in entries for key in _spellings(entry)]
    rows = UnitEntry.objects.filter(Q(faction=faction) | Q(keys__overlap=keys), club=club_id).order_by("place")
    shared = ArmyData.objects.filter(club=club_id).values_list("items", "item_lists").first() or ([], {})
    return Knowledge(faction, rows, *shared)


def faction_of(brought: Brought) -> str:
    return factions.known(brought["faction"] or "", brought["game"]) or brought["faction"] or ""


def informed(club_id: int, brought: Brought) -> Brought:
    entries = [fields["entry"] for fields in brought["units"]]
    return about(club_id, faction_of(brought), entries, brought["game"]).informed(brought)
