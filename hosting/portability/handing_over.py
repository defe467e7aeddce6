"""Freeing a club's games from a member who is leaving, so that nothing waits for them."""

from contextlib import suppress

from campaigns import contract
from campaigns.models import Campaign, Entrant
from campaigns.turns.seats import Ruler
from campaigns.turns.waiting import Turns
from clubs.errors import Refusal
from clubs.models import Member
from clubs.text import listed
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor, Submit
from ledger.values import mention, recorded_models


def _turns() -> list[Turns]:
    return [system.turns for system in contract.SYSTEMS.values() if system.turns]


def withdraw(member: Member, actor: Actor) -> None:
    """By each system's own action, which also plays on if this member was the last one waited for."""
    for model, action in (turns.on_leaving for turns in _turns() if turns.on_leaving):
        for pk in model.objects.filter(member=member).order_by("pk").values_list("pk", flat=True):
            with suppress(Refusal):  # it is over, or they are out of it already
                action(Submit(actor), pk)


def end_standing_in(act: Act, member: Member) -> None:
    for model in (each for each in recorded_models().values() if issubclass(each, Ruler)):
        for ruler in model.objects.filter(stand_in=member):
            act.set(ruler, stand_in_id=None)
            act.about(
                *(
                    row.tag
                    for turns in _turns()
                    for row in turns.root.objects.filter(club=member.club_id, campaign__finished=False)
                )
            )
    for turns in _turns():
        turns.end_standing_in(act, member)


def pass_on_campaigns(act: Act, member: Member) -> None:
    """One that they organised alone goes to the club's admins."""
    others = Member.objects.filter(club=member.club_id, active=True).exclude(pk=member.pk)
    admins = sorted(others.filter(role=Member.Role.ADMIN).values_list("pk", flat=True))
    for campaign in Campaign.objects.filter(club=member.club_id, organiser_ids__contains=[member.pk]).order_by("pk"):
        heirs = sorted(others.filter(pk__in=campaign.organiser_ids).values_list("pk", flat=True)) or admins
        act.set(campaign, organiser_ids=heirs)
        if heirs:
            act.say(f"{campaign.name} is organised by {listed(map(mention, heirs))}.")
        # Naming these has their inbox rows drawn again, for the new organisers.
        act.about(*(row.tag for turns in _turns() for row in turns.root.objects.filter(campaign=campaign)))
        submitted = Entrant.objects.filter(campaign=campaign, state=Entrant.State.SUBMITTED)
        act.about(*(f"roster:{each.roster_id}" for each in submitted), role=Subject.Role.CHANGED)
