"""Handing in a list. The league keeps a copy, secret from rivals until play begins."""

from typing import Annotated

from django.db.models import Q
from django.http import Http404

from campaigns.notices import announcements
from campaigns.systems.league import wording
from campaigns.systems.league.actions.competitors import check_team, faction_of
from campaigns.systems.league.actions.groups import on_league, on_place, under_way
from campaigns.systems.league.models import Competitor, League
from campaigns.systems.league.state import Place, Season
from campaigns.turns.seats import as_ruling, mark_ruling, organiser
from campaigns.turns.waiting import tell
from clubs.api.fields import Note
from clubs.errors import Refusal, require
from clubs.text import STORY_LENGTH, counted, figure
from ledger.actions import the_system
from ledger.inputs import Reason, Ref, Words
from ledger.models import Entry, Secret
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters import army as armies
from rosters import factions, games, profiles, sight, units
from rosters.models import Roster, Unit

State = Competitor.ListState
COPIED = ("name", "game", "faction", "colour", "trim", "pattern", "text")


def show_if_due(act: Act, season: Season) -> None:
    league = season.league
    if not (league.show_lists and (season.published or any(game.decided for game in season.pairings))):
        return
    for each in season.competitors:
        if each.roster and each.roster.secret and each.list_state == State.APPROVED and not each.roster.secret.open:
            act.set(each.roster.secret, lasting=True, open=True)  # what has been seen cannot be unseen


def breaches(roster: Roster) -> list[str]:
    """What is wrong with a list that was handed in. They are as secret as the list."""
    if not (found := list(Unit.unmasked.filter(roster=roster).select_related("roster"))):  # it is text
        return []
    profile = profiles.of_club(roster.club_id).get(roster.profile) if roster.profile else None
    handed = armies.ArmyList(found[0].roster, found, profile=profile)  # a season's own rosters come without their text
    if handed.report:
        return [each.message for each in handed.report.standing]
    if roster.points_limit is not None and handed.total > roster.points_limit:
        return [f"It has {figure(handed.total)} points, and the limit is {figure(roster.points_limit)}."]
    return []


def _taking_lists(place: Place, actor: Actor) -> None:
    under_way(place)
    require(place.season.league.lists != League.Lists.NONE, "This league takes no lists.")


def _own_list(act: Act, place: Place, pk: int) -> armies.ArmyList:
    row, game = place.competitor, place.campaign.game
    try:
        source = armies.load_unmasked(Q(pk=pk, governed_by="", owner=row.member_id))
    except Http404:
        source = None
    if source is None or sight.of(source.roster, act.actor.member) != sight.Sight.WHOLE:
        raise Refusal(f"Choose one of {row.member.name}'s own lists.")
    require(source.units, "That list has no units.")
    # A league of an earlier release may be filed under a game that no list can choose.
    if source.roster.game != game and games.named(games.of_club(place.club_id), game):
        raise Refusal(
            f"That list is for {factions.title(source.roster.game)}, and this league plays {factions.title(game)}. "
            "Choose another, or change its game under Details."
        )
    return source


def _text_list(place: Place, text: str, faction: str) -> armies.ArmyList:
    row = place.competitor
    faction = faction_of(place.season, row.member_id, faction) or row.faction
    require(faction, "Say which faction the list is for.")
    return armies.ArmyList(Roster(name=faction, game=place.campaign.game, faction=faction, text=text), [])


@on_place(_taking_lists)
def submit_list(
    act: Act,
    place: Place,
    *,
    roster: Annotated[Ref, "One of the player's own lists."] | None = None,
    text: Annotated[str, Note(optional=True, max_length=STORY_LENGTH), "Or any list, for an organiser to check."] = "",
    faction: Annotated[Words, "With `text`. The player's own, if left out."] = "",
) -> int:
    """Hand in a copy of one of your lists. After the deadline, an approved one is replaced only as the limit grows."""
    season, row, league = place.season, place.competitor, place.season.league
    late = bool(league.lists_due and league.lists_due <= act.now) or bool(season.published)
    grown = bool(row.roster and row.roster.points_limit != season.points_limit)
    fixed = late and row.list_state == State.APPROVED and not grown
    require(not fixed, "It is too late to change an approved list. An organiser can send it back to you.")
    require(bool(roster) != bool(text), "Choose one of your lists, or paste one as text: one or the other.")
    source = _own_list(act, place, roster) if roster else _text_list(place, text, faction)
    if old := row.roster:
        with act.sealing(old.secret_id):
            act.remove(old)
    neutral = [pk for pk in season.campaign.organiser_ids if not season.place_of(pk)]
    secret = act.add(Secret(keepers=sorted({row.member_id, act.actor.member_id or row.member_id, *neutral})))
    kept = {name: getattr(source.roster, name) for name in COPIED}
    copy = Roster(owner_id=row.member_id, governed_by="league", visibility="private", secret=secret, **kept)
    copy.profile, copy.points_limit = league.profile, season.points_limit
    act.secret = secret.pk
    act.add(copy)
    for position, unit in enumerate(source.units):
        act.add(Unit(roster=copy, position=position, **units.unrevealed(unit)))
    passes = league.lists == League.Lists.CHECKED and not (text or breaches(copy))
    state = State.APPROVED if passes else State.SUBMITTED
    with act.sealing(None):
        act.set(row, roster_id=copy.pk, list_state=state, list_note="", faction=copy.faction)
        row.roster = copy
        check_team(season, row)
        when = ", late" if late and not old else ""
        act.say(f"{mention(row.member_id)} handed in a list for {season.campaign.name}{when}.")
    show_if_due(act, season)
    return copy.pk


def _unseen(place: Place, actor: Actor) -> None:
    roster = place.competitor.roster
    require(roster, "No list has been handed in.")
    require(roster and roster.secret and not roster.secret.known_to(actor.member), "You can see this list already.")


@on_place(_unseen, who=organiser, goes_stale=False)
def look_at_list(act: Act, place: Place) -> None:
    """As an organiser, open a list that is still secret from you. Everyone can see that you did."""
    row = place.competitor
    assert row.roster is not None and row.roster.secret is not None
    act.set(row.roster.secret, lasting=True, keepers=sorted([*row.roster.secret.keepers, act.actor.member_id or 0]))
    act.say(f"{act.who}, as an organiser, looked at the list of {mention(row.member_id)}.")
    act.kind, act.own_game = Entry.Kind.FINAL, place.season.place_of(act.actor.member_id) is not None


def _in_state(place: Place, *states: str) -> None:
    under_way(place)
    require(place.competitor.list_state in states, "There is no list to answer.")


@on_place(lambda place, actor: _in_state(place, State.SUBMITTED), who=organiser)
def approve_list(act: Act, place: Place, *, reason: Annotated[str, Note(optional=True)] = "") -> None:
    """Accept a list as it is. One that breaks a rule needs a `reason`, which everyone can read."""
    row = place.competitor
    assert row.roster is not None
    require(reason or not breaches(row.roster), "That list breaks the league's rules. Give a reason for allowing it.")
    act.set(row, list_state=State.APPROVED, list_note=reason)
    act.say(f"{act.who} approved the list of {mention(row.member_id)}.{f' Reason: {reason}' if reason else ''}")
    mark_ruling(act, own_game=act.actor.is_member(row.member_id))
    show_if_due(act, place.season)


@on_place(lambda place, actor: _in_state(place, State.SUBMITTED, State.APPROVED), who=organiser)
def decline_list(act: Act, place: Place, *, reason: Reason) -> None:
    """Send a list back, for its player to hand in another. Everyone can read the `reason`."""
    row = place.competitor
    act.set(row, list_state=State.DECLINED, list_note=reason)
    act.say(f"{act.who} sent back the list of {mention(row.member_id)}.")
    as_ruling(act, reason, own_game=act.actor.is_member(row.member_id))
    subject = f"Your list for {place.season.campaign.name} was sent back"
    announcements.to_members(act, "reminders", [(row.member_id, subject, reason, row.get_absolute_url())])


@on_league(who=the_system)
def remind_of_lists(act: Act, season: Season) -> None:
    league, late = season.league, season.without_a_list()
    assert league.lists_due is not None
    act.set(league, lists_reminded=True)
    title = f"Lists for {season.campaign.name} are due by {wording.moment(league.lists_due)}"
    act.say(f"{title}, and a reminder went out to {counted(len(late), 'player')}.")
    announcements.to_club(act, "reminders", title, [each.member.name for each in late], league.get_absolute_url())
    text = "You will still be paired without one, and shown as late."
    tell(act, (each.member_id for each in late))
    announcements.to_members(
        act, "reminders", [(each.member_id, title, text, each.get_absolute_url()) for each in late]
    )
