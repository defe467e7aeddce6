"""A league, as the engine sees it."""

from typing import Any

from django.db.models import Q

from campaigns.battles.hooks import Battles, OwedGame
from campaigns.battles.table import Table
from campaigns.contract import Blurb, System, register
from campaigns.history.annals import Annals
from campaigns.models import Campaign
from campaigns.notices import diary
from campaigns.systems.league import battle_links, bots, calendar, waits
from campaigns.systems.league.actions.competitors import drop_out
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.state import load_season
from campaigns.turns.waiting import Turns
from clubs.models import Member
from ledger.actions import acted
from ledger.reading import Line
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import profiles


class Games(Battles):
    def owed_games(self, club_id: int) -> list[OwedGame]:
        unplayed = (Q(battle=None) | Q(battle__margin="")) & (Q(round=None) | Q(round__state="open"))
        found = Pairing.objects.filter(calendar.RUNNING, unplayed, club=club_id, forfeit="").exclude(second=None)
        return [
            OwedGame(
                game.tag,
                game.league.campaign,
                [each.pk for each in game.players],
                game.get_absolute_url(),
                game.battle_id,
            )
            for game in found.select_related("league__campaign", *Pairing.PEOPLE)
        ]

    def refile(self, act: Act, campaign: Campaign, game: str) -> None:
        league = League.objects.get(campaign=campaign)
        act.about(league.tag)
        if league.profile == campaign.game:  # or lists would be checked by the old game's rules
            act.set(league, profile=profiles.of_game(game))
        super().refile(act, campaign, game)

    def event_facts(self, campaign: Campaign) -> dict[str, Any]:
        league = League.objects.get(campaign=campaign)
        return {
            "name": campaign.name,
            "game": campaign.game,
            "kind": "league" if league.round_days else "one_day",
            "narrative": campaign.host_id is not None,
            "points_limit": None if league.points_step or league.rises else league.points_limit,
            "rounds": league.rounds_planned if league.format == League.Format.SWISS else None,
        }

    def context(self, table: Table, actor: Actor, story: list[Line], loaded: dict[str, Any]) -> dict[str, Any]:
        return {"asks_scores": True, "pairing": Pairing.objects.filter(battle=table.battle).first()}


def _end_standing_in(act: Act, member: Member) -> None:
    for side in ("first_stand_in_id", "second_stand_in_id"):
        for game in Pairing.objects.filter(battle=None, forfeit="", **{side: member.pk}):
            nobody: dict[str, Any] = {side: None}
            act.set(game, **nobody)
            act.about(f"league:{game.league_id}")


NEWS = ("start_league", "start_on_time", "publish_round", "close_round", "close_on_time", "drop_out")
TURNS = Turns(League, load_season, waits.owed, (Competitor, drop_out), _end_standing_in)
BLURB = Blurb(
    summary="Pairings, results and standings for any game: Swiss, round robin or open play.",
    players="2 to 256 players",
    length="One day, or a season",
    emblem="M7 3h10v7a5 5 0 01-10 0zM7 5H3c0 4 2 6 4 6M17 5h4c0 4-2 6-4 6M12 15v6M8 21h8",
    start_route="league-new",
    start_label="Start a league or a tournament",
    as_part="Rounds and pairings",
)
register(System("league", "League", bots, turns=TURNS, battles=Games(), annals=Annals(NEWS), blurb=BLURB))
diary.SOURCES.append(calendar.appointments)
acted.connect(battle_links.follow_battles)
