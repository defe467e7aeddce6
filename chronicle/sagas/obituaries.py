"""The roll of honour, its obituaries, and the prompt for one. The prompt is nothing but its row in the inbox."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from campaigns import contract
from campaigns.history.annals import Fallen
from campaigns.models import Campaign, Waiting
from campaigns.turns import inbox
from chronicle import posts
from chronicle.models import seen_by
from chronicle.sagas.models import Obituary
from clubs.errors import Forbidden, Refusal
from clubs.models import Member
from ledger.recorder import Act

KIND = "obituary"


@dataclass(frozen=True)
class Honoured:
    who: Fallen
    obituary: Obituary | None


def path_of(campaign_id: int, subject: str) -> str:
    return f"{reverse('campaign-fallen', args=[campaign_id])}?of={subject}"


def _source(subject: str) -> str:
    return f"{KIND}-{subject}"


def read_by(viewer: Member, campaign: Campaign) -> QuerySet[Obituary]:
    return Obituary.objects.filter(seen_by(viewer, "post__"), campaign=campaign).select_related("post__author")


def roll_of_honour(campaign: Campaign, viewer: Member) -> list[Honoured]:
    """Generals first."""
    fallen = sorted(contract.of(campaign).annals.fallen(campaign), key=lambda each: not each.general)
    written = {each.subject: each for each in read_by(viewer, campaign)} if fallen else {}
    return [Honoured(each, written.get(each.subject)) for each in fallen]


def find(campaign: Campaign, subject: str) -> Fallen | None:
    return next((each for each in contract.of(campaign).annals.fallen(campaign) if each.subject == subject), None)


def prompt(act: Act, **_: object) -> None:
    """After every action. It makes no query unless a general has died or come back."""
    fates = {
        fate.who.subject: fate
        for change in act.changes
        if change.before and not change.secret
        for system in contract.SYSTEMS.values()
        if (fate := system.annals.fate_of_general(change))
    }
    if not fates:
        return
    written = set(Obituary.objects.filter(subject__in=fates).values_list("subject", flat=True))
    wanted = [
        Waiting(
            member_id=fate.who.member,
            source=_source(subject),
            kind=KIND,
            title=f"Write an obituary for {fate.who.name}",
            detail=fate.who.army,
            path=path_of(act.ids("campaign")[0], subject),
        )
        for subject, fate in fates.items()
        if fate.dead and subject not in written
    ]
    inbox.store(act, [_source(subject) for subject in fates], wanted)


def prompts(member: Member, subjects: Iterable[str]) -> QuerySet[Waiting]:
    return Waiting.objects.filter(member=member, source__in=[_source(each) for each in subjects])


def dismiss(member: Member, *, subject: str) -> None:
    prompts(member, [subject]).delete()


@transaction.atomic
def write(member: Member, campaign: Campaign, *, subject: str, **story: Any) -> Obituary:
    """What is left out stays."""
    posts.take_turn(member)
    obituary = Obituary.objects.filter(campaign=campaign, subject=subject).select_related("post").first()
    obituary = obituary or _begin(member, campaign, subject)
    posts.may_change(member, obituary.post)
    posts.change(obituary.post, **story)
    posts.require_something(obituary.post)
    return obituary


def _begin(member: Member, campaign: Campaign, subject: str) -> Obituary:
    if (who := find(campaign, subject)) is None:
        raise Refusal("Only those on the roll of honour can have an obituary. The death may have been taken back.")
    if who.member != member.pk:
        raise Forbidden("Only their own player writes an obituary.")
    dismiss(member, subject=subject)
    post = posts.write(member, KIND, title=f"In memory of {who.name}", path=path_of(campaign.pk, subject))
    return Obituary.objects.create(post=post, campaign=campaign, subject=subject)
