"""The four pages that create a roster."""

from collections import Counter
from typing import Any

from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.models import Entrant
from campaigns.systems.conquest.actions.groups import keeps_roster
from campaigns.systems.conquest.actions.setup import sizes_of
from campaigns.systems.conquest.rules import territories
from campaigns.systems.conquest.rules.pack import get
from campaigns.systems.conquest.views.roster import last_change, open_roster, show
from campaigns.views.campaign import open_campaign, with_free_battles
from clubs.pages import live_page, member_page
from ledger.pages import render_live
from ledger.submit import Actor
from rosters import heraldry, terms

STEPS = {1: "Army", 2: "Territories", 3: "Units", 4: "Quest"}


@member_page
def new_roster(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, me = with_free_battles(open_campaign(request, pk))
    if campaign.system != "conquest":
        raise Http404
    runs = campaign.is_run_by(Actor.of(me))
    context = {
        "campaign": campaign,
        "steps": STEPS,
        "step": 1,
        "arms": heraldry.suggested(campaign.entrants.count()),
        "sizes": sizes_of(campaign),
        "owners": me.club.members.filter(active=True).exclude(pk=me.pk).order_by(Lower("name")) if runs else [],
    }
    return render_live(request, "campaigns/systems/conquest/create/army.html", context, me.club)


@live_page
def create_step(request: HttpRequest, pk: int, step: int) -> HttpResponse:
    holding, actor = open_roster(request, pk)
    keeps_roster(holding, actor)
    if step not in STEPS:
        raise Http404
    if holding.entrant.state != Entrant.State.DRAFT:
        return redirect(holding.path)
    pack, held = holding.pack, Counter(row.kind for row in holding.territories)
    context: dict[str, Any] = {
        "campaign": holding.campaign,
        "steps": STEPS,
        "step": step,
        "sizes": sizes_of(holding.campaign),
    }
    if step == 2:
        kinds = [kind for kind in pack.territories if kind.starting and kind.open_to(holding.roster.faction)]
        context["kinds"] = [
            (kind, territories.effect_text(kind, pack, coin=holding.coin), held[kind.key]) for kind in kinds
        ]
        count = get(pack.sizes, holding.domain.size).territories
        context["slots"] = ([row.kind for row in holding.territories] + [""] * count)[:count]
    if step == 3:
        counted = {"wizard", "named", *(trait for limit in pack.limits for trait in limit.traits)} - {"ally"}
        context |= {
            "traits": {key: name for key, name in terms.TRAITS.items() if key in counted},
            **last_change(holding, actor),
        }
    return show(request, f"create/{STEPS[step].lower()}", holding, actor, **context)


@member_page
def trim(request: HttpRequest, pk: int) -> HttpResponse:
    holding, actor = open_roster(request, pk)
    keeps_roster(holding, actor)
    if holding.entrant.state != Entrant.State.DRAFT:
        return redirect(holding.path)
    context: dict[str, Any] = {"campaign": holding.campaign, "steps": STEPS, "step": 3, "categories": terms.CATEGORIES}
    return show(request, "create/trim", holding, actor, **context)
