"""The check, the rulebook's sentences, pasted charts, and that whatever passes the check can be played."""

import random
from contextlib import suppress

import pytest

from campaigns.rulebook import validation as shapes
from campaigns.systems.own import drafts
from campaigns.systems.own.rules import check, pasted, preview
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.rules.playtest import Figures
from campaigns.systems.own.rules.sentences import Grammar
from clubs.errors import Invalid
from tests.own import design


def lines_of(rules):
    return [line for _, line, _ in Grammar(rules).lines()]


def problems(**changes):
    return [str(each) for each in check.problems(design(**changes))]


def chart(key, *bands):
    return {"key": key, "name": key.title(), "bands": bands}


def doubled(number):
    return {
        "key": f"c{number}",
        "name": f"C{number}",
        "total": [{"of": f"counter:c{number - 1}"}] * 2 if number else [],
    }


def edited_at_random(rules, chance, edits):
    """As a restless organiser would, through the editor's own slots and buttons. Keeps each edit that checks."""
    lines = lines_of(rules)
    for _ in range(edits):
        line, data = chance.choice(lines), rules.model_dump(mode="json")
        adding = [(rows.path, preset) for rows in line.rows for preset in rows.adding]
        if adding and chance.random() < 0.4:
            path, value = chance.choice(adding)
            drafts.edit(data, "add", path.split("."), value)
        elif line.slots:
            slot = chance.choice(line.slots)
            numbers = ["0", "1", "2", "3", "6", "-1"] if slot.kind == "number" else [f"Name {chance.random()}"]
            value = chance.choice([each.value for each in slot.options] or numbers)
            drafts.edit(data, "set", slot.path.split("."), value)
        with suppress(Invalid):
            changed = drafts.completed(shapes.checked(Design, data))
            its_lines = lines_of(changed)
            for slot in (slot for each in its_lines for slot in each.slots):
                if slot.kind == "text" and slot.needed and not slot.value:
                    data = changed.model_dump(mode="json")
                    drafts.edit(data, "set", slot.path.split("."), f"Name {chance.random()}")
                    changed = Design.model_validate(data)
                    its_lines = lines_of(changed)
            if not check.problems(changed):
                rules, lines = changed, its_lines
    return rules


@pytest.mark.parametrize("seed", range(16))
def test_a_design_that_passes_the_check_can_be_played_to_its_end(seed):
    start = [*presets().values()][seed % len(presets())]
    rules, figures = edited_at_random(start, random.Random(seed), 40), Figures()
    assert rules != start
    figures.play(rules, seed, players=4, games=3)
    assert figures.report(rules)["finished"] == 1
    for sequence in rules.sequences:
        preview.walk(rules, sequence)
    assert all(line.sentence for line in lines_of(rules))


@pytest.mark.parametrize("name", presets())
def test_an_example_passes_the_check_and_its_playtest_repeats(name):
    rules, once, again = presets()[name], Figures(), Figures()
    assert check.problems(rules) == []
    for figures in (once, again):
        figures.play(rules, 1, players=4, games=4)
    assert once.report(rules) == again.report(rules)
    assert once.report(rules)["battles"] > 0


def test_a_line_reads_as_a_sentence():
    sentences = [line.sentence for line in lines_of(presets()["path-to-glory"])]
    assert "Each unit may roll on Veteran abilities, if its XP is at least 1." in sentences


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"charts": [chart("loot", {"low": 1, "high": 2}, {"low": 4, "high": 6})]}, ["Charts, Loot", "3"]),
        ({"charts": [chart("loot", {"low": 1, "high": 4}, {"low": 4, "high": 6})]}, ["Charts, Loot", "4"]),
        (
            {"charts": [chart("loot", {"low": 1, "effects": [{"counter": "gold"}]})]},
            ["Charts, Loot, row 1, effect 1", "not in the design"],
        ),
        (
            {
                "charts": [
                    chart(one, {"low": 1, "effects": [{"do": "chart", "chart": other}]})
                    for one, other in (("ping", "pong"), ("pong", "ping"))
                ]
            },
            ["Charts, Ping", "for ever"],
        ),
        (
            {"counters": [{"key": "worth", "name": "Worth", "total": [{"of": "counter:worth"}]}]},
            ["Counters, Worth", "total of itself"],
        ),
        ({"counters": [doubled(n) for n in range(40)]}, ["Counters, C6", "too many other totals"]),
        ({"phases": []}, ["Phases", "at least one"]),
    ],
)
def test_a_fault_is_named_with_its_line(changes, said):
    assert [words for words in said if words not in problems(**changes)[0]] == []


def test_a_chart_may_send_you_back_to_itself_if_a_row_leads_out():
    again = {"low": 6, "effects": [{"do": "chart", "chart": "loot"}]}
    assert problems(charts=[chart("loot", {"low": 1, "high": 5}, again)]) == []


@pytest.mark.parametrize(
    "text",
    [
        "2-5 Dead\n6 Lame leg\n7-12 Unhurt",
        "\ufeff2D6\tResult\r\n2–5\tDead\r\n6\tLame leg\r\n7–12\tUnhurt\r\n\r\n",
        "| 2D6 | Result |\n|---|---|\n| **2 - 5** | Dead |\n| 6 | Lame leg |\n| 7 - 12 | Unhurt |",
        "Injuries\n2 to 5: Dead\n6. Lame\nleg\n7\u00a0-\u00a012 — Unhurt",
        "(2-5) Dead\n(6) Lame leg\n(7-12) Unhurt",
        "```csv\nResult;2D6;\nDead;2-5;\nLame leg;6;\nUnhurt;7-12;\n;;\n```",
        "From\tTo\tResult\n2\t5\tDead\n6\t6\tLame leg\n7\t12\tUnhurt",
        '"2-5","Dead"\n"6","Lame leg"\n"7-12","Unhurt"',
    ],
)
def test_a_chart_is_read_however_it_was_copied(text):
    found = pasted.chart(text)
    assert found["dice"] == "2D6"
    assert [tuple(band.values()) for band in found["bands"]] == [(2, 5, "Dead"), (6, 6, "Lame leg"), (7, 12, "Unhurt")]


def test_a_pasted_row_may_be_open_ended_and_a_list_is_picked_from():
    assert [(each["low"], each["high"]) for each in pasted.chart("3 or less Bad\n4+ Good")["bands"]] == [
        (1, 3),
        (4, None),
    ]
    assert pasted.chart("Flood\nFamine") == {"use": "picked", "bands": [{"text": "Flood"}, {"text": "Famine"}]}


def test_a_second_roll_within_a_pasted_row_stays_in_it():
    bands = pasted.chart("11-15 Dead\n16 Madness\n1-3 Stupid\n4-6 Frenzied\n21-66 Unhurt")["bands"]
    assert [each["text"] for each in bands] == ["Dead", "Madness 1-3 Stupid 4-6 Frenzied", "Unhurt"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 -1 Move\n2-5 -2 Move\n6 +1 Move", [(1, 1, "-1 Move"), (2, 5, "-2 Move"), (6, 6, "+1 Move")]),
        ('1,5 gold\n2-6,"Dead,\nalas",Remove it', [(1, 1, "5 gold"), (2, 6, "Dead, alas: Remove it")]),
        ("1,2 Dead\n3,4 Lame", [(1, 2, "Dead"), (3, 4, "Lame")]),
        ("1\t10\tgold\n2\t20\tgold", [(1, 1, "10: gold"), (2, 2, "20: gold")]),
    ],
)
def test_a_pasted_result_keeps_its_own_number_and_sign(text, rows):
    assert [tuple(band.values()) for band in pasted.chart(text)["bands"]] == rows


def test_what_a_line_no_longer_shows_is_not_played():
    """Each was chosen for a counter that has gone, before the line became another kind."""
    deck = chart("deck", {"text": "A card"}) | {"use": "drawn", "plus": "counter:gone"}
    step = {"key": "draw", "kind": "roll", "chart": "deck", "optional": True, "surcharge": "counter:gone"}
    joining = {"key": "s", "name": "Hello", "occasion": "joining", "lowest_first": "counter:gone", "steps": [step]}
    rules, figures = design(charts=[deck], sequences=[joining]), Figures()
    assert check.problems(rules) == []
    figures.play(rules, 1, players=4, games=1)
    assert figures.report(rules)["never_came_up"] == []
