"""Conquest, as the engine sees it."""

from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import SlugField

from campaigns.actions.scribes import holds_the_pen
from campaigns.battles.hooks import Battles, Rosters, RosterSummary
from campaigns.battles.table import Table
from campaigns.contract import Blurb, System, register
from campaigns.models import Army, Battle, Campaign, Entrant
from campaigns.rulebook import house_rules, packs
from campaigns.rulebook.packs import Rulebook
from campaigns.systems.conquest import annals, refunds, report
from campaigns.systems.conquest.actions.battleplan import on_play
from campaigns.systems.conquest.actions.groups import on_side
from campaigns.systems.conquest.bots import season
from campaigns.systems.conquest.models import Aftermath, Career, Domain, Engagement, Step, Territory
from campaigns.systems.conquest.panel import Panel
from campaigns.systems.conquest.play import Play
from campaigns.systems.conquest.rules import forces, limits, quests, territories
from campaigns.systems.conquest.rules.pack import OTHER_SCENARIO, Pack, Quest
from campaigns.systems.conquest.rules.pack import Territory as Kind
from campaigns.systems.conquest.rules.presets import presets
from campaigns.systems.conquest.side import Side, sides_of
from campaigns.systems.conquest.state import Holding, load_holding
from clubs.api.fields import Count, Flag, Ticks
from clubs.errors import require
from clubs.text import listed
from ledger.actions import Offer
from ledger.reading import Line
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.catalogue import memory
from rosters.factions import OLD_WORLD
from rosters.models import Roster

PLAY_ACTIONS = {action.name for action in on_play.all}


def _summary(row: packs.Part, pack: Pack) -> str:
    if isinstance(row, Quest):
        return f"It pays {quests.reward_text(row, pack, pack.faction(row.faction).coin)}."
    if not isinstance(row, Kind):
        return ""
    coin = pack.faction(row.faction).coin
    plain, better = (territories.effect_text(row, pack, upgraded=upgraded, coin=coin) for upgraded in (False, True))
    return f"{plain}. As {row.upgrade}: {better}." if row.upgrade else f"{plain}."


def _objection(campaign: Campaign, pack: Pack) -> str | None:
    """A row that a roster uses, or that an aftermath under way could still give it, has to stay."""
    domains = Domain.objects.filter(roster__entrant__campaign=campaign)
    careers = Career.objects.filter(unit__roster__entrant__campaign=campaign).exclude(abilities=[])
    in_use = {
        "sizes": set(domains.values_list("size", flat=True)),
        "quests": set(domains.exclude(quest="").values_list("quest", flat=True)),
        "territories": set(Territory.objects.filter(roster__entrant__campaign=campaign).values_list("kind", flat=True)),
        "abilities": {key for keys in careers.values_list("abilities", flat=True) for key in keys},
    }
    under_way = Aftermath.objects.filter(army__battle__campaign=campaign, army__begun=True, army__done=False)
    pinned = [house_rules.rules_of(campaign, pk).pack for pk in set(under_way.values_list("pack", flat=True))]
    old = house_rules.rules_of(campaign).pack
    for section, used in in_use.items():
        kept = {row.key for row in getattr(pack, section)}
        names = {row.key: row.name for version in (old, *pinned) for row in getattr(version, section)}
        if gone := sorted(used - kept):
            return f"{listed(names.get(key, key) for key in gone)} cannot go, since a roster has it now."
        offered = {
            row.key for version in pinned for row in getattr(version, section) if getattr(row, "can_be_held", True)
        }
        if section != "sizes" and (gone := sorted(offered - kept)):
            return f"{listed(names[key] for key in gone)} cannot go until every aftermath under way is finished."
    levels = max(len(version.strongholds) for version in pinned) if pinned else 0
    if len(pack.strongholds) < levels or domains.filter(stronghold__gte=len(pack.strongholds)).exists():
        return "A stronghold level cannot go while a roster has it, or an unfinished aftermath could build it."
    return None


def _sides(table: Table, actor: Actor, loaded: dict[str, Any]) -> list[Side]:
    """The armies that this person is entering, with their own first."""
    armies = [army for army in table.armies if army.roster_id and not army.removed and holds_the_pen(army, actor)]
    known = [loaded[army.tag] for army in armies if army.tag in loaded]
    sides = known + sides_of(table, [army for army in armies if army.tag not in loaded])
    return sorted(sides, key=lambda side: (not actor.is_member(side.army.member_id), side.army.pk))


class Holdings(Rosters):
    join_route = "conquest-new-roster"
    game = OLD_WORLD
    relations = ("aftermath", "battle__engagement", "roster__domain", "roster__entrant")
    figures = {"renown": "Renown", "territories": "Lands"}
    settings = {
        "approve_rosters": Flag(),
        "starting_sizes": Ticks(SlugField(), help_text="Empty allows them all."),
        "catch_up_gold": Count(required=False, initial=0),
        "catch_up_renown": Count(required=False, initial=0),
    }
    overturn = staticmethod(refunds.repay)

    def summary(self, act: Act, roster_id: int) -> RosterSummary:
        holding: Holding = act.loaded.get(f"roster:{roster_id}") or load_holding(roster_id)
        roster, realm, entrant = holding.roster, holding.realm, holding.entrant
        figures = {
            "renown": sum(unit.renown for unit in realm.units),
            "territories": len(realm.lands),
            "gold": realm.gold,
        }
        approvers = holding.campaign.organiser_ids if entrant.state == Entrant.State.SUBMITTED else []
        return RosterSummary(
            holding.campaign,
            entrant.pk,
            roster.name,
            holding.path,
            realm.points,
            figures,
            _task(holding),
            approvers,
        )

    def check_settings(self, campaign: Campaign, wanted: dict[str, Any]) -> None:
        sizes = [size.key for size in house_rules.rules_of(campaign).pack.sizes]
        require(set(wanted.get("starting_sizes", ())) <= set(sizes), f"The starting sizes are {listed(sizes)}.")

    def scenarios(self, campaign: Campaign) -> dict[str, str]:
        plans = house_rules.rules_of(campaign).pack.plans
        return {**{plan.key: plan.name for plan in plans}, OTHER_SCENARIO: "Another scenario"}

    def suggested_limit(self, campaign: Campaign, side_totals: list[Decimal]) -> int:
        return forces.suggested_limit(side_totals, house_rules.rules_of(campaign).pack)

    def task(self, table: Table, army: Army) -> str | None:
        step = Step(army.aftermath.step)
        if step != Step.BATTLE:
            return f"Finish the aftermath: step {step.value}, {step.label.lower()}"
        if not army.aftermath.picked:
            return "Pick the units that fight"
        return "Report what happened to the units" if table.battle.margin else "Enter the result"

    def own_rows(self, rosters: QuerySet[Roster]) -> dict[str, QuerySet[Any]]:
        return {
            "conquest-domains": Domain.everything.filter(roster__in=rosters),
            "conquest-careers": Career.everything.filter(unit__roster__in=rosters),
            "conquest-territories": Territory.everything.filter(roster__in=rosters),
        }

    def open_battle(self, act: Act, battle: Battle, armies: list[Army]) -> None:
        act.add(Engagement(battle=battle))
        for army in armies:
            act.add(Aftermath(army=army))

    def offers(self, table: Table, actor: Actor) -> dict[int | None, dict[str, Offer]]:
        by_army = {side.army.pk: on_side.open_to(side, actor) for side in _sides(table, actor, {})}
        return {None: on_play.open_to(Play(table), actor), **by_army}  # type: ignore[dict-item]


class Battleplans(Battles):
    recount = staticmethod(report.recount)

    def at_a_table(self, act: Act) -> bool:
        return act.stage.place.startswith("battle:")

    def context(self, table: Table, actor: Actor, story: list[Line], loaded: dict[str, Any]) -> dict[str, Any]:
        sides = _sides(table, actor, loaded)
        play = Play(table)
        if sides:  # read already, with the armies' own units
            own = sides[0]
            play.fielded = [row for row in own.everyone if row.army_id != own.army.pk] + own.fielded
        scored = [
            line for line in story if line.standing and line.target == table.battle.tag and line.action in PLAY_ACTIONS
        ]
        return {
            "play": play,
            "at_table": on_play.open_to(Play(table), actor),
            "last_play": scored[0] if scored else None,
            "panels": [Panel(side, actor, story) for side in sides],
            "rolling": any(side.step < Step.FINISHED for side in sides),
            "hold_result": bool(play.state.first_side) or any(not side.aftermath.picked for side in sides),
        }


def _task(holding: Holding) -> str | None:
    realm = holding.realm
    if holding.entrant.state != Entrant.State.PLAYING:
        return "Finish creating your army" if holding.entrant.state == Entrant.State.DRAFT else None
    if realm.general is None:
        return "Appoint a new general"
    if any(unit.active and unit.wizard_level and not unit.career.spell_rolled for unit in holding.units):
        return "Roll a new wizard's spell"
    if any(limits.abilities_for(unit, realm, holding.pack) for unit in realm.units):
        return "Choose a veteran ability"
    return None


RULES = Rulebook(Pack, presets, _objection, _summary, origins=(*Rulebook.origins, "2025"))
BLURB = Blurb(
    summary=(
        "Each army starts small and grows from battle to battle, with gold, land, veterans and injuries. "
        "There is no map and no schedule: play whoever turns up."
    ),
    players="2 or more players",
    length="As long as you like",
    emblem="M6 21l1-11-2-2V3h3v2h2.5V3h3v2H16V3h3v5l-2 2 1 11zM10 21v-3a2 2 0 014 0v3M12 10v2",
)
register(
    System(
        "conquest", "Old World: Conquest", season, RULES, None, Battleplans(), Holdings(), annals.ANNALS, blurb=BLURB
    )
)
memory.TYPING.update(("add_unit", "edit_unit", "set_trait", "adjust_unit"))
memory.AT_MINIMUM_SIZE.update(("recruit_unit", "hire_general"))
memory.MUSTERING.add("muster")
