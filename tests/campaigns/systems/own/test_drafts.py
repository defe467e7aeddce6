"""A design as it is edited, filed and playtested."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.rulebook import files
from campaigns.systems.own import drafts
from campaigns.systems.own.rules.examples import presets
from clubs.errors import Invalid, Refusal
from ledger.actions import Stale
from tests import replayed
from tests.own import Own


@replayed.fixture
def two(club):
    return club.player("Ada"), club.player("Bob")


def test_a_refused_change_leaves_the_draft_as_it_was(club, two):
    campaign = Own(club, "blank", two, begin=False).game.campaign
    working = drafts.change(campaign, 0, "add", "charts")
    with pytest.raises(Stale):
        drafts.change(campaign, 0, "remove", "charts.0")
    with pytest.raises(Invalid, match="line 1"):
        drafts.change(campaign, 1, "file", value="{nonsense")
    with pytest.raises(Invalid, match="200"):
        drafts.change(campaign, 1, "paste", "charts.0", "1 A row\n" * 201)
    assert drafts.draft_of(campaign) == working
    with pytest.raises(Refusal, match="Charts, Chart 1: fill in “name of the chart”"):
        club.organiser.do("adopt_design", on=campaign.venture.pk)
    assert drafts.change(campaign, 1, "back").design == presets()["blank"]


def test_a_design_goes_from_club_to_club_as_a_file(club, two):
    own = Own(club, "crusade", two, begin=False)
    saved = b"".join(club.organiser.web.get(f"/campaigns/{own.campaign}/rules.json"))
    assert (
        drafts.read(files.FILE.decoded(saved.decode().replace("\n", "\r\n").encode("utf-16"))) == presets()["crusade"]
    )


def test_the_commands_list_and_playtest_the_examples():
    call_command("designs", "--json", stdout=(listed := StringIO()))
    names = [each["name"] for each in json.loads(listed.getvalue())]
    assert len(names) == 7
    call_command("playtest", names[0], "--runs=2", "--json", stdout=(played := StringIO()))
    assert json.loads(played.getvalue())["finished"] == 2


def test_a_number_that_is_too_long_to_read_is_refused(club):
    at, web, long = f"/ventures/{Own(club, 'blank', [], begin=False).pk}", club.organiser.web, "9" * 5000
    assert web.post(f"{at}/playtest/run/", {"players": long}).status_code == 400
    changed = web.post(f"{at}/designer/change/", {"do": "add", "path": "charts", "revision": long})
    assert b'data-refused="invalid"' in changed.content
