"""Whom an epic battle is waiting for. A member sees only their first."""

from campaigns.models import Verdict
from campaigns.systems.epic.actions.deployment import call_time
from campaigns.systems.epic.models import Step
from campaigns.systems.epic.state import Fight
from campaigns.turns.waiting import Otherwise, Owed, Person, Wait


def owed(fight: Fight) -> Owed:
    epic, home = fight.epic, fight.epic.get_absolute_url()
    if epic.clock_ends:
        yield Otherwise(call_time, epic.pk, epic.clock_ends)
    if epic.step == Step.RECKONING and epic.count_verdict == Verdict.DISPUTED:
        yield Wait(None, "Rule on the markers", None, home)
    for command in fight.commands:
        general, player = command.general, Person(command.general.member)
        if epic.step == Step.SETUP and not general.orders_id:
            task = "Lock in your march" if general.roster_id else "Enter your list"
            yield Wait(player, task, None, general.get_absolute_url())
        elif epic.step == Step.RECKONING and not general.verdict:
            yield Wait(player, f"{'Claim' if general.revealed else 'Reveal'} your personal objective", None, home)
        elif general.verdict == Verdict.AWAITING:
            for rival in fight.of_side(3 - command.side):
                yield Wait(Person(rival.general.member), "Answer a claim", None, home)
        elif general.verdict == Verdict.DISPUTED:
            yield Wait(None, "Rule on a personal objective", None, home)
        elif epic.step not in (Step.SETUP, Step.RECKONING, Step.OVER):
            yield Wait(player, "The battle is on", None, home)
    if epic.step == Step.RECKONING and epic.count_verdict in ("", Verdict.AWAITING):
        others = [each.general.member for each in fight.commands if each.side != epic.counted_by]
        yield from (Wait(Person(each), "Confirm the count of the markers", None, home) for each in others)
    if epic.step == Step.SETUP and not fight.vacant and all(each.orders_id for each in fight.generals):
        yield Wait(None, "Begin the battle", None, home)
