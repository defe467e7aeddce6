"""A campaign's page, an army's, and the organiser's desk."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.battles.table import recent_tables
from campaigns.systems.own import board, sheets
from campaigns.systems.own.actions.groups import keeps_its_secrets, on_banner, on_venture, speaks_for
from campaigns.systems.own.models import Contender, Venture
from campaigns.systems.own.rules import battles, steps, turns
from campaigns.systems.own.state import Banner, Enterprise, Way, banner_of, load_enterprise
from campaigns.systems.own.waits import owed
from campaigns.turns.waiting import Wait
from campaigns.views.game import draw, draw_desk
from campaigns.views.latest_dice import latest_rolls
from clubs.access import open_row, opened
from clubs.models import Member
from clubs.pages import form_post, live_page, member_page
from ledger import reading
from ledger.pages import query_id
from ledger.submit import Actor

RECENT, ROLLS, STORY = 6, 5, 3


def _commanded(game: Enterprise, contender: Contender | None, me: Member) -> Banner | None:
    banner, actor = contender and Banner(game, contender), Actor.of(me)
    return banner if banner and speaks_for(banner, actor) and keeps_its_secrets(banner, actor) else None


def _to_do(banner: Banner | None, me: Member) -> dict[str, Any]:
    """For parts/to_do.html: the one thing that an army is asked now, and its menu."""
    if banner is None:
        return {}
    game, actor, tag = banner.enterprise, Actor.of(me), banner.contender.roster.tag
    owing = (each for each in banner.passages if not each.army)
    passage = min(owing, key=lambda each: bool(game.waits_for(each)), default=None)
    menu = steps.menu(game.world, banner.army).prompt() if game.venture.turn and not passage else None
    story = reading.story(game.club_id, tag, STORY, [me], me, sealed=True)
    return {
        "contender": banner.contender,
        "may": on_banner.open_to(banner, actor),
        "panel": passage and sheets.Panel.of(Way(game, passage), actor),
        "fights": [each.army.battle_id for each in banner.passages if each.army],
        "menu": menu and sheets.Asking(menu),
        **reading.last_step(story, tag, me),
    }


@live_page
def venture_page(request: HttpRequest, pk: int) -> HttpResponse:
    game, me = opened(request, load_enterprise, pk)
    wanted = query_id(request, "as")
    chosen = next((each for each in game.contenders if each.pk == wanted), game.contender_of(me.pk))
    banner, world = _commanded(game, chosen, me), game.world
    if banner:
        game.units_of(banner.contender.roster_id, alone=False)  # the standings may want the rest
    viewer = game.viewer(me, banner.contender if banner else None)
    return draw(
        request,
        "venture",
        game,
        me,
        can=on_venture.open_to(game, Actor.of(me)),
        world=world,
        sheet=banner and sheets.figures(world, banner.army, viewer),
        alliance=banner and banner.army.team and game.alliance_of(banner.contender),
        kept_from=chosen if chosen and not banner and speaks_for(Banner(game, chosen), Actor.of(me)) else None,
        scenario=None if game.campaign.finished else battles.next_scenario(world),
        winners=turns.winners(world) if game.campaign.finished and game.contenders else [],
        standings=sheets.standings(game, viewer),
        tables=recent_tables(game.campaign, RECENT) if game.venture.turn else [],
        rolls=latest_rolls(me, ROLLS, place=game.campaign.tag),
        lands=game.pack.legend,
        marks=sheets.marks(game, viewer),
        replays=game.plan and game.venture.turn and (viewer.sees_all or not game.pack.sight),
        forces=sheets.forces(world, banner.army) if banner and game.pack.orders and not game.campaign.finished else [],
        **_to_do(banner, me),
    )


@member_page
def replay_page(request: HttpRequest, pk: int) -> HttpResponse:
    game, me = opened(request, load_enterprise, pk)
    game.turn_back(me, turn := query_id(request, "turn") or 1)
    latest, marks = game.venture.turn + game.campaign.finished, sheets.marks(game, game.viewer(me))
    return draw(request, "replay", game, me, turn=turn, latest=latest, lands=game.pack.legend, marks=marks)


@live_page
def roster_page(request: HttpRequest, pk: int) -> HttpResponse:
    banner, me = opened(request, banner_of, pk)
    game, contender = banner.enterprise, banner.contender
    viewer = game.viewer(me, contender if contender.member.user_id is None else None)
    return draw(
        request,
        "roster",
        banner,
        me,
        roster=contender.roster,
        sheet=sheets.army_sheet(game.world, banner.army, viewer),
        team=game.world.teams.get(contender.team),
        points=sum(unit.listed_points for unit in banner.units),
        limit=game.world.points,
        opened=query_id(request, "unit"),
        **_to_do(_commanded(game, contender, me), me),
    )


@member_page
def join_page(request: HttpRequest, pk: int) -> HttpResponse:
    venture, _ = open_row(request, Venture.objects, get_object_or_404(Venture.objects, campaign=pk).pk)
    return redirect(venture)


@live_page
def desk_page(request: HttpRequest, pk: int) -> HttpResponse:
    game, me = opened(request, load_enterprise, pk)
    world, sees_all = game.world, game.viewer(me).sees_all
    for contender in game.contenders[:1]:
        game.units_of(contender.roster_id, alone=False)
    standing = [each for each in game.alliances if each.key in world.teams]
    return draw_desk(
        request,
        game,
        me,
        on_venture,
        world=world,
        waits=[each for each in owed(game) if isinstance(each, Wait) and each.player],
        matters=[(each, game.contender(pk=each.contender_id), sees_all and each.text) for each in game.matters],
        events=[each for each in game.pack.sequences if each.occasion == "event"],
        settable=[each for each in (*game.pack.counters, *game.pack.tags) if not getattr(each, "total", ())],
        holders=list(world.holders()),
        boards=[(each, world.teams[each.key]) for each in standing if me.pk in each.secret.keepers],
    )


@live_page
def board_page(request: HttpRequest, pk: int) -> HttpResponse:
    alliance, me = board.open_board(request, pk)
    game = load_enterprise(alliance.venture_id)
    if (team := game.world.teams.get(alliance.key)) is None:
        raise Http404
    return draw(request, "board", game, me, alliance=alliance, team=team, plots=board.latest(alliance))


@form_post
def post_to_board(request: HttpRequest, pk: int) -> HttpResponse:
    board.post(*board.open_board(request, pk), request.POST.get("text", ""))
    return redirect("alliance", pk)
