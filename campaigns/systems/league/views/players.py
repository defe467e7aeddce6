"""A league's pages for its players: the table, the rounds, one game, one player, and the hall screen."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.actions.battle import on_battle
from campaigns.battles.table import load_table
from campaigns.hexmap.models import MapVersion
from campaigns.models import Entrant, Verdict
from campaigns.systems.league import matchups, sheets, wording
from campaigns.systems.league.actions.groups import on_fight, on_league, on_place
from campaigns.systems.league.actions.lists import breaches
from campaigns.systems.league.models import Pairing
from campaigns.systems.league.rules import standings
from campaigns.systems.league.state import Fight, Place, Season, fight_in, load_place, load_season
from campaigns.turns.waiting import signs_in
from clubs.access import member_of, opened
from clubs.models import Member
from clubs.pages import live_page, member_page
from clubs.prepared import prepared
from ledger.pages import loaded, render_live
from ledger.shared import opened_shared
from ledger.submit import Actor
from rosters import sight
from rosters.army import open_roster

RECENT = 10
_a_map = prepared(lambda campaign_id: MapVersion.objects.filter(campaign=campaign_id).values("pk")[:1])
_league_id = prepared(lambda pk: Pairing.objects.filter(pk=pk).values_list("league", flat=True))


def draw(request: HttpRequest, page: str, state: Season | Place | Fight, me: Member, /, **more: Any) -> HttpResponse:
    season = state.game
    context = {
        "season": season,
        "league": season.league,
        "campaign": season.campaign,
        "runs": season.campaign.is_run_by(Actor.of(me)),
        "mine": season.place_of(me.pk),
        "default": wording.default(season.league),
        "now": timezone.now(),
        **more,
    }
    return render_live(request, f"campaigns/systems/league/{page}.html", context, me.club, [season.league.tag])


def standings_of(season: Season) -> dict[str, Any]:
    shown = sheets.tables(season)
    order = [standings.TIE_BREAKS[key].lower() for key in season.league.tie_breaks]
    provisional = any(each.row.provisional for each in shown["placings"])
    return {"season": season, "league": season.league, "provisional": provisional, "order": order, **shown}


def latest_games(season: Season) -> dict[str, Any]:
    round = season.latest
    games = season.games_in(round) if round else []
    return {"league": season.league, "round": round, "games": games, "matches": matchups.sheets(season, round)}


def _partners(season: Season, members: Iterable[Member], member_id: int) -> list[Member]:
    """The club's members and the event's visitors, unless they have another."""
    visitors = (each.member for each in season.playing if each.member.visitor)
    crews = [{each.member_id for each in side.crew} for side in season.sides if side.partner]
    taken = {member_id}.union(*(crew for crew in crews if member_id not in crew))
    return [each for each in (*members, *visitors) if each.pk not in taken]


def _unsettled_by_player(season: Season) -> dict[int, list[Pairing]]:
    found = defaultdict(list)
    for game in sorted(season.unsettled, key=lambda game: game.round.number if game.round else 0):
        for player in game.players:
            found[player.pk].append(game)
    return found


@live_page
def league_page(request: HttpRequest, pk: int) -> HttpResponse:
    shared, me = opened_shared(request, load_season, pk)
    season = shared.state
    actor, mine = Actor.of(me), season.place_of(me.pk)
    own = shared.once("open", lambda: _unsettled_by_player(season)).get(me.pk, [])
    can = on_league.open_to(season, actor) | (on_place.open_to(Place(season, mine), actor) if mine else {})
    return draw(
        request,
        "league",
        season,
        me,
        can=can,
        own=own,
        opponents=[season.competitor(pk) for pk in can["challenge"].choices] if "challenge" in can else [],
        loose=season.loose[::-1][:RECENT],
        has_map=shared.once("map", lambda: bool(_a_map(season.campaign.pk))),
        needs_a_list=mine in season.without_a_list(),
        bench=matchups.choosing(season, mine),
        needs_a_partner=season.league.doubles and mine in season.left_out,
        partners=_partners(season, me.club.active_members, me.pk) if season.league.doubles and not mine else [],
        winners=shared.once("winners", season.winner_names) if season.campaign.finished else [],
        round=season.latest,
        placings=shared.drawn(request, "campaigns/systems/league/parts/placings.html", standings_of),
        tables=shared.drawn(request, "campaigns/systems/league/parts/games.html", latest_games),
    )


@member_page
def rounds_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = opened(request, load_season, pk)
    rounds = [(each, season.games_in(each), matchups.sheets(season, each)) for each in season.published]
    return draw(request, "rounds", season, me, rounds=rounds, loose=season.loose)


def hall_of(season: Season) -> dict[str, Any]:
    shown = latest_games(season)
    shown["games"] += [game for game in season.loose if game.accepted and not game.decided]
    return standings_of(season) | shown


@member_page
def hall_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = opened(request, load_season, pk)
    return draw(request, "hall", season, me, **hall_of(season))


def _campaign_armies(fight: Fight) -> list[str]:
    """Each player's newest roster in the campaign below, or themselves, as the form that starts a battle names them."""
    players = [each.pk for each in fight.pairing.players]
    mustered = Entrant.objects.filter(campaign=fight.season.campaign.host_id, state=Entrant.State.PLAYING)
    rosters = dict(mustered.filter(roster__owner__in=players).order_by("id").values_list("roster__owner", "roster"))
    return [f"roster:{rosters[pk]}" if pk in rosters else f"member:{pk}" for pk in players] if rosters else []


@live_page
def pairing_page(request: HttpRequest, pk: int) -> HttpResponse:
    if not (found := _league_id(pk)):
        raise Http404
    season = loaded(request).get(f"league:{found[0]}")
    if not (season and any(each.pk == pk for each in season.at_hand)):
        season = opened_shared(request, load_season, found[0])[0].state
    fight, me = fight_in(season, pk), member_of(request, season.club_id)
    game, actor = fight.pairing, Actor.of(me)
    can, battle = on_fight.open_to(fight, actor), game.played
    for_another = game.verdict == Verdict.AWAITING and not any(map(signs_in, game.answerers))
    if battle and (fight.side_of(actor) or (for_another and season.campaign.is_run_by(actor))):
        can |= on_battle.open_to(loaded(request).get(battle.tag) or load_table(battle.pk), actor)
    members = me.club.active_members if "name_stand_in" in can else []
    armies = _campaign_armies(fight) if season.campaign.host_id and "report_game" in can and not game.battle else []
    return draw(
        request,
        "pairing",
        fight,
        me,
        game=game,
        can=can,
        side=fight.side_of(actor),
        seats=[(seat.place, seat.player, (game.first_ready, game.second_ready)[seat.side - 1]) for seat in game.seats],
        others=[each for each in members if each.pk not in {side.member_id for side in game.sides}],
        armies=armies,
        to_report=game.accepted and not (game.decided or armies),
    )


@live_page
def competitor_page(request: HttpRequest, pk: int) -> HttpResponse:
    place, me = opened(request, load_place, pk)
    season, row = place.season, place.competitor
    can = on_place.open_to(place, Actor.of(me))
    lists = sight.rosters([me]).filter(owner=row.member_id, governed_by="").order_by("-id")
    members = me.club.active_members if {"replace_competitor", "name_partner"} & can.keys() else []
    return draw(
        request,
        "competitor",
        place,
        me,
        competitor=row,
        can=can,
        placing=next(each for each in sheets.placings(season) if each.competitor is place.side),
        partner=season.partner_of(row),
        partners=_partners(season, members, row.member_id) if "name_partner" in can else [],
        is_captain=season.league.team_size and row.team and season.captain_of(row) is row,
        games=season.games_of(row),
        adjustments=[each for each in season.adjustments if each.competitor_id == place.side.pk],
        sees_list=row.roster and sight.of(row.roster, me) == sight.Sight.WHOLE,
        breaches=breaches(row.roster) if row.roster and row.list_state == row.ListState.SUBMITTED else [],
        needs_a_list=row.list_state in ("", row.ListState.DECLINED),
        lists=lists if "submit_list" in can else [],
        others=[each for each in members if "replace_competitor" in can and not season.place_of(each.pk)],
    )


@member_page
def handed_list(request: HttpRequest, pk: int) -> HttpResponse:
    army, me = open_roster(request, pk)
    context = {"army": army, "roster": army.roster, "handed_in": army.roster.governed_by == "league"}
    return render_live(request, "rosters/lists/list.html", context, me.club)


@member_page
def standings_file(request: HttpRequest, pk: int) -> HttpResponse:
    return sheets.standings_file(opened(request, load_season, pk)[0])


@member_page
def results_file(request: HttpRequest, pk: int) -> HttpResponse:
    return sheets.results_file(opened(request, load_season, pk)[0])
