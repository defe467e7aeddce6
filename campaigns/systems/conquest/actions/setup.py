"""The four steps that create a roster. A draft may break limits; it cannot be mustered until it does not."""

from decimal import Decimal
from typing import Annotated, Any, Unpack

from django.urls import reverse
from rest_framework import serializers

from campaigns.actions.campaign import Season, on_campaign
from campaigns.models import Army, Campaign, Entrant
from campaigns.rulebook import house_rules
from campaigns.systems.conquest.actions.groups import any_unit, on_roster
from campaigns.systems.conquest.inputs import BroughtList, EditUnit
from campaigns.systems.conquest.models import Domain, Territory
from campaigns.systems.conquest.rules import territories
from campaigns.systems.conquest.rules.pack import Size, find, get
from campaigns.systems.conquest.state import Holding
from campaigns.turns import seats
from clubs.api.fields import Name, OneOf, Ticks
from clubs.errors import Refusal, refuse_if, require
from clubs.text import a, counted, figure, listed
from ledger.actions import Choice
from ledger.inputs import Input, Reason, Ref, Slug, Title, Words
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import factions, heraldry, intake, terms, units
from rosters.inputs import ArmsFields, UnitFields
from rosters.intake import Brought
from rosters.models import Roster, Unit
from rosters.roles import any_member


def sizes_of(campaign: Campaign) -> list[Size]:
    sizes = house_rules.rules_of(campaign).pack.sizes
    return [size for size in sizes if size.key in campaign.settings.get("starting_sizes", ())] or list(sizes)


def size_for(campaign: Campaign, key: str) -> Size:
    if (size := find(sizes := sizes_of(campaign), key)) is None:
        raise Refusal(f"In this campaign an army starts as {listed((a(size.name) for size in sizes), 'or')}.")
    return size


def open_season(campaign: Campaign) -> None:
    require(not campaign.is_over, "This campaign has ended, so no army can join it.")


def owner_for(act: Act, campaign: Campaign, named: int | None) -> int:
    """Whose a new roster is: the asker's, unless an organiser names another member."""
    owner = named or act.actor.member_id
    allowed = act.actor.is_member(owner) or campaign.is_run_by(act.actor)
    require(allowed, "Only an organiser can do that for someone else.")
    return seats.member(campaign.club_id, owner).pk


def _is_conquest(season: Season, actor: Actor) -> None:
    require(season.campaign.system == "conquest", "That is not a Conquest campaign.")
    open_season(season.campaign)


@on_campaign(
    _is_conquest,
    who=any_member,
    goes_stale=False,
    takes=ArmsFields,
    then=lambda done: reverse("conquest-create", args=[done.result, 2]),
)
def create_roster(
    act: Act,
    season: Season,
    *,
    name: Title,
    faction: Title,
    size: Slug,
    origin: Words = "",
    stronghold_name: Words = "",
    owner: Ref | None = None,
    **arms: str,
) -> int:
    """Step 1: name a new Conquest army. An organiser may name another member as its `owner`."""
    campaign, owner = season.campaign, owner_for(act, season.campaign, owner)
    chosen = size_for(campaign, size)
    arms = heraldry.suggested(campaign.entrants.count()) | arms
    faction = factions.known(faction) or faction
    roster = act.add(Roster(owner_id=owner, name=name, faction=faction, governed_by="conquest", **arms))
    act.add(Entrant(campaign=campaign, roster=roster))
    act.add(Domain(roster=roster, size=chosen.key, origin=origin, stronghold_name=stronghold_name))
    act.about(f"member:{owner}")
    act.say(f"{act.who} began {name}, {a(chosen.name)} of {roster.faction}.")
    return roster.pk


def has_fought(holding: Holding) -> bool:
    return not holding.is_draft and Army.objects.filter(roster=holding.roster).exists()


class DescribeArmy(Input, ArmsFields):
    origin = Name(optional=True)
    stronghold_name = Name(optional=True)
    name = Name(required=False)
    faction = Name(required=False)
    size = serializers.SlugField(required=False)


@on_roster(takes=DescribeArmy)
def describe_army(act: Act, holding: Holding, *, faction: str = "", size: str = "", **words: str) -> None:
    """Change names and colours; the faction, until the first battle; the size, until the roster is mustered."""
    roster, domain = holding.roster, holding.domain
    if faction and (faction := factions.known(faction) or faction) != roster.faction:
        require(not has_fought(holding), "The faction is fixed after the first battle.")
        _change_faction(act, holding, faction)
    if size and size != domain.size:
        drafting(holding, act.actor)
        holding.set(act, domain, size=size_for(holding.campaign, size).key)
    holding.set(act, domain, **{name: words.pop(name) for name in ("origin", "stronghold_name") if name in words})
    holding.set(act, roster, **words)
    act.say(f"{act.who} changed the details of {roster.name}.")


def _change_faction(act: Act, holding: Holding, faction: str) -> None:
    held = [holding.quest, *(get(holding.pack.territories, row.kind) for row in holding.territories)]
    for each in filter(None, held):
        require(each.open_to(faction), f"{each.name} is not open to {faction}. Change that first.")
    holding.set(act, holding.roster, faction=faction)


def drafting(holding: Holding, actor: Actor) -> None:
    require(holding.is_draft, "This roster has been mustered. It now changes in the aftermath of a battle.")
    require(holding.entrant.state == Entrant.State.DRAFT, "This roster is with the organiser. Undo that to change it.")


def _starting_territories(holding: Holding, actor: Actor) -> Choice:
    drafting(holding, actor)
    kinds = [kind for kind in holding.pack.territories if kind.open_to(holding.roster.faction)]
    reasons = {kind.key: None if kind.starting else f"{kind.name} is not a starting territory." for kind in kinds}
    return Choice("kinds", reasons, "This campaign has no starting territories.")


@on_roster(_starting_territories)
def choose_territories(
    act: Act, holding: Holding, *, kinds: Annotated[list[str], Ticks(serializers.SlugField())]
) -> None:
    """Step 2: choose the starting territories. One kind may be chosen more than once."""
    size = holding.size
    wanted = counted(size.territories, "territory", "territories")
    require(len(kinds) == size.territories, f"{size.name} starts with {wanted}, and you chose {len(kinds)}.")
    new = list(kinds)
    for row in list(holding.territories):
        if row.kind in new:
            new.remove(row.kind)
        else:
            holding.remove(act, row)
    for key in new:
        holding.add(act, Territory(kind=key))
    chosen = [get(holding.pack.territories, key) for key in kinds]
    for kind in chosen:
        refuse_if(territories.why_not_hold(kind, holding.realm, holding.pack))
    act.say(f"{holding.roster.name} starts with {listed(kind.name for kind in chosen)}.")


def unit_for(holding: Holding, typed: units.Typed) -> Unit:
    unit = holding.catalogue.new_unit(typed)
    if unit.wizard_level == 1 and "level_points" not in typed:
        unit.level_points = Decimal(holding.pack.creation.level_points)
    return unit


def listed_units(holding: Holding, brought: Brought) -> list[Unit]:
    """Not yet stored. A list cannot show what a level costs for a wizard who has bought none."""
    listing = [intake.flattened(fields) for fields in brought["units"]]
    for unit in listing:
        if unit.wizard_level == 1:
            unit.level_points = Decimal(holding.pack.creation.level_points)
    return listing


def enlist(act: Act, holding: Holding, unit: Unit) -> None:
    require(len(holding.units) < terms.MOST_UNITS, f"A roster may have {terms.MOST_UNITS} units at most.")
    holding.add(act, unit)


def _check_size(models: int, least: int) -> None:
    require(models >= least, f"That unit has {counted(models, 'model')}, and its minimum is {least}.")


def suggest_general(act: Act, holding: Holding) -> None:
    """Whoever the list names as its general, else the first who can lead."""
    if holding.realm.general is None:
        able = [holding.unit(unit.id) for unit in holding.realm.units if unit.can_lead]
        for unit in sorted(able, key=lambda unit: all(option["name"] != "General" for option in unit.options))[:1]:
            holding.set(act, unit, is_general=True)


class PasteList(Input, BroughtList):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        # The notes go into the log's sentence, where each should start a line.
        attrs["brought"]["notes"] = [f"\n{note}" for note in attrs["brought"]["notes"]]
        return attrs


@on_roster(drafting, takes=PasteList)
def paste_list(act: Act, holding: Holding, *, brought: Brought) -> None:
    """Step 3: replace the draft's units with those of an army list, guessing what the list does not say."""
    brought = holding.informed(brought)
    for old in list(holding.units):
        holding.remove(act, old)
    for unit in listed_units(holding, brought):
        holding.add(act, unit)
    suggest_general(act, holding)
    act.say(f"{act.who} pasted {counted(len(holding.units), 'unit')} of {figure(holding.realm.points)} points.")
    faction = factions.known(brought["faction"] or "")
    if faction and faction != holding.roster.faction:
        _change_faction(act, holding, faction)
        act.say(f"The list is for {faction}, so that is now the faction.")
    act.sentences += [*brought["notes"], *intake.gaps(brought)]


@on_roster(drafting, takes=UnitFields)
def add_unit(act: Act, holding: Holding, **typed: Unpack[units.Typed]) -> int:
    """Step 3: type in one starting unit."""
    unit = unit_for(holding, typed)
    _check_size(unit.models, unit.min_models)
    enlist(act, holding, unit)
    suggest_general(act, holding)
    act.say(f"{act.who} added {unit.title}, {figure(unit.points)} points.")
    return unit.pk


def _draft_unit(holding: Holding, actor: Actor) -> Choice:
    drafting(holding, actor)
    return any_unit(holding)


@on_roster(_draft_unit, takes=EditUnit)
def edit_unit(act: Act, holding: Holding, *, unit: int, **typed: Unpack[units.Typed]) -> None:
    """Step 3: change anything about a starting unit."""
    _edit(act, holding, holding.unit(unit), typed)
    act.say(f"{act.who} edited {holding.unit(unit).title}.")


def _edit(act: Act, holding: Holding, unit: Unit, typed: units.Typed) -> None:
    fields: dict[str, Any] = holding.catalogue.changes(unit, typed)
    _check_size(fields.get("models", unit.models), fields["min_models"])
    if fields["wizard_level"] == 1 != unit.wizard_level and not fields.get("level_points", unit.level_points):
        fields["level_points"] = Decimal(holding.pack.creation.level_points)
    holding.set(act, unit, **fields)


@on_roster(_draft_unit)
def set_trait(
    act: Act, holding: Holding, *, unit: Ref, trait: Annotated[str, OneOf(terms.TRAITS)], applies: bool
) -> None:
    """Step 3: correct one guess about what a unit is."""
    row = holding.unit(unit)
    _edit(act, holding, row, {"traits": [*row.traits, trait] if applies else [t for t in row.traits if t != trait]})
    act.say(f"{act.who} marked {row.title} as {'' if applies else 'not '}{terms.TRAITS[trait].lower()}.")


@on_roster(_draft_unit)
def mark_option(act: Act, holding: Holding, *, unit: Ref, option: Reason, magic: bool) -> None:
    """Step 3: correct a guess about whether one of a unit's options is a magic item."""
    row = holding.unit(unit)
    require(any(each["name"] == option for each in row.options), f"{row.title} has no option called {option}.")
    holding.set(
        act, row, options=[{**each, "magic": magic} if each["name"] == option else each for each in row.options]
    )
    act.say(f"{act.who} marked {option} as {'' if magic else 'not '}a magic item.")


@on_roster(_draft_unit)
def drop_unit(act: Act, holding: Holding, *, unit: Ref) -> None:
    """Step 3: take a unit off the draft."""
    holding.remove(act, row := holding.unit(unit))
    suggest_general(act, holding)
    act.say(f"{act.who} dropped {row.title}.")


def who_can_lead(holding: Holding) -> Choice:
    rule = "A general is a character of one model, from your own faction, and not a named one."
    return Choice("unit", {unit.id: None if unit.can_lead else rule for unit in holding.realm.units}, rule)


def _draft_generals(holding: Holding, actor: Actor) -> Choice:
    drafting(holding, actor)
    return who_can_lead(holding)


@on_roster(_draft_generals)
def choose_general(act: Act, holding: Holding, *, unit: Ref) -> None:
    """Step 3: say who leads."""
    if (old := holding.realm.general) and old.id != unit:
        holding.set(act, holding.unit(old.id), is_general=False)
    holding.set(act, holding.unit(unit), is_general=True)
    act.say(f"{holding.unit(unit).title} will lead {holding.roster.name}.")


@on_roster(drafting)
def discard_draft(act: Act, holding: Holding) -> None:
    """Give up on a roster that has not been mustered."""
    for part in [*holding.units, *holding.territories, *holding.items]:
        holding.remove(act, part)
    for row in (holding.domain, holding.entrant, holding.roster):
        act.remove(row)
    act.say(f"{act.who} discarded the draft of {holding.roster.name}.")
