"""What the map shows of each place."""

import json

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template

from campaigns.places.marks import Flag, Mark
from campaigns.places.rules.generator import generated
from tests.places import BLUE, LANDS, RED


def drawn(plan, marks):
    return Template("{% load places %}{% place_map plan lands marks %}").render(
        Context({"plan": plan, "lands": LANDS, "marks": marks})
    )


@pytest.mark.parametrize("shape", ["hexes", "regions", "nodes"])
def test_each_mark_is_told_in_words_and_text_stays_text(shape):
    marks = {
        1: Mark("<b>Ann</b>", RED, [Flag("<i>", 0, 1, RED), Flag("Bob", 27, 2, BLUE)], ["<script>Castle", "Gold 3"]),
        2: Mark("Bob", BLUE, seen="old", when="turn 3"),
        3: Mark(seen="never"),
        99: Mark("Nobody, on a place that has gone", BLUE),
    }
    page = BeautifulSoup(drawn(generated(shape, 9, list(LANDS), 1), marks), "html.parser")

    assert json.loads(page.select_one("[data-words]")["data-words"]) == {
        "1": "Held by <b>Ann</b>. 2 forces: 1A of <i> and 2AB of Bob. <script>Castle. Gold 3.",
        "2": "Last seen: turn 3. Held by Bob.",
        "3": "Not seen yet.",
    }
    assert not page.select("b, i, script")
    key = [line.contents[-1] for line in page.select("#places-key li")]
    assert key[:4] == ["<b>Ann</b>", "Bob", "Flag A: <i>", "Flag AB: Bob"]
    assert key[4:] == ["As last seen", "Not seen yet", "Fields", "Old woods", "Peaks", "Town"]


def test_nothing_of_a_mark_shows_through_the_cloud():
    plan = generated("regions", 9, list(LANDS), 1)

    assert drawn(plan, {4: Mark("Bob", BLUE, [Flag("Bob", 1, 2, BLUE)], ["Castle"], "never", "turn 3")}) == drawn(
        plan, {4: Mark(seen="never")}
    )
