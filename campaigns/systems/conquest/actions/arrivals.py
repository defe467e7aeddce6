"""A roster arrives with a past: in a file from another club or install, or as it stands on paper."""

from decimal import Decimal
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.actions.campaign import Season, on_campaign
from campaigns.models import Entrant
from campaigns.systems.conquest.actions.groups import on_roster
from campaigns.systems.conquest.actions.setup import drafting, owner_for
from campaigns.systems.conquest.models import Career, Domain, Past, Territory
from campaigns.systems.conquest.rules import realm as rules
from campaigns.systems.conquest.rules.pack import find
from campaigns.systems.conquest.state import Holding
from campaigns.systems.conquest.travel.format import MOST_TERRITORIES, Record, RosterFile, read
from campaigns.turns.seats import as_ruling, organiser
from clubs.api.fields import Count, Flag, Id, Name, Points, SpareRows, Ticks
from clubs.errors import require
from clubs.text import counted, figure, listed
from ledger.inputs import Reasoned, Ref
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import factions, namesakes, terms
from rosters.models import Item, Roster, Unit
from rosters.roles import any_member

MOST_POINTS = 9_999_999
Rows = list[dict[str, Any]]


def _check_fit(holding: Holding) -> None:
    """Names everything that the pack lacks at once, so that one change to the house rules is enough."""
    pack, domain = holding.pack, holding.domain
    lacks = [] if find(pack.sizes, domain.size) else [f"the starting size “{domain.size}”"]
    if domain.stronghold >= len(pack.strongholds):
        lacks.append(f"a stronghold of level {domain.stronghold}")
    if domain.quest and not holding.quest:
        lacks.append(f"the quest “{domain.quest}”")
    lacks += [f"the one-battle reward “{key}”" for key in domain.boons if not find(pack.boons, key)]
    for land in holding.territories:
        if (kind := find(pack.territories, land.kind)) is None or not kind.can_be_held:
            lacks.append(f"the territory “{land.kind}”")
        elif land.upgraded and not kind.upgrade:
            lacks.append(f"an upgrade for {kind.name}")
    abilities = (key for unit in holding.units for key in unit.career.abilities)
    lacks += [f"the veteran ability “{key}”" for key in abilities if not find(pack.abilities, key)]
    require(not lacks, f"This campaign's rules lack {listed(dict.fromkeys(lacks))}, so nothing was entered.")
    if quest := holding.quest:
        require(quest.reward != "item" or domain.quest_item, f"{quest.name} needs the item that it seeks.")
        require(quest.reward != "spell" or domain.quest_lore, f"{quest.name} needs the lore that it seeks.")
    total = sum(unit.total(()) for unit in holding.units) + sum(item.points for item in holding.items)
    require(total <= MOST_POINTS, f"A roster may come to {figure(MOST_POINTS)} points at most.")


def takes_rosters(season: Season, actor: Actor) -> None:
    require(season.campaign.system == "conquest", "That is not a Conquest campaign.")
    require(not season.campaign.is_over, "This campaign has ended, and takes no more rosters.")


@on_campaign(takes_rosters, who=any_member, goes_stale=False, then="conquest-roster")
def import_roster(
    act: Act,
    season: Season,
    *,
    text: Annotated[str, serializers.CharField(allow_blank=True, help_text="The whole of an exported file.")] = "",
    owner: Ref | None = None,
) -> int:
    """Bring in an exported roster, to wait for an organiser's approval. An organiser may name its `owner`."""
    campaign, owner = season.campaign, owner_for(act, season.campaign, owner)
    file = read(text)
    arms = file.roster.model_dump() | {"faction": factions.known(file.roster.faction) or file.roster.faction}
    roster = act.add(Roster(owner_id=owner, governed_by="conquest", **arms))
    record = {f"earlier_{name}": count for name, count in file.record}
    act.add(Entrant(campaign=campaign, roster=roster, state=Entrant.State.SUBMITTED, **record))
    domain = file.domain.model_dump(mode="json")
    act.add(Domain(roster=roster, mustered=True, **domain | {"quest_item": domain["quest_item"] or {}}))
    holding = Holding(roster, campaign)
    _unpack(act, holding, file)
    _check_fit(holding)
    act.about(f"member:{owner}", f"gold:{roster.pk}")
    size = f"{counted(len(holding.realm.units), 'unit')}, {figure(holding.realm.points)} points"
    act.say(f"{act.who} imported {roster.name}: {size} and {file.domain.gold} {holding.coin}.")
    return roster.pk


def _unpack(act: Act, holding: Holding, file: RosterFile) -> None:
    for troops in file.units:
        unit = act.add(Unit(roster=holding.roster, **troops.model_dump(exclude={"career"})))
        act.add(Career(unit=unit, **troops.career.model_dump()))
        holding.units.append(unit)
        namesakes.tell_apart(holding.units)
    for item in file.items:
        holder = None if item.holder is None else holding.units[item.holder]
        holding.add(act, Item(holder=holder, **item.model_dump(exclude={"holder"})))
    for land in file.territories:
        holding.add(act, Territory(**land.model_dump()))
    for chapter in file.history:
        act.add(Past(roster=holding.roster, **chapter.model_dump(mode="json")))


def _led(holding: Holding, actor: Actor) -> None:
    drafting(holding, actor)
    require(holding.realm.general, "Enter the roster's units and choose its general first.")


class OpeningUnit(serializers.Serializer):
    unit = Id()
    points = Points(required=False, help_text="Its total on paper, with items and wizard levels. Unchanged if omitted.")
    renown = Count(high=99_999, required=False)
    casualty_score = Count(high=terms.MOST_MODELS, required=False)
    soul_bind = Count(high=3, required=False)
    injury = serializers.ChoiceField(["half_wounds", "one_wound"], allow_blank=True, required=False)
    abilities = Ticks(serializers.SlugField())


class OpeningTerritory(serializers.Serializer):
    kind = serializers.SlugField(max_length=50)
    name = Name(optional=True)
    upgraded = Flag()


class OpeningItem(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(terms.ITEM_KINDS)} or {terms.SPELL}.")
    name = Name(optional=True)
    points = Points(required=False)
    lore = Name(optional=True)
    number = Count(1, 6, required=False)
    holder = Id(required=False, help_text="The unit that carries it. Left out, it is in the vault.")

    def validate_kind(self, kind: str) -> str:
        if kind not in (*terms.ITEM_KINDS, terms.SPELL):
            raise serializers.ValidationError("That is not a kind of item.")
        return kind


class OpenBalance(Reasoned):
    gold = Count(high=99_999)
    stronghold = Count(required=False)
    barracks = Count(required=False)
    quest = serializers.SlugField(max_length=50, allow_blank=True, required=False)
    quest_progress = Count(required=False)
    quest_lore = Name(optional=True)
    sought_name = Name(optional=True, help_text="The item that the quest seeks.")
    sought_kind = serializers.ChoiceField(list(terms.ITEM_KINDS), required=False)
    sought_points = Points(required=False)
    major_wins = Count(required=False)
    minor_wins = Count(required=False)
    draws = Count(required=False)
    losses = Count(required=False)
    units = SpareRows(OpeningUnit(), terms.MOST_UNITS)
    territories = SpareRows(
        OpeningTerritory(), MOST_TERRITORIES, ignoring=["upgraded"], help_text="These replace the draft's."
    )
    items = SpareRows(OpeningItem(), 200, ignoring=["holder"])


@on_roster(_led, who=organiser, takes=OpenBalance)
def open_balance(
    act: Act,
    holding: Holding,
    *,
    gold: int,
    reason: str,
    units: Rows | None = None,
    territories: Rows | None = None,
    items: Rows | None = None,
    **values: Any,
) -> None:
    """Put a draft roster into play as it stands on paper, whatever the starting limits."""
    record = {name: values.pop(name, 0) for name in Record.model_fields}
    totals = {unit.id: unit.points for unit in holding.realm.units}
    _set_domain(act, holding, values)
    if territories is not None:
        for old in list(holding.territories):
            holding.remove(act, old)
        for land in territories:
            holding.add(act, Territory(**land))
    for told in units or []:
        row = holding.unit(told["unit"])
        require(row.active, f"{row.title} is still to be recruited, so it has no balance.")
        totals[row.pk] = told.get("points", totals[row.pk])
        career = {name: value for name, value in told.items() if name not in ("unit", "points")}
        career["abilities"] = list(dict.fromkeys(career.get("abilities", [])))
        require(career.get("casualty_score", 0) < row.models, f"{row.title} needs a casualty score below {row.models}.")
        holding.set(act, row.career, **career)
    for told in items or []:
        _add_item(act, holding, told)
    _check_fit(holding)
    _keep_totals(act, holding, totals)
    earlier = {f"earlier_{name}": count for name, count in record.items()}
    holding.set(act, holding.entrant, state=Entrant.State.PLAYING, **earlier)
    holding.earn(act, gold - holding.domain.gold)
    act.say(f"{act.who} entered {holding.roster.name} from paper, with an opening balance of {_balance(holding)}.")
    wins = record["major_wins"] + record["minor_wins"]
    act.say(f"It had won {wins}, drawn {record['draws']} and lost {record['losses']}.")
    as_ruling(act, reason, own_game=act.actor.is_member(holding.roster.owner_id))


def _set_domain(act: Act, holding: Holding, values: dict[str, Any]) -> None:
    name, kind, points = (values.pop(f"sought_{part}", None) for part in ("name", "kind", "points"))
    if name:
        require(kind and points is not None, f"Give the kind and the points of {name}, which the quest seeks.")
        values["quest_item"] = {"name": name, "kind": kind, "points": f"{points:.2f}"}
    holding.set(act, holding.domain, mustered=True, **values)
    require(holding.domain.quest or not holding.domain.quest_progress, "Choose the quest that the progress is in.")
    reward = holding.quest.reward if holding.quest else ""
    if reward != "item":
        holding.set(act, holding.domain, quest_item={})
    if reward != "spell":
        holding.set(act, holding.domain, quest_lore="")


def _add_item(act: Act, holding: Holding, told: dict[str, Any]) -> None:
    item = Item(**{name: value for name, value in told.items() if name != "holder"})
    if item.kind == terms.SPELL:
        require(item.lore and item.number, f"{item.name or 'A spell'} needs its lore and its number.")
    else:
        require(item.name, "A magic item needs its name.")
        require("points" in told, f"Give the points of {item.name}.")
    if "holder" in told:
        item.holder = holder = holding.unit(told["holder"])
        if item.kind == terms.SPELL:
            require(holder.wizard_level, f"{holder.title} is not a wizard, and cannot know a spell.")
            holding.set(act, holder.career, spell_rolled=True)
        # A pasted list gave it as an option, which would now count against the limits a second time.
        others = [each for each in holder.options if each["name"].casefold() != item.name.casefold()]
        holding.set(act, holder, options=others)
    holding.add(act, item)


def _keep_totals(act: Act, holding: Holding, totals: dict[int, Decimal]) -> None:
    """A total on paper includes items and wizard levels, which are added here to a unit's own points."""
    realm = holding.realm
    for unit in realm.units:
        row = holding.unit(unit.id)
        holding.set(act, row, wizard_level=rules.wizard_level(unit, realm, holding.pack))
        extras = row.total(holding.items) - row.points
        require(
            extras <= totals[row.pk],
            f"{row.title} totals {figure(totals[row.pk])} points, but its items and levels cost {figure(extras)}.",
        )
        holding.set(act, row, points=totals[row.pk] - extras)


def _balance(holding: Holding) -> str:
    realm = holding.realm
    return (
        f"{realm.gold} {holding.coin}, {counted(len(realm.units), 'unit')} of {figure(realm.points)} points, "
        f"{sum(unit.renown for unit in realm.units)} renown, {counted(len(realm.lands), 'territory', 'territories')} "
        f"and {len(realm.vault)} in the vault"
    )
