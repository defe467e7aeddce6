"""A league's pages for its organisers: setting up, the desk, and pasting results."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign, Entrant
from campaigns.systems.league import desk
from campaigns.systems.league.actions import matches, pastes, rounds
from campaigns.systems.league.actions.groups import on_league
from campaigns.systems.league.actions.setup import carried_over
from campaigns.systems.league.models import Competitor, League, Round
from campaigns.systems.league.rules import knockout, standings, teams
from campaigns.systems.league.state import Season, load_season
from campaigns.systems.league.views.players import draw
from campaigns.turns.seats import organiser
from clubs.access import admin_of, opened
from clubs.api.fields import checked
from clubs.models import Member
from clubs.pages import live_page, member_page
from ledger.pages import query_id, render_live
from ledger.submit import Actor
from rosters import games, profiles

ONE_DAY = {"round_days": 0, "rounds_planned": 3, "confirm_hours": 1}
STARTING_POINTS: dict[str, tuple[str, dict[str, Any]]] = {
    "league": ("Swiss league", {"automatic": True}),
    "day": ("One-day event", ONE_DAY),
    "robin": ("Round robin", {"format": League.Format.ROUND_ROBIN}),
    "open": ("Open play", {"format": League.Format.OPEN, "round_days": 7, "check_in": True}),
    "doubles": ("Doubles", {**ONE_DAY, "doubles": True, "points_limit": 1000}),
    "teams": ("Team event", {**ONE_DAY, "team_size": 3, "has_teams": True, "scoring": "twenty", "win": 2}),
}


def _form(me: Member, league: League) -> dict[str, Any]:
    ranked = [*league.tie_breaks, *[""] * len(standings.TIE_BREAKS)][: len(standings.TIE_BREAKS)]
    return {
        "profiles": profiles.of_club(me.club_id),
        "members": me.club.active_members,
        "tie_breaks": standings.TIE_BREAKS,
        "ranked": ranked,
        "rises": [*league.rises, *[{"day": "", "points_limit": ""}] * 3],
        "cuts": knockout.SIZES,
        "team_sizes": teams.SIZES,
    }


@member_page
def new_league(request: HttpRequest, pk: int) -> HttpResponse:
    me = admin_of(request, pk)
    earlier = list(League.objects.filter(club=pk).select_related("campaign").order_by("-id")[:20])
    last = next((each for each in earlier if each.pk == query_id(request, "like")), None)
    kind = "" if last else request.GET["kind"] if request.GET.get("kind") in STARTING_POINTS else "league"
    played = games.played(pk)
    game = (games.named(played, last.campaign.game if last else request.GET.get("game", "")) or played[0]).key
    league = League(**carried_over(last) if last else {"profile": profiles.of_game(game), **STARTING_POINTS[kind][1]})
    host_id = query_id(request, "host") or (last and last.campaign.host_id)
    host = Campaign.objects.filter(pk=host_id, club=pk).exclude(pack=None).first() if host_id else None
    ticked: Any = Competitor.objects.filter(league=last, dropped=False).values_list("member", flat=True) if last else ()
    if host and not last:
        ticked = host.entrants.filter(state=Entrant.State.PLAYING).values_list("roster__owner", flat=True)
    context = {"league": league, "kinds": STARTING_POINTS, "kind": kind, "earlier": earlier, "last": last, "host": host}
    context |= {"games": played, "game": game, "ticked": set(ticked), **_form(me, league)}
    return render_live(request, "campaigns/systems/league/new.html", context, me.club)


def open_as_organiser(request: HttpRequest, pk: int) -> tuple[Season, Member]:
    season, me = opened(request, load_season, pk)
    organiser(season, Actor.of(me))
    return season, me


@live_page
def settings_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = open_as_organiser(request, pk)
    context = {"host": season.campaign.host, "with_accounts": [each for each in me.club.active_members if each.user_id]}
    return draw(request, "settings", season, me, **context, **_form(me, season.league))


def _tables(season: Season, round: Round) -> list[dict[str, Any]]:
    met = season.met
    names = {each.pk: season.entrant_name(each) for each in season.competitors}
    if season.league.team_size or round.bracket:
        met = {frozenset(pair) for pair in matches.meetings(season)}
    return [
        {"names": [names.get(pk, "A player who has left") for pk in pair if pk], "again": frozenset(pair) in met}
        for pair in round.drafted
    ]


@live_page
def desk_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = open_as_organiser(request, pk)
    current, members = season.current, me.club.active_members
    paired = {side.pk for game in (season.games_in(current) if current else ()) if game.second for side in game.sides}
    return draw(
        request,
        "desk",
        season,
        me,
        desk=desk.gather(season),
        can=on_league.open_to(season, Actor.of(me)),
        round=current,
        why_not_pair=rounds.why_not_pair(season),
        field=rounds.field(season),
        out_of_step=rounds.out_of_step(season),
        drafts=[(each, _tables(season, each)) for each in season.drafts],
        free=[each for each in season.entrants if each.pk not in paired] if current else [],
        entrants={each.pk: season.entrant_name(each) for each in season.entrants},
        others=[member for member in members if not season.place_of(member.pk)],
    )


@login_required
def paste_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = open_as_organiser(request, pk)
    if request.method != "POST":
        return draw(request, "paste", season, me)
    text = checked(pastes.PastedResults, request.POST)["text"]
    return draw(request, "paste", season, me, text=text, preview=pastes.preview(season, Actor.of(me), text))
