"""Leagues, as `campaigns` sees them."""

from collections.abc import Callable
from typing import Any

from campaigns.battles.table import Table
from campaigns.contract import Played, System
from campaigns.models import Campaign
from campaigns.systems.league import annals, bots
from campaigns.systems.league.models import Competitor, League, Pairing
from clubs.models import Member
from ledger.reading import Line
from ledger.submit import Actor
from rosters import factions
from stats.reading.factions import OTHER_GAME


class Leagues(System):
    key = "league"
    name = "League"
    has_rules = free_battles = False
    news = annals.NEWS

    def home_of(self, campaign: Campaign) -> str:
        return League.objects.get(campaign=campaign).get_absolute_url()

    def game_of(self, table: Table) -> str:
        profile = League.everything.values_list("profile", flat=True).get(campaign=table.campaign)
        return profile if profile in factions.GAMES else super().game_of(table)

    def event_facts(self, campaign: Campaign) -> dict[str, Any]:
        league = League.objects.get(campaign=campaign)
        named = Competitor.objects.filter(league=league).values_list("faction", flat=True)
        usual = factions.NINTH_AGE if league.profile == factions.NINTH_AGE else factions.OLD_WORLD
        fits = {game: sum(bool(factions.known(name, game)) for name in named) for game in (usual, *factions.GAMES)}
        game = max(fits, key=lambda each: fits[each]) if any(fits.values()) or not any(named) else OTHER_GAME
        return {
            "name": campaign.name,
            "game": game,
            "kind": "league" if league.round_days else "one_day",
            "narrative": campaign.host_id is not None,
            "points_limit": None if league.points_step else league.points_limit,
            "rounds": league.rounds_planned if league.format == League.Format.SWISS else None,
        }

    def battle_context(self, table: Table, actor: Actor, story: list[Line], loaded: dict[str, Any]) -> dict[str, Any]:
        return {"asks_scores": True, "pairing": Pairing.objects.filter(battle=table.battle).first()}

    def simulate(self, members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
        return bots.simulate(members, seed, turns or 5, progress)

    def demonstrate(self, members: list[Member], progress: Callable[[str], None]) -> None:
        bots.demonstrate(members)
