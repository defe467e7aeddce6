"""A league's named scores and awards, and a team event's match-ups."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.systems.league import matchups, sheets
from campaigns.systems.league.actions import ballots
from campaigns.systems.league.actions.groups import on_place
from campaigns.systems.league.actions.scores import candidates
from campaigns.systems.league.models import Competitor
from campaigns.systems.league.rules.scores import SOURCES
from campaigns.systems.league.state import Place, Season, load_season
from campaigns.systems.league.views.organisers import open_as_organiser
from campaigns.systems.league.views.players import draw
from clubs.models import Member
from clubs.pages import live_page
from ledger.actions import Offer
from ledger.pages import query_id
from ledger.shared import opened_shared
from ledger.submit import Actor


def _sealed(season: Season, me: Member) -> dict[tuple[str, int], list[Competitor]]:
    """What this viewer has voted or sealed. It is read for them alone, and never shared."""
    by_id = {each.pk: each for each in season.competitors}
    found = ballots.kept_by(season.league, me) if season.league.open_votes or season.unset_matches else ()
    return {(each.question, each.voter): [by_id[pk] for pk in each.choice if pk in by_id] for each in found}


def votes_and_claims(season: Season, row: Competitor | None, me: Member, can: dict[str, Offer]) -> dict[str, Any]:
    side, named = season.side(row) if row else None, season.league.named
    offered = {name: can[name].choices if name in can else [] for name in ("claim_score", "vote_for_score")}
    sealed = _sealed(season, me) if offered["vote_for_score"] else {}
    votes = [
        (each, candidates(season, side, each), sealed.get((each.key, side.pk), []))
        for each in named
        if side and each.key in offered["vote_for_score"]
    ]
    claims = [each for each in named if each.key in offered["claim_score"]]
    return {"competitor": row, "side": side, "claims": claims, "votes": votes}


@live_page
def scores_page(request: HttpRequest, pk: int) -> HttpResponse:
    shared, me = opened_shared(request, load_season, pk)
    season, league = shared.state, shared.state.league
    asked = [each for each in season.competitors if each.pk == query_id(request, "for")]
    row = asked[0] if asked else season.place_of(me.pk)
    can = on_place.open_to(Place(season, row), Actor.of(me)) if row else {}
    placings, totals = shared.once("scores", lambda: (sheets.placings(season), season.totals()))
    return draw(
        request,
        "scores",
        season,
        me,
        **votes_and_claims(season, row, me, can),
        awards=sheets.awards(season, placings),
        names=league.score_names,
        totals=[(each.competitor, totals[each.row.player]) for each in placings],
    )


@live_page
def judging_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = open_as_organiser(request, pk)
    sides = sorted(season.sides, key=lambda each: each.name.casefold())
    marked = [
        (score, [(each, each.marks.get(score.key), each.claims.get(score.key)) for each in sides])
        for score in season.league.named
        if score.source in ("judged", "claimed")
    ]
    turnout = [(each, sum(each.key in side.voted for side in sides)) for each in season.league.open_votes]
    return draw(
        request, "judging", season, me, marked=marked, turnout=turnout, sources=SOURCES, names=season.league.score_names
    )


@live_page
def matches_page(request: HttpRequest, pk: int) -> HttpResponse:
    shared, me = opened_shared(request, load_season, pk)
    season, actor, mine = shared.state, Actor.of(me), shared.state.place_of(me.pk)
    own, sealed, rows = matchups.bench_of(season, mine), _sealed(season, me), []
    for sheet in matchups.sheets(season, season.latest):
        benches = []
        for bench in sheet.benches:
            chosen = sealed.get((bench.question, bench.side), [])
            no_choice = len(bench.option_ids) == bench.progress.wanted
            ticked = bench.option_ids if no_choice else [each.pk for each in chosen]
            benches.append((bench, on_place.open_to(Place(season, bench.captain), actor), chosen, ticked))
        typists = [bench for bench, can, *_ in benches if "type_match_ups" in can]
        typist = next((each for each in typists if each.captain is mine), typists[0] if typists else None)
        rows.append((sheet, benches, typist))
    rows.sort(key=lambda row: not (own and row[0].match == own.match))
    return draw(request, "matches", season, me, rows=rows)
