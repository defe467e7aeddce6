"""A weekly club night to book on. Players are tests.play's."""

from datetime import time, timedelta

from django.utils import timezone

from campaigns.nights import state
from ledger import reading
from ledger.models import Entry
from tests.league import later

TWO_TABLES = [{"size": "6×4", "count": 2}]


class Nights:
    def __init__(self, club, days=3, **terms):
        self.olive = club.organiser
        usual = {"name": "Club night", "starts": time(19), "ends": time(23), "weekly": True, "tables": TWO_TABLES}
        day = timezone.localdate() + timedelta(days=days)
        self.schedule = self.olive.do("plan_nights", on=club.row.pk, **{**usual, "day": day, **terms}).result
        self.pk = self.dates[0].pk

    @classmethod
    def under_way(cls, club, player, rival, name="Club night"):
        """With a booking, a guest, a post and a friendly."""
        nights = cls(club, name=name, place=name, fee=name, tables=[*TWO_TABLES, {"size": name[:30], "count": 1}])
        nights.book(player, rival)
        nights.do("bring_guest", player, guest_name=name)
        nights.do("look_for_game", club.player(f"{name} 2"), note=name)
        club.players.pop()  # so that other drivers leave them out
        player.do("record_friendly", on=club.row.pk, opponent=rival.member.pk, winner=1, first_faction=name)
        return nights

    def ids(self, player):
        booking, attendee = self.booking(player), self.attendee(player)
        return {"schedules": self.schedule, "nights": self.pk, "bookings": booking.pk, "attendees": attendee.pk}

    @property
    def dates(self):
        return list(state.nights().filter(schedule=self.schedule).order_by("pk"))

    @property
    def evening(self):
        return state.load_evening(self.pk)

    def do(self, name, by=None, /, **given):
        return (by or self.olive).do(name, on=self.pk, **given)

    def book(self, player, opponent=None, **given):
        return self.do("book_table", player, opponent=opponent and opponent.member.pk, **given)

    def cancel(self, player):
        return player.do("cancel_booking", on=self.booking(player).pk)

    def booking(self, player):
        return self.evening.booking_of(player.member.pk)

    def attendee(self, player, guest=""):
        return self.evening.attendee(player.member.pk, guest)

    def tables(self, *players):
        return [self.booking(each).table for each in players]


def told(player):
    found = Entry.objects.filter(subjects__tag=f"told:{player.member.pk}").order_by("seq")
    return " ".join(line.said for line in reading.lines(found))


def during(night):
    return later(seconds=(night.evening.night.starts_at - timezone.now()).total_seconds() + 3600)
