"""What a unit may take, and what a change of options or size adds to its price."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from django.http import Http404

from clubs.text import figure
from rosters import factions, terms
from rosters.catalogue import outfits, recognition
from rosters.catalogue.lookup import words_of
from rosters.catalogue.models import key_of
from rosters.lists import words
from rosters.lists.documents import Node
from rosters.lists.owb_json import MAGIC

_KINDS = {"armor": "armour", "banner": "standard", "talisman": "talisman", "arcane": "arcane", "weapon": "weapon"}


def priced(
    club_id: int,
    entry: str,
    faction: str = "",
    category: str = "",
    models: int | None = None,
    had_models: int | None = None,
    had: Sequence[str] | None = None,
    has: Sequence[str] | None = None,
    items: bool = True,
    levels: bool = True,
) -> dict[str, object]:
    """Only the difference is ever charged, so the cost in a player's own list stands."""
    knowledge = recognition.about(club_id, factions.known(faction) or faction, [entry])
    found = next((each for each in knowledge.find(entry, category) if each.row.node), None)
    if found is None:
        raise Http404
    had_models = had_models or models or found.min_models or 1
    models, has = models or had_models, had if has is None else has
    if not items:
        knowledge = replace(knowledge, items=())
    now = knowledge.outfit(found, models, has)
    # An item that is given up takes its own price with it.
    kept = had and [name for name in had if not (item := knowledge.item(name)) or set(item["keys"]) & set(now.has)]
    was, every = knowledge.outfit(found, had_models, kept), knowledge.outfit(found, had_models, had)
    shown = {key_of(part) for group in every.groups for offer in group.offers for part in outfits.parts(offer.name)}
    gained = [name for name in now.options if name not in was.options]
    lost = {key_of(name) for name in every.options if name not in now.options} & shown
    options = [name for name in (was.options if had is None else had) if key_of(name) not in lost] + gained
    each = knowledge.outfit(found, models + 1, has).points - now.points
    before = knowledge.outfit(found, had_models + 1, kept).points - was.points
    nature = knowledge.nature(found.entry, found.category, options)
    remounted = outfits.name_of(now.mount or {}) != outfits.name_of(was.mount or {})
    groups = [group for group in now.groups if levels or not any(words.wizard_level(o.name) for o in group.offers)]
    return {
        "groups": groups,
        "points": now.points,
        "adds": now.points - was.points,
        "adds_each": each - before,
        "adds_flat": now.points - was.points - (each * models - before * had_models),
        "options": options,
        "gained": gained,
        "magic": bool(gained) and all(name in (now.unit.magic_items or {}) for name in gained),
        "traits": nature["traits"],
        "wounds": None if nature["guessed"] else nature["wounds"],
        "mount": next((kind for kind in terms.MOUNTS if kind in nature["traits"] and remounted), ""),
        "reshaped": remounted or now.unit.wizard_level != was.unit.wizard_level,
    }


def _described(item: Node) -> dict[str, object]:
    kind = next((kind for word, kind in _KINDS.items() if word in item["type"]), "enchanted")
    points = Decimal(str(item["points"]))
    summary = f"{terms.ITEM_KINDS[kind]} · {figure(points)} pts"
    return {"name": item["name_en"], "kind": kind, "points": points, "summary": summary}


def items(club_id: int, typed: str, faction: str = "") -> list[dict[str, object]]:
    """Magic items whose names, in any language, hold each word. With a faction, only those that it may take."""
    knowledge, wanted = recognition.about(club_id, faction := factions.known(faction) or faction), words_of(typed)
    return [
        _described(item)
        for item in (knowledge.items_for(faction) if faction else knowledge.items)
        if MAGIC.search(item["type"]) and all(word in " ".join(item["keys"]) for word in wanted)
    ]
