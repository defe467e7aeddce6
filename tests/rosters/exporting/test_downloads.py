import csv
import io
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import downloads
from rosters.lists.reader import read
from rosters.models import Item
from tests.rosters.exporting.armies import free_list, pikemen

FILES = ("/rosters/{}/export.txt", "/rosters/{}/export.csv", "/rosters/{}/export.json")
API = ("/api/v1/rosters/{}/export-text/", "/api/v1/rosters/{}/export-csv/", "/api/v1/rosters/{}/export-json/")
EVERYWHERE = ("/rosters/{}/export/", "/rosters/{}/print/", *FILES, *API)


def shown(player, path, pk):
    reply = player.web.get(path.format(pk))
    assert reply.status_code == 200, path
    return reply.content.decode()


def test_a_chat_post(club):
    ann = club.player("Ann")
    assert shown(ann, FILES[0], free_list(ann)).splitlines() == [
        *("Musterhall list: Toll Guard", "Faction: Empire of Man", ""),
        *("Heroes:", "• Old Tom · Marshal [95 pts, general]: Lucky Coin; Warhorse", ""),
        *("Core:", "• 21x Pikemen [136.5 pts]: Pikes", ""),
        "Total: 231.5 pts",
    ]


def test_one_total_everywhere(club):
    ann = club.player("Ann")
    pk = free_list(ann)
    assert [path for path in EVERYWHERE if "231.5" not in shown(ann, path, pk)] == []


def test_a_campaign_roster_goes_out_with_the_items_that_it_has_won(dwarfs):
    before, thane = dwarfs.realm.points, dwarfs.unit("Thane")
    Item.unmasked.create(club=dwarfs.club.row, roster_id=dwarfs.roster, holder=thane, name="Axe", points=25)
    for path in FILES:
        found = read(shown(dwarfs, path, dwarfs.roster))
        assert (found.points, found.warnings, found.units[0].options[-1]) == (before + 25, [], "Axe")


def test_a_private_list_is_only_its_players(club):
    ann, bob = club.player("Ann"), club.player("Bob")
    pk = free_list(ann, visibility="private")
    assert {ann.web.get(path.format(pk)).status_code for path in EVERYWHERE} == {200}
    assert {rival.web.get(path.format(pk)).status_code for path in EVERYWHERE for rival in (bob, club.organiser)} == {
        404
    }


def test_hidden_items_stay_hidden(club):
    ann, bob = club.player("Ann"), club.player("Bob")
    pk = free_list(ann, hide_items=True)
    for path in EVERYWHERE:
        text = shown(bob, path, pk)
        assert "Warhorse" in text, path
        assert [secret for secret in ("Lucky Coin", "Pikes", "231.5", "136.5", "12.00") if secret in text] == [], path
        assert "Lucky Coin" in shown(ann, path, pk)
    for path in FILES:
        found = read(shown(bob, path, pk))
        assert [(unit.points, unit.options) for unit in found.units] == [(None, ["Warhorse"]), (None, [])]
        assert found.warnings == []
    assert shown(bob, FILES[0], pk) in shown(ann, EVERYWHERE[0], pk)


def test_the_api_gives_the_same_files_whatever_is_accepted(club):
    ann = club.player("Ann")
    pk = free_list(ann)
    for file, path in zip(FILES, API, strict=True):
        assert ann.api.get(path.format(pk), headers={"Accept": "text/csv"}).content.decode() == shown(ann, file, pk)


def test_a_long_list_takes_no_more_queries(club):
    ann = club.player("Ann")
    counts = set()
    for size in (1, 200):
        pk = free_list(ann, [pikemen() for _ in range(size)], profile="old-world")
        web = ann.web
        with CaptureQueriesContext(connection) as queries:
            assert web.get(f"/rosters/{pk}/print/").status_code == 200
        counts.add(len(queries))
    assert len(counts) == 1 and counts.pop() <= 12


def test_no_cell_is_a_formula_whichever_separator_excel_uses():
    typed = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", 'a;"=1', "a\n=1"]
    text = downloads.csv_text([typed, [-5, Decimal("4.50"), None]])
    assert text.startswith("\ufeff") and text.endswith('\r\n-5,4.50,""\r\n')
    for separator in ",;":
        rows = list(csv.reader(io.StringIO(text[1:]), delimiter=separator))[:-1]
        assert [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ('../"Toll"\r\nGuard; x=1', 'filename="toll-guard-x1.csv"'),
        ("矮人", "filename*=utf-8''%E7%9F%AE%E4%BA%BA.csv"),
        ("???", 'filename="musterhall.csv"'),
        ("CON", 'filename="musterhall-con.csv"'),
    ],
)
def test_a_typed_name_makes_a_safe_file_name(name, saved):
    assert downloads.download("", name, "csv")["Content-Disposition"] == f"attachment; {saved}"
