"""The parts of a form that describe a unit, an item or an army's colours."""

from typing import Any

from django import template

from ledger.templatetags.action_forms import in_the_form
from rosters import factions, heraldry, terms
from rosters.models import Unit

register = template.Library()


@register.inclusion_tag("rosters/unit_fields.html", takes_context=True)
def unit_fields(
    context: template.Context,
    army: Any,
    unit: Unit | None = None,
    *,
    recruit: bool = False,
    adjusting: bool = False,
    category: str = "core",
) -> dict[str, Any]:
    """`army` has the club and faction whose catalogue is offered.

    `recruit` is for a unit that joins at its minimum size, with no magic. `adjusting` leaves out what play decides.
    """
    chosen = unit.category if unit else category
    offered = {key: name for key, name in terms.CATEGORIES.items() if key == chosen or key not in ("lords", "heroes")}
    modes = {"recruit": recruit, "adjusting": adjusting, "items": not recruit, "levels": not (recruit or unit)}
    shown = {"army": army, "unit": unit, "category": chosen, "categories": offered, "traits": terms.TRAITS}
    return in_the_form(context) | shown | modes


@register.inclusion_tag("rosters/item_fields.html", takes_context=True)
def item_fields(
    context: template.Context, army: Any, prefix: str = "", item: dict[str, Any] | None = None
) -> dict[str, Any]:
    return in_the_form(context) | {"army": army, "prefix": prefix, "item": item, "kinds": terms.ITEM_KINDS}


@register.inclusion_tag("rosters/army_fields.html", takes_context=True)
def army_fields(context: template.Context, roster: Any, *, faction_fixed: bool = False) -> dict[str, Any]:
    faction = {"faction_fixed": faction_fixed, "factions": factions.NAMES[factions.OLD_WORLD]}
    return in_the_form(context) | faction | arms_of(roster)


def arms_of(roster: Any) -> dict[str, Any]:
    return {
        "roster": roster,
        "tinctures": [(name, heraldry.shield(name, "", "")) for name in heraldry.TINCTURES],
        "patterns": [(name, heraldry.shield("black", "white", name)) for name in heraldry.PATTERNS],
    }


@register.filter
def trait_name(trait: str) -> str:
    return terms.TRAITS[trait]
