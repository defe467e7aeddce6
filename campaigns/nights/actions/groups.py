"""Who may act on a club's nights, and when."""

from campaigns.nights.models import Attendee, Booking, Night, Schedule
from campaigns.nights.state import Booked, Evening, Present, load_booked, load_evening, load_present, load_weeks, now
from clubs.errors import Forbidden, require
from ledger.actions import CLUBS, Actions, Address
from ledger.submit import Actor, Hall
from rosters.roles import admin, any_member


def _player(booked: Booked, actor: Actor) -> None:
    if not (actor.member_id in booked.booking.players or actor.is_admin):
        raise Forbidden("Only that table's players or an admin can do that.")


def _themselves(present: Present, actor: Actor) -> None:
    if not (actor.is_member(present.attendee.member_id) or actor.is_admin):
        raise Forbidden("Only that member or an admin can do that.")


def is_on(evening: Evening, actor: Actor | None = None) -> None:
    require(not evening.night.cancelled, "This night is cancelled.")


def to_come(evening: Evening, actor: Actor | None = None) -> None:
    is_on(evening)
    require(not evening.over, "This night is over.")


def is_open(evening: Evening, actor: Actor) -> None:
    to_come(evening)
    night = evening.night
    require(actor.is_admin or now() >= night.opens_at, f"Booking for this night opens on {night.opens_on:%A %-d %B}.")


def takes_bookings(evening: Evening, actor: Actor) -> None:
    is_open(evening, actor)
    require(
        actor.is_admin or now() < evening.night.closes_at, "Booking tables has closed for this night. Ask an admin."
    )


on_club = Actions(CLUBS, Hall, who=admin)
on_schedule = Actions(Address("schedules", Schedule), load_weeks, who=admin)
on_night = Actions(Address("nights", Night), load_evening, who=any_member)
on_booking = Actions(Address("bookings", Booking), load_booked, who=_player)
on_attendee = Actions(Address("attendees", Attendee), load_present, who=_themselves)
