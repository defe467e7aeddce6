"""Challenges, and what players and organisers say about one game."""

from collections.abc import Sequence
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.actions.battle import second_person_to_void
from campaigns.battles import results
from campaigns.battles.dice_steps import dice_path
from campaigns.battles.table import load_table
from campaigns.inputs import Margin
from campaigns.models import Battle, Verdict
from campaigns.notices import announcements
from campaigns.systems.league import wording
from campaigns.systems.league.actions import games
from campaigns.systems.league.actions.groups import on_fight, on_league, under_way
from campaigns.systems.league.models import League, Pairing
from campaigns.systems.league.state import Fight, Season
from campaigns.turns import seats
from campaigns.turns.seats import mark_ruling, organiser
from clubs.api.fields import Count, Note, OneOf, SpareRows, Ticks
from clubs.errors import Forbidden, refuse_if, require
from clubs.text import counted
from ledger.actions import Choice, Done, the_system
from ledger.inputs import OneOfTwo, Ref
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters.roles import any_member


class GameMark(serializers.Serializer):
    score = serializers.SlugField(help_text="A named score's key.")
    first = Count(0, 9999)
    second = Count(0, 9999)


Winner = Annotated[int, Count(0, 2), "1 for `first`, 2 for `second`, 0 for a draw. Else by `scores`."]
Scores = Annotated[Sequence[int], Ticks(Count(0, 99_999)), "The victory points of `first`, then of `second`."]
Marks = Annotated[
    Sequence[dict[str, Any]], SpareRows(GameMark(), 20, ignoring=["score"]), "Named scores that come with a result."
]


def _opponents(season: Season, actor: Actor) -> Choice:
    under_way(season)
    require(season.league.format == League.Format.OPEN, "This league's games are paired for you.")
    place = season.place_of(actor.member_id)
    require(place in season.playing, "Join the league first.")
    me = place and season.side(place)
    require(me in season.entrants, "Name your partner first.")
    waiting = {side.pk for game in season.unplayed if me in game.sides for side in game.sides}
    reasons = {
        each.pk: f"You have a game with {each.name} still to play." if each.pk in waiting else None
        for each in season.entrants
        if each is not me
    }
    return Choice("opponent", reasons, "There is nobody to challenge.")


@on_league(_opponents, who=any_member, goes_stale=False, then="pairing")
def challenge(act: Act, season: Season, *, opponent: Annotated[Ref, "A competitor."]) -> int:
    """In open play, ask another player for a game."""
    me, other = season.place_of(act.actor.member_id), season.competitor(opponent)
    assert me is not None
    me = season.side(me)
    pairing = act.add(Pairing(league=season.league, first=me, second=other, accepted=False))
    season.pairings.append(pairing)
    act.about(*(f"member:{each.pk}" for each in pairing.players))
    act.say(f"{act.who} challenged {games.named(other)} in {season.campaign.name}.")
    subject = f"{me.name} has challenged you in {season.campaign.name}"
    letters = [(each.member_id, subject, "Accept or decline:", pairing.get_absolute_url()) for each in other.crew]
    announcements.to_members(act, "pairings", letters)
    return pairing.pk


def _unplayed(fight: Fight, actor: Actor) -> None:
    under_way(fight)
    require(not fight.pairing.decided, f"This game is decided: {wording.result(fight.pairing)}.")


def _challenged(fight: Fight, actor: Actor) -> None:
    _unplayed(fight, actor)
    require(not fight.pairing.accepted and fight.side_of(actor) == 2, "There is no challenge for you to accept.")


@on_fight(_challenged)
def accept_challenge(act: Act, fight: Fight) -> None:
    """Agree to play."""
    season, pairing = fight.season, fight.pairing
    act.set(pairing, accepted=True)
    act.say(f"{act.who} accepted the challenge of {games.named(pairing.first)}.")
    announcements.to_club(act, "pairings", season.campaign.name, [wording.versus(pairing)], pairing.get_absolute_url())


def _player_or_organiser(fight: Fight, actor: Actor) -> None:
    own = any(actor.is_member(side.member_id) for side in fight.pairing.sides)
    if not (own or fight.side_of(actor) or fight.season.campaign.is_run_by(actor)):
        raise Forbidden("Only this game's players or an organiser can do that.")


def _may_call_off(fight: Fight, actor: Actor) -> None:
    if not fight.season.campaign.is_run_by(actor):
        _unplayed(fight, actor)
        require(fight.pairing.round is None, "A paired game cannot be called off. Concede it, or ask an organiser.")
    refuse_if(games.why_fixed(fight.season, fight.pairing.round))
    battle = fight.pairing.battle
    if battle and not fight.pairing.hosted and fight.side_of(actor):
        second_person_to_void(load_table(battle.pk), actor)


@on_fight(_may_call_off, who=_player_or_organiser)
def call_off_game(act: Act, fight: Fight) -> None:
    """Decline or withdraw a challenge. An organiser can remove any game, with its result."""
    pairing = fight.pairing
    if pairing.round or pairing.decided:
        mark_ruling(act, own_game=bool(fight.side_of(act.actor)))
    games.call_off(act, fight.season, pairing)
    act.say(f"{act.who} called off {' v '.join(map(games.named, pairing.sides))}.")


def _may_report(fight: Fight, actor: Actor) -> None:
    pairing = fight.pairing
    require(not pairing.hosted, "This game is being fought as a campaign battle. Enter its result there.")
    under_way(fight)
    require(not pairing.closed, "That round has closed. Ask an organiser.")
    own_report = pairing.played and actor.member not in pairing.answerers
    if not (pairing.verdict == Verdict.AWAITING or (pairing.verdict == Verdict.DISPUTED and own_report)):
        _unplayed(fight, actor)


@on_fight(_may_report)
def report_game(
    act: Act,
    fight: Fight,
    *,
    winner: Winner | None = None,
    margin: Margin = "",
    scores: Scores = (),
    marks: Marks = (),
) -> None:
    """Say how a game ended. It counts at once, and the opponent confirms or disputes it on its battle."""
    season, pairing = fight.season, fight.pairing
    marked = games.checked_marks(season, marks)
    if battle := pairing.played:
        judged = games.judged(season, winner, margin, scores)
        same = (battle.winner, battle.margin) == judged and battle.scores == list(scores) and pairing.marks == marked
        answers = act.actor.member in pairing.answerers
        if same and answers:
            act.say(f"{act.who} reported the same result.")
            return results.Statement(battle, ()).confirm(act)
        require(not answers, "Your opponent reported another result. Dispute that one.")
        require(not same, "You have reported that already.")
    games.record(act, season, pairing, winner, margin, scores, Verdict.AWAITING)
    games.mark(act, pairing, marked)
    act.say(f"{act.who} reported that {games.said(pairing)}.")
    hours = counted(season.league.confirm_hours, "hour")
    text = f"{wording.result(pairing)}. Unless you dispute it, it stands in {hours}."
    subject = f"Confirm your result in {season.campaign.name}"
    letters = [(each.pk, subject, text, pairing.get_absolute_url()) for each in pairing.answerers]
    return announcements.to_members(act, "results", letters)


@on_fight(who=the_system)
def let_result_stand(act: Act, fight: Fight) -> None:
    results.Statement(fight.pairing.played, ()).let_stand(act, games.said(fight.pairing))


def _not_ready(fight: Fight, actor: Actor) -> None:
    _unplayed(fight, actor)
    pairing = fight.pairing
    require(pairing.round, "A challenge has no deadline.")
    require(not (pairing.first_ready, pairing.second_ready)[(fight.side_of(actor) or 1) - 1], "You have said so.")


@on_fight(_not_ready, goes_stale=False)
def offer_to_play(act: Act, fight: Fight) -> None:
    """Say "I can play". If the game is never played and your opponent never says so, you win it."""
    season, pairing, side = fight.season, fight.pairing, fight.side_of(act.actor) or 1
    others = [each.pk for each in pairing.opponents_of(act.actor.member_id)]
    ready = {("first_ready", "second_ready")[side - 1]: True}
    results.offer_to_play(act, pairing, f"their game against {' & '.join(map(mention, others))}", others, **ready)
    subject = f"{pairing.facing[side - 1]} can play your game in {season.campaign.name}"
    text = wording.invitation(pairing)
    announcements.to_members(act, "reminders", [(pk, subject, text, pairing.get_absolute_url()) for pk in others])


def _agreed(fight: Fight, actor: Actor) -> None:
    _unplayed(fight, actor)
    require(fight.pairing.accepted, "That challenge has not been accepted.")


def _may_begin(fight: Fight, actor: Actor) -> None:
    _agreed(fight, actor)
    _may_report(fight, actor)


def _to_its_dice(done: Done) -> str:
    battle = Battle.everything.select_related("campaign").get(pk=done.result or 0)
    return dice_path(battle.pk, battle.campaign.game)


@on_fight(_may_begin, goes_stale=False, then=_to_its_dice)
def begin_game(act: Act, fight: Fight) -> int:
    """Give a game its battle before it is played, so that dice can be rolled there. Returns the battle's id."""
    battle = games.table_for(act, fight.season, fight.pairing).battle
    act.about(battle.tag)
    seated = fight.pairing.seats
    sides = (" & ".join(mention(seat.player.pk) for seat in seated if seat.side == side) for side in (1, 2))
    act.say(f"{act.who} began {' v '.join(sides)}.")
    return battle.pk


@on_fight(_agreed)
def forfeit_game(act: Act, fight: Fight) -> None:
    """Give the game to your opponent, unplayed."""
    games.forfeit(act, fight.pairing, "first" if fight.side_of(act.actor) == 1 else "second")
    act.say(f"{games.said(fight.pairing)}.")


def _sides(fight: Fight, actor: Actor) -> Choice:
    _unplayed(fight, actor)
    require(fight.pairing.battle is None, "This game has begun.")
    require(not fight.season.league.doubles, "Doubles have no stand-ins. An organiser can replace a partner.")
    runs = fight.season.campaign.is_run_by(actor)
    reasons = {
        side: None if runs or actor.is_member(each.member_id) else "You can name a stand-in only for yourself."
        for side, each in enumerate(fight.pairing.sides, 1)
    }
    return Choice("side", reasons, "You can name a stand-in only for yourself.")


@on_fight(_sides, who=_player_or_organiser)
def name_stand_in(act: Act, fight: Fight, *, side: OneOfTwo, member: Ref | None = None) -> None:
    """Have a member play one game for a player, who keeps the result. Without `member`, they play it themselves."""
    season, pairing = fight.season, fight.pairing
    name, absent = ("first_stand_in", "second_stand_in")[side - 1], pairing.sides[side - 1]
    involved = {pairing.players[2 - side].pk, *(each.member_id for each in pairing.sides)}
    found = seats.member(season.club_id, member, besides=involved) if member else None
    act.set(pairing, **{f"{name}_id": member})  # type: ignore[arg-type]
    setattr(pairing, name, found)
    if not found:
        return act.say(f"{mention(absent.member_id)} will play their own game.")
    act.about(f"member:{found.pk}")
    act.say(f"{mention(found.pk)} will stand in for {mention(absent.member_id)}, for one game.")
    letter = (found.pk, f"You are standing in for {absent.name}", wording.invitation(pairing))
    return announcements.to_members(act, "pairings", [(*letter, pairing.get_absolute_url())])


def _two_sided(fight: Fight, actor: Actor) -> None:
    require(fight.pairing.second, "A bye has no result to enter.")


@on_fight(_two_sided, who=organiser)
def enter_result(
    act: Act,
    fight: Fight,
    *,
    winner: Winner | None = None,
    margin: Margin = "",
    scores: Scores = (),
    marks: Marks = (),
    forfeit: Annotated[str, OneOf(Pairing.Forfeit.values, help_text="Who forfeited, if unplayed.")] = "",
    reason: Annotated[str, Note(optional=True)] = "",
) -> None:
    """As an organiser, give a game its result or a forfeit, in place of any that it has. This settles a dispute."""
    pairing = fight.pairing
    require(reason or not pairing.decided, "Give a reason for changing a result.")
    if forfeit:
        games.forfeit(act, pairing, forfeit)
    else:
        games.record(act, fight.season, pairing, winner, margin, scores, Verdict.RULED)
        games.mark(act, pairing, pairing.marks | games.checked_marks(fight.season, marks))
    act.say(f"{act.who} entered that {games.said(pairing)}.{f' Reason: {reason}' if reason else ''}")
    involved = [*pairing.players, *(side.member for side in pairing.sides)]
    mark_ruling(act, own_game=any(act.actor.is_member(each.pk) for each in involved))
