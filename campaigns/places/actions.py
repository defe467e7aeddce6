"""Changing a campaign's places, which makes a whole new version of them."""

from functools import cached_property
from typing import Annotated, Any, get_args

from rest_framework import serializers

from campaigns import contract
from campaigns.addresses import CAMPAIGNS
from campaigns.hexmap.actions import LARGEST_SEED, Easel, checked
from campaigns.places import plans
from campaigns.places.rules import drafts, files
from campaigns.places.rules.generator import generated
from campaigns.places.rules.places import MOST_PLACES, Lands, Plan, Shape
from campaigns.turns.seats import organiser
from clubs.api.fields import Count, Id, OneOf
from clubs.errors import Refusal, require
from clubs.text import counted, listed
from ledger.actions import Actions
from ledger.inputs import Input
from ledger.recorder import Act
from ledger.submit import Actor

Kind = Annotated[Shape, OneOf(list(get_args(Shape)))]
Size = Annotated[int, Count(2, MOST_PLACES)]
Seed = Annotated[int, Count(0, LARGEST_SEED)]
EMPTY_HEXES = {"width": 932, "height": 807}  # 14 columns of 10


class Drawing(Easel):
    versions = plans.EDITIONS

    @cached_property
    def edition(self) -> plans.Edition | None:
        return plans.latest(self.campaign.pk)

    @cached_property
    def lands(self) -> Lands:
        return contract.of(self.campaign).map.lands(self.campaign)


def has_lands(drawing: Drawing, actor: Actor | None = None) -> None:
    require(drawing.lands, "This campaign's rules name no kinds of land, so it has no map of places.")


on_places = Actions(CAMPAIGNS, Drawing.load, who=organiser)


@on_places(has_lands)
def generate_places(act: Act, drawing: Drawing, *, shape: Kind, count: Size, seed: Seed) -> None:
    """Replace the campaign's places with an island of them. The same inputs give the same map."""
    _replace(act, drawing, generated(shape, count, list(drawing.lands), seed), "generated", f", from seed {seed}")


@on_places(has_lands)
def start_places(act: Act, drawing: Drawing, *, shape: Kind) -> None:
    """Replace the campaign's places with an empty sheet, to paint or trace on."""
    size = EMPTY_HEXES if shape == "hexes" else {}
    _replace(act, drawing, Plan.model_validate({"shape": shape, **size}), "started")


class ImportPlaces(Input):
    text = serializers.CharField(trim_whitespace=False, help_text="The JSON of `places-file` or of `map-file`.")


@on_places(has_lands, takes=ImportPlaces)
def import_places(act: Act, drawing: Drawing, *, text: str) -> None:
    """Replace the campaign's places with exported ones, or with a hex map's, sent as the text of the file."""
    _replace(act, drawing, files.read(text, drawing.lands), "imported")


class SavePlaces(Input):
    plan = serializers.JSONField(help_text="Shaped as `places-plan` gives it. Neighbours left out are found.")
    picture = Id(required=False, allow_null=True, help_text="From `map-pictures`, or null for none.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        return given | {"plan": checked(drafts.completed, given["plan"]).as_data()}


@on_places(has_lands, takes=SavePlaces)
def save_places(act: Act, drawing: Drawing, *, plan: dict[str, Any], **change: int | None) -> None:
    """Save changed places, whole. They keep their picture unless `picture` is sent."""
    campaign, new = drawing.campaign, Plan.model_validate(plan)
    old = drawing.edition or plans.Edition(Plan(shape=new.shape))
    picture, told = drawing.picture_after(act, old.picture_id, change)
    # A kind of land that the design has lost may stay, so that it blocks no other change.
    lands = {*drawing.lands, *(spot.land for spot in old.plan.places)}
    if stray := next((spot for spot in new.places if spot.land not in lands), None):
        raise Refusal(f"{stray.name} is of “{stray.land}”. The kinds of land are {listed(drawing.lands)}.")
    if changes := _changes(old.plan, new) + told:
        plans.adopt(act, campaign, new, picture)
        act.say(f"{act.who} edited the map of {campaign.name}: {listed(changes)}.")


def _replace(act: Act, drawing: Drawing, plan: Plan, deed: str, details: str = "") -> None:
    """A place is the same one only if it has both the number and the position that it had."""
    if old := drawing.edition:
        stood = {(spot.number, spot.at) for spot in old.plan.places}
        kept = {spot.number for spot in plan.places if (spot.number, spot.at) in stood}
        plan = plan.renumbered(kept, old.plan.highest)
    plans.adopt(act, drawing.campaign, plan)
    size = counted(len(plan.places), drafts.NOUNS[plan.shape].lower(), plan.shape) if plan.places else plan.shape
    act.say(f"{act.who} {deed} a map of {size} for {drawing.campaign.name}{details}.")


def _changes(old: Plan, new: Plan) -> list[str]:
    before, after = old.spots, new.spots
    touched = {
        "added": [spot.name for number, spot in after.items() if number not in before],
        "changed": [spot.name for number, spot in after.items() if before.get(number, spot) != spot],
        "removed": [spot.name for number, spot in before.items() if number not in after],
    }
    changes = [
        f"{deed} {counted(len(names), 'place') if names[3:] else ', '.join(names)}"
        for deed, names in touched.items()
        if names
    ]
    resized = (old.shape, old.width, old.height) != (new.shape, new.width, new.height)
    return [*changes, "changed the sheet"] if resized else changes
