"""Booking a table. Which table it is, or that it waits, is settled after each action, in `upkeep`."""

from typing import Annotated, Any

from campaigns.battles.owed import owed_games
from campaigns.nights.actions.attendees import GameName, Size, attend, chosen_game, is_looking, stop_looking
from campaigns.nights.actions.groups import on_attendee, on_booking, on_night, takes_bookings
from campaigns.nights.models import Attendee, Booking
from campaigns.nights.owed import may_book
from campaigns.nights.state import Booked, Evening, Present, ahead, occasion, owed_bookings, versus
from campaigns.turns import seats
from clubs.api.fields import Id, Name
from clubs.errors import Refusal, require
from clubs.models import Member
from clubs.text import listed
from ledger.inputs import Words
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.undo import objects_to_undo
from rosters.roles import any_member

TableSize = Annotated[Words, "One of the night's sizes. Any, if left out."]


def _book(act: Act, evening: Evening, players: list[int], size: str, guest_name: str = "", **game: Any) -> int:
    """A player has one table a night. One that they hold alone, or with these same players, is kept for this game."""
    night = evening.night
    require(size in ("", *night.tables), f"This night's tables are {listed(dict.fromkeys(night.tables))}.")
    theirs = [each for each in evening.bookings if set(each.players) & set(players)]
    for each in theirs:
        if not (each.gives_way_to(players) if game.get("owed") else each.is_alone):
            busy = evening.coming[next(pk for pk in each.players if pk in players)]
            raise Refusal(f"{busy} has a game on this night already. That booking must be cancelled first.")
    for pk in players:
        attendee = attend(act, evening, pk)
        if players[1:] or guest_name or game.get("owed"):
            stop_looking(act, attendee)
    guest_name = guest_name and attend(act, evening, players[0], guest_name).guest_name
    fields = {"players": players, "guest_name": guest_name, **game}
    if theirs:
        booking, *spare = sorted(theirs, key=lambda each: not each.table)
        for each in spare:
            act.remove(each)
        fits = not booking.table or size in ("", night.tables[booking.table - 1])
        require(fits, f"Table {booking.table} is booked for that already, and is not {size}. Cancel it first.")
        act.set(booking, size=size or booking.size, **fields)
    else:
        booking = act.add(Booking(night=night, size=size, **fields))
    act.say(f"{act.who} booked for {night.title}: {versus(booking)}, {occasion(booking)}.")
    return booking.pk


@on_night(takes_bookings)
def book_table(
    act: Act,
    evening: Evening,
    *,
    opponent: Annotated[int | None, Id(allow_null=True), "A member."] = None,
    guest_name: Annotated[Words, "An opponent who is no member. They come as your guest."] = "",
    game: GameName = "",
    points: Size = None,
    size: TableSize = "",
) -> int:
    """Book a table for a friendly, or for yourself until you have an opponent. If none is free, it waits for one."""
    require(not (opponent and guest_name), "Choose a member or name a guest, not both.")
    require(not act.actor.is_member(opponent), "Choose someone else as your opponent.")
    players = [act.actor.member_id or 0, *([seats.member(evening.club_id, opponent).pk] if opponent else [])]
    return _book(act, evening, players, size, guest_name, game=chosen_game(evening.club_id, game).key, points=points)


def _may_take_up(present: Present, actor: Actor) -> None:
    is_looking(present, actor)
    takes_bookings(present.evening, actor)
    require(not actor.is_member(present.attendee.member_id), "That post is your own.")


@on_attendee(_may_take_up, who=any_member)
def take_up_post(act: Act, present: Present, *, size: TableSize = "") -> int:
    """Play someone who is looking for a game, on their terms. It books a table for you both."""
    post = present.attendee
    players = [post.member_id, act.actor.member_id or 0]
    return _book(act, present.evening, players, size, game=post.game, points=post.points)


@on_night(takes_bookings)
def put_on_night(
    act: Act,
    evening: Evening,
    *,
    owed: Annotated[str, Name(), "From the club's `owed-games`, such as `pairing:7`."],
    size: TableSize = "",
) -> int:
    """Book a table for all the players of a league pairing, a challenge or a campaign's battle."""
    if not (game := next((each for each in owed_games(evening.club_id) if each.tag == owed), None)):
        raise Refusal("That game is not waiting to be played.")
    require(may_book(game, act.actor), "Only its players or an organiser can put that game on a night.")
    if booked := evening.booked_ahead.get(owed):
        raise Refusal(f"That game is booked for {booked.night.title} already.")
    for gone in Member.objects.filter(pk__in=game.players, active=False):
        raise Refusal(f"{gone} has left the club.")
    facts = {"game": game.campaign.game, "occasion": game.campaign.name, "path": game.path, "points": None}
    return _book(act, evening, list(dict.fromkeys(game.players)), size, "", owed=owed, **facts)


def _has_no_result(booked: Booked, actor: Actor) -> None:
    require(not booked.booking.battle_id, "That game has a result, so its booking stays.")


@on_booking(_has_no_result)
def cancel_booking(act: Act, booked: Booked) -> None:
    """Give up a table, or a place on the waiting list. Its players are still coming."""
    act.remove(booked.booking)
    act.say(f"{act.who} cancelled the booking for {versus(booked.booking)} at {booked.evening.night.title}.")


@objects_to_undo(Booking)
def _still_free(booking: Booking) -> str | None:
    if booking.removed:
        return None
    if Booking.objects.filter(night=booking.night_id, players__overlap=booking.players).exclude(pk=booking.pk).exists():
        return "One of its players has another game on that night now."
    if booking.owed in ahead(each for each in owed_bookings(booking.club_id) if each != booking):
        return "That game is booked for another night now."
    coming = Attendee.objects.filter(night=booking.night_id, member__in=booking.players, guest_name="")
    return None if coming.count() == len(booking.players) else "One of its players is no longer coming."


@objects_to_undo(Attendee)
def _not_playing(attendee: Attendee) -> str | None:
    if not attendee.removed:
        return None if attendee.member.active else "That member has left the club."
    if attendee.paid:
        return "They are ticked on the door list."
    theirs = Booking.objects.filter(night=attendee.night_id, players__contains=[attendee.member_id])
    playing = theirs.filter(guest_name=attendee.guest_name) if attendee.guest_name else theirs
    return "They have a booking on that night." if playing.exists() else None
