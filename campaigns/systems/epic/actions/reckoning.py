"""What scores: the count of the markers, and each personal objective. What decides the battle must be agreed."""

from typing import Annotated

from rest_framework import serializers

from campaigns.models import Verdict
from campaigns.systems.epic import turns
from campaigns.systems.epic.actions.groups import at_step, during, on_epic, on_general, opponent
from campaigns.systems.epic.models import UNDER_WAY, Step
from campaigns.systems.epic.rules.pack import MOST_MARKERS
from campaigns.systems.epic.state import SIDES, Command, Fight
from campaigns.turns.seats import as_ruling, organiser, ruling
from clubs.api.fields import LARGEST_ID, Count
from clubs.errors import require
from clubs.text import listed
from ledger.inputs import Reason
from ledger.recorder import Act
from ledger.submit import Actor

NOBODY, CONTESTED = 0, -1
Holders = Annotated[list[int], serializers.ListField(child=Count(CONTESTED, LARGEST_ID), max_length=MOST_MARKERS)]


def _count(act: Act, fight: Fight, holders: list[int]) -> None:
    require(len(holders) == len(fight.markers), f"Say who holds each of the {len(fight.markers)} markers.")
    for marker, pk in zip(fight.markers, holders, strict=True):
        holder = None if pk in (NOBODY, CONTESTED) else fight.command(pk).pk
        act.set(marker, holder_id=holder, contested=pk == CONTESTED)
    held = [f"{each.name} holds {listed(one.letter for one in each.held)}" for each in fight.commands if each.held]
    score = " and ".join(f"the {fight.side_name(side)} have {fight.score(side)}" for side in SIDES)
    act.say(f"After turn {fight.epic.turn}, {score}{': ' + '; '.join(held) if held else ''}.")


def _may_count(fight: Fight, actor: Actor) -> None:
    at_step(fight, Step.HOLDING, Step.RECKONING)
    require(not fight.epic.count_settled, "The count is settled, so only an organiser can change it.")


@on_epic(_may_count)
def hold_markers(act: Act, fight: Fight, *, holders: Holders) -> None:
    """End the turn. For each marker in order, give the general who holds it, 0 for nobody, or -1 if contested."""
    epic, side = fight.epic, fight.side_of(act.actor.member_id)
    _count(act, fight, holders)
    if epic.step == Step.HOLDING:
        turns.next_turn(act, fight)
    else:
        require(act.changes, "That is the count already. Agree with it, or leave it to the other side.")
    if epic.step == Step.RECKONING:  # an organiser who does not play is a witness already
        act.set(epic, counted_by=side)
        fight.count.report(act, Verdict.AWAITING if side else Verdict.RULED)


def _may_answer(fight: Fight, actor: Actor) -> None:
    at_step(fight, Step.RECKONING)
    require(not fight.epic.count_settled, "The count is settled.")
    side = fight.side_of(actor.member_id)
    fight.count.may_answer(actor, Verdict.DISPUTED, opposes=side and side != fight.epic.counted_by)


@on_epic(_may_answer)
def confirm_markers(act: Act, fight: Fight) -> None:
    """Agree with the other side's last count of the markers."""
    fight.count.confirm(act)


@on_epic(_may_answer)
def dispute_markers(act: Act, fight: Fight, *, reason: Reason) -> None:
    """Send the last count to the organiser."""
    fight.count.dispute(act, reason)


@on_epic(during(Step.RECKONING, Step.OVER), who=organiser)
def rule_on_markers(act: Act, fight: Fight, *, holders: Holders, reason: Reason) -> None:
    """As an organiser, settle or correct the last count, even once the battle is over."""
    act.say(f"{act.who} ruled on the markers.")
    _count(act, fight, holders)
    fight.count.report(act, Verdict.RULED)
    act.set(fight.epic, step=Step.RECKONING)  # so that the result is told afresh
    as_ruling(act, reason, own_game=fight.is_player(act.actor))


@on_epic(during(*UNDER_WAY), who=organiser)
def end_epic_early(act: Act, fight: Fight) -> None:
    """Stop before the last turn. The markers stand as they were last counted."""
    act.say(f"{act.who} ended the battle in turn {fight.epic.turn}.")
    ruling(act, fight)
    turns.reckon(act, fight)
    act.set(fight.epic, count_verdict=Verdict.RULED)


def _hidden(command: Command, actor: Actor) -> None:
    at_step(command, Step.RECKONING)
    require(not command.general.revealed, "That personal objective has been revealed.")


@on_general(_hidden)
def reveal_objective(act: Act, command: Command) -> None:
    """Show everyone the personal objective that was locked in. That cannot be undone."""
    assert command.general.aim and command.objective
    turns.reveal(act, command.general.aim.secret)
    turns.rely_on_the_step(act, command)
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
    disputed = command.general.verdict == Verdict.DISPUTED
    require(not (achieved and disputed), "That claim is disputed, and is with the organiser.")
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
