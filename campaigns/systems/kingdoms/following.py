"""What follows from any action on a Kingdoms campaign: its inbox rows, its deadlines and its calendar."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q

from campaigns.models import Waiting
from campaigns.notices.diary import Appointment
from campaigns.systems.kingdoms.actions import dealing, fighting, ordering, recovering
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom
from campaigns.systems.kingdoms.state import World, load_world
from campaigns.systems.kingdoms.waits import for_an_organiser, waits
from campaigns.turns import deadlines, inbox, waiting
from clubs.models import Member
from ledger.recorder import Act


def rewrite(act: Act, **_: Any) -> None:
    for pk in act.ids("contest"):
        tag = f"contest:{pk}"
        if not (world := act.loaded.get(tag)) and Contest.objects.filter(pk=pk).exists():
            world = load_world(pk)
        inbox.store(act, [tag], list(_inbox(world)) if world else [])
        deadlines.keep(act, tag, _deadlines(world) if world else [])


def _inbox(world: World) -> Iterator[Waiting]:
    contest = world.contest
    where = f"{world.campaign.name}, turn {contest.turn}"
    yield from waiting.inbox_rows(contest.tag, where, waits(world))

    def rows(members: list[int], kind: str, title: str, path: str) -> Iterator[Waiting]:
        return (
            Waiting(member_id=pk, source=contest.tag, kind=kind, title=title, detail=where, path=path) for pk in members
        )

    for pk in {each.taker_id for each in world.deals} if contest.phase == Contest.Phase.ORDERS else ():
        yield from rows(world.kingdom(pk).commanders, "offer", "Answer an offer", dealing.deals_path(pk))
    for encounter in for_an_organiser(world)[:1]:
        yield from rows(
            world.campaign.organiser_ids, "ruling", "Settle a battle's result", encounter.get_absolute_url()
        )


def _deadlines(world: World) -> Iterator[deadlines.Wanted]:
    if world.contest.deadline:
        yield ordering.reveal_on_time, world.contest.pk, world.contest.deadline
    for each in world.unfinished:
        if each.held_over:
            continue
        waits_for_a_result = each.state == Encounter.State.WAITING
        yield fighting.decide_on_time if waits_for_a_result else recovering.recover_on_time, each.pk, each.deadline


def appointments(members: Sequence[Member]) -> Iterator[Appointment]:
    ids = {each.pk for each in members}
    playing = Kingdom.objects.filter(
        Q(member__in=ids) | Q(stand_in__in=ids), out=False, contest__campaign__finished=False
    )
    for world in map(load_world, set(playing.values_list("contest", flat=True))):
        yield from waiting.appointments(world.campaign, str(world.contest.turn), waits(world), ids)
