"""The map of places, for any page that loads places.css and places.js. The tag makes no query."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe

from campaigns.hexmap.drawing.layers import Layers
from campaigns.places.drawing import ground, overlay
from campaigns.places.marks import Mark
from campaigns.places.plans import Edition, edition_of
from campaigns.places.rules.places import Lands, Plan
from clubs.downloads import TYPES

register = template.Library()
COMFORTABLE = 0.72  # pixels for each unit of a hex, at which a finger can choose one


@lru_cache(maxsize=32)
def _addresses(edition: Edition, layers: Layers) -> dict[str, str]:
    """A plan that is not stored has no address, so its layers go in the page."""
    if not (campaign := edition.campaign_id):
        files = ((*file.split("."), content) for file, content in layers.files.items())
        return {name: f"data:{TYPES[kind].partition(';')[0]},{quote(content)}" for name, kind, content in files}
    found = layers.addresses("places-layer", campaign)
    if edition.picture_id:
        found["picture"] = f"{reverse('places-picture', args=[campaign])}?v={edition.picture_id}"
    return found


@register.inclusion_tag("campaigns/places/map.html")
def place_map(plan: Plan, lands: Lands, marks: Mapping[int, Mark] | None = None) -> dict[str, Any]:
    """One to a page, outside any live region: it has its own."""
    edition = edition_of(plan)
    layers, outlines = ground.layers_of(edition, lands), ground.outlines_of(edition)
    drawn, key, words = overlay.overlay(outlines, marks or {})
    used = set() if edition.picture_id else {spot.land for spot in plan.places}
    return {
        **_addresses(edition, layers),
        "width": str(plan.width),
        "height": str(plan.height),
        "comfortable": str(round(plan.width * COMFORTABLE / outlines.scale)),
        "overlay": mark_safe(drawn),
        "key": mark_safe(key + "".join(overlay.land_in_key(*lands[each]) for each in lands if each in used)),
        "words": json.dumps(words, ensure_ascii=False, separators=(",", ":")),
    }
