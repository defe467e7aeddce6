"""The log: reading it, filtering it, one entry in full, and the download."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.actions.take_backs import load_asked, on_request, table_of
from campaigns.battles.table import load_table
from campaigns.models import Army, Battle, Campaign, TakeBack
from clubs.access import member_of, memberships
from clubs.models import Member
from clubs.pages import live_page, member_page
from ledger import download, reading, undo, verify
from ledger.models import Entry
from ledger.pages import query_id, render_live
from ledger.submit import Actor
from rosters import sight
from rosters.models import Roster

# The rarest subject comes first, because the query starts from it.
FILTERS = {"pairing": "pairing", "battle": "battle", "roster": "roster", "player": "member", "campaign": "campaign"}


def _filter_name(kind: str, pk: int, me: Member) -> str:
    club_id, rosters = me.club_id, Roster.everything.filter(sight.visible_to([me]))
    if kind == "pairing":
        return "one league game"
    if kind == "battle":
        get_object_or_404(Battle.everything, pk=pk, club=club_id)
        return load_table(pk).title
    rows: Any = {"roster": rosters, "player": Member.objects, "campaign": Campaign.everything}[kind]
    return get_object_or_404(rows, pk=pk, club=club_id).name


@member_page
def log(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, pk)
    chosen = {kind: value for kind in FILTERS if (value := query_id(request, kind))}
    tags = [f"{FILTERS[kind]}:{value}" for kind, value in chosen.items()]
    lines = reading.lines(reading.entries(pk, *tags, before=query_id(request, "before")), [me], viewers=[me])
    context = {
        "lines": lines,
        "filters": [_filter_name(kind, value, me) for kind, value in chosen.items()],
        "older": lines[-1].seq if len(lines) == reading.PAGE and lines[-1].seq > 1 else None,
    }
    return render_live(request, "campaigns/log.html", context, me.club, tags[:1] or [f"club:{pk}"])


@member_page
def log_filters(request: HttpRequest, pk: int) -> HttpResponse:
    """A page of its own, so that reading the log never pays for listing every roster and player."""
    me = member_of(request, pk)
    recent = Battle.everything.filter(club=pk).order_by("-id").values("pk")[:50]
    battles: dict[int, list[Army]] = {}
    for army in (
        Army.everything.filter(battle__in=recent)
        .select_related("battle", "roster", "member")
        .order_by("-battle", "side")
    ):
        battles.setdefault(army.battle_id, []).append(army)
    context = {
        "rosters": sight.rosters([me]).order_by(Lower("name")),
        "players": me.club.members.order_by(Lower("name")),
        "battles": battles,
        "chosen": {kind: query_id(request, kind) for kind in FILTERS},
    }
    return render(request, "campaigns/log_filters.html", context)


@live_page
def entry_page(request: HttpRequest, pk: int) -> HttpResponse:
    memberships(request)
    plan = undo.load_plan(pk)
    me = member_of(request, plan.club_id)
    entry, actor = plan.entry, Actor.of(me)
    lines = reading.lines(Entry.objects.filter(pk__in=[step.pk for step in plan.steps]).order_by("seq"), viewers=[me])
    requests = TakeBack.objects.filter(entry=entry, state=TakeBack.State.OPEN).values_list("pk", flat=True)
    request_id = None if entry.taken_back else requests.first()
    asked = load_asked(request_id, plan) if request_id else None
    table = asked.table if asked else table_of(plan)
    context = {
        "line": lines[0],
        "later": lines[1:],
        "plan": plan,
        "voids": plan.made("battle"),
        "details": reading.details(entry, me),
        "rolls": reading.rolls_of(entry) if entry.rolled else [],
        "checked": verify.entry_holds(entry),
        "can": {} if asked else undo.on_entry.open_to(plan, actor),
        "asked": asked,
        "answers": on_request.open_to(asked, actor) if asked else {},
        "has_opponent": table and table.has_opposing_account(asked.request.asked_by_id if asked else me.pk),
        "battle_id": next(iter(plan.ids("battle")), None),
        "roster_ids": plan.ids("roster"),
    }
    return render_live(request, "campaigns/entry.html", context, me.club)


async def _without_blocking(chunks: Iterator[str]) -> AsyncIterator[str]:
    while chunk := await sync_to_async(next)(chunks, ""):  # type: ignore[call-arg]
        yield chunk


def log_file(request: HttpRequest, club_id: int) -> StreamingHttpResponse:
    chunks = download.chunks(club_id, member_of(request, club_id))
    return StreamingHttpResponse(
        _without_blocking(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type="application/x-ndjson",
        headers={
            "Content-Disposition": f'attachment; filename="musterhall-log-{club_id}.jsonl"',
            "Content-Encoding": "identity",
        },
    )


@member_page
def log_download(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return log_file(request, pk)
