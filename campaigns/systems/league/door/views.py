"""An event's public page, a visitor's own, and the organisers' door list."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.systems.league import matchups, wording
from campaigns.systems.league.actions.groups import on_league
from campaigns.systems.league.door import visitors
from campaigns.systems.league.door.actions import usual_door
from campaigns.systems.league.door.models import SignUp
from campaigns.systems.league.door.state import Entrance, door_of
from campaigns.systems.league.door.visitors import Viewing, viewing
from campaigns.systems.league.state import Season
from campaigns.systems.league.views import players, scores
from campaigns.systems.league.views.organisers import open_as_organiser
from clubs import links
from clubs.access import PASS_COOKIE, memberships, passes
from clubs.api.fields import checked
from clubs.errors import Forbidden, Refusal
from clubs.models import Link
from clubs.pages import form_post, live_page, redrawn
from ledger import stream
from ledger.pages import query_id, render_live
from ledger.submit import Actor

PAGES = "campaigns/systems/league"


def _draw(request: HttpRequest, page: str, seen: Viewing, **more: Any) -> HttpResponse:
    season, seats = seen.season, [seen.person.pk] if seen.person else []
    topics = [season.league.tag, *(f"member:{pk}" for pk in seats), stream.WORDLESS]
    context = {
        "season": season,
        "league": season.league,
        "campaign": season.campaign,
        "club": seen.club,
        "entrance": seen.entrance,
        "door": seen.entrance.door,
        "person": seen.person,
        "comer": seen.comer,
        "now": timezone.now(),
        "stream": stream.url([seen.club.pk], topics, seats),
    }
    return render_live(request, f"{PAGES}/{page}.html", context | more, seen.club)


def _play(request: HttpRequest, seen: Viewing) -> str:
    def everything(season: Season) -> dict[str, Any]:
        shown = players.latest_games(season)
        earlier = [(each, season.games_in(each)) for each in season.published if each != shown["round"]]
        loose = [game for game in season.loose if game.accepted]
        return players.standings_of(season) | shown | {"other_rounds": earlier, "loose": loose, "plain": True}

    return seen.shared.drawn(request, f"{PAGES}/door/parts/play.html", everything) if seen.sees_play else ""


@redrawn
@require_safe
def event_page(request: HttpRequest, pk: int) -> HttpResponse:
    seen = viewing(request, pk)
    runs = seen.person and seen.season.campaign.is_run_by(Actor.of(seen.person))
    can = visitors.own_offers(seen.entrance, seen.comer)[0][1] if seen.comer else {}
    play = _play(request, seen)
    return _draw(request, "door/event", seen, play=play, runs=runs, can=can, longest_name=visitors.LONGEST_NAME)


@require_safe
def hall_page(request: HttpRequest, pk: int) -> HttpResponse:
    seen = viewing(request, pk)
    if not (seen.person or seen.entrance.door.public_hall):
        raise Http404
    shown = seen.shared.once("hall", lambda: players.hall_of(seen.season))
    return _draw(request, "hall", seen, back=reverse("league-event", args=[pk]), plain=True, **shown)


def _let_in(pk: int, code: str) -> HttpResponse:
    response, lifetime = redirect("league-visit", pk), links.LIFETIMES[Link.Kind.VISIT]
    response.set_cookie(
        f"{PASS_COOKIE}{pk}", code, lifetime, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response


@require_POST
def sign_up(request: HttpRequest, pk: int) -> HttpResponse:
    seen, sent = viewing(request, pk), checked(visitors.VisitorSerializer, request.POST)
    return _let_in(pk, visitors.sign_up(request, seen, request.POST.get("key", ""), **sent))


@require_safe
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(request, Link.Kind.VISIT, token)
    if (signed := SignUp.objects.filter(member=link.member, member__active=True).last()) is None:
        raise Refusal(
            "That sign-up was withdrawn. You can sign up again on the event's page.", code="not_found", status=404
        )
    if any(member.club_id == signed.club_id for member in memberships(request)):
        raise Forbidden("That link is for a visitor's phone. You are signed in as a member of this club.")
    return _let_in(signed.league_id, token)


@redrawn
@require_safe
def visit_page(request: HttpRequest, pk: int) -> HttpResponse:
    seen = viewing(request, pk)
    season, comer = seen.season, seen.comer
    if not (comer and comer.member.visitor):
        if seen.person or not (request.COOKIES.get(f"{PASS_COOKIE}{pk}") and seen.entrance.door.public):
            return redirect("league-event", pk)
        return _draw(request, "door/no_pass", seen)
    games = visitors.games_of(season, comer)
    to_settle = sorted((each for each in games if not each.final), key=lambda each: each.decided)
    asked_for = [each for each in games if each.pk == query_id(request, "game")]
    game = next(iter([*asked_for, *to_settle, *reversed(games)]), None)
    offers = visitors.own_offers(seen.entrance, comer) + (visitors.game_offers(season, comer, game) if game else [])
    can = {name: offer for _, found in offers for name, offer in found.items()}
    code = next(code for code, visitor in passes(request).items() if visitor == comer.member)
    return _draw(
        request,
        "door/visit",
        seen,
        can=can,
        **scores.votes_and_claims(season, comer.competitor, comer.member, can),
        game=game,
        other_games=[each for each in games if each is not game],
        opponents=[season.competitor(each) for each in can["challenge"].choices] if "challenge" in can else [],
        needs_a_list=comer.competitor in season.without_a_list(),
        partner=comer.competitor and season.partner_of(comer.competitor),
        bench=matchups.choosing(season, comer.competitor),
        default=wording.default(season.league),
        play=_play(request, seen),
        link=links.absolute(request, visitors.path_of(code)),
    )


@require_safe
def list_page(request: HttpRequest, pk: int) -> HttpResponse:
    competitor, army = visitors.handed_list(request, pk)
    return render(request, f"{PAGES}/door/list.html", {"competitor": competitor, "army": army})


@live_page
def door_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = open_as_organiser(request, pk)
    door = door_of(season.league)
    entrance = Entrance(season, door) if door else None
    comers = entrance.comers if entrance else []
    return players.draw(
        request,
        "door/door",
        season,
        me,
        door=door or usual_door(season),
        entrance=entrance,
        comers=comers,
        visitors=[each.member for each in comers if each.member.visitor and each.member.active],
        paid=sum(each.paid for each in comers),
        present=sum(each.present for each in comers),
        can=on_league.open_to(season, Actor.of(me)),
        address=links.absolute(request, reverse("league-event", args=[pk])),
    )


@form_post
def visitor_link(request: HttpRequest, pk: int) -> HttpResponse:
    season, me = open_as_organiser(request, pk)
    visitor, path = visitors.new_link(season, checked(visitors.WhichVisitorSerializer, request.POST)["member"], me)
    context = {
        "title": f"{visitor}'s link",
        "lead": "Have them scan this, or send it only to them. Any earlier link has stopped working.",
        "url": links.absolute(request, path),
        "back": reverse("league-door", args=[pk]),
    }
    return render(request, "clubs/link.html", context)
