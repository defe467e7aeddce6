"""Setting up a front door, signing up, and the door list."""

from typing import Annotated, Any

from campaigns.systems.league.actions.groups import on_league, under_way
from campaigns.systems.league.door import places
from campaigns.systems.league.door.models import Door, SignUp
from campaigns.systems.league.door.state import Entrance, door_of, entrance_of
from campaigns.systems.league.inputs import Day
from campaigns.systems.league.models import MOST_PLAYERS
from campaigns.systems.league.state import Season
from campaigns.turns.waiting import tell
from clubs.api.fields import Count, Flag, Name, Note
from clubs.errors import refuse_if, require
from clubs.models import Member
from clubs.text import NAME_LENGTH, STORY_LENGTH, counted
from ledger import values
from ledger.inputs import Input, Ref, Title, Words
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters.roles import any_member


def _flag(name: str) -> Flag:
    return Flag(help_text=Door._meta.get_field(name).help_text)  # type: ignore[union-attr]


class DoorSettings(Input):
    public = _flag("public")
    signing_up = _flag("signing_up")
    public_play = _flag("public_play")
    public_hall = _flag("public_hall")
    capacity = Count(2, MOST_PLAYERS, required=False)
    place = Name(optional=True)
    fee = Name(optional=True, help_text="In words. No money moves through Musterhall.")
    pack = Note(optional=True, max_length=STORY_LENGTH)
    timetable = Note(optional=True)
    missions = Note(
        optional=True, trim_whitespace=False, help_text="A line for each round. A blank one is unannounced."
    )
    starts_on = Day(help_text="The league's own setting.")
    check_in = Flag(help_text="The league's own setting: only those who have checked in are paired.")


def usual_door(season: Season) -> Door:
    return Door(capacity=max(Door().capacity, len(season.competitors)))


def _new_door(act: Act, season: Season) -> Door:
    """One that was taken back keeps its row, since a league has only one."""
    usual = usual_door(season)
    usual.league_id = season.league.pk
    if old := getattr(season.league, "door", None):
        act.set(old, **{name: getattr(usual, name) for name in values.logged_fields(Door)})
        return old
    usual.league = season.league
    return act.add(usual)


@on_league(takes=DoorSettings)
def change_door(act: Act, season: Season, **settings: Any) -> None:
    """Give a league a front door, or change it. More places go to those who are waiting."""
    league, campaign = season.league, season.campaign
    door = door_of(league) or _new_door(act, season)
    act.set(league, **{name: settings.pop(name) for name in ("starts_on", "check_in") if name in settings})
    act.set(door, **settings)
    taken, most = Entrance(season, door).taken, league.most_players
    require(
        door.capacity >= taken, f"{counted(taken, 'player')} have a place. Withdraw some first, or keep {taken} places."
    )
    require(door.capacity <= most, f"This format takes {most} players at most.")
    require(
        all(len(line) <= NAME_LENGTH for line in door.missions.splitlines()),
        f"A mission's name can have {NAME_LENGTH} characters at most. Put its rules in the pack.",
    )
    require(
        not (league.starts_on and campaign.ends_on and campaign.ends_on < league.starts_on),
        "That date is after the league's last day, which is in its settings.",
    )
    require(
        not (league.automatic and league.check_in and league.format != league.Format.ROUND_ROBIN),
        "With check-in, you pair each round once people have arrived. First untick automatic pairing, in the settings.",
    )
    act.say(f"{act.who} changed the front door of {campaign.name}, which is {'public' if door.public else 'private'}.")


def _has_a_door(season: Season, actor: Actor) -> None:
    entrance_of(season)


def _not_over(season: Season, actor: Actor) -> None:
    under_way(season)
    entrance_of(season)


def _arrive(act: Act, season: Season, member: Member, faction: str, team: str) -> str:
    """Returns what became of them. One who comes again goes to the back of the line."""
    entrance = entrance_of(season)
    if was := entrance.find(member.pk):
        require(was.state == "out", f"{member} has signed up already.")
        if was.sign_up:
            act.remove(was.sign_up)
    if member.visitor:
        namesake = any(each.member.name.casefold() == member.name.casefold() for each in entrance.comers if each != was)
        require(
            not namesake,
            f"Someone has signed up as {member}. If that is you, an organiser can give you a new link. "
            "If not, add a surname or a nickname.",
        )
    team = team if season.league.has_teams else ""
    row = act.add(SignUp(league=season.league, member=member, faction=faction, team=team, waiting=True))
    act.about(f"member:{member.pk}")
    if entrance.places_left <= 0:
        return "is on its waiting list"
    places.seat(act, season, row)
    return "has a place"


def _taking_names(season: Season, actor: Actor) -> None:
    refuse_if(entrance_of(season).why_shut)


@on_league(_taking_names, who=any_member, goes_stale=False)
def sign_up(act: Act, season: Season, *, faction: Words = "", team: Words = "") -> None:
    """Take a place or, if there is none, join the waiting list. Someone outside the club uses `visitors`."""
    member = act.actor.member
    assert member is not None
    outcome = _arrive(act, season, member, faction, team)
    act.say(f"{act.who}{', a visitor,' if member.visitor else ''} signed up for {season.campaign.name}, and {outcome}.")


@on_league(_not_over, goes_stale=False)
def add_visitor(act: Act, season: Season, *, name: Title, faction: Words = "", team: Words = "") -> int:
    """Sign up someone from outside the club, even once sign-up has closed. Returns their id as a member."""
    member = Member.objects.create(club_id=season.club_id, name=name, visitor=True)
    outcome = _arrive(act, season, member, faction, team)
    act.say(f"{act.who} signed up a visitor for {season.campaign.name}: {mention(member.pk)}, who {outcome}.")
    return member.pk


@on_league(_not_over, who=any_member, goes_stale=False)
def withdraw_sign_up(
    act: Act, season: Season, *, member: Annotated[Ref, "For an organiser: someone else."] | None = None
) -> None:
    """Leave the waiting list, or give up a place that has not been paired. The next who waits then gets it."""
    member = member or act.actor.member_id or 0
    own = act.actor.is_member(member)
    require(own or season.campaign.is_run_by(act.actor), "Only an organiser can withdraw someone else.")
    entrance = entrance_of(season)
    comer = entrance.comer(member)
    if (place := comer.competitor) and not comer.in_line:
        side = season.side(place)
        require(
            not season.is_settled(side), f"{comer.member} has been paired or scored already, so must drop out instead."
        )
        tell(act, (each.member_id for each in side.crew))
        act.set(side, partner_id=None)
        if place.roster:
            with act.sealing(place.roster.secret_id):
                act.remove(place.roster)
        act.remove(place)
        season.competitors.remove(place)
    if comer.sign_up:
        act.remove(comer.sign_up)
    act.about(f"member:{member}")
    act.say(f"{act.who} withdrew{'' if own else f' {mention(member)}'} from {season.campaign.name}.")
    # There may be a fee to give back. Whom an entry tells is open, so it cannot go by whether this one has paid.
    tell(act, [member, *(season.campaign.organiser_ids if entrance.door.secret_id else ())])


@on_league(_not_over, goes_stale=False)
def give_place(act: Act, season: Season, *, member: Ref) -> None:
    """Give a free place to someone who is waiting. Once play has begun, nobody moves up by themselves."""
    entrance = entrance_of(season)
    comer = entrance.comer(member)
    require(comer.in_line, f"{comer.member} is not on the waiting list.")
    require(entrance.places_left > 0, "There is no free place. Add one, or withdraw someone who has not come.")
    assert comer.sign_up is not None
    places.seat(act, season, comer.sign_up)
    act.say(f"{act.who} gave {mention(member)} a place in {season.campaign.name}.")
    tell(act, [member])


@on_league(_has_a_door, goes_stale=False)
def mark_fee_paid(act: Act, season: Season, *, member: Ref, paid: bool = True) -> None:
    """Tick that someone has paid, or untick it. Only organisers read it in the log."""
    entrance, campaign = entrance_of(season), season.campaign
    if entrance.comer(member).paid != paid:
        entrance.door.mark_paid(act, member, paid, campaign.name, campaign.organiser_ids)
    act.say(f"{act.who} noted that {mention(member)} has {'paid' if paid else 'not paid'} for {campaign.name}.")
