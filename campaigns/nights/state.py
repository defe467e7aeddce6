"""A night as an action or a page loads it, and one booking or one person in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.nights.models import Attendee, Booking, Night, Schedule
from clubs.models import Member
from clubs.prepared import prepared
from clubs.text import figure
from ledger import chain
from ledger.models import ordered
from ledger.submit import Stage
from ledger.values import mention
from rosters import factions


def now() -> datetime:
    return timezone.now() + chain.time_skipped.get()


def nights() -> QuerySet[Night]:
    return Night.objects.select_related("schedule", "club")


def lately() -> date:
    """In any time zone, a night on an earlier day than this is over."""
    return now().date() - timedelta(days=2)


def _owed_lately(club_id: int) -> Q:
    """By the database's clock, so that the query can be prepared."""
    return Q(club=club_id, night__day__gte=Now() - timedelta(days=3)) & ~Q(owed="")


def _bookings(which: Q) -> QuerySet[Booking]:
    return Booking.objects.filter(which).select_related("night__club", "night__schedule")


@prepared
def owed_bookings(club_id: int) -> QuerySet[Booking]:
    return _bookings(_owed_lately(club_id)).order_by("pk")


def ahead(bookings: Iterable[Booking]) -> dict[str, Booking]:
    """By owed game, its booking on a night that is to come."""
    return {
        each.owed: each for each in bookings if each.owed and not each.night.cancelled and each.night.ends_at > now()
    }


def terms(game: str, points: int | None) -> str:
    return factions.title(game) + (f", {figure(points)} points" if points else "")


def versus(booking: Booking, names: dict[int, str] | None = None) -> str:
    """Without `names`, it is for the log or a notice, which look them up."""
    players = [names[pk] if names else mention(pk) for pk in booking.players]
    return " v ".join([*players, *([f"{booking.guest_name} (a guest)"] if booking.guest_name else [])])


def occasion(booking: Booking) -> str:
    return booking.occasion or terms(booking.game, booking.points)


@dataclass
class Evening:
    night: Night

    @property
    def club_id(self) -> int:
        return self.night.club_id

    @property
    def stage(self) -> Stage:
        return Stage(self.night.tag, about=(self.night.tag,), relies_on=(self.night.scope("schedule_id"),))

    @cached_property
    def attendees(self) -> list[Attendee]:
        found = ordered(Attendee.objects.filter(night=self.night).select_related("member"))
        for attendee in found:
            attendee.night = self.night
        return found

    @cached_property
    def _near(self) -> list[Booking]:
        """Its own bookings and other nights' owed games, in one query."""
        return ordered(_bookings(Q(night=self.night) | _owed_lately(self.club_id)))

    @property
    def booked_ahead(self) -> dict[str, Booking]:
        return ahead(self._near)

    @cached_property
    def bookings(self) -> list[Booking]:
        """First come first."""
        found = [each for each in self._near if each.night_id == self.night.pk]
        for booking in found:
            booking.night = self.night
        return found

    @property
    def waiting(self) -> list[Booking]:
        return [each for each in self.bookings if not each.table]

    @property
    def playing(self) -> list[Booking]:
        return sorted((each for each in self.bookings if each.table), key=lambda each: each.table or 0)

    @property
    def coming(self) -> dict[int, Member]:
        return {each.member_id: each.member for each in self.attendees if not each.guest_name}

    @property
    def begun(self) -> bool:
        return now() >= self.night.starts_at

    @property
    def over(self) -> bool:
        return now() >= self.night.ends_at

    def attendee(self, member_id: int | None, guest_name: str = "") -> Attendee | None:
        theirs = (each for each in self.attendees if each.member_id == member_id)
        return next((each for each in theirs if each.guest_name.casefold() == guest_name.casefold()), None)

    def booking_of(self, member_id: int | None) -> Booking | None:
        return next((each for each in self.bookings if member_id in each.players), None)

    def has_played(self, member_id: int) -> bool:
        """Their booking has a result, so it stays, and so do they."""
        return any(each.battle_id and member_id in each.players for each in self.bookings)

    def party_of(self, attendee: Attendee) -> list[Attendee]:
        """A guest, or a member with their guests."""
        theirs = [each for each in self.attendees if each.member_id == attendee.member_id]
        return [attendee] if attendee.guest_name else theirs


@dataclass
class Part:
    evening: Evening

    @property
    def club_id(self) -> int:
        return self.evening.club_id

    @property
    def stage(self) -> Stage:
        return self.evening.stage


@dataclass
class Booked(Part):
    booking: Booking


@dataclass
class Present(Part):
    attendee: Attendee


@dataclass
class Weeks:
    schedule: Schedule

    @property
    def club_id(self) -> int:
        return self.schedule.club_id

    @property
    def stage(self) -> Stage:
        return Stage(self.schedule.tag, (self.schedule.tag,), (self.schedule.tag,))

    @cached_property
    def to_come(self) -> list[Night]:
        found = nights().filter(schedule=self.schedule, day__gte=lately()).order_by("day")
        return [each for each in found if each.starts_at > now()]


def load_evening(pk: int) -> Evening:
    return Evening(get_object_or_404(nights(), pk=pk))


def load_booked(pk: int) -> Booked:
    booking = get_object_or_404(Booking.objects, pk=pk)
    evening = load_evening(booking.night_id)
    return Booked(evening, next((each for each in evening.bookings if each == booking), booking))


def load_present(pk: int) -> Present:
    attendee = get_object_or_404(Attendee.objects, pk=pk)
    evening = load_evening(attendee.night_id)
    return Present(evening, next((each for each in evening.attendees if each == attendee), attendee))


def load_weeks(pk: int) -> Weeks:
    return Weeks(get_object_or_404(Schedule.objects.select_related("club"), pk=pk))
