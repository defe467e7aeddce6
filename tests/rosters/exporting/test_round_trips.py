import json
import re
import textwrap
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.text import one_line
from rosters import composition, factions, intake, options, terms, units
from rosters.army import ArmyList
from rosters.exports import written
from rosters.lists.parsed import ListError
from rosters.lists.reader import read
from rosters.models import Roster, Unit
from tests.rosters.exporting.armies import toll_guard

AWKWARD = [
    *("@everyone", "<@1>", "=1+1", "'", '"', ";", ";=", ",", "\\", "{magic}", "[5 pts]", "[RB p. 7]", "20x", " ", "20"),
    *("General", "Total", "Core:", "•", " · ", "**", "_", "`", "’", "–", "＠", "\u2060", "Ã©", "矮人", "Name,Points"),
    *("Level 2 Wizard", "Musterhall list:", "https://a.b", "-", "#"),
]
names = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), min_size=1, max_size=4).map("".join).map(one_line)
names = names.map(lambda name: name or "x" * 200)
prices = st.integers(0, 1500).map(lambda cents: Decimal(cents) / 100)
marks, zero_to = st.sampled_from(["", *terms.MARKS]), st.none() | st.integers(1, 9)
categories = st.sampled_from(list(terms.CATEGORIES))
maybe = st.none() | prices
gear = st.builds(options.stored, names, st.booleans(), maybe, maybe, st.booleans(), marks, zero_to)
troops = st.builds(
    Unit,
    entry=names,
    name=st.just("") | names,
    category=categories,
    models=st.integers(1, 200),
    min_models=st.integers(1, 200),
    wounds=st.integers(1, 99),
    points=prices,
    model_points=prices,
    traits=st.lists(st.sampled_from(list(terms.TRAITS)), max_size=3).map(units.in_order),
    options=st.lists(gear, max_size=3),
    wizard_level=st.integers(0, 4),
    max_wizard_level=st.integers(0, 4),
    level_points=prices,
    mark=marks,
    zero_to=zero_to,
    moved_from=st.just("") | categories,
)


@st.composite
def armies(draw):
    roster = Roster(name=draw(names), faction=draw(names), game=draw(st.sampled_from(list(factions.GAMES))))
    roster.profile = draw(st.sampled_from(["", *composition.profiles()]))
    roster.points_limit = draw(st.none() | st.integers(1, 99_999))
    listed = draw(st.lists(troops, min_size=1, max_size=3))
    general = draw(st.integers(0, 3))
    for at, unit in enumerate(listed):
        unit.is_general = at == general
    return ArmyList(roster, listed, profile=composition.profiles().get(roster.profile))


@pytest.mark.parametrize("ending", ["json", "csv"])
@settings(max_examples=60)
@given(army=armies())
def test_a_file_gives_back_every_field(ending, army):
    found = read(written(army, ending).encode())
    brought = intake.bring(found)
    assert brought["units"] == [units.fields_of(unit) for unit in army.units]
    for name in ("name", "faction", "game", "profile", "points_limit"):
        assert brought[name] == getattr(army.roster, name)
    assert (found.points, brought["notes"], any(brought["guessed"])) == (army.points, [], False)


def outline(unit, points):
    return unit.name, unit.entry, unit.models, points, unit.category, [o["name"] for o in unit.options], unit.is_general


@settings(max_examples=60)
@given(armies())
def test_a_chat_post_gives_back_the_army_and_pings_nobody(army):
    text = written(army, "txt")
    assert not re.search(r"[@*_~`|<>\\]|://", text)
    brought = intake.bring(read(text))
    back = [Unit(**fields) for fields in brought["units"]]
    assert (brought["name"], brought["faction"], brought["notes"]) == (army.roster.name, army.roster.faction, [])
    assert [outline(unit, unit.listed_points) for unit in back] == [
        outline(line.unit, line.points) for _, lines in army.sections for line in lines
    ]


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "\n".join(textwrap.fill(line, 40) for line in text.splitlines()),
        lambda text: textwrap.indent(text, "> "),
        lambda text: text.replace("\n", "\r\n\r\n").encode("cp1252"),
        lambda text: text.replace("\n", ",\n"),
        lambda text: text.replace("•", "-"),
        lambda text: f"```{text}```",
        lambda text: f"[25/12, 08:00] Ann: {text}",
    ],
)
def test_a_chat_post_survives_the_chat(mangle):
    assert read(mangle(toll_guard("txt"))) == read(toll_guard("txt"))


def test_what_was_added_to_a_chat_post_is_reported():
    assert read(toll_guard("txt").replace("95 pts", "90 pts") + "See you Friday").warnings == [
        "Line 11 was not used: “See you Friday”.",
        "The list says 231.5 points, but its units add up to 226.5.",
    ]


def test_a_spreadsheet_saved_again_in_germany():
    saved = re.sub(r'(?<=["\d]),(?=["\d])', ";", toll_guard("csv"))
    assert read(re.sub(r";(\d+)\.(\d+)", r";\1,\2", saved)) == read(toll_guard("csv"))


def test_a_unit_resized_in_the_spreadsheet_is_priced_again():
    found = read(toll_guard("csv").replace(",21,", ",20,"))
    assert (found.points, found.warnings[0]) == (225, "Row 3 says 136.5 points, but its prices add up to 130.")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("models", 201, "models: should be less than or equal to 200"),
        ("wounds", 40_000, "wounds: should be less than or equal to 99"),
        ("points", "-1", "points: should be greater than or equal to 0"),
        ("points", "0.001", "points: should have two decimal places at most"),
        ("category", "elite", "category: should be one of characters, lords"),
        ("entry", "\0", "entry: should be filled in"),
        ("options", [{"name": "Axe"}] * 101, "options: .* at most 100"),
        ("options", [{"name": "Axe", "points": "NaN"}], "options 1 points: should be a finite number"),
        ("colour", "red", "colour: is not part of the format"),
    ],
)
def test_a_value_that_could_not_be_typed_is_refused(field, value, cause):
    document = json.loads(toll_guard("json"))
    document["units"][1][field] = value
    with pytest.raises(ListError, match=f"Unit 2, {cause}"):
        read(json.dumps(document))


def test_a_bad_cell_is_named_by_its_row_and_column():
    with pytest.raises(ListError, match="Row 2, Points: should be a number"):
        read(toll_guard("csv").replace("95.00", "lots"))


def test_a_later_version_is_refused():
    with pytest.raises(ListError, match="newer Musterhall"):
        read(toll_guard("json").replace('"version": 1', '"version": 2'))


def test_only_the_first_of_two_generals_leads():
    brought = intake.bring(read(toll_guard("json").replace('"is_general": false', '"is_general": true')))
    assert [unit["is_general"] for unit in brought["units"]] == [True, False]
    assert brought["notes"] == ["The list has 2 generals. The first is “Old Tom”."]


def test_a_chat_post_keeps_a_name_that_repeats_its_entry():
    army = ArmyList(Roster(name="Host", faction="Skaven"), [Unit(entry="Rats", name="Rats", category="core")])
    assert intake.bring(read(written(army, "txt")))["units"][0]["name"] == "Rats"
