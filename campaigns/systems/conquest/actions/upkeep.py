"""What a player does with a roster at any time: names, rank choices, spells, the vault, a quest, a new general."""

from decimal import Decimal
from typing import Annotated, Any, Unpack

from campaigns.models import Entrant
from campaigns.systems.conquest.actions.groups import any_unit, in_play, on_roster
from campaigns.systems.conquest.actions.setup import unit_for, who_can_lead
from campaigns.systems.conquest.inputs import OneUnit
from campaigns.systems.conquest.models import Fielded, Step
from campaigns.systems.conquest.rules import gold, limits, quests
from campaigns.systems.conquest.rules import realm as rules
from campaigns.systems.conquest.rules.pack import find, get
from campaigns.systems.conquest.state import Holding
from clubs.api.fields import Count, Name, OneOf, Points
from clubs.errors import Refusal, refuse_if, require
from clubs.text import counted, figure, listed
from ledger.actions import Choice
from ledger.chance import Of
from ledger.inputs import Cost, Ref, Slug, Title, Words
from ledger.models import Event, Recorded
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import terms, units
from rosters.inputs import ItemFields, Lines, UnitFields
from rosters.models import Item, Unit


def gain_renown(act: Act, holding: Holding, unit: Unit, renown: int) -> None:
    before = rules.rank_name(holding.picture(unit), holding.pack)
    holding.set(act, unit.career, renown=unit.career.renown + renown)
    if (after := rules.rank_name(holding.picture(unit), holding.pack)) != before:
        act.say(f"{unit.title} rose to {after}.")
        act.happened(Event.Kind.ROSE, unit.career)


def differences(row: Recorded, values: dict[str, Any]) -> list[str]:
    def shown(value: Any) -> str:
        if isinstance(value, list):
            return listed(value) or "none"
        return figure(value) if isinstance(value, int | Decimal) else str(value or "none")

    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    return [
        f"{name.replace('_', ' ')} from {shown(getattr(row, name))} to {shown(new)}" for name, new in changed.items()
    ]


class DescribeUnit(OneUnit):
    name = Name(optional=True)
    wounds = Count(1, 99, required=False, label="Wounds of one model")
    max_wizard_level = Count(1, 4, required=False)
    level_points = Points(required=False)


@on_roster(any_unit, takes=DescribeUnit)
def describe_unit(act: Act, holding: Holding, *, unit: int, **facts: Any) -> None:
    """Name a unit, or supply what its list left out: Wounds, highest wizard level, and points for each level."""
    row = holding.unit(unit)
    was = row.title
    if not row.wizard_level:
        facts = {name: value for name, value in facts.items() if name not in ("max_wizard_level", "level_points")}
    rolling = holding.current and holding.current.aftermath.step == Step.INJURIES
    require(
        not rolling or facts.get("wounds", row.wounds) == row.wounds,
        "Wounds decide which roll a unit makes, so change them after step 2.",
    )
    changed = differences(row, {name: value for name, value in facts.items() if name != "name"})
    holding.set(act, row, **facts, guessed=row.guessed and "wounds" not in facts)
    if row.title != was:
        act.say(f"{was} is now called {row.title}.")
    if changed:
        act.say(f"{act.who} changed {row.title}: {listed(changed)}.")


@on_roster(
    lambda holding, actor: Choice("territory", {row.pk: None for row in holding.territories}, "No territory is held.")
)
def name_territory(act: Act, holding: Holding, *, territory: Ref, name: Words = "") -> None:
    """Give a territory a name of its own."""
    row = holding.territory(territory)
    was = holding.land_name(row)
    holding.set(act, row, name=name)
    act.say(f"{was} is now called {holding.land_name(row)}.")


@on_roster(in_play)
def name_outposts(act: Act, holding: Holding, *, names: Annotated[list[str] | None, Lines()] = None) -> None:
    """List the outposts. They have no rules, so they are only names."""
    room = rules.stronghold_of(holding.realm, holding.pack).outposts
    require(
        len(names or []) <= room, f"This stronghold has room for {counted(room, 'outpost')}. Upgrading it makes more."
    )
    holding.set(act, holding.domain, outposts=names or [])
    act.say(f"{holding.roster.name} keeps {'outposts at ' + listed(names) if names else 'no outposts'}.")


def _quests(holding: Holding, actor: Actor) -> Choice:
    require(
        holding.entrant.state == Entrant.State.DRAFT or not holding.quest,
        "A quest is changed in step 4 of an aftermath, by abandoning it.",
    )
    open_to_it = [quest.key for quest in holding.pack.quests if quest.open_to(holding.roster.faction)]
    return Choice("quest", dict.fromkeys(open_to_it), "")


@on_roster(_quests)
def choose_quest(
    act: Act,
    holding: Holding,
    *,
    quest: Slug,
    item: Annotated[dict[str, Any] | None, ItemFields()] = None,
    lore: Words = "",
) -> None:
    """Take up a quest, naming the item or lore that it seeks."""
    chosen = get(holding.pack.quests, quest)
    sought = {**item, "points": str(item["points"])} if item and chosen.reward == "item" else {}
    lore = lore if chosen.reward == "spell" else ""
    refuse_if(quests.why_not_take(chosen, holding.realm, item=sought.get("name", ""), lore=lore))
    holding.set(act, holding.domain, quest=quest, quest_progress=0, quest_item=sought, quest_lore=lore)
    prize = sought.get("name") or lore
    act.say(f"{holding.roster.name} took up {chosen.name}{f', seeking {prize}' if prize else ''}.")


def _veterans(holding: Holding, actor: Actor) -> Choice:
    in_play(holding)
    realm, pack = holding.realm, holding.pack
    reasons = {
        unit.id: None
        if limits.abilities_for(unit, realm, pack)
        else limits.why_no_slot(unit, pack) or f"{unit.name} can fill its slot only with a magic item."
        for unit in realm.units
    }
    return Choice("unit", reasons, "No unit has a free slot for a veteran ability.")


@on_roster(_veterans)
def choose_ability(act: Act, holding: Holding, *, unit: Ref, ability: Slug) -> None:
    """Fill a unit's free slot with a veteran ability."""
    if (chosen := find(holding.pack.abilities, ability)) is None:
        raise Refusal(f"The veteran abilities are {listed(each.key for each in holding.pack.abilities)}.")
    refuse_if(limits.why_not_learn(chosen, holding.realm.unit(unit), holding.realm, holding.pack))
    row = holding.unit(unit)
    holding.set(act, row.career, abilities=[*row.career.abilities, ability])
    act.say(f"{row.title} learned {chosen.name}.")


def _apprentices(holding: Holding, actor: Actor) -> Choice:
    in_play(holding)
    wizards = [unit for unit in holding.units if unit.active and unit.wizard_level]
    reasons = {unit.pk: f"{unit.title} has rolled a spell." if unit.career.spell_rolled else None for unit in wizards}
    return Choice("unit", reasons, "No new wizard needs a spell.")


@on_roster(_apprentices, rolls=True)
def roll_spell(act: Act, holding: Holding, *, unit: Ref, lore: Title) -> int:
    """Roll a new wizard's one spell, from a lore of your choice."""
    row = holding.unit(unit)
    number = quests.roll_spell(
        lore, avoid=set(), key=("spell", Of("unit", unit)), purpose=f"Spell for {row.title}", dice=act.dice
    )
    holding.set(act, row.career, spell_rolled=True)
    act.say(f"{row.title} rolled {number} for a spell, and knows {lore} {number}.")
    return holding.add(act, Item(kind=terms.SPELL, lore=lore, number=number, holder=row)).pk


def _spells(holding: Holding, actor: Actor) -> Choice:
    return Choice("item", {item.pk: None for item in holding.items if item.kind == terms.SPELL}, "No spell is owned.")


@on_roster(_spells)
def name_spell(act: Act, holding: Holding, *, item: Ref, name: Words = "") -> None:
    """Note what a rolled spell is called."""
    holding.set(act, row := holding.item(item), name=name)
    act.say(f"{row.lore} {row.number} is noted as {row.title}.")


def _vault(holding: Holding, actor: Actor) -> Choice:
    return Choice("item", {item.id: None for item in holding.realm.vault}, "The vault is empty.")


@on_roster(_vault)
def equip_item(act: Act, holding: Holding, *, item: Ref, unit: Ref) -> None:
    """Give an item or spell from the vault to a unit. An item's points are added to the unit's, for no gold."""
    any_unit(holding).check({"unit": unit})
    realm = holding.realm
    wanted = next(each for each in realm.vault if each.id == item)
    refuse_if(limits.why_not_equip(wanted, realm.unit(unit), realm, holding.pack))
    row = holding.unit(unit)
    fighting = Fielded.objects.filter(unit=unit, army__done=False, army__battle__margin="")
    require(
        not fighting.exists(),
        f"{row.title} is picked for a battle at its present points. Leave it out, equip it, then pick it again.",
    )
    holding.set(act, holding.item(item), holder_id=unit)
    act.say(f"{holding.unit(unit).title} took {wanted.name} from the vault.")


def _carried(holding: Holding, actor: Actor) -> Choice:
    carried = [item.id for unit in holding.realm.units for item in unit.items]
    return Choice("item", dict.fromkeys(carried), "No item is equipped.")


@on_roster(_carried)
def stow_item(act: Act, holding: Holding, *, item: Ref) -> None:
    """Put an equipped item back in the vault."""
    row, room = holding.item(item), holding.pack.capacities.vault
    full = sum(each.kind == row.kind for each in holding.realm.vault) >= room
    require(not full, f"The vault holds {room} of each kind. Discard one first.")
    holding.set(act, row, holder_id=None)
    act.say(f"{row.title} went back to the vault.")


def _treasures(holding: Holding, actor: Actor) -> Choice:
    """A carried item too, or a roster over its item limit with a full vault could be stuck."""
    return Choice("item", {**_vault(holding, actor).reasons, **_carried(holding, actor).reasons}, "The vault is empty.")


@on_roster(_treasures)
def discard_item(act: Act, holding: Holding, *, item: Ref) -> None:
    """Throw an item or a spell from the vault away."""
    holding.remove(act, row := holding.item(item))
    act.say(f"{holding.roster.name} discarded {row.title}.")


@on_roster(lambda holding, actor: require(holding.domain.relics, "No item from the ruins is waiting for a name."))
def name_relic(
    act: Act, holding: Holding, *, name: Title, kind: Annotated[str, OneOf(terms.ITEM_KINDS)], points: Cost
) -> int:
    """Say which magic item the ruins gave up. It goes to the vault."""
    require(not quests.owns(holding.realm, name), f"You own {name} already. Choose another.")
    holding.set(act, holding.domain, relics=holding.domain.relics - 1)
    act.say(f"The find in the ruins is {name}, {figure(points)} points. It went to the vault.")
    return holding.add(act, Item(name=name, kind=kind, points=points)).pk


def _leaderless(holding: Holding, actor: Actor) -> None:
    in_play(holding)
    require(holding.realm.general is None, "The army has a general.")


def _successors(holding: Holding, actor: Actor) -> Choice:
    _leaderless(holding, actor)
    return who_can_lead(holding)


def _take_command(act: Act, holding: Holding, unit: Unit, how: str = "") -> None:
    renown = holding.pack.casualties.new_general_renown
    holding.set(act, unit, is_general=True)
    act.say(f"{unit.title} took command of {holding.roster.name}{how}, gaining {renown} renown.")
    gain_renown(act, holding, unit, renown)


@on_roster(_successors)
def appoint_general(act: Act, holding: Holding, *, unit: Ref) -> None:
    """Replace a lost general with a character from the roster."""
    _take_command(act, holding, holding.unit(unit))


def newcomer(holding: Holding, typed: units.Typed) -> Unit:
    """A unit that joins a roster in play, within its limits."""
    unit = unit_for(holding, typed)
    require(
        unit.models == unit.min_models, f"A new unit joins at its minimum size, {unit.min_models}. Upgrade it for more."
    )
    require(unit.wizard_level <= 1, "A new wizard is level 1.")
    known = [option["name"] for option in unit.options if option["magic"] and "points" in option]
    require(not known, f"A new unit joins with no magic items. Take off {listed(known)}.")
    # Its player typed the rest and cannot correct a guess afterwards, so they are taken to be ordinary.
    unit.options = [{**option, "magic": False} for option in unit.options]
    refuse_if(limits.why_not_add(holding.picture(unit), holding.realm, holding.pack))
    return unit


@on_roster(_leaderless, takes=UnitFields)
def hire_general(act: Act, holding: Holding, **typed: Unpack[units.Typed]) -> int:
    """Replace a lost general with a new character. It is free if nobody can be promoted and you cannot pay."""
    unit = newcomer(holding, typed)
    require(holding.picture(unit).can_lead, who_can_lead(holding).otherwise)
    price = gold.price_of_general(holding.picture(unit), holding.realm, holding.pack)
    holding.pay(act, price, unit.title)
    _take_command(act, holding, holding.add(act, unit), f" for {price} {holding.coin}" if price else " for nothing")
    return unit.pk
