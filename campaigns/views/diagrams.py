"""A campaign's own deployment diagrams."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from campaigns import contract
from campaigns.actions.campaign import set_diagram
from campaigns.actions.new_battle import checked_scenario
from campaigns.battles import guests
from campaigns.models import Battle, Campaign
from campaigns.views.campaign import open_as_organiser, open_campaign
from clubs import images
from clubs.models import Image
from clubs.pages import form_post, member_page
from ledger.pages import render_live
from ledger.submit import Actor, Submit


@member_page
def diagrams(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = open_as_organiser(request, pk)
    plans = [
        (key, name, campaign.diagrams.get(key))
        for key, name in contract.of(campaign).rosters.scenarios(campaign).items()
    ]
    return render_live(request, "campaigns/diagrams.html", {"campaign": campaign, "plans": plans}, me.club)


@form_post
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    """The picture is worked on first, so that the club's lock is held only to name it."""
    campaign, me = open_as_organiser(request, pk)
    scenario = checked_scenario(campaign, request.POST.get("scenario", ""))
    image = images.store(me, request.FILES.get("file"))
    set_diagram(Submit(Actor.of(me)), pk, scenario=scenario, image=image.pk)
    return redirect("campaign-diagrams", pk)


def _serve(request: HttpRequest, campaign: Campaign, scenario: str) -> HttpResponse:
    if scenario not in campaign.diagrams:
        raise Http404
    return images.serve(get_object_or_404(Image, pk=campaign.diagrams[scenario]), thumbnail="small" in request.GET)


@member_page
def campaign_diagram(request: HttpRequest, pk: int, scenario: str) -> HttpResponse:
    return _serve(request, open_campaign(request, pk)[0], scenario)


@require_safe
def battle_diagram(request: HttpRequest, pk: int) -> HttpResponse:
    """Whoever may see the battle may see its diagram, a guest too."""
    battle = get_object_or_404(Battle.everything.select_related("campaign"), pk=pk)
    if guests.actor_at(request, battle.club_id, pk) is None:
        return redirect_to_login(request.path)
    return _serve(request, battle.campaign, battle.scenario)
