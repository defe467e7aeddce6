"""Who may act on a Kingdoms campaign, on one kingdom, or on a battle."""

from typing import Any

from campaigns.actions.campaign import mark_ruling
from campaigns.systems.kingdoms import treaties, turns
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom
from campaigns.systems.kingdoms.state import Battlefield, Court, World, load_battlefield, load_court, load_world
from clubs.errors import Forbidden, require
from ledger.actions import Actions, Address
from ledger.recorder import Act
from ledger.submit import Actor

Phase = Contest.Phase


def world_in(state: World | Court | Battlefield) -> World:
    return state if isinstance(state, World) else state.world


def organiser(state: Any, actor: Actor) -> None:
    if not world_in(state).is_run_by(actor):
        raise Forbidden("Only an organiser of this campaign can do that.")


def speaks_for(kingdom: Kingdom, actor: Actor) -> bool:
    """Its player, their stand-in, or the organiser who entered a player with no account."""
    return actor.member_id in kingdom.commanders or (
        kingdom.member.user_id is None and actor.member_id in kingdom.secret.keepers
    )


def ruler(court: Court, actor: Actor) -> None:
    if not speaks_for(court.kingdom, actor):
        raise Forbidden(f"Only {court.kingdom.member.name} or their stand-in can do that.")


def ruler_or_organiser(court: Court, actor: Actor) -> None:
    if not speaks_for(court.kingdom, actor):
        organiser(court, actor)


def side_for(field: Battlefield, actor: Actor) -> int | None:
    return field.side_of(actor.member_id) or next(
        (side for side in (1, 2) if any(speaks_for(each, actor) for each in field.kingdoms(side))), None
    )


def combatant(field: Battlefield, actor: Actor) -> None:
    if not side_for(field, actor):
        raise Forbidden("Only this battle's players can do that.")


def in_phase(state: Any, *phases: Contest.Phase) -> None:
    now = world_in(state).contest
    require(
        now.phase in phases, f"That belongs to “{phases[0].label}”, and the campaign is at “{now.get_phase_display()}”."
    )
    if isinstance(state, Court):
        require(not state.kingdom.out, f"{state.kingdom.name} is out of the campaign.")


def under_way(state: Any, actor: Actor | None = None) -> None:
    in_phase(state, Phase.ORDERS, Phase.BATTLES)


def between_battles(state: Any, actor: Actor | None = None) -> None:
    in_phase(state, Phase.ORDERS)


def unsealed(court: Court, actor: Actor | None = None) -> None:
    between_battles(court)
    require(not court.kingdom.sealed, "Your orders are sealed. Break the seal to change anything.")


def ruling(act: Act, state: Any) -> None:
    mark_ruling(act, own_game=world_in(state).commanded_by(act.actor.member_id) is not None)


def _carry_on(act: Act, state: Any) -> None:
    world = world_in(state)
    with act.sealing(None):
        turns.advance(act, world)
        treaties.lapse(act, world)
    act.loaded[world.contest.tag] = world


on_contest = Actions(Address("contests", Contest), load_world, who=organiser, settle=_carry_on)
on_court = Actions(Address("kingdoms", Kingdom), load_court, who=ruler, settle=_carry_on)
on_battlefield = Actions(Address("encounters", Encounter), load_battlefield, who=combatant, settle=_carry_on)
