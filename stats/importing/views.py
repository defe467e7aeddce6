"""The pages on which results come in."""

from io import BytesIO
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from clubs.access import helper_of, open_row
from clubs.api.fields import checked
from clubs.models import Member
from clubs.pages import done, form_post, live_page, member_page
from clubs.text import counted
from ledger import undo
from ledger.pages import newest, render_live
from rosters import games
from stats import reading
from stats.importing import changes, forms, inputs, players, uploads
from stats.importing.models import Content, Upload
from stats.models import Event

SOURCES = ("Best Coast Pairings", "Stats and Ladders", "Ecksen", "Tourneykeeper", "New Recruit", Event.OWN_SOURCE)
PAGE = 30
MOST_QUESTIONS = 100
_FORMS = {
    "send": inputs.SendResults(),
    "answers": inputs.ResultsAnswers(),
    "column": inputs.ColumnRole(),
    "game": inputs.TypedGame(),
    "find": inputs.FindPlayer(),
    "match": inputs.MatchPlayer(),
}

page_with_a_form = require_http_methods(["GET", "POST"])


def open_upload(request: HttpRequest, pk: int) -> tuple[Upload, Member]:
    return open_row(request, Upload.objects.select_related("published", "by"), pk, helper_of)


def _show(request: HttpRequest, me: Member, page: str, **context: Any) -> HttpResponse:
    context |= {
        "forms": _FORMS,
        "sources": SOURCES,
        "games": {each.key: each.name for each in games.of_club(me.club_id)},
    }
    return render_live(request, f"stats/importing/{page}.html", context, me.club)


@login_required
@page_with_a_form
def start(request: HttpRequest, pk: int) -> HttpResponse:
    me = helper_of(request, pk)
    if request.method == "POST":
        given = checked(inputs.SendResults, {"text": request.POST.get("text", ""), **request.FILES.dict()})
        return redirect("results-upload", uploads.receive(me, **given).pk)
    earlier, before = newest(request, uploads.of_club(pk), PAGE)
    return _show(request, me, "start", uploads=earlier, before=before)


@login_required
@page_with_a_form
def type_in(request: HttpRequest, pk: int) -> HttpResponse:
    me = helper_of(request, pk)
    if request.method == "POST" and "more" not in request.POST:
        return redirect("results-upload", uploads.receive_games(me, **forms.typed_games(request.POST)).pk)
    rows = forms.typed_rows(request.POST)
    rows.append({"round": rows[-1]["round"] if rows else "1"})
    factions = sorted({name for game in games.played(pk) for name in game.faction_names})
    return _show(request, me, "type_in", rows=rows, facts={"game": ""} | request.POST.dict(), factions=factions)


@live_page
def upload_page(request: HttpRequest, pk: int) -> HttpResponse:
    upload, me = open_upload(request, pk)
    preview = upload.preview
    factions = preview.get("factions", [])
    doubtful = [each for each in factions if each["doubtful"]]
    later = len(undo.load_plan(upload.entry_id).steps) - 1 if upload.entry_id and not upload.undone else 0
    with_it = f", and {counted(later, 'later import')} with it" if later else ""
    return _show(
        request,
        me,
        "upload",
        upload=upload,
        preview=preview,
        layouts=reading.LAYOUTS,
        sheets={name: name for name in preview.get("sheets", ())},
        change_choices=changes.CHOICES,
        doubtful=doubtful[:MOST_QUESTIONS],
        unasked=len(doubtful[MOST_QUESTIONS:]),
        matched=[each for each in factions if not each["doubtful"]],
        armies={game: reading.armies(game) for game in {each["game"] for each in doubtful}},
        totals={name: sum(each["count"] for each in preview.get(name, ())) for name in ("skipped", "dropped")},
        later=later,
        undo_question=f"Undo the import of {upload.name}{with_it}? The games stop counting until they are sent again.",
    )


@form_post
def answer(request: HttpRequest, pk: int, publish: bool = False) -> HttpResponse:
    _, me = open_upload(request, pk)
    uploads.answer(me, pk, forms.answers(request.POST), publish=publish)
    return redirect("results-upload", pk)


@form_post
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    upload, _ = open_upload(request, pk)
    uploads.discard(pk)
    return redirect("results-import", upload.club_id)


@member_page
def sent_file(request: HttpRequest, pk: int) -> FileResponse:
    upload, _ = open_upload(request, pk)
    if upload.state == Upload.State.DONE:
        raise Http404
    name = upload.name if "." in upload.name else "results.txt"
    data = BytesIO(Content.of(upload))
    return FileResponse(data, as_attachment=True, filename=name, content_type="application/octet-stream")


@login_required
@page_with_a_form
def match_players(request: HttpRequest, pk: int) -> HttpResponse:
    me = helper_of(request, pk)
    if request.method == "POST":
        player = players.match(pk, **checked(inputs.MatchPlayer, request.POST))
        return done(request, f"{player.name} is {player.member or 'not a member'}.", request.get_full_path())
    like = request.GET.get("name", "")
    found = list(players.outsiders(pk, like).order_by(F("member").asc(nulls_last=True), "key")[: PAGE + 1])
    members = players.members_of(pk)
    suggested = players.suggestions(members, [player.name for player in found if not player.member_id])
    hints = {name: f"Perhaps {member.name}?" for name, member in suggested.items()}
    context = {"players": found[:PAGE], "more": found[PAGE:], "members": {each.pk: each.name for each in members}}
    return _show(request, me, "players", like=like, hints=hints, **context)
