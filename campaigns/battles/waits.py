"""Whom a battle or a disputed roll is waiting for, in any game system."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.urls import reverse

from campaigns import contract
from campaigns.battles.table import Table
from campaigns.models import Army, TakeBack, Verdict
from campaigns.turns.waiting import Person, Wait, signs_in
from clubs.text import counted
from ledger.models import Roll
from ledger.submit import Actor


def at_the_table(table: Table) -> Iterator[Wait[Any]]:
    battle, system, path = table.battle, contract.of(table.campaign), f"/battles/{table.battle.pk}/"
    if battle.removed:
        return
    # A battle that its system shows on a page of its own has its dice and its requests elsewhere.
    elsewhere = {"rolls": reverse("battle-dice", args=[battle.pk])} if system.battles.own_row else {}
    askers = [request.asked_by_id for request in table.requests]
    if askers and elsewhere:
        elsewhere["request"] = reverse("entry", args=[table.requests[0].entry_id])
    request = "Answer a request to take something back"
    answers = battle.verdict == Verdict.AWAITING and not system.battles.own_row
    for member, army in table.seated:
        actor, rolls = Actor.of(member), table.to_confirm(Actor.of(member))
        tasks = {
            "play": not army.done and system.rosters.task(table, army),
            "result": answers and table.opposes(actor, battle.stated_by_id) and "Confirm the result",
            "entries": army.verdict == Verdict.AWAITING
            and f"Check what {table.name_of(army.scribe_id)} entered for you",
            "rolls": rolls and f"Confirm {counted(len(rolls), 'roll')}",
            "request": any(table.opposes(actor, asker) for asker in askers) and request,
        }
        for kind, task in tasks.items():
            if task and (signs_in(member) or kind == "play"):  # an organiser witnesses in nobody's name
                yield Wait(Person(member), str(task), None, elsewhere.get(kind, path), kind)
    if answers and (absent := table.unanswerable) and set(table.campaign.referee_ids) - set(table.member_ids):
        yield Wait(None, f"For {absent}: Confirm the result", None, path, "result")
    if askers and set(table.campaign.referee_ids) - set(askers):
        yield Wait(None, request, None, elsewhere.get("request", path), "request")
    if disputes := _disputes(table, path):
        yield Wait(None, f"Rule on {counted(len(disputes), 'dispute')}", None, disputes[0], "dispute")


def _disputes(table: Table, path: str) -> list[str]:
    """Where each is ruled on."""
    return [
        *(roll.get_absolute_url() for roll in table.rolls if roll.in_play and roll.state == Roll.State.DISPUTED),
        *(f"{path}#entries-{army.pk}" for army in table.armies if army.verdict == Verdict.DISPUTED),
        *([f"{path}#ruling"] if table.battle.verdict == Verdict.DISPUTED else []),
    ]


def away_from_a_battle(roll: Roll) -> Iterator[Wait[Any]]:
    if roll.in_play and roll.state == Roll.State.DISPUTED:
        yield Wait(None, "Rule on 1 dispute", None, roll.get_absolute_url(), "dispute")


def unsettled(club_id: int, which: Q) -> set[str]:
    """The tags of the battles that may wait for anyone, among those whose armies `which` picks."""
    rolls = Roll.objects.filter(club=club_id, in_play=True, state__in=[Roll.State.UNCONFIRMED, Roll.State.DISPUTED])
    requests = TakeBack.objects.filter(club=club_id, state=TakeBack.State.OPEN)
    places = rolls.values_list("place", flat=True).union(requests.values_list("place", flat=True))
    named = [place.removeprefix("battle:") for place in places if re.fullmatch(r"battle:\d+", place)]
    unanswered = (Verdict.AWAITING, Verdict.DISPUTED)
    waiting = Q(done=False) | Q(verdict__in=unanswered) | Q(battle__verdict__in=unanswered) | Q(battle__in=named)
    return {f"battle:{pk}" for pk in Army.objects.filter(which, waiting, club=club_id).values_list("battle", flat=True)}
