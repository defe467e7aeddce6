"""Who is coming, their guests, who is looking for a game, and the door list."""

from typing import Annotated

from campaigns.nights.actions.groups import is_on, is_open, on_attendee, on_night, to_come
from campaigns.nights.models import Attendee
from campaigns.nights.state import Evening, Present, terms, versus
from campaigns.turns import seats
from clubs.api.fields import Count, Id
from clubs.errors import require
from clubs.text import listed
from ledger.inputs import Title, Words
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters import games
from rosters.roles import admin

MOST_GUESTS = 5
GameName = Annotated[Words, "A key or a name. The club's first game, if left out."]
Size = Annotated[int | None, Count(1, 99_999, allow_null=True), "For each side."]


def chosen_game(club_id: int, typed: str) -> games.Game:
    played = games.played(club_id)
    return games.choose(played, typed) if typed else played[0]


def attend(act: Act, evening: Evening, member_id: int, guest_name: str = "") -> Attendee:
    """They are coming, whether or not they had said so."""
    act.about(f"member:{member_id}")
    if found := evening.attendee(member_id, guest_name):
        act.about(found.tag, role=Subject.Role.RELIED_ON)
        return found
    if guest_name and not act.actor.is_admin:
        guests = sum(each.member_id == member_id and bool(each.guest_name) for each in evening.attendees)
        require(guests < MOST_GUESTS, f"You can bring {MOST_GUESTS} guests at most. Ask an admin to add more.")
    evening.attendees.append(act.add(Attendee(night=evening.night, member_id=member_id, guest_name=guest_name)))
    return evening.attendees[-1]


def stop_looking(act: Act, attendee: Attendee) -> None:
    act.set(attendee, game="", points=None, note="")


def named(attendee: Attendee) -> str:
    return f"{attendee.guest_name} (a guest)" if attendee.guest_name else mention(attendee.member_id)


def withdraw(act: Act, evening: Evening, attendee: Attendee) -> None:
    """Their table goes with them, and so do a member's guests."""
    for each in evening.party_of(attendee):
        act.remove(each)
    act.say(f"{named(attendee)} is no longer coming to {evening.night.title}.")
    for booking in evening.bookings:  # two members who were merged may have had one each
        theirs = attendee.member_id in booking.players and attendee.guest_name in ("", booking.guest_name)
        if theirs and not booking.battle_id:
            act.remove(booking)
            act.say(f"The booking for {versus(booking)} is cancelled.")


def _may_come(evening: Evening, actor: Actor) -> None:
    is_open(evening, actor)
    require(not evening.attendee(actor.member_id), "You have said that you are coming already.")


@on_night(_may_come)
def come_to_night(act: Act, evening: Evening) -> int:
    """Say "I'm coming". It books no table."""
    act.say(f"{act.who} is coming to {evening.night.title}.")
    return attend(act, evening, act.actor.member_id or 0).pk


@on_night(is_open)
def bring_guest(act: Act, evening: Evening, *, guest_name: Title) -> int:
    """Put a guest of yours on the door list. You are then coming too."""
    host = act.actor.member_id or 0
    require(not evening.attendee(host, guest_name), f"{guest_name} is your guest already.")
    attend(act, evening, host)
    act.say(f"{act.who} is bringing {guest_name} to {evening.night.title}.")
    return attend(act, evening, host, guest_name).pk


def _may_look(evening: Evening, actor: Actor) -> None:
    is_open(evening, actor)
    booking = evening.booking_of(actor.member_id)
    require(not booking or booking.is_alone, "You have a game on this night. Cancel its booking to look for another.")


@on_night(_may_look)
def look_for_game(act: Act, evening: Evening, *, game: GameName = "", points: Size = None, note: Words = "") -> int:
    """Post that you are looking for a game, or change your post. Gives the attendee whose post others take up."""
    attendee = attend(act, evening, act.actor.member_id or 0)
    act.set(attendee, game=chosen_game(evening.club_id, game).key, points=points, note=note)
    act.say(f"{act.who} is looking for a game at {evening.night.title}: {terms(attendee.game, points)}.")
    return attendee.pk


def is_looking(present: Present, actor: Actor) -> None:
    to_come(present.evening)
    require(present.attendee.game, f"{present.attendee.name} is not looking for a game now.")


@on_attendee(is_looking)
def withdraw_post(act: Act, present: Present) -> None:
    """Stop looking for a game. You are still coming."""
    stop_looking(act, present.attendee)
    act.say(f"{named(present.attendee)} is no longer looking for a game at {present.evening.night.title}.")


def _may_stay_away(present: Present, actor: Actor) -> None:
    attendee, evening = present.attendee, present.evening
    require(actor.is_admin or not evening.over, "This night is over.")
    played = not attendee.guest_name and evening.has_played(attendee.member_id)
    require(not played, f"{attendee.name} has played on this night, and so stays on its list.")
    for each in evening.party_of(attendee):
        require(not (each.came or each.paid), f"{each.name} is ticked on the door list. An admin must untick that.")


@on_attendee(_may_stay_away)
def stay_away(act: Act, present: Present) -> None:
    """Take a member or a guest off the night. Their booking is cancelled, and a member's guests go too."""
    act.about(f"member:{present.attendee.member_id}")
    withdraw(act, present.evening, present.attendee)


@on_attendee(lambda present, actor: is_on(present.evening), who=admin)
def tick_at_door(act: Act, present: Present, *, came: bool | None = None, paid: bool | None = None) -> None:
    """Say whether someone came, has paid, or both. Only admins read who has paid. No money moves through Musterhall."""
    attendee, night = present.attendee, present.evening.night
    if came is not None:
        act.set(attendee, came=came)
    if paid is not None:
        night.mark_paid(act, attendee.pk, paid, night.title)
    ticks = [name if value else f"not {name}" for name, value in (("here", came), ("paid", paid)) if value is not None]
    act.say(f"{act.who} marked {named(attendee)} as {listed(ticks)}, at {night.title}.")


@on_night(is_on, who=admin)
def add_at_door(
    act: Act, evening: Evening, *, member: Annotated[int | None, Id(allow_null=True)] = None, guest_name: Words = ""
) -> int:
    """Put a member on the door list, or with `guest_name` a guest of theirs, who is yours if no member is given."""
    require(member or guest_name, "Choose a member, or give a guest's name.")
    host = seats.member(evening.club_id, member).pk if member else act.actor.member_id or 0
    require(not evening.attendee(host, guest_name), "They are on the door list already.")
    attendee = attend(act, evening, host, guest_name)
    act.set(attendee, came=evening.begun)
    act.say(f"{act.who} put {named(attendee)} on the door list of {evening.night.title}.")
    return attendee.pk
