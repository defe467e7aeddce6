import io
import json
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stats import reading
from stats.reading import limits, workbooks
from tests.stats.reading.files import as_csv, as_german_excel, as_ods, as_xlsx, by_game, read, rows_of, told

DAY = date(2026, 4, 3)
GAMES = [("Köln", DAY, "Jörg", "BH", 12.5, "Ann", "DE", 7.5), ("Köln", DAY, "Bo", "VS", 10, "Cy", "SA", 10)]
ROWS = by_game(GAMES)
OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
FORMATS = {
    "paste": as_csv(ROWS, "\t"),
    "bom": as_csv(ROWS).encode("utf-8-sig"),
    "utf-16": as_csv(ROWS, "\t").encode("utf-16"),
    "german": as_german_excel(ROWS),
    "sep": "sep=^\r\n" + as_csv(ROWS, "^"),
    "old mac lines": as_csv(ROWS).replace("\r\n", "\r"),
    "markdown": "\n".join(f"| {' | '.join(map(str, row))} |" for row in (ROWS[0], ["---"] * 8, *ROWS[1:])),
    "spaces": "\n".join("   ".join(map(str, row)) for row in ROWS),
    "header again": as_csv([*ROWS[:2], [], ROWS[0], ROWS[2]]),
    "xlsx": as_xlsx(Empty=[], Notes=[["Read", "me"], ["and", "weep"]], Games=ROWS),
    "ods": as_ods(ROWS),
    "json": json.dumps(OBJECTS, default=str),
    "wrapped json": json.dumps({"count": 2, "data": OBJECTS}, default=str),
    "json lines": "\n".join(json.dumps(each, default=str) for each in OBJECTS),
    "json rows": json.dumps(ROWS, default=str),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_games(kind):
    reader, games = read(FORMATS[kind])

    assert [(g.event.name, g.day, g.first_player, g.first_score, g.outcome) for g in games] == [
        ("Köln", DAY, "Jörg", 12.5, 2),
        ("Köln", DAY, "Bo", 10, 1),
    ]
    assert not reader.report.unreadable


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    assert [game.rows for game in read(FORMATS["german"])[1]] == [(4,), (5,)]
    assert [game.rows for game in read(FORMATS["xlsx"])[1]] == [(4,), (5,)]


def test_sheets_with_the_same_headers_are_read_together_but_not_copies():
    book = as_xlsx(R1=ROWS[:2], R2=[ROWS[0], ROWS[2]], Backup=ROWS[:2])
    reader, games = read(book)

    assert [(game.round, game.rows) for game in games] == [(1, (4,)), (2, (1004,))]
    assert "These sheets were not read: “Backup”." in reader.report.warnings
    assert told(book, sheet="R2") == ["VS=SA"]
    with pytest.raises(reading.ReadError, match="no sheet “R3”"):
        read(book, sheet="R3")


def test_a_stray_quote_or_separator_spoils_only_its_own_row():
    reader, games = read('Player,Army,Opp army,Result\n"Al,BH,DE,W\nBo, jr,BH,DE,W\nCy,VS,SA,L\nDi,VS,SA,L')

    assert [game.first_player for game in games] == ['"Al', "Cy", "Di"]
    assert list(rows_of(reader.report.unreadable).values()) == [[3]]


def test_a_guarded_name_loses_its_guard_and_a_long_one_is_cut():
    (game,) = read(f"Player,Army,Opponent,Opp army,Result\n'=Al\x01,BH,{'x' * 300},DE,W")[1]

    assert (game.first_player, game.second_player) == ("=Al", "x" * 200)


def report(one, two, **more):
    players = [{"name": f"P{book}", "id_book": book, "exported_list": "Secret list"} for book in (one, two)]
    score = [{"BP": 11, "BPObj": 8}, {"BP": 9, "BPObj": 12}]
    return {"id_game_system": 6, "scoring": {"primary": "BPObj"}, "players": players, "score": score, **more}


def test_new_recruit_is_decided_by_its_primary_score_and_its_lists_are_not_kept():
    teams = report(2, 3, players=[{"id_book": 2}] * 4)
    flagged = [report(2, 3, handshake=True), report(2, 3, ignore_stats=True)]
    text = json.dumps({"name": "Cup", "games": [report(2, 21), *flagged, report(2, None), teams]})
    reader, games = read(text)

    assert told(text) == ["BH<VS", "unplayed", "unplayed", "unknown", "teams"]
    assert (games[0].event.name, games[0].event.source) == ("Cup", "New Recruit")
    assert "Secret" not in repr(reader.table)


def test_new_recruits_numbers_mean_nothing_in_another_game():
    assert told(json.dumps([report(2, 21, id_game_system=99)])) == ["Book 2<Book 21"]


def test_nested_pairings_are_flattened():
    def side(name, army, result):
        return {"firstName": name, "lastName": "Lee", "army": army, "game": {"gameResult": result}}

    pairing = {"round": 1, "player1": side("Al", "Orks", 0), "player2": side("Bo", "Necrons", 2)}
    (game,) = read(json.dumps({"0": pairing}))[1]

    assert (game.first_player, game.second_player, game.second_army.name) == ("Al Lee", "Bo Lee", "Necrons")
    assert game.outcome == 0


def test_limits_are_named(monkeypatch):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 3 * 1024**2)
    monkeypatch.setattr(workbooks, "LARGEST_UNZIPPED", 2 * 1024**2)
    monkeypatch.setattr(limits, "MOST_ROWS", 2)

    assert reading.open_table(as_csv(ROWS)).size == 2
    for data, limit in (
        (b" " * (reading.LARGEST_FILE + 1), "50 MB"),
        (as_csv(by_game(GAMES * 2)), "2 rows"),
        ("[" * 65, "64 levels"),
        (bomb.getvalue(), "expand to 2 MB"),
        ("a," * 600, "500 columns"),
        (as_xlsx(Games=ROWS, stray="XFD1048576"), "500,000 rows and 500 columns"),
        (FORMATS["xlsx"][:900], "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "damaged"),
        (b"%PDF-1.4", "No table"),
        (b"", "No table"),
    ):
        with pytest.raises(reading.ReadError, match=limit):
            reading.open_table(data)


HEADERS = "event,date,round,table,player,opponent,army,opp army,result,score,winner,w,l,record,limit,game,#,r1,r1 opp"
CELLS = st.sampled_from(["", "BH", "DE", "Al", "Bo", "W", "1", "2", "0,5", "3-1", "1e99", "-4", "bye", "²", "1/2/3"])
CELLS |= st.text(max_size=6)
KEYS = st.sampled_from(["players", "score", "scoring", "primary", "id_book", "games", "name", "army", "data", "result"])
JSON = st.recursive(CELLS | st.floats() | st.none(), lambda c: st.lists(c, max_size=3) | st.dictionaries(KEYS, c))


@st.composite
def tables(draw):
    header = ["army", "opp army", "result"][: draw(st.integers(1, 3))]
    header += draw(st.lists(st.sampled_from(HEADERS.split(",")), max_size=6))
    row = st.lists(CELLS, min_size=len(header), max_size=len(header))
    return "\n".join(map(",".join, [header, *draw(st.lists(row, min_size=1, max_size=5))]))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(tables() | st.binary() | JSON.map(json.dumps))
def test_nothing_crashes_it_and_what_counts_is_whole(data):
    with suppress(reading.ReadError):
        for found in read(data)[1]:
            assert -(2**63) <= found.fingerprint < 2**63
            if isinstance(found, reading.Game) and not found.dropped:
                assert found.outcome in (0, 1, 2)
                assert found.first_army.name != found.second_army.name
