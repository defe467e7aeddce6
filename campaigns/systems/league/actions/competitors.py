"""Joining, saying "I'm in", dropping out, being replaced, and bonus points."""

from decimal import Decimal
from typing import Annotated

from rest_framework import serializers

from campaigns.models import Army, Entrant
from campaigns.systems.league.actions import games
from campaigns.systems.league.actions.groups import on_league, on_place, under_way
from campaigns.systems.league.models import Adjustment, Competitor, League, Pairing, Round
from campaigns.systems.league.rules import pairing as rules
from campaigns.systems.league.state import Place, Season
from campaigns.turns import seats
from campaigns.turns.seats import as_ruling, organiser
from campaigns.turns.waiting import tell
from clubs.errors import require
from clubs.models import Member
from clubs.text import counted, figure
from ledger.inputs import Reason, Ref, Words
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters.games import keyed
from rosters.roles import any_member
from stats.reading.factions import known


def newcomer(season: Season, member_id: int) -> Member:
    return seats.member(season.club_id, member_id, besides=[each.member_id for each in season.competitors])


def faction_of(season: Season, member_id: int, typed: str) -> str:
    if not typed and season.campaign.host_id:
        fighting = Entrant.objects.filter(campaign=season.campaign.host_id, roster__owner=member_id).order_by("-id")
        return fighting.values_list("roster__faction", flat=True).first() or ""
    game = season.campaign.game
    if army := known(typed, game):
        return army.name
    return keyed(season.club_id, game).faction(typed) or typed


def check_team(season: Season, row: Competitor) -> None:
    league, mates = season.league, [each for each in season.team_of(row) if each is not row and not each.dropped]
    if row.dropped or not league.team_size:
        return
    require(len(mates) < league.team_size, f"{row.team} has its {league.team_size} players already.")
    for mate in mates if league.unique_factions and row.faction else ():
        twice = f"{mate.name} plays {mate.faction} for {mate.team}, and no team may have a faction twice."
        require(mate.faction.casefold() != row.faction.casefold(), twice)


def enter(act: Act, season: Season, member_id: int, faction: str = "", team: str = "") -> Competitor:
    most = season.league.most_players
    require(len(season.competitors) < most, f"This format takes {most} players at most.")
    require(not season.knockouts, "The cut has been made, so nobody else can enter.")
    member = newcomer(season, member_id)
    row = Competitor(league=season.league, member=member, faction=faction_of(season, member_id, faction), team=team)
    check_team(season, row)
    season.competitors.append(act.add(row))
    act.about(f"member:{member_id}")
    _fit_in(act, season, row)
    return row


def _fit_in(act: Act, season: Season, late: Competitor) -> None:
    """A late entry to a round robin meets everyone, in no more rounds than if they had been there from the start."""
    being_played = season.league.format == League.Format.ROUND_ROBIN and season.open_rounds and not season.knockouts
    if not being_played or late not in season.entrants:
        return
    met = {side.pk for game in season.games_of(late) for side in game.sides}
    new = [(late.pk, each.pk) for each in season.entrants if each.pk not in {late.pk, *met}]
    if not new:
        return
    rounds = season.open_rounds
    loose: dict[rules.Pair, Pairing] = {}
    now: dict[rules.Pair, int | None] = dict.fromkeys(new)
    fixed: list[list[rules.Pair]] = [[] for _ in rounds]
    for at, round in enumerate(rounds):
        for game in season.games_in(round):
            pair = (game.first_id, game.second_id or 0)
            if at and not (game.decided or game.battle or game.first_stand_in or game.second_stand_in):
                loose[pair], now[pair] = game, at
            else:
                fixed[at].append(pair)
    fixed += [[] for _ in range(len(season.rounds), rules.rounds_for(len(season.sides)))]
    dealt = rules.fit_in(now, fixed)
    while max(dealt.values()) >= len(rounds):
        rounds.append(games.add_round(act, season, state=Round.State.OPEN, points_limit=rounds[-1].points_limit))
    games.move(act, season, {game: rounds[dealt[pair]] for pair, game in loose.items() if dealt[pair] != now[pair]})
    for pair in new:
        game = games.add(act, season, rounds[dealt[pair]], late, season.competitor(pair[1]))
        tell(act, (each.member_id for each in game.sides[1].crew))


def _moved(act: Act) -> str:
    moved = sum(isinstance(change.row, Pairing) and change.before is not None for change in act.changes)
    return f" To make room, {counted(moved, 'game')} of the later rounds moved." if moved else ""


def _team_up(act: Act, season: Season, row: Competitor, member_id: int) -> None:
    require(season.league.doubles, "This league is not played in doubles.")
    other = season.place_of(member_id) or enter(act, season, member_id, team=row.team)
    require(other is not row, "Choose someone else as the partner.")
    require(not season.side(other).partner, f"{other.member.name} has a partner already.")
    require(other.active, f"{other.name} has dropped out.")
    require(not season.is_settled(other), f"{other.name} has scores of their own. Add the partner on their page.")
    act.set(row, partner_id=other.pk)
    row.partner = other
    tell(act, [member_id])
    _fit_in(act, season, row)


@on_league(under_way, who=any_member, goes_stale=False)
def join_league(
    act: Act,
    season: Season,
    *,
    member: Ref | None = None,
    faction: Words = "",
    team: Words = "",
    partner: Annotated[Ref, "In doubles, the member to enter with."] | None = None,
) -> int:
    """Enter the league or, as an organiser, enter someone else. A late entry starts from nothing."""
    member = member or act.actor.member_id or 0
    require(
        act.actor.is_member(member) or season.campaign.is_run_by(act.actor), "Only an organiser can enter someone else."
    )
    row = enter(act, season, member, faction, team)
    if partner:
        _team_up(act, season, row, partner)
    act.say(f"{games.named(row)} joined {season.campaign.name}{' late' if season.published else ''}.{_moved(act)}")
    return row.pk


@on_place(under_way)
def describe_competitor(act: Act, place: Place, *, faction: Words | None = None, team: Words | None = None) -> None:
    """Change a player's faction or team. Once games are paired, only an organiser can change a team."""
    season, row = place.season, place.competitor
    if team is not None and team != row.team:
        require(
            not (season.pairings and row.team) or season.campaign.is_run_by(act.actor),
            "Ask an organiser to change your team.",
        )
        paired = season.in_a_line_up(row)
        require(not paired, f"{row.name} has been paired for {row.team}. An organiser can replace them instead.")
        require(not (season.league.team_size and season.drafts), "Publish or discard the draft pairings first.")
        act.set(row, captain=False)
    act.set(row, team=row.team if team is None else team)
    act.set(row, faction=row.faction if faction is None else faction_of(season, row.member_id, faction))
    check_team(season, row)
    for army in Army.objects.filter(battle__campaign=season.campaign, member=row.member_id, faction=""):
        act.set(army, faction=row.faction)  # games reported before it was given, so that win rates can count them
    for_team = f" for {row.team}" if row.team else ""
    act.say(f"{mention(row.member_id)} plays {row.faction or 'no stated faction'}{for_team}.")


def _playing(place: Place, actor: Actor) -> None:
    under_way(place)
    require(not place.competitor.dropped, f"{place.competitor.name} has dropped out.")


def _choosing_a_partner(place: Place, actor: Actor) -> None:
    _playing(place, actor)
    require(place.season.league.doubles, "This league is not played in doubles.")
    settled = place.side.partner and place.season.is_settled(place.side)
    require(not settled, "This side has been paired or scored. An organiser can replace either partner.")


@on_place(_choosing_a_partner)
def name_partner(act: Act, place: Place, *, member: Ref | None = None) -> None:
    """In doubles, make one side with another member, who is entered if need be. Without `member`, split up."""
    season, side, row = place.season, place.side, place.competitor
    tell(act, (each.member_id for each in side.crew))
    act.set(side, partner_id=None)
    side.partner = None
    if not member:
        return act.say(f"{mention(row.member_id)} has no partner in {season.campaign.name}.")
    _team_up(act, season, row, member)
    return act.say(f"{games.named(row)} play as one side in {season.campaign.name}.{_moved(act)}")


def _checking_in(place: Place, actor: Actor) -> None:
    _playing(place, actor)
    require(place.season.league.check_in, "This league pairs everyone, so there is no need to say.")


@on_place(_checking_in, goes_stale=False)
def check_in(act: Act, place: Place, *, present: bool = True) -> None:
    """Say "I'm in" for the next club night, or take that back."""
    for each in place.side.crew:
        act.set(each, present=present)
    verb = "are" if place.side.partner else "is"
    act.say(f"{games.named(place.side)} {verb} {'in' if present else 'not in'} for the next games.")


@on_place(_playing)
def drop_out(act: Act, place: Place) -> None:
    """Leave the league. Results stand, and paired games that are unplayed go to the opponents."""
    season, row = place.season, place.side
    for each in row.crew:
        act.set(each, dropped=True, present=False)
    if row.partner:
        tell(act, (each.member_id for each in row.crew))
    unplayed = [game for game in season.games_of(row) if not game.decided]
    for game in unplayed:
        if game.round_id:
            games.forfeit(act, game, Pairing.Forfeit.FIRST if game.first_id == row.pk else Pairing.Forfeit.SECOND)
        else:
            games.call_off(act, season, game)
    lost = sum(bool(game.forfeit) for game in unplayed)
    forfeited = f", forfeiting {counted(lost, 'game')}" if lost else ""
    act.say(f"{games.named(row)} dropped out of {season.campaign.name}{forfeited}.")


def _dropped(place: Place, actor: Actor) -> None:
    under_way(place)
    require(place.competitor.dropped, f"{place.competitor.name} has not dropped out.")


@on_place(_dropped)
def rejoin(act: Act, place: Place) -> None:
    """Come back after dropping out. Games that were forfeited stay so."""
    season, row = place.season, place.side
    for each in row.crew:
        act.set(each, dropped=False)
    check_team(season, row)
    _fit_in(act, season, row)
    act.say(f"{games.named(row)} came back to {season.campaign.name}.{_moved(act)}")


@on_place(under_way, who=organiser)
def replace_competitor(act: Act, place: Place, *, member: Ref) -> None:
    """Give a player's place, with its score and its games to come, to another member."""
    season, row = place.season, place.competitor
    new = newcomer(season, member)
    for game in season.games_of(row):
        facing = not game.decided and new in game.players
        require(not facing, f"{new} is standing in for a game of {row.name}'s. Take that back first.")
        if game.battle and not (game.decided or game.hosted):  # the newcomer starts it afresh
            games.unlink(act, game)
    for game in season.games_of(row) if row.dropped else ():  # those that dropping out gave away, while there is time
        own = Pairing.Forfeit.FIRST if game.first_id == place.side.pk else Pairing.Forfeit.SECOND
        if game.forfeit == own and game.round in season.open_rounds:
            act.set(game, forfeit="")
    for each in place.side.crew:
        act.set(each, dropped=False, present=False)
    act.set(row, faction=faction_of(season, new.pk, ""))
    check_team(season, row)
    act.set(row, roster_id=None, list_state="", list_note="")
    seats.hand_over(act, place, row, new)


@on_place(who=organiser, goes_stale=False)
def adjust_score(
    act: Act,
    place: Place,
    *,
    points: Annotated[
        Decimal, serializers.DecimalField(max_digits=6, decimal_places=2, help_text="Below zero for a penalty.")
    ],
    reason: Reason,
) -> None:
    """Give bonus points or, below zero, a penalty."""
    season, row = place.season, place.side
    require(points, "Give some points, above or below zero.")
    season.adjustments.append(act.add(Adjustment(league=season.league, competitor=row, points=points, reason=reason)))
    kind = "bonus" if points > 0 else "penalty"
    act.say(f"{act.who} gave {games.named(row)} a {kind} of {figure(abs(points))}.")
    as_ruling(act, reason, own_game=any(act.actor.is_member(each.member_id) for each in row.crew))
