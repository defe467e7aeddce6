"""A club's lists, and one list with its editor."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from clubs import links
from clubs.access import member_of, memberships
from clubs.models import Member
from clubs.pages import live_page, member_page
from clubs.text import NAME_LENGTH
from ledger import reading
from ledger.pages import newest, query_id, render_live
from ledger.submit import Actor
from rosters import army as armies
from rosters import guesses, profiles, sight, terms
from rosters.actions.groups import keeper, on_list
from rosters.army import ArmyList, open_roster
from rosters.models import Roster

PAGE = 50


@member_page
def roster(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(open_roster(request, pk)[0].roster)


@member_page
def guess(request: HttpRequest) -> HttpResponse:
    """Fills in the unit form while a player types."""
    guessed = guesses.guess_unit(request.GET.get("entry", "")[:NAME_LENGTH], request.GET.get("category", ""))
    return JsonResponse({"traits": guessed.traits, "wounds": guessed.wounds})


@member_page
def club_lists(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, pk)
    visible = sight.rosters([me]).filter(governed_by="").select_related("owner", "secret")
    others, older = newest(request, visible.exclude(owner=me), PAGE)
    found = armies.as_seen([*visible.filter(owner=me).order_by("-id"), *others], [me])
    context = {
        "mine": [army for army in found if army.roster.owner_id == me.pk],
        "theirs": [army for army in found if army.roster.owner_id != me.pk],
        "older": older,
    }
    return render_live(request, "rosters/lists/index.html", context, me.club)


def _render(request: HttpRequest, page: str, army: ArmyList, me: Member, **more: Any) -> HttpResponse:
    roster, can = army.roster, on_list.open_to(army, Actor.of(me))
    context = {"army": army, "roster": roster, "can": can, "marks": terms.MARKS, "traits": terms.TRAITS, **more}
    context["categories"] = profiles.categories(army.profile)
    if "describe_list" in can:
        newest = reading.entries(me.club_id, roster.tag, limit=6)
        lines = reading.lines(newest, [me, roster.owner], viewers=[me], undoer=me)
        context |= reading.last_step(lines, roster.tag, me)
        if roster.visibility == Roster.Visibility.LINK:
            roster.club = me.club
            context["link"] = links.absolute(request, sight.link_path(roster))
    return render_live(request, f"rosters/lists/{page}.html", context, me.club, [roster.tag, f"profiles:{me.club_id}"])


@live_page
def list_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, "list", *open_roster(request, pk, free=True), opened=query_id(request, "unit"))


def open_to_edit(request: HttpRequest, pk: int) -> tuple[ArmyList, Member]:
    army, me = open_roster(request, pk, free=True)
    keeper(army, Actor.of(me))
    return army, me


@live_page
def settings_page(request: HttpRequest, pk: int) -> HttpResponse:
    army, me = open_to_edit(request, pk)
    return _render(request, "settings", army, me, profiles=army.known_profiles)


@live_page
def sharing_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, "sharing", *open_to_edit(request, pk))


@live_page
def unit_page(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(sight.units(memberships(request)).only("roster"), pk=pk)
    army, me = open_to_edit(request, found.roster_id)
    unit = army.unit(pk)
    return _render(request, "unit", army, me, unit=unit, points=army.cost(unit))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    army = armies.open_link(token)
    context = {"army": army, "roster": army.roster, "frame": "base.html", "by_link": True}
    response = render(request, "rosters/lists/list.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response
