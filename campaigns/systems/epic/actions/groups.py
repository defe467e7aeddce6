"""Who may act on an epic battle, or for one general. An organiser may act for anyone, and the log says so."""

from collections.abc import Callable

from campaigns.systems.epic import turns
from campaigns.systems.epic.models import Epic, General, Step
from campaigns.systems.epic.state import Command, Fight, load_command, load_fight
from clubs.errors import Forbidden, require
from ledger.actions import Actions, Address
from ledger.recorder import Act
from ledger.submit import Actor


def at_the_table(state: Fight | Command, actor: Actor) -> None:
    if not (state.is_player(actor) or state.campaign.is_run_by(actor)):
        raise Forbidden("Only this battle's players and organisers can do that.")


def commander(command: Command, actor: Actor) -> None:
    if not (actor.is_member(command.general.member_id) or command.campaign.is_run_by(actor)):
        raise Forbidden(f"Only {command.general.member.name} or an organiser can do that.")


def opponent(command: Command, actor: Actor) -> None:
    if not command.fight.opposes(actor.member_id, command.general.member_id):
        raise Forbidden("Only a player of the other side can do that.")


def at_step(state: Fight | Command, *steps: Step) -> None:
    now = state.game.epic
    require(now.step in steps, f"That belongs to “{steps[0].label}”, and the battle is at “{now.get_step_display()}”.")


def during(*steps: Step) -> Callable[[Fight | Command, Actor], None]:
    return lambda state, actor: at_step(state, *steps)


def for_side(fight: Fight, actor: Actor, side: int | None) -> None:
    allowed = fight.side_of(actor.member_id) == side or fight.campaign.is_run_by(actor)
    require(allowed, f"That is for the {fight.side_name(side)}, or an organiser.")


def _carry_on(act: Act, state: Fight | Command) -> None:
    fight = state.game
    with act.sealing(None):
        turns.advance(act, fight)
    act.loaded[fight.epic.tag] = fight


on_epic = Actions(Address("epics", Epic), load_fight, who=at_the_table, settle=_carry_on)
on_general = Actions(Address("generals", General), load_command, who=commander, settle=_carry_on)
