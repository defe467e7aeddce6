"""A page that forgets to say who is looking gets no secret."""

import re
from pathlib import Path

import pytest

from rosters import sight
from rosters.models import Roster, Unit

ROOT = Path(__file__).parents[2]
SHOWS_THINGS = re.compile(r"\b(views|api|templatetags|public)\b")


@pytest.mark.parametrize(
    ("kept", "rosters"), [({"visibility": "private"}, 0), ({"visibility": "club", "hide_items": True}, 1)]
)
def test_a_query_that_names_no_viewer_finds_nothing_hidden(club, kept, rosters):
    ada = club.player("Ada").bring()
    ada.do("share_list", **kept)

    assert (Roster.objects.count(), Unit.objects.count()) == (rosters, 0)
    assert (sight.rosters([ada.member]).count(), sight.units([ada.member]).count()) == (1, 5)
    assert sight.rosters([club.organiser.member]).count() == rosters


def test_no_page_reads_a_roster_unmasked():
    files = [
        each for app in ("campaigns", "chronicle", "hosting", "rosters", "stats") for each in (ROOT / app).rglob("*.py")
    ]
    pages = [each for each in files if SHOWS_THINGS.search(str(each.relative_to(ROOT)))]
    unmasked = re.compile(r"unmasked|(Roster|Unit|Item)\.everything(?!\.filter\(sight)")

    assert len(pages) > 80
    assert [str(each) for each in pages if unmasked.search(each.read_text())] == []
