"""A club's nights, one night, its door list and its terms, and the club's friendlies."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.battles.owed import owed_games
from campaigns.battles.table import load_tables
from campaigns.models import FRIENDLY, Battle
from campaigns.nights import calendar, state
from campaigns.nights.actions.groups import on_attendee, on_booking, on_night, on_schedule
from campaigns.nights.models import Booking, Venue
from campaigns.nights.owed import may_book, suggest
from campaigns.nights.state import Booked, Evening, Present, load_evening, load_weeks, now, occasion, terms, versus
from clubs.access import member_of, opened
from clubs.models import Member
from clubs.pages import live_page
from ledger import reading
from ledger.pages import query_id, render_live
from ledger.submit import Actor
from rosters import games
from rosters.roles import admin

PAGE = 25
LOOKS_BACK = timedelta(days=56)


def _draw(request: HttpRequest, name: str, me: Member, topic: str, context: dict[str, Any]) -> HttpResponse:
    return render_live(request, f"campaigns/nights/{name}.html", context, me.club, [topic] if topic else [])


def _table_rows(venue: Venue | None) -> list[dict[str, Any]]:
    """For its form, with spare ones."""
    return [*(venue.sizes if venue else [{"size": "6×4", "count": 4}]), {}, {}]


@live_page
def nights_page(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, pk)
    found, tag = calendar.outings([me], state.lately() - LOOKS_BACK), request.GET.get("owed")
    context = {
        "ahead": [each for each in found if each.night.ends_at > now()],
        "past": [each for each in reversed(found) if each.night.ends_at <= now() and not each.night.cancelled],
        "now": now(),
        "owed": next((each for each in owed_games(pk) if each.tag == tag), None) if tag else None,
        "booked": state.ahead(state.owed_bookings(pk)).get(tag) if tag else None,
        "table_rows": _table_rows(None),
    }
    return _draw(request, "nights", me, f"nights:{pk}", context)


def _row(evening: Evening, booking: Booking, names: dict[int, str], actor: Actor) -> dict[str, Any]:
    """A booking as the page lists it."""
    return {
        "booking": booking,
        "sides": [*(names[pk] for pk in booking.players), *filter(None, [booking.guest_name])],
        "title": versus(booking, names),
        "occasion": occasion(booking),
        "size": evening.night.tables[booking.table - 1] if booking.table else booking.size,
        "can": on_booking.open_to(Booked(evening, booking), actor),
    }


@live_page
def night_page(request: HttpRequest, pk: int) -> HttpResponse:
    evening, me = opened(request, load_evening, pk)
    night, actor = evening.night, Actor.of(me)
    members = sorted(me.club.members.all(), key=lambda each: each.name.casefold())
    names = {each.pk: each.name for each in members}
    can, played = on_night.open_to(evening, actor), games.played(me.club_id)
    rows = {each.pk: _row(evening, each, names, actor) for each in evening.bookings}
    own, attendee = evening.booking_of(me.pk), evening.attendee(me.pk)
    suggested = suggest(evening, me.pk) if "put_on_night" in can else []
    context = {
        "night": night,
        "evening": evening,
        "can": can,
        "attendee": attendee,
        "may": on_attendee.open_to(Present(evening, attendee), actor) if attendee else {},
        "guests": [each for each in evening.attendees if each.member_id == me.pk and each.guest_name],
        "own": own and rows[own.pk],
        "own_game": next((each for each in played if own and each.key == own.game), None),
        "place_in_line": own and not own.table and evening.waiting.index(own) + 1,
        "playing": [rows[each.pk] for each in evening.playing],
        "waiting": [rows[each.pk] for each in evening.waiting],
        "posts": [
            (each, terms(each.game, each.points), on_attendee.open_to(Present(evening, each), actor))
            for each in evening.attendees
            if each.game and not evening.over
        ],
        "suggested": [
            (each, " v ".join(names[pk] for pk in each.game.players), may_book(each.game, actor)) for each in suggested
        ],
        "opponents": [each for each in members if each.active and not each.visitor and each != me],
        "games": played,
        "not_yet": now() < night.opens_at,
        "table_rows": _table_rows(night),
        **reading.last_step(reading.story(me.club_id, night.tag, 1, members, me), night.tag, me),
    }
    return _draw(request, "night", me, night.tag, context)


@live_page
def door_page(request: HttpRequest, pk: int) -> HttpResponse:
    evening, me = opened(request, load_evening, pk)
    admin(evening, Actor.of(me))
    context = {
        "night": evening.night,
        "attendees": sorted(evening.attendees, key=lambda each: each.name.casefold()),
        "came": sum(each.came for each in evening.attendees),
        "paid": sum(each.paid for each in evening.attendees),
    }
    return _draw(request, "door", me, evening.night.tag, context)


@live_page
def schedule_page(request: HttpRequest, pk: int) -> HttpResponse:
    weeks, me = opened(request, load_weeks, pk)
    admin(weeks, Actor.of(me))
    schedule = weeks.schedule
    context = {
        "schedule": schedule,
        "can": on_schedule.open_to(weeks, Actor.of(me)),
        "table_rows": _table_rows(schedule),
        **reading.last_step(reading.story(me.club_id, schedule.tag, 1, [me], me), schedule.tag, me),
    }
    return _draw(request, "schedule", me, "", context)


@live_page
def friendlies_page(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, pk)
    battles = Battle.objects.filter(club=pk, campaign__system=FRIENDLY).order_by("-id")
    if before := query_id(request, "before"):
        battles = battles.filter(pk__lt=before)
    tables = load_tables(Q(battle__in=battles.values("pk")[:PAGE]))[::-1]
    played = games.played(pk)
    context = {
        "tables": tables,
        "older": tables[-1].battle.pk if len(tables) == PAGE else None,
        "opponents": [each for each in me.club.active_members if each != me],
        "games": played,
        "factions": sorted({name for game in played for name in game.faction_names}),
        "today": timezone.localdate(),
        "sides": ["You", "Your opponent"],
    }
    return _draw(request, "friendlies", me, "", context)
