"""An epic battle's pages: the table, the hall screen, one general, the desk and the account."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.systems.epic import sheets
from campaigns.systems.epic.actions.groups import on_epic, on_general
from campaigns.systems.epic.models import Epic, Troop
from campaigns.systems.epic.rules import marches
from campaigns.systems.epic.rules.pack import Pack
from campaigns.systems.epic.state import SIDES, Command, Fight, load_command, load_fight
from campaigns.views.game import draw, draw_desk
from campaigns.views.latest_dice import latest_rolls, own_throw
from clubs.access import opened
from clubs.models import Member
from clubs.pages import live_page, member_page
from ledger import reading
from ledger.submit import Actor
from rosters import sight

ROLLS = 12
SETTINGS = ("game", "sides", "armies", "objectives", "cards", "markers")


def _sides(fight: Fight) -> list[dict[str, Any]]:
    return [
        {
            "number": side,
            "name": fight.side_name(side),
            "score": fight.score(side),
            "commands": fight.of_side(side),
            "vacant": [seat for seat in fight.vacant if fight.pack.side_of(seat) == side],
        }
        for side in SIDES
    ]


def _board(fight: Fight) -> dict[str, Any]:
    """All that the hall screen shows, which is the same for every viewer."""
    epic = fight.epic
    holders = {each.pk: each for each in fight.commands}
    return {
        "now": timezone.now(),
        "acting": fight.side_name(epic.side),
        "sides": _sides(fight),
        "deploying": fight.deploying,
        "queue": [holders[pk] for pk in epic.queue],
        "honour": [holders[pk] for pk in epic.honour],
        "chooser": fight.side_name(epic.chooser),
        "winner": fight.side_name(fight.winner),
        "markers": [
            (each, fight.placer(each), fight.numbered(each.number), holders.get(each.holder_id or 0))
            for each in fight.markers
        ],
    }


def _arriving(command: Command | None) -> dict[str, Any]:
    """Its march has been revealed by the time it deploys."""
    if command is None:
        return {}
    due: dict[str, list[Troop]] = {}
    for troop in command.in_state(Troop.State.DUE):
        due.setdefault(command.arrival(troop).may, []).append(troop)
    rolling = [(each, command.arrival(each).needs) for each in command.in_state(Troop.State.ROLLING)]
    return {"due": list(due.items()), "rolling": rolling}


def _last_step(fight: Fight, me: Member) -> dict[str, Any]:
    people = [me, *(each.member for each in fight.generals)]
    lines = reading.story(fight.club_id, fight.epic.tag, 3, people, me)
    newest = next((line for line in lines if line.standing or line.kind == "final"), None)
    return reading.last_step(lines, newest.target, me) if newest else {}


@live_page
def epic_page(request: HttpRequest, pk: int) -> HttpResponse:
    fight, me = opened(request, load_fight, pk)
    actor, begun = Actor.of(me), fight.epic.step != Epic.Step.SETUP
    rolls = latest_rolls(me, ROLLS, lambda roll: fight.opposes(me.pk, roll.owner_id), place=fight.campaign.tag)
    return draw(
        request,
        "epic",
        fight,
        me,
        can=on_epic.open_to(fight, actor),
        may={each.pk: on_general.open_to(each, actor) for each in fight.commands},
        mine=[each for each in fight.commands if each.general.member_id == me.pk],
        my_side=fight.side_of(me.pk),
        rolls=rolls,
        newest=own_throw(rolls, me),
        to_confirm=sum(can_confirm for _, can_confirm in rolls),
        **_board(fight),
        **_arriving(fight.deploying),
        **(_last_step(fight, me) if begun else {}),
    )


@member_page
def hall_page(request: HttpRequest, pk: int) -> HttpResponse:
    fight, me = opened(request, load_fight, pk)
    return draw(request, "hall", fight, me, **_board(fight))


@live_page
def general_page(request: HttpRequest, pk: int) -> HttpResponse:
    command, me = opened(request, load_command, pk)
    general, pack, may = command.general, command.fight.pack, on_general.open_to(command, Actor.of(me))
    lists = sight.rosters([me]).filter(owner__in=[general.member_id, me.pk]).order_by("-id")
    lock = reading.story(command.club_id, general.tag, 3, [me, general.member], me) if may else []
    return draw(
        request,
        "general",
        command,
        me,
        command=command,
        general=general,
        may=may,
        plan=sheets.plan(command, me),
        sheet=pack.sheet(general.army),
        lists=list(lists[:100]) if "enter_epic_list" in may else [],
        charged=marches.charged(command.units, pack),
        most={march: marches.most_detached(march, command.units, pack) for march in marches.MARCHES},
        **reading.last_step(lock, general.tag, me),
    )


@live_page
def desk_page(request: HttpRequest, pk: int) -> HttpResponse:
    fight, me = opened(request, load_fight, pk)
    others = Campaign.objects.filter(club=fight.club_id, finished=False, archived=False).exclude(system="epic")
    hosts = [each for each in others.order_by("-id") if each.is_run_by(Actor.of(me))]
    sections = [(key, Pack.model_fields[key].title) for key in SETTINGS]
    return draw_desk(request, fight, me, on_epic, hosts=hosts, sections=sections)


@member_page
def account_page(request: HttpRequest, pk: int) -> HttpResponse:
    fight, me = opened(request, load_fight, pk)
    return draw(
        request, "account", fight, me, chapters=sheets.account(fight), seals=sheets.seals(fight), **_board(fight)
    )
