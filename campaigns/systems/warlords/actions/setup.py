"""Joining, having one's lists approved, naming a stand-in, and beginning the campaign."""

from typing import Annotated

from campaigns.hexmap.rules import generator, maps
from campaigns.models import Army
from campaigns.systems.warlords import board
from campaigns.systems.warlords.actions.groups import on_command, on_war, under_way
from campaigns.systems.warlords.models import Orders, War, Warlord
from campaigns.systems.warlords.rules import lists
from campaigns.systems.warlords.state import Command, Theatre
from campaigns.turns import seats, waiting
from campaigns.turns.game import in_phase
from campaigns.turns.seats import organiser, ruling
from clubs.errors import refuse_if, require
from clubs.text import counted, listed
from ledger.inputs import Reason, Ref, Title
from ledger.models import Entry, Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters import games, heraldry
from rosters.inputs import ArmsFields
from rosters.roles import any_member

State, SETUP = Warlord.State, War.Phase.SETUP
ARMIES = 2


@on_war(lambda theatre, actor: in_phase(theatre, SETUP), who=any_member, takes=ArmsFields, then="warlord")
def join_war(
    act: Act,
    theatre: Theatre,
    *,
    faction: Title,
    member: Annotated[Ref, "For an organiser: a player who has no account."] | None = None,
    **arms: str,
) -> int:
    """Join, with two empty armies. An organiser can enter a player who has no account, and then commands for them."""
    require(len(theatre.warlords) < maps.MOST_PLAYERS, f"A campaign takes {maps.MOST_PLAYERS} players at most.")
    player, secret = seats.joining(act, theatre.campaign, member, theatre.warlords)
    arms = heraldry.suggested(len(theatre.warlords)) | arms
    faction = games.keyed(theatre.club_id, theatre.campaign.game).faction(faction) or faction
    warlord = act.add(Warlord(war=theatre.war, member=player, secret=secret, faction=faction, **arms))
    theatre.warlords.append(warlord)
    with act.sealing(secret.pk):
        act.add(Orders(warlord=warlord))
    for _ in range(ARMIES):
        board.raise_flag(act, theatre, warlord, None)
    act.say(f"{mention(player.pk)} joined {theatre.campaign.name}, with {warlord.faction}.")
    return warlord.pk


def start_problems(command: Command) -> list[str]:
    """Secret."""
    theatre = command.theatre
    found = [
        f"Army {force.number}: {problem}"
        for force in command.forces
        for problem in lists.start_problems(theatre.troops(force), theatre.profile, theatre.pack)
    ]
    if any(map(theatre.has_the_warlord, command.forces)):
        return found
    return ["Make a Hero in one army your Warlord.", *(each for each in found if "no Hero" not in each)]


def _in_state(command: Command, *states: str) -> None:
    in_phase(command, SETUP)
    require(command.warlord.state in states, f"{command.warlord.name}'s lists are {command.warlord.state}.")


@on_command(lambda command, actor: _in_state(command, State.RAISING))
def submit_armies(act: Act, command: Command) -> None:
    """Send both lists to the organiser."""
    refuse_if(" ".join(start_problems(command)))
    act.set(command.warlord, state=State.SUBMITTED, note="")
    act.about(*command.list_tags, role=Subject.Role.RELIED_ON)
    act.say(f"{command.warlord.mention} sent in their lists.")


def _closed_to(command: Command, actor: Actor) -> None:
    require(not command.warlord.secret.known_to(actor.member), "You can see these lists already.")


@on_command(_closed_to, who=organiser)
def look_at_armies(act: Act, command: Command) -> None:
    """As an organiser, open a player's lists, to approve them or to act for that player. Everyone sees that you did."""
    secret = command.warlord.secret
    act.set(secret, lasting=True, keepers=sorted([*secret.keepers, act.actor.member_id or 0]))
    act.say(f"{act.who}, as an organiser, opened the lists of {command.warlord.mention}.")
    ruling(act, command)
    act.kind = Entry.Kind.FINAL


@on_command(lambda command, actor: _in_state(command, State.SUBMITTED), who=organiser)
def approve_armies(act: Act, command: Command) -> None:
    """Accept a player's lists. They have passed the app's checks, so an organiser who plays need not look."""
    act.set(command.warlord, state=State.APPROVED)
    act.say(f"{act.who} approved the lists of {command.warlord.mention}.")
    ruling(act, command)


@on_command(lambda command, actor: _in_state(command, State.SUBMITTED, State.APPROVED), who=organiser)
def return_armies(act: Act, command: Command, *, reason: Reason) -> None:
    """Send a player's lists back to be changed. Everyone can read the `reason`."""
    act.set(command.warlord, state=State.RAISING, note=reason)
    act.say(f"{act.who} sent back the lists of {command.warlord.mention}. Reason: {reason}")
    ruling(act, command)


def _present(command: Command, actor: Actor) -> None:
    in_phase(command, *(phase for phase in War.Phase if phase != War.Phase.OVER))


@on_command(_present)
def appoint_stand_in(act: Act, command: Command, *, member: Ref | None = None) -> None:
    """Let another member see your lists and play for you. Without `member`, nobody does."""
    seats.appoint(act, command.warlord, member, command.theatre.living)


def _self_or_organiser(command: Command, actor: Actor) -> None:
    if actor.member_id not in command.warlord.commanders:
        organiser(command, actor)


@on_command(_present, who=_self_or_organiser)
def mark_away(act: Act, command: Command, *, away: bool = True) -> None:
    """An absent player with no stand-in neither moves nor musters, and nobody waits for them."""
    seats.mark_away(act, command.warlord, away)


@on_command(_present, who=organiser)
def hand_over_armies(act: Act, command: Command, *, member: Ref) -> None:
    """Give a player's armies, with their secret lists, to another member."""
    warlord = command.warlord
    seats.member(command.club_id, member, besides={each.member_id for each in command.theatre.warlords})
    battles = [each.battle_id for each in command.theatre.waiting_clashes]
    for army in Army.objects.filter(battle__in=battles, member=warlord.member):
        act.set(army, member_id=member)
        act.about(f"battle:{army.battle_id}")
    seats.hand_over_rule(act, command, warlord, member, command.theatre.warlords)
    with act.sealing(warlord.secret_id):
        for force in command.forces:
            act.set(force.roster, owner_id=member)


@on_command(under_way, who=_self_or_organiser)
def leave_war(act: Act, command: Command) -> None:
    """Give up, and lose every army."""
    board.put_out(act, command.theatre, command.warlord, "they have withdrawn")
    if act.actor.member_id not in command.warlord.commanders:
        ruling(act, command)


def _may_begin(theatre: Theatre, actor: Actor) -> None:
    in_phase(theatre, SETUP)
    approved = sum(each.state == State.APPROVED for each in theatre.warlords)
    require(approved > 1, "Two players need approved lists first.")


def _make_extras_free(act: Act, theatre: Theatre, warlord: Warlord) -> None:
    forces = theatre.forces_of(warlord)
    act.about(*(force.list_tag for force in forces), role=Subject.Role.CHANGED)  # both, or it would show which has him
    with act.sealing(warlord.secret_id):
        for unit in (unit for force in forces for unit in theatre.units(force)):
            options = [{k: v for k, v in each.items() if k != "points"} for each in unit.options]
            act.set(unit, options=options, points=0 if unit.is_general else unit.points)


@on_war(_may_begin)
def begin_war(act: Act, theatre: Theatre) -> None:
    """Begin with everyone whose lists are approved. A map is generated if there is none."""
    playing = [each for each in theatre.warlords if each.state == State.APPROVED]
    if theatre.sheet is None:
        theatre.adopt(act, generator.generate(len(playing), theatre.war.pk))
    starts = [hexes for hexes in theatre.map.starts.values() if len(hexes) >= ARMIES]
    room = counted(len(starts), "player")
    require(len(starts) >= len(playing), f"The map has starting hexes for {room}, and {len(playing)} are playing.")
    for place, warlord in enumerate(playing):
        for force, at in zip(theatre.forces_of(warlord), starts[place * len(starts) // len(playing)], strict=False):
            act.set(force, hex=at)
        if theatre.pack.start.free_extras:
            _make_extras_free(act, theatre, warlord)
    act.set(theatre.war, phase=War.Phase.ORDER, deadline=waiting.in_hours(act, theatre.pack.clocks.results_hours))
    act.say(f"{act.who} began {theatre.campaign.name}, with {listed(each.mention for each in playing)}.")
    for warlord in [each for each in theatre.warlords if each not in playing]:
        board.put_out(act, theatre, warlord, "their lists were not approved in time")
    ruling(act, theatre)
