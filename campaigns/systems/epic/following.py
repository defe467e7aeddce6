"""What follows from any action on an epic battle: its inbox rows, and its clock's deadline."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaigns.models import Verdict, Waiting
from campaigns.systems.epic.actions.deploying import call_time
from campaigns.systems.epic.models import Epic
from campaigns.systems.epic.state import Field, find_field
from campaigns.turns import deadlines, inbox
from ledger.recorder import Act

Step = Epic.Step


def rewrite(act: Act, **_: Any) -> None:
    for pk in act.ids("epic"):
        tag = f"epic:{pk}"
        if not (field := act.loaded.get(tag)) and Epic.objects.filter(pk=pk).exists():
            field = find_field(Q(pk=pk))
        inbox.store(act, [tag], _inbox(field) if field else [])
        deadlines.keep(act, tag, [(call_time, pk, field.epic.clock_ends)] if field and field.epic.clock_ends else [])


def _inbox(field: Field) -> list[Waiting]:
    first = {member: (title, path) for member, title, path in reversed([*_tasks(field)])}
    shared = {"source": field.epic.tag, "kind": "turn", "detail": field.campaign.name}
    return [Waiting(member_id=member, title=title, path=path, **shared) for member, (title, path) in first.items()]


def _tasks(field: Field) -> Iterator[tuple[int, str, str]]:
    """Member, title and page. A member sees only their first."""
    epic, home, organisers = field.epic, field.epic.get_absolute_url(), field.campaign.organiser_ids
    if epic.step == Step.RECKONING and epic.count_verdict == Verdict.DISPUTED:
        yield from ((pk, "Rule on the markers", home) for pk in organisers)
    for command in field.commands:
        general = command.general
        if epic.step == Step.SETUP and not general.orders_id:
            what = "Lock in your march" if general.roster_id else "Enter your list"
            yield general.member_id, what, general.get_absolute_url()
        elif epic.step == Step.RECKONING and not general.verdict:
            yield general.member_id, f"{'Claim' if general.revealed else 'Reveal'} your personal objective", home
        elif general.verdict == Verdict.AWAITING:
            yield from ((each.general.member_id, "Answer a claim", home) for each in field.of_side(3 - command.side))
        elif general.verdict == Verdict.DISPUTED:
            yield from ((pk, "Rule on a personal objective", home) for pk in organisers)
        elif epic.step not in (Step.SETUP, Step.RECKONING, Step.OVER):
            yield general.member_id, "The battle is on", home
    if epic.step == Step.RECKONING and epic.count_verdict in ("", Verdict.AWAITING):
        others = [each for each in field.commands if each.side != epic.counted_by]
        yield from ((each.general.member_id, "Confirm the count of the markers", home) for each in others)
    if epic.step == Step.SETUP and not field.vacant and all(each.orders_id for each in field.generals):
        yield from ((pk, "Begin the battle", home) for pk in organisers)
