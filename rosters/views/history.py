"""A roster's past versions, and the differences between any two."""

from django.http import HttpRequest, HttpResponse

from clubs.pages import member_page
from ledger import reading
from ledger.pages import query_id, render_live
from ledger.submit import Actor
from rosters import versions
from rosters.actions.groups import on_list
from rosters.army import open_roster


@member_page
def history(request: HttpRequest, pk: int) -> HttpResponse:
    army, me = open_roster(request, pk)
    lines = versions.listed(army, me, before=query_id(request, "before"))
    context = {"roster": army.roster, "lines": lines, "older": lines[-1].seq if len(lines) == versions.PAGE else None}
    return render_live(request, "rosters/versions.html", context, me.club)


@member_page
def version(request: HttpRequest, pk: int) -> HttpResponse:
    army, me = open_roster(request, pk)
    now = me.club.revision
    seq, other = min(query_id(request, "of") or now, now), min(query_id(request, "with") or now, now)
    then, changed = versions.compare(army, seq, other)
    lines = reading.lines(versions.changes_to(army).filter(seq__lte=seq)[:1], [me, army.roster.owner], viewers=[me])
    context = {
        "roster": army.roster,
        "army": then,
        "line": lines[0],
        "differences": changed,
        "seq": seq,
        "other": other,
        "now": now,
        "can_restore": not army.roster.governed_by and "restore_list" in on_list.open_to(army, Actor.of(me)),
    }
    return render_live(request, "rosters/version.html", context, me.club)
