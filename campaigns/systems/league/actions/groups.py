"""Who may act on a league, a place in it or a game of it."""

from typing import Any

from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.state import Fight, Place, load_fight, load_place, load_season
from campaigns.turns.seats import organiser
from clubs.errors import Forbidden, require
from ledger.actions import Actions, Address
from ledger.recorder import Act
from ledger.submit import Actor


def _holder(place: Place, actor: Actor) -> None:
    if not (actor.is_member(place.competitor.member_id) or place.season.campaign.is_run_by(actor)):
        raise Forbidden("Only that player or an organiser can do that.")


def _at_the_table(fight: Fight, actor: Actor) -> None:
    if not fight.side_of(actor):
        raise Forbidden("Only this game's players can do that.")


def under_way(state: Any, actor: Actor | None = None) -> None:
    require(not state.game.campaign.finished, "This season is finished.")


def _keep(act: Act, state: Any) -> None:
    act.loaded[state.game.league.tag] = state.game


on_league = Actions(Address("leagues", League), load_season, who=organiser, settle=_keep)
on_place = Actions(Address("competitors", Competitor), load_place, who=_holder, settle=_keep)
on_fight = Actions(Address("pairings", Pairing), load_fight, who=_at_the_table, settle=_keep)
