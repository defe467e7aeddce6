"""Keeps the "waiting for you" rows. Each action rewrites those of the battles and rosters that it touched."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaigns import contract
from campaigns.battles.table import Table, load_table
from campaigns.models import Battle, Verdict, Waiting
from campaigns.seasons import standings
from clubs.text import counted
from ledger.models import Roll, Subject
from ledger.recorder import Act
from ledger.submit import Actor

Task = tuple[int, str, str]  # member, kind, title


def rewrite(act: Act, **_: Any) -> None:
    wanted: list[Waiting] = []
    sources = []
    for battle_id in {*act.ids("battle"), *_with_new_organisers(act)}:
        tag = f"battle:{battle_id}"
        table = act.loaded.get(tag) or load_table(battle_id)
        sources.append(tag)
        shared = {"source": tag, "detail": table.title, "path": f"/battles/{battle_id}/"}
        wanted += [Waiting(member_id=pk, kind=kind, title=title, **shared) for pk, kind, title in _battle_tasks(table)]
    for roster_id in act.ids("roster", Subject.Role.CHANGED):
        sources.append(tag := f"roster:{roster_id}")
        if roster := standings.summary(act, roster_id):
            shared = {"source": tag, "detail": roster.name, "path": roster.path}
            wanted += [
                Waiting(member_id=pk, kind="approval", title="Approve a roster", **shared) for pk in roster.approvers
            ]
            if roster.task:
                wanted.append(Waiting(member_id=roster.owner_id, kind="roster", title=roster.task, **shared))
    if sources:
        store(act, sources, wanted)


def _with_new_organisers(act: Act) -> list[int]:
    """Battles whose disputes must move to other people's lists."""
    changed = [change.row.pk for change in act.changes if change.before and "organiser_ids" in change.after]
    if not changed:
        return []
    sources = Waiting.objects.filter(Q(kind="dispute") | Q(kind="request"), club=act.actor.club_id)
    ids = [source.partition(":")[2] for source in sources.values_list("source", flat=True)]
    return list(Battle.objects.filter(pk__in=ids, campaign__in=changed).values_list("pk", flat=True))


def _battle_tasks(table: Table) -> Iterator[Task]:
    battle = table.battle
    if battle.removed:
        return
    askers = [request.asked_by_id for request in table.requests]
    answering = set(table.campaign.organiser_ids) - set(askers) if askers else set()
    for army in table.armies:
        if army.member is None:
            continue
        pk, actor = army.member.pk, Actor.of(army.member)
        if not army.done and (task := contract.of(table.campaign).army_task(table, army)):
            yield pk, "play", task
        if battle.verdict == Verdict.AWAITING and table.opposes(actor, battle.stated_by_id):
            yield pk, "result", "Confirm the result"
        if army.verdict == Verdict.AWAITING:
            yield pk, "entries", f"Check what {table.name_of(army.scribe_id)} entered for you"
        if rolls := table.to_confirm(actor):
            yield pk, "rolls", f"Confirm {counted(len(rolls), 'roll')}"
        if any(table.opposes(actor, asker) for asker in askers):
            answering.add(pk)
    for pk in answering:
        yield pk, "request", "Answer a request to take something back"
    if disputes := dispute_count(table):
        for pk in table.campaign.organiser_ids:
            yield pk, "dispute", f"Rule on {counted(disputes, 'dispute')}"


def dispute_count(table: Table) -> int:
    verdicts = [table.battle.verdict, *(army.verdict for army in table.armies)]
    return verdicts.count(Verdict.DISPUTED) + sum(r.in_play and r.state == Roll.State.DISPUTED for r in table.rolls)


def store(act: Act, sources: list[str], wanted: list[Waiting]) -> None:
    def content(row: Waiting) -> tuple[Any, ...]:
        return (row.source, row.member_id, row.kind, row.title, row.detail, row.path)

    old = {content(row): row for row in Waiting.objects.filter(source__in=sources)}
    new = {content(row): row for row in wanted}
    still_wanted = {key[:3] for key in new}
    if gone := [row.pk for key, row in old.items() if key[:3] not in still_wanted]:
        Waiting.objects.filter(pk__in=gone).delete()
    if fresh := [row for key, row in new.items() if key not in old]:
        for row in fresh:
            row.club_id = act.actor.club_id
        Waiting.objects.bulk_create(
            fresh,
            update_conflicts=True,
            unique_fields=["source", "member", "kind"],
            update_fields=["title", "detail", "path"],
        )
    act.topics |= {f"inbox:{key[1]}" for key in old.keys() ^ new.keys()}
