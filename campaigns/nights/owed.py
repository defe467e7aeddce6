"""Owed games: those that are worth putting on a night, and keeping their bookings in step with them."""

from dataclasses import dataclass

from campaigns.battles.hooks import OwedGame
from campaigns.battles.owed import owed_games
from campaigns.nights.models import Attendee, Booking
from campaigns.nights.state import Evening, ahead, now, owed_bookings, versus
from clubs.models import Member
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention

ENDS_A_GAME = {"removed", "forfeit", "margin", "finished", "archived"}  # values of a game, or of its campaign
NAMES_A_PLAYER = ("member_id", "stand_in_id", "partner_id")  # the endings of fields


@dataclass(frozen=True)
class Suggestion:
    game: OwedGame
    all_coming: bool


def may_book(game: OwedGame, actor: Actor) -> bool:
    return actor.member_id in game.players or game.campaign.is_run_by(actor)


def suggest(evening: Evening, member_id: int) -> list[Suggestion]:
    """Those whose players are all coming and free, then the member's own. The member's come first in each."""
    found, coming, booked = [], evening.coming.keys(), evening.booked_ahead
    for game in (each for each in owed_games(evening.club_id) if each.tag not in booked):
        players = set(game.players)
        free = all(each.gives_way_to(players) for each in evening.bookings if players & set(each.players))
        if free and (players <= coming or member_id in players):
            found.append(Suggestion(game, players <= coming))
    return sorted(found, key=lambda each: (not each.all_coming, member_id not in each.game.players))


def follow_games(act: Act) -> None:
    """A booking goes with its game until its night begins, and to its game's players until that ends.

    No undo brings back what this changes, so none can clash with it.
    """
    changed = {name for change in act.changes if change.before for name in change.after}
    if not (changed & ENDS_A_GAME or "cancelled" in changed or any(name.endswith(NAMES_A_PLAYER) for name in changed)):
        return
    booked = owed_bookings(act.actor.club_id)
    if not (to_come := [each for each in booked if each.night.ends_at > now()]):
        return
    owed, newest = {each.tag: each for each in owed_games(act.actor.club_id)}, ahead(booked)
    for booking in to_come:
        game, begun = owed.get(booking.owed), booking.night.starts_at <= now()
        if not (begun or booking.night.cancelled) and newest[booking.owed] != booking:  # while its night was off
            _cancel(act, booking, "that game is booked for another night")
        elif not (begun or game):
            _cancel(act, booking, "that game is no longer to be played")
        elif game and set(game.players) != set(booking.players):
            _hand_on(act, booking, list(dict.fromkeys(game.players)))


def _cancel(act: Act, booking: Booking, why: str) -> None:
    act.set(booking, lasting=True, removed=True)
    act.about(booking.night.tag)
    act.say(f"The booking for {versus(booking)} at {booking.night.title} is cancelled, as {why}.")


def _hand_on(act: Act, booking: Booking, players: list[int]) -> None:
    """Newcomers are then coming, as if the game had been booked for them."""
    evening, newcomers = Evening(booking.night), [pk for pk in players if pk not in booking.players]
    if busy := next((pk for pk in newcomers if evening.booking_of(pk)), None):
        return _cancel(act, booking, f"{mention(busy)} has another booking that night")
    if gone := Member.objects.filter(pk__in=newcomers, active=False).first():
        return _cancel(act, booking, f"{mention(gone.pk)} has left the club")
    for pk in newcomers:
        attendee = evening.attendee(pk) or act.add(Attendee(night=booking.night, member_id=pk), lasting=True)
        act.set(attendee, lasting=True, game="", points=None, note="")
    was = versus(booking)
    act.set(booking, lasting=True, players=players)
    act.about(booking.night.tag)
    return act.say(f"The booking for {was} at {booking.night.title} is now for {versus(booking)}.")
