"""After the last turn: each personal objective is revealed, claimed and confirmed."""

from campaigns.models import Verdict
from campaigns.systems.epic import turns
from campaigns.systems.epic.actions.groups import (
    UNDER_WAY,
    Step,
    at_step,
    during,
    on_epic,
    on_general,
    opponent,
    relies_on_the_turn,
)
from campaigns.systems.epic.state import Command, Field
from campaigns.turns.seats import organiser, ruling
from clubs.errors import require
from ledger.inputs import Reason
from ledger.recorder import Act
from ledger.submit import Actor


@on_epic(during(*UNDER_WAY), who=organiser)
def end_epic_early(act: Act, field: Field) -> None:
    """Stop before the last turn. The markers stand as they were last counted."""
    act.say(f"{act.who} ended the battle in turn {field.epic.turn}.")
    ruling(act, field)
    turns.reckon(act, field)
    act.set(field.epic, count_verdict=Verdict.RULED)


def _hidden(command: Command, actor: Actor) -> None:
    at_step(command, Step.RECKONING)
    require(not command.general.revealed, "That personal objective has been revealed.")


@on_general(_hidden)
def reveal_objective(act: Act, command: Command) -> None:
    """Show everyone the personal objective that was locked in. That cannot be undone."""
    assert command.general.aim and command.objective
    turns.reveal(act, command.general.aim.secret)
    relies_on_the_turn(act, command)
    act.say(f"{command.name} revealed its personal objective, {command.objective.name}: {command.objective.text}")


def _unsettled(command: Command, actor: Actor) -> None:
    at_step(command, Step.RECKONING)
    require(command.general.revealed, "Reveal the personal objective first.")
    require(not command.general.settled, "That personal objective is settled.")


def _unclaimed(command: Command, actor: Actor) -> None:
    _unsettled(command, actor)
    require(command.general.verdict != Verdict.AWAITING, "That claim is waiting for an answer.")


@on_general(_unclaimed)
def claim_objective(act: Act, command: Command, *, achieved: bool) -> None:
    """Say whether it was achieved. A claim waits for the other side, and an admission needs nobody."""
    require(
        not achieved or command.general.verdict != Verdict.DISPUTED,
        "That claim is disputed, and is with the organiser.",
    )
    act.set(command.general, achieved=achieved)
    command.claim.report(act, Verdict.AWAITING if achieved else Verdict.CONFIRMED)
    act.say(f"{command.name} {'claims' if achieved else 'did not achieve'} its personal objective.")


def _claimed(command: Command, actor: Actor) -> None:
    _unsettled(command, actor)
    require(command.general.verdict == Verdict.AWAITING, "No claim is waiting for an answer.")


@on_general(_claimed, who=opponent)
def confirm_objective(act: Act, command: Command) -> None:
    """Agree that it was achieved."""
    command.claim.confirm(act)


@on_general(_claimed, who=opponent)
def dispute_objective(act: Act, command: Command, *, reason: Reason) -> None:
    """Send the claim to the organiser."""
    command.claim.dispute(act, reason)


@on_general(_unsettled, who=organiser)
def rule_on_objective(act: Act, command: Command, *, achieved: bool) -> None:
    """Settle it as organiser: in a dispute, or for a table with no phones."""
    act.set(command.general, achieved=achieved)
    command.claim.report(act, Verdict.RULED)
    act.say(f"{act.who} ruled that {command.name} {'achieved' if achieved else 'did not achieve'} its objective.")
    ruling(act, command)
