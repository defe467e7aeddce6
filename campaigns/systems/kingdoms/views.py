"""A Kingdoms campaign's pages: the map and orders, one kingdom, its deals, one battle, and the desk."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.hexmap.game import stand_ins
from campaigns.systems.kingdoms import outcomes, overlay, sheets
from campaigns.systems.kingdoms.actions.groups import on_contest, on_court, on_fight
from campaigns.systems.kingdoms.actions.retinue import SACRIFICES
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom, Payment, Tiding
from campaigns.systems.kingdoms.rules import economy, spoils
from campaigns.systems.kingdoms.state import Court, Fight, World, load_court, load_fight, load_world
from campaigns.systems.kingdoms.waits import for_an_organiser, offers, owing, waits
from campaigns.views.game import draw, draw_desk
from campaigns.views.latest_dice import latest_rolls, own_throw
from clubs.access import opened
from clubs.models import Member
from clubs.pages import live_page
from ledger import reading
from ledger.pages import query_id
from ledger.submit import Actor
from rosters import heraldry

PAYMENTS = 30
ROLLS = 20


def _ruled(request: HttpRequest, world: World, me: Member) -> Kingdom | None:
    """One's own kingdom or, with `as`, another that one speaks for."""
    chosen = (each for each in world.kingdoms if each.pk == query_id(request, "as") and each.is_played_by(me.pk))
    return next(chosen, None) or world.commanded_by(me.pk)


def _report(request: HttpRequest, contest: Contest, kingdom: Kingdom | None) -> dict[str, Any]:
    """The turn whose orders were revealed last, unless another is asked for. One's own news comes first."""
    latest = max(contest.turn - (contest.phase == Contest.Phase.ORDERS), 0)
    turn = min(query_id(request, "report") or latest, latest)
    tidings = list(Tiding.objects.filter(contest=contest, turn=turn)) if turn else []
    own = [each for each in tidings if kingdom and kingdom.pk in each.kingdoms]
    return {"turn": turn, "latest": latest, "own": own, "others": [each for each in tidings if each not in own]}


@live_page
def contest_page(request: HttpRequest, pk: int) -> HttpResponse:
    world, me = opened(request, load_world, pk)
    context: dict[str, Any] = {"kingdom": (kingdom := _ruled(request, world, me))}
    if kingdom and world.contest.turn and not kingdom.out:
        court = Court(world, kingdom)
        context |= {"may": on_court.open_to(court, Actor.of(me)), "orders": sheets.orders(court, me)}
        context["taken"] = [each for each in sheets.towns(world, kingdom) if each.undecided]
    ranked = sorted(world.kingdoms, key=lambda each: (each.out, -each.gems, -len(each.provinces)))
    can, welcome = on_contest.open_to(world, Actor.of(me)), not world.contest.turn or me.pk in world.contest.latecomers
    return draw(
        request,
        "contest",
        world,
        me,
        can=can,
        founds="found_kingdom" in can and welcome and not kingdom,
        arms=heraldry.suggested(len(world.kingdoms)),
        sheet=world.sheet,
        overlay=overlay.overlay_of(world),
        desk_path=reverse("contest-desk", args=[pk]),
        winners=[each for each in ranked if each.pk in world.contest.winners],
        waits=waits(world),
        offers=offers(world) if kingdom else [],
        unsettled=for_an_organiser(world),
        kingdoms=[(each, world.partners(each)) for each in ranked],
        battles=[Fight(world, each) for each in world.encounters],
        report=_report(request, world.contest, kingdom),
        **context,
    )


def _last_step(court: Court, me: Member) -> dict[str, Any]:
    people = [me, *(each.member for each in court.world.kingdoms)]
    return reading.last_step(reading.story(court.club_id, court.kingdom.tag, 3, people, me), court.kingdom.tag, me)


def _map_address(court: Court, me: Member) -> str:
    acting = court.kingdom.member_id != me.pk and court.kingdom.is_played_by(me.pk)
    return court.world.contest.get_absolute_url() + (f"?as={court.kingdom.pk}" if acting else "")


@live_page
def kingdom_page(request: HttpRequest, pk: int) -> HttpResponse:
    court, me = opened(request, load_court, pk)
    world, kingdom, may = court.world, court.kingdom, on_court.open_to(court, Actor.of(me))
    race, relics = world.race(kingdom), [each for each in world.relics if each.kingdom_id == pk]
    hitches = [spoils.why_unusable(each.kind, each.made_by, race.key, vouched=False) for each in relics]
    people = [each for each in world.characters if each.kingdom_id == pk]
    sites = may["build_settlement"].choices if "build_settlement" in may else []
    return draw(
        request,
        "kingdom",
        court,
        me,
        kingdom=kingdom,
        may=may,
        race=race,
        map_address=_map_address(court, me),
        income=world.income(kingdom),
        allies=world.partners(kingdom),
        armies=[sheets.HostSheet(world, each) for each in court.hosts],
        towns=sheets.towns(world, kingdom),
        provinces=[world.map.title(at) for at in kingdom.provinces],
        sites=[(at, world.map.title(at)) for at in sites],
        costs={kind: economy.building_cost(kind, race, world.pack) for kind in ("town", "city")},
        people=[(each, world.host(each.host_id), each.captor_id and world.kingdom(each.captor_id)) for each in people],
        subjects=[each for each in people if not each.captor_id],
        captives=[(each, world.kingdom(each.kingdom_id)) for each in world.characters if each.captor_id == pk],
        relics=[(each, world.character(each.bearer_id), hitch) for each, hitch in zip(relics, hitches, strict=True)],
        item_kinds=spoils.ITEM_KINDS,
        sacrifices=SACRIFICES,
        payments=Payment.objects.filter(kingdom=kingdom)[:PAYMENTS],
        **(_last_step(court, me) if "raise_troops" in may else {}),
    )


@live_page
def deals_page(request: HttpRequest, pk: int) -> HttpResponse:
    court, me = opened(request, load_court, pk)
    world, kingdom, may = court.world, court.kingdom, on_court.open_to(court, Actor.of(me))

    def wares(whose: Kingdom) -> dict[str, Any]:
        captives = [each for each in world.characters if each.captor_id == whose.pk]
        return {"kingdom": whose, "captives": captives, "items": [r for r in world.relics if r.kingdom_id == whose.pk]}

    deals = [each for each in world.deals if pk in (each.maker_id, each.taker_id)]
    return draw(
        request,
        "deals",
        court,
        me,
        kingdom=kingdom,
        may=may,
        allies=world.partners(kingdom),
        deals=[(each, world.kingdom(each.maker_id), world.kingdom(each.taker_id)) for each in deals],
        mine=wares(kingdom),
        others=[wares(each) for each in world.living if each is not kingdom],
        members=stand_ins(me, kingdom, world.living) if "appoint_regent" in may else [],
    )


@live_page
def encounter_page(request: HttpRequest, pk: int) -> HttpResponse:
    fight, me = opened(request, load_fight, pk)
    world, encounter, can = fight.world, fight.encounter, on_fight.open_to(fight, Actor.of(me))

    def chosen(name: str, find: Any) -> list[Any]:
        return [find(each) for each in can[name].choices] if name in can else []

    rolls = latest_rolls(me, ROLLS, place=world.campaign.tag, target=encounter.tag)
    speaks_for = [each for each in world.kingdoms if each.is_played_by(me.pk)]
    takers = [each for each in fight.both_sides if each in speaks_for and encounter.hex in each.undecided]
    return draw(
        request,
        "encounter",
        fight,
        me,
        encounter=encounter,
        can=can,
        place=fight.place,
        ground=world.map.hexes[encounter.hex],
        outcome=outcomes.outcome(fight),
        sides=sheets.sides(fight),
        speaks_for=speaks_for,
        retreats=[
            (host, [sheets.Way(world, host.kingdom, at) for at in outcomes.retreats(fight, host)])
            for host in chosen("choose_retreat", world.host)
        ],
        fallen=chosen("roll_character_fate", world.character),
        dropped=chosen("roll_relic_fate", world.relic),
        monarchs=chosen("send_monarch", world.character),
        owing=owing(fight) if encounter.state == Encounter.State.AFTERMATH else [],
        spoils=[(each, sheets.Town(world, each, encounter.hex)) for each in takers],
        tidings=Tiding.objects.filter(encounter=encounter),
        rolls=rolls,
        newest=own_throw(rolls, me),
    )


@live_page
def desk_page(request: HttpRequest, pk: int) -> HttpResponse:
    world, me = opened(request, load_world, pk)
    unsettled = [(each, world.map.title(each.hex), each.objection) for each in for_an_organiser(world)]
    outside = [each for each in me.club.active_members if not world.commanded_by(each.pk)]
    return draw_desk(request, world, me, on_contest, waits=waits(world), unsettled=unsettled, outside=outside)
