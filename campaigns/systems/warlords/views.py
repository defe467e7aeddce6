"""A Warlords campaign's pages: the map and whose go it is, one player's armies, one battle, and the desk."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns.hexmap.game import stand_ins
from campaigns.models import Army
from campaigns.systems.warlords import outcomes, overlay, sheets
from campaigns.systems.warlords.actions import setup
from campaigns.systems.warlords.actions.groups import on_command, on_fight, on_war
from campaigns.systems.warlords.models import Force, War, Warlord
from campaigns.systems.warlords.rules import results
from campaigns.systems.warlords.rules.pack import EFFECTS
from campaigns.systems.warlords.state import Command, Theatre, load_command, load_fight, load_theatre
from campaigns.systems.warlords.waits import waits
from campaigns.views.game import draw, draw_desk
from campaigns.views.latest_dice import latest_rolls
from clubs.access import opened
from clubs.models import Member
from clubs.pages import live_page, member_page
from clubs.text import figure
from ledger import reading
from ledger.pages import query_id
from ledger.submit import Actor
from rosters import heraldry
from rosters.army import open_roster

STORY = 8
ROLLS = 5


def _armies(command: Command, me: Member) -> dict[str, Any]:
    armies = sheets.armies(command, me)
    lost = sum(army.savings.older for army in armies)
    return {"armies": armies, "ending": f"End your turn, and lose {figure(lost)} unspent points?" if lost else ""}


def _story(theatre: Theatre, tag: str, limit: int, me: Member, *, sealed: bool = False) -> list[reading.Line]:
    people = [me, *(person for each in theatre.warlords for person in (each.member, each.stand_in))]
    return reading.story(theatre.club_id, tag, limit, people, me, sealed=sealed)


def _commanded(request: HttpRequest, theatre: Theatre, me: Member) -> Warlord | None:
    """One's own armies, or those that one stands in for or, with `as`, has opened as an organiser."""
    chosen = [each for each in theatre.warlords if each.pk == query_id(request, "as") and each.secret.known_to(me)]
    return next(iter(chosen + [each for each in theatre.living if me.pk in each.commanders]), None)


def _orders(command: Command, me: Member) -> dict[str, Any]:
    can, theatre = sheets.offers(command, me), command.theatre
    pushed = outcomes.drawn(theatre)[1] if "push_back" in can else None
    retreats = [(at, theatre.map.title(at)) for at in can["push_back"].choices] if pushed else []
    return {"warlord": command.warlord, "may": can, **_armies(command, me), "pushed": pushed, "retreats": retreats}


@live_page
def war_page(request: HttpRequest, pk: int) -> HttpResponse:
    theatre, me = opened(request, load_theatre, pk)
    actor, warlord = Actor.of(me), _commanded(request, theatre, me)
    story = _story(theatre, theatre.campaign.tag, STORY, me)
    return draw(
        request,
        "war",
        theatre,
        me,
        can=on_war.open_to(theatre, actor),
        seat=theatre.seat_of(me.pk),
        arms=heraldry.suggested(len(theatre.warlords)),
        sheet=theatre.sheet,
        overlay=overlay.overlay_of(theatre),
        desk_path=reverse("war-desk", args=[pk]),
        winners=[each for each in theatre.warlords if each.pk == theatre.war.winner],
        waits=waits(theatre),
        players=[*theatre.living, *(each for each in theatre.warlords if each.state == Warlord.State.OUT)],
        battles=[(each, theatre.map.title(each.hex), theatre.engaged_in(each)) for each in theatre.clashes],
        rolls=latest_rolls(me, ROLLS, place=theatre.campaign.tag),
        story=story,
        **reading.last_step(story, warlord.tag if warlord else "", me),
        **(_orders(Command(theatre, warlord), me) if warlord else {}),
    )


@live_page
def warlord_page(request: HttpRequest, pk: int) -> HttpResponse:
    command, me = opened(request, load_command, pk)
    theatre, warlord, can = command.theatre, command.warlord, sheets.offers(command, me)
    context: dict[str, Any] = {"warlord": warlord, "may": can, "flags": command.forces}
    context["map_address"] = theatre.war.get_absolute_url() + ("" if warlord.member_id == me.pk else f"?as={pk}")
    if warlord.secret.known_to(me):
        context |= _armies(command, me) | {"lost": sheets.lost_armies(warlord)}
        if theatre.war.phase == War.Phase.SETUP:
            context["problems"] = setup.start_problems(command)
        if "raise_unit" in can:
            context |= reading.last_step(_story(theatre, f"lists:{pk}", 3, me, sealed=True), f"lists:{pk}", me)
    if "appoint_stand_in" in can:
        context["members"] = stand_ins(me, warlord, theatre.living)
    return draw(request, "warlord", command, me, **context)


@live_page
def clash_page(request: HttpRequest, pk: int) -> HttpResponse:
    fight, me = opened(request, load_fight, pk)
    theatre, clash, actor, own = fight.theatre, fight.clash, Actor.of(me), fight.force_of(me.pk)
    steals = on_command.open_to(Command(theatre, own.warlord), actor).get("steal_initiative") if own else None
    scores = {each.pk: clash.scores[clash.forces.index(each.pk)] for each in fight.forces} if clash.scores else {}
    best, result = results.outcome(scores, theatre.pack) if len(scores) > 1 else (None, None)
    allies = Army.objects.filter(battle=clash.battle_id, campaign_army=False).select_related("member")
    return draw(
        request,
        "clash",
        fight,
        me,
        clash=clash,
        can=on_fight.open_to(fight, actor),
        place=fight.place,
        ground=theatre.map.hexes[clash.hex],
        combatants=sheets.combatants(fight, me),
        own=own,
        steals=own and steals and own.pk in steals.choices,
        result=result,
        best=best and theatre.force(best),
        allies=allies if clash.final else [],
    )


@live_page
def desk_page(request: HttpRequest, pk: int) -> HttpResponse:
    theatre, me = opened(request, load_theatre, pk)
    unsettled = [(each, theatre.map.title(each.hex), each.battle.objection) for each in theatre.disputed]
    return draw_desk(request, theatre, me, on_war, waits=waits(theatre), unsettled=unsettled, effects=EFFECTS)


@member_page
def list_page(request: HttpRequest, pk: int) -> HttpResponse:
    open_roster(request, pk)
    return redirect("warlord", get_object_or_404(Force.everything, roster=pk).warlord_id)
