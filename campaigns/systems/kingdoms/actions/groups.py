"""Who may act on a Kingdoms campaign, on one kingdom, or on a battle."""

from typing import Any

from campaigns.systems.kingdoms import treaties, turns
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom
from campaigns.systems.kingdoms.state import Court, Fight, load_court, load_fight, load_world
from campaigns.turns.game import in_phase
from campaigns.turns.seats import organiser
from clubs.errors import Forbidden, require
from ledger.actions import Actions, Address
from ledger.recorder import Act
from ledger.submit import Actor

Phase = Contest.Phase


def ruler(court: Court, actor: Actor) -> None:
    if not court.kingdom.is_played_by(actor.member_id):
        raise Forbidden(f"Only {court.kingdom.member.name} or their stand-in can do that.")


def combatant(fight: Fight, actor: Actor) -> None:
    if not fight.side_of(actor.member_id):
        raise Forbidden("Only this battle's players can do that.")


def under_way(state: Any, actor: Actor | None = None) -> None:
    in_phase(state, Phase.ORDERS, Phase.BATTLES)


def between_battles(state: Any, actor: Actor | None = None) -> None:
    in_phase(state, Phase.ORDERS)


def unsealed(court: Court, actor: Actor | None = None) -> None:
    between_battles(court)
    require(not court.kingdom.sealed, "Your orders are sealed. Break the seal to change anything.")


def _carry_on(act: Act, state: Any) -> None:
    world = state.game
    with act.sealing(None):
        turns.advance(act, world)
        treaties.lapse(act, world)
    act.loaded[world.contest.tag] = world


on_contest = Actions(Address("contests", Contest), load_world, who=organiser, settle=_carry_on)
on_court = Actions(Address("kingdoms", Kingdom), load_court, who=ruler, settle=_carry_on)
on_fight = Actions(Address("encounters", Encounter), load_fight, who=combatant, settle=_carry_on)
