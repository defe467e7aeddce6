"""A club's own campaign, as the engine sees it."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from campaigns.battles.hooks import Battles, Rosters, RosterSummary
from campaigns.battles.table import Table
from campaigns.contract import Blurb, System, register
from campaigns.hexmap.hooks import MapUser
from campaigns.models import Army, Battle, Campaign, Entrant
from campaigns.rulebook import house_rules
from campaigns.rulebook.packs import Rulebook
from campaigns.systems.own import annals, bots, drafts, sheets, storage, turns, waits
from campaigns.systems.own.actions.groups import keeps_its_secrets, speaks_for, under_way
from campaigns.systems.own.models import Holding, Passage, Venture
from campaigns.systems.own.rules import battles
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.state import Enterprise, banner_of, enterprise_of, load_enterprise, ways_at
from campaigns.turns.waiting import Turns
from clubs.prepared import prepared
from ledger.actions import acted
from ledger.models import Roll
from ledger.reading import Line
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import offline

_entrants = prepared(lambda roster: Entrant.objects.filter(roster=roster))


def _in_hand(loaded: dict[str, Any]) -> Enterprise | None:
    return next((each for each in loaded.values() if isinstance(each, Enterprise)), None)


class Armies(Rosters):
    join_route = "own-join"

    def summary(self, act: Act, roster_id: int) -> RosterSummary | None:
        if all(isinstance(change.row, Holding | Passage | Roll) for change in act.changes):
            return None
        game = _in_hand(act.loaded) or banner_of(roster_id).enterprise
        roster, entrant = game.contender(roster_id=roster_id).roster, _entrants(roster_id)[0]
        points = sum((unit.listed_points for unit in game.units_of(roster_id)), Decimal(0))
        path = roster.get_absolute_url()
        return RosterSummary(game.campaign, entrant.pk, roster.name, path, points, {}, None, [])

    def scenarios(self, campaign: Campaign) -> dict[str, str]:
        return {each.key: each.name for each in house_rules.rules_of(campaign).pack.scenarios}

    def suggested_limit(self, campaign: Campaign, side_totals: list[Decimal]) -> int:
        return enterprise_of(campaign.pk).world.points

    def open_battle(self, act: Act, battle: Battle, armies: list[Army]) -> None:
        under_way(game := enterprise_of(battle.campaign_id))
        if plan := battles.next_scenario(game.world):
            act.set(battle, scenario=plan.key)
        contenders = [game.contender(roster_id=army.roster_id) for army in armies]
        sides = [(game.army(contender), army.side) for contender, army in zip(contenders, armies, strict=True)]
        turns.seat(act, game, battles.open_battle(game.world, f"battle-{battle.pk}", sides, battle.scenario), armies)
        storage.save(act, game, contenders)

    def allowance(self, table: Table, army: Army, share: int) -> int:
        plays = {way.passage.army_id: way.play for way in ways_at(enterprise_of(table.campaign.pk), table)}
        if (play := plays.get(army.pk)) is None:
            return share
        battles.name_scenario(play.world, [each.run for each in plays.values()], table.battle.scenario)
        return battles.allowance(play.world, play.run, share)

    def task(self, table: Table, army: Army) -> str:
        return "Finish the aftermath" if table.battle.margin else "Fight the battle, and enter the result"

    def overturn(self, act: Act, table: Table, winner: int | None, margin: str) -> None:
        if table.begun and (winner, margin) != (table.battle.winner, table.battle.margin):
            game = enterprise_of(table.campaign.pk)
            for army in (game.world.armies[each.roster_id] for each in table.armies if each.roster_id):
                game.world.matters.append(
                    (army, f"The result of {table.title} was overturned. Put right what it gave.")
                )
            act.about(game.venture.tag)
            storage.save(act, game)


class Aftermaths(Battles):
    recount = staticmethod(annals.recount)

    def at_a_table(self, act: Act) -> bool:
        return act.stage.place.startswith("battle:")

    def context(self, table: Table, actor: Actor, story: list[Line], loaded: dict[str, Any]) -> dict[str, Any]:
        if table.battle.removed or actor.member is None:
            return {}
        game = _in_hand(loaded) or enterprise_of(table.campaign.pk)
        own, viewer = table.army_of(actor), game.viewer(actor.member)
        mine = [way for way in ways_at(game, table) if speaks_for(way, actor)]
        panels = [sheets.Panel.of(way, actor) for way in mine if keeps_its_secrets(way, actor)]
        tags = [f"roster:{own.roster_id}" if own else "", *(way.contender.roster.tag for way in mine)]
        last = next((line for line in story if line.target in tags and line.standing), None)
        return {
            "panels": panels,
            "by_orders": any("force" in way.passage.state["facts"] for way in mine),
            "kept_from": [way.contender for way in mine if not keeps_its_secrets(way, actor)],
            "last": last,
            "last_rolls": [roll for roll in table.rolls if last and roll.seq == last.seq],
            "scenario": game.pack.named.get(table.battle.scenario),
            "hold_result": any(panel.asking for panel in panels),
            "plan": game.plan,
            "lands": game.pack.legend,
            "marks": sheets.marks(game, viewer),
        }


class Places(MapUser):
    def lands(self, campaign: Campaign) -> dict[str, tuple[str, str]]:
        return house_rules.rules_of(campaign).pack.legend

    def places_in_use(self, campaign: Campaign) -> Collection[int]:
        """In fog, all of them once it has begun: a refusal would otherwise say where someone is."""
        world = enterprise_of(campaign.pk).world
        held = [place.number for place in world.places.values() if place.values or (world.design.sight and world.turn)]
        return {*held, *(at for army in world.armies.values() for at in army.forces.values())}


def _follow_organisers(act: Act, **_: Any) -> None:
    for change in (each for each in act.changes[:] if each.before and "organiser_ids" in each.after):
        if isinstance(change.row, Campaign) and change.row.system == "own" and not act.undoes:
            storage.share_secrets(act, enterprise_of(change.row.pk))


acted.connect(_follow_organisers)
offline.NOTES.append(sheets.offline_notes)
BLURB = Blurb(
    summary=(
        "Put in your club's own rules, or a published campaign, with no code: counters, charts, steps after a battle, "
        "teams, and a map with sealed orders and fog. Start from an example, or from nothing."
    ),
    players="2 or more players",
    length="As long as you design it",
    emblem="M4 20l1-4L16 5l3 3L8 19zM14 7l3 3M12 20h8",
)
register(
    System(
        "own",
        "Your own campaign",
        bots,
        Rulebook(Design, presets, drafts.objection, own_pages="own"),
        Turns(Venture, load_enterprise, waits.owed),
        Aftermaths(),
        Armies(),
        annals.ANNALS,
        Places(),
        blurb=BLURB,
    )
)
