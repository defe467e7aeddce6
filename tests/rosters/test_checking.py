import base64
import json
from io import StringIO

from django.core.management import call_command

from tests.play import BHURALI_DWAR


def test_the_api_reads_a_file_and_gives_each_breach_with_its_amount(club):
    sent = {"file": base64.b64encode(BHURALI_DWAR.encode("utf-16")).decode(), "profile": "old-world", "points": 1000}
    found = club.organiser.api.post("/api/v1/lists/check/", sent).json()

    assert (found["faction"], found["points"], len(found["units"])) == ("Dwarfen Mountain Holds", 497, 5)
    assert [(breach["key"], breach["amount"]) for breach in found["breaches"]] == [("share:core:least", -40)]
    assert club.revision == 2  # the log's opening and the campaign's start, and nothing since


def test_the_page_asks_for_a_limit_and_keeps_the_paste(club):
    page = club.organiser.web.post("/lists/check/", {"text": BHURALI_DWAR, "profile": "8th"}).content.decode()
    assert "Give the game&#x27;s points limit" in page
    assert "10 Longbeards [148 pts]" in page


def test_check_list_applies_a_profile(tmp_path):
    (file := tmp_path / "dwarfs.txt").write_text(BHURALI_DWAR)

    def amounts(points):
        call_command(
            "check_list", file, "--profile", "old-world", "--points", points, "--json", stdout=(out := StringIO())
        )
        return [breach["amount"] for breach in json.loads(out.getvalue())["breaches"]]

    assert (amounts(840), amounts(842)) == ([], [-0.5])
