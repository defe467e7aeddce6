"""A campaign's page, its settings, and starting a battle."""

from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from campaigns import contract
from campaigns.actions.campaign import Season
from campaigns.battles.table import recent_tables
from campaigns.models import FRIENDLY, Campaign, Entrant
from campaigns.rulebook import house_rules
from campaigns.seasons import desk, standings
from campaigns.turns.seats import organiser
from clubs.access import open_row
from clubs.models import Member
from clubs.pages import live_page, member_page
from ledger.pages import query_id, render_live
from ledger.submit import Actor

RECENT = 8
PAGE = 25


def open_campaign(request: HttpRequest, pk: int, *, any_system: bool = False) -> tuple[Campaign, Member]:
    return open_row(request, Campaign.objects if any_system else Campaign.objects.exclude(pack=None), pk)


def with_free_battles(opened: tuple[Campaign, Member]) -> tuple[Campaign, Member]:
    """For the pages that a system with a map has its own of."""
    if not contract.of(opened[0]).rosters.join_route:
        raise Http404
    return opened


def open_as_organiser(request: HttpRequest, pk: int) -> tuple[Campaign, Member]:
    campaign, me = open_campaign(request, pk)
    organiser(Season(campaign), Actor.of(me))
    return campaign, me


def _with_the_usual_desk(request: HttpRequest, pk: int) -> tuple[Campaign, Member]:
    """A system with state of its own has a desk of its own."""
    campaign, me = with_free_battles(open_as_organiser(request, pk))
    if contract.of(campaign).turns:
        raise Http404
    return campaign, me


@live_page
def campaign_page(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = open_row(request, Campaign.everything.filter(removed=False), pk)
    if campaign.system == FRIENDLY:
        return redirect("friendlies", campaign.club_id)
    if turns := contract.of(campaign).turns:
        return redirect(turns.root.objects.get(campaign=campaign))
    entrants = standings.entrants_of(campaign)
    mine = [entrant for entrant in entrants if entrant.roster.owner_id == me.pk]
    runs = campaign.is_run_by(Actor.of(me))
    context = {
        "campaign": campaign,
        "system": contract.of(campaign),
        "runs": runs,
        "mine": mine,
        "can_fight": any(entrant.state == Entrant.State.PLAYING for entrant in (entrants if runs else mine)),
        "rows": standings.ranked(entrants),
        "drafts": [entrant for entrant in entrants if entrant.state in (Entrant.State.DRAFT, Entrant.State.SUBMITTED)],
        "ranking": standings.rankings(contract.of(campaign)).get(campaign.rank_by, "Wins").lower(),
        "tables": recent_tables(campaign, RECENT),
    }
    return render_live(request, "campaigns/campaign.html", context, me.club, [f"standings:{pk}"])


@member_page
def battles(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = with_free_battles(open_campaign(request, pk))
    tables = recent_tables(campaign, PAGE, before=query_id(request, "before"), roster=query_id(request, "roster"))
    older = tables[-1].battle.pk if len(tables) == PAGE else None
    return render_live(
        request, "campaigns/battles.html", {"campaign": campaign, "tables": tables, "older": older}, me.club
    )


@live_page
def campaign_settings(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = _with_the_usual_desk(request, pk)
    system = contract.of(campaign)
    members = me.club.members.filter(active=True).exclude(user=None).order_by(Lower("name"))
    return render_live(
        request,
        "campaigns/settings.html",
        {
            "campaign": campaign,
            "members": members,
            "own": contract.settings_of(campaign),
            "pack": house_rules.rules_of(campaign).pack,
            "rankings": standings.rankings(system),
        },
        me.club,
    )


@member_page
def new_battle(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = with_free_battles(open_campaign(request, pk))
    playing = [entrant for entrant in standings.entrants_of(campaign) if entrant.state == Entrant.State.PLAYING]
    playing = sorted(
        (e for e in playing if e.roster.owner.active), key=lambda entrant: entrant.roster.owner.name.casefold()
    )
    entered = {entrant.roster.owner_id for entrant in playing}
    others = (
        me.club.members.filter(active=True, visitor=False).exclude(pk__in=[*entered, me.pk]).order_by(Lower("name"))
    )
    context = {
        "campaign": campaign,
        "mine": [entrant for entrant in playing if entrant.roster.owner_id == me.pk],
        "theirs": [entrant for entrant in playing if entrant.roster.owner_id != me.pk],
        "others": others,
        "runs": campaign.is_run_by(Actor.of(me)),
        "scenarios": contract.of(campaign).rosters.scenarios(campaign),
        "today": timezone.localdate(),
    }
    return render_live(request, "campaigns/new_battle.html", context, me.club)


@live_page
def desk_page(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = _with_the_usual_desk(request, pk)
    blurbs = [system.blurb for system in contract.SYSTEMS.values()]
    context = {
        "campaign": campaign,
        "desk": desk.gather(campaign),
        "new_roster_route": contract.of(campaign).rosters.join_route,
        "can_host": [each for each in blurbs if each.as_part and each.start_route and me.is_admin],
        "adjust_route": f"{campaign.system}-adjust",
        "tables": recent_tables(campaign, RECENT),
    }
    return render_live(request, "campaigns/desk.html", context, me.club, [campaign.tag])
