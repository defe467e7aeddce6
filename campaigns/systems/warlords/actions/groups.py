"""Who may act on a Warlords campaign, on one player's armies, or on a battle."""

from typing import Any

from campaigns.systems.warlords import turns
from campaigns.systems.warlords.models import Clash, War, Warlord
from campaigns.systems.warlords.state import Command, Fight, load_command, load_fight, load_theatre
from campaigns.turns.game import in_phase
from campaigns.turns.seats import organiser
from clubs.errors import Forbidden
from ledger.actions import Actions, Address, Choice
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor


def commander(command: Command, actor: Actor) -> None:
    """An organiser acts for a player only after looking at their lists, since even a refusal can tell a secret."""
    warlord = command.warlord
    if actor.member_id in warlord.commanders:
        return
    if not (command.theatre.campaign.is_run_by(actor) and actor.member_id in warlord.secret.keepers):
        raise Forbidden(f"Only {warlord.name}, their stand-in, or an organiser who has opened their lists can do that.")


def _fighting(fight: Fight, actor: Actor) -> None:
    if not fight.force_of(actor.member_id):
        raise Forbidden("Only this battle's players can do that.")


def under_way(state: Any, actor: Actor | None = None) -> None:
    in_phase(state, War.Phase.MOVING, War.Phase.ORDER, War.Phase.BATTLES, War.Phase.RESULTS)


def not_in_battle(command: Command) -> Choice:
    reasons = {each.pk: f"Army {each.number} is in a battle." if each.clash_id else None for each in command.forces}
    return Choice("force", reasons, "Every army is in a battle.")


def _carry_on(act: Act, state: Any) -> None:
    turns.advance(act, state.game)
    act.loaded[state.game.war.tag] = state.game


def _cover(act: Act, command: Command) -> None:
    if not act.sentences:
        act.tell_everyone(f"{act.who} changed an army's list.")
    # Every army is marked, since which of them changed is part of the secret.
    for force in command.forces:
        act.about(force.list_tag, force.coffer.tag, role=Subject.Role.CHANGED)
    _carry_on(act, command)


on_war = Actions(Address("wars", War), load_theatre, who=organiser, settle=_carry_on)
on_command = Actions(Address("warlords", Warlord), load_command, who=commander, settle=_carry_on)
in_secret = Actions(on_command.at, lambda pk: load_command(pk, sealed=True), who=commander, settle=_cover)
on_fight = Actions(Address("clashes", Clash), load_fight, who=_fighting, settle=_carry_on)
