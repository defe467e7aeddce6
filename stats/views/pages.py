"""The dashboard's pages and downloads."""

from datetime import date

from django.http import Http404, HttpResponse

from clubs import downloads
from ledger.pages import newest
from stats import charts, drawings, games, members, sheets
from stats.board import MOST_FITTED
from stats.inputs import MarkerSerializer
from stats.method import ratings, skill
from stats.models import Dropped
from stats.views.audience import Reader, dashboard

PAGE = 50
MONTHS_IN_A_TABLE = 12
RESULTS = {"win": "wins", "draw": "draws", "loss": "losses"}


@dashboard
def rates(reader: Reader) -> HttpResponse:
    board = reader.board
    return reader.page(
        "rates",
        "",
        chart=drawings.rates_chart(board, reader.games),
        popularity=drawings.popularity_chart(board, reader.games),
        outside=[row for row in board.rates.ranked if row.record.outside_band],
        skill=skill.EXPLAINED,
        most_fitted=MOST_FITTED,
    )


@dashboard
def matchups(reader: Reader) -> HttpResponse:
    board = reader.board
    played = sorted((row.faction for row in board.rates.played), key=lambda faction: faction.name)
    tables = [
        (one, [(o, board.matchups[one.pk, o.pk]) for o in played if (one.pk, o.pk) in board.matchups]) for one in played
    ]
    return reader.page("matchups", "match-ups/", chart=drawings.heat_map(board, reader.games), tables=tables)


def _monthly(reader: Reader, faction: int) -> list[tuple[object, ...]]:
    board, records = reader.board, reader.board.by_month.get(faction, {})
    latest = sorted(records, reverse=True)[:MONTHS_IN_A_TABLE]
    return [(month, records[month], reader.games(faction=faction, **drawings.within(board, month))) for month in latest]


@dashboard
def trend(reader: Reader) -> HttpResponse:
    board, split = reader.board, reader.board.selection.split
    shown = sorted((board.factions[pk] for pk in board.by_month), key=lambda faction: faction.name)
    return reader.page(
        "trend",
        "trend/",
        chart=drawings.trend_chart(board, reader.games),
        tables=[(faction, _monthly(reader, faction.pk)) for faction in shown],
        markers=board.markers,
        marker_form=MarkerSerializer(),
        compared=sheets.compared(board),
        eve=split and min(date.fromordinal(max(split.toordinal() - 1, 1)), board.selection.until or date.max),
        morrow=split and max(split, board.selection.since or date.min),
    )


@dashboard
def faction(reader: Reader) -> HttpResponse:
    board = reader.board
    if not (pk := board.selection.faction):
        return reader.page("factions", "")
    facing = [(board.factions[other], record) for (one, other), record in board.matchups.items() if one == pk]
    records = board.by_event(pk)
    return reader.page(
        "faction",
        "",
        faction=board.faction(pk),
        row=next((row for row in board.rates.played if row.faction.pk == pk), None),
        chart=drawings.trend_chart(board, reader.games),
        months=_monthly(reader, pk),
        facing=sorted(facing, key=lambda pair: -pair[1].exact),
        at_events=[(event, records[event.pk]) for event in board.events if event.pk in records][:PAGE],
    )


@dashboard
def events(reader: Reader) -> HttpResponse:
    board = reader.board
    if not board.selection.event:
        return reader.page("events", "events/")
    if not (event := next((each for each in board.events if each.pk == board.selection.event), None)):
        raise Http404
    return reader.page("event", "events/", event=event)


@dashboard
def game_list(reader: Reader) -> HttpResponse:
    board, chosen = reader.board, reader.board.selection
    page, before = newest(reader.request, games.behind(board), PAGE)
    parts = [board.faction(pk).name for pk in (chosen.faction, chosen.opponent) if pk]
    what = Dropped(chosen.dropped).label if chosen.dropped else RESULTS.get(chosen.result, "games")
    older = reader.games(before=before) if before else ""
    return reader.page("games", "", games=page, what=what, whose=" against ".join(parts), older=older)


@dashboard
def member_pages(reader: Reader) -> HttpResponse:
    found, pk = members.careers(reader.board), reader.board.selection.member
    if not pk:
        return reader.page("members", "members/", careers=found, explained=ratings.EXPLAINED)
    career = next((each for each in found if each.member.pk == pk), None)
    if not (who := career.member if career else reader.club.members.filter(pk=pk).first()):
        raise Http404
    tables = {
        name: sorted(getattr(career, name).items(), key=lambda pair: -pair[1].games) if career else []
        for name in ("playing", "facing", "rivals")
    }
    chart = charts.rating(career.history) if career else None
    return reader.page("member", "members/", who=who, career=career, chart=chart, explained=ratings.EXPLAINED, **tables)


def file(reader: Reader, sheet: str, ending: str) -> HttpResponse:
    board, name = reader.board, f"{reader.game_name} {sheet}"
    if ending == "svg" and sheet in drawings.CHARTS:
        title, draw = drawings.CHARTS[sheet]
        totals = any(event.totals_only for event in board.events if event.chosen)
        mirrors = "some from totals that include mirrors" if totals else "without mirrors"
        drawn = "half a win" if board.selection.draws == "half" else "a loss"
        only = [event.name for event in board.events if event.pk == board.selection.event]
        filters = "; ".join(filter(None, [*only, board.selection.described]))
        counted = f"{board.rates.games:,} games, {mirrors}"
        caption = f"{filters}. {counted}. A draw counts as {drawn}. From {reader.club.name}."
        content: str | bytes = draw(board, lambda **_: "").file(f"{title}: {reader.game_name}", caption)
    elif ending in ("csv", "xlsx") and sheet in sheets.TABLES:
        rows = sheets.TABLES[sheet](board, reader.member is not None)
        content = downloads.csv_text(rows) if ending == "csv" else downloads.xlsx(rows, sheet)
    else:
        raise Http404
    return downloads.download(content, name, ending)


download = dashboard(file)
