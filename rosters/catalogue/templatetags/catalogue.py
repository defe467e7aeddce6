"""The places in a form where static/catalogue.js offers what the catalogue holds."""

import json
from typing import Any
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledger.templatetags.action_tags import link
from rosters.catalogue.models import is_elsewhere
from rosters.factions import OLD_WORLD
from rosters.models import Unit

register = template.Library()


def _elsewhere(army: Any) -> bool:
    return is_elsewhere(getattr(army, "game", OLD_WORLD), army.faction)


@register.inclusion_tag("rosters/catalogue/search.html")
def catalogue_search(army: Any, field: str = "entry", *, items: bool = False) -> dict[str, Any]:
    """Put it just after the box named `field`. `army` is any row with a club and a faction."""
    name, which = ("items", "faction") if items else ("entries", "first")
    address = f"{link(army.club_id, f'api:club-catalogue-{name}')}?{urlencode({which: army.faction, 'most': 5})}"
    return {"address": "" if _elsewhere(army) else address, "faction": army.faction, "field": field}


@register.simple_tag
def catalogue_options(army: Any, adding_to: Unit | None = None, **asked: object) -> SafeString:
    """The options of the unit that the form describes or, with `adding_to`, what that unit may gain."""
    if _elsewhere(army):
        return SafeString()
    address = f"{link(army.club_id, 'api:club-catalogue-options')}?{urlencode({'faction': army.faction, **asked})}"
    return format_html('<div data-options="{}" {}></div>', address, catalogue_unit(adding_to) if adding_to else "")


@register.simple_tag
def catalogue_unit(unit: Unit) -> SafeString:
    """For each `<option>` of a form that first asks which unit is to gain something."""
    had = [option["name"] for option in unit.options]
    facts = {"entry": unit.entry, "category": unit.category, "had_models": unit.models, "had": had}
    return format_html('data-unit="{}"', json.dumps(facts))
