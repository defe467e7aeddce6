"""Reporting a friendly. It is then a battle like any other, which the other side confirms or disputes."""

from datetime import date
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.actions.battle import record_result
from campaigns.actions.new_battle import checked_date
from campaigns.battles.table import Table
from campaigns.inputs import Margin, Scores, Winner
from campaigns.models import FRIENDLY, Army, Battle, Campaign
from campaigns.nights.actions.attendees import GameName, Size, chosen_game
from campaigns.nights.actions.groups import is_on, on_booking, on_club
from campaigns.nights.state import Booked
from campaigns.turns import seats
from clubs.api.fields import Id
from clubs.errors import require
from clubs.models import Member
from clubs.text import NAME_LENGTH
from ledger.inputs import Words
from ledger.recorder import Act
from ledger.submit import Actor, Hall
from rosters import games
from rosters.roles import any_member


def _filed_under(act: Act, game: games.Game) -> Campaign:
    """It outlasts the undoing of the friendly that made it."""
    found = Campaign.everything.filter(club=act.actor.club_id, system=FRIENDLY, game=game.key).first()
    name = f"Friendlies: {game.name}"[:NAME_LENGTH]
    return found or act.add(Campaign(name=name, system=FRIENDLY, game=game.key, created_at=act.now), lasting=True)


def _report(
    act: Act, game: games.Game, points: int | None, day: date, players: list[Member | str], result: dict[str, Any]
) -> Battle:
    battle = act.add(Battle(campaign=_filed_under(act, game), points_limit=points or 0, played_on=day))
    table = Table(battle, [])
    for side, (player, faction) in enumerate(zip(players, result["factions"], strict=True), 1):
        army = Army(battle=battle, side=side, allowance=points or 0, campaign_army=False, done=True)
        army.faction = game.faction(faction) or faction
        if isinstance(player, Member):
            army.member = player
            act.about(f"member:{player.pk}")
        else:
            army.guest_name = player
        table.armies.append(act.add(army))
    act.about(*table.about)
    record_result(act, table, result["winner"], result["margin"] if result["winner"] else "", scores=result["scores"])
    act.say(f"{act.who} reported a friendly of {game.name}: {table.title}. {table.result}.")
    return battle


def _was_played(booked: Booked, actor: Actor) -> None:
    booking = booked.booking
    is_on(booked.evening)
    require(not booking.owed, "That game's result is reported on its own page.")
    require(booking.is_friendly, "That booking names no opponent. Record the game under Friendlies.")
    require(not booking.battle_id, "That game has a result already.")
    require(booked.evening.begun, "That night has not begun.")


@on_booking(_was_played, then="battle")
def report_friendly(
    act: Act,
    booked: Booked,
    *,
    winner: Winner,
    margin: Margin = "minor",
    scores: Scores = (),
    first_faction: Words = "",
    second_faction: Words = "",
) -> int:
    """Give the result of a booked friendly. Its sides are its `players` in order, then any guest. Gives its battle."""
    booking, evening = booked.booking, booked.evening
    members = Member.objects.in_bulk(booking.players)
    players: list[Member | str] = [*(members[pk] for pk in booking.players), *filter(None, [booking.guest_name])]
    result = {"winner": winner, "margin": margin, "scores": scores, "factions": (first_faction, second_faction)}
    battle = _report(act, games.keyed(booked.club_id, booking.game), booking.points, evening.night.day, players, result)
    act.set(booking, battle_id=battle.pk)
    return battle.pk


@on_club(who=any_member, goes_stale=False, then="battle")
def record_friendly(
    act: Act,
    hall: Hall,
    *,
    opponent: Annotated[int | None, Id(allow_null=True), "A member."] = None,
    guest_name: Words = "",
    game: GameName = "",
    points: Size = None,
    played_on: Annotated[date | None, serializers.DateField()] = None,
    winner: Winner,
    margin: Margin = "minor",
    scores: Scores = (),
    first_faction: Words = "",
    second_faction: Words = "",
) -> int:
    """Give the result of a friendly that had no booking. You are side 1. Gives its battle."""
    assert act.actor.member
    require(bool(opponent) != bool(guest_name), "Choose a member as your opponent, or else name a guest.")
    require(not act.actor.is_member(opponent), "Choose someone else as your opponent.")
    players: list[Member | str] = [act.actor.member, seats.member(hall.club_id, opponent) if opponent else guest_name]
    result = {"winner": winner, "margin": margin, "scores": scores, "factions": (first_faction, second_faction)}
    return _report(act, chosen_game(hall.club_id, game), points, checked_date(act, played_on), players, result).pk
