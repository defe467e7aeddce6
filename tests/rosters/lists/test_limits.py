import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters import intake, terms
from rosters.lists.parsed import ListError
from rosters.lists.reader import read
from rosters.models import Unit
from tests.rosters.exporting.armies import toll_guard
from tests.rosters.lists.made_up import FILES, OTHER_APPS, OWB, ROSTER, TEXTS, zipped

OURS = {f"our-{ending}": toll_guard(ending) for ending in ("txt", "csv", "json")}
TEXTS, FILES = TEXTS | OURS, FILES | {name: text.encode() for name, text in OURS.items()}

STORABLE = set()

REFUSALS = {
    "5 MB": lambda: b"x" * 5_300_000,
    "20 MB": lambda: zipped({"a.ros": b" " * 21_000_000}),
    "200 units": lambda: "5 - Dog\n" * 201,
    "JSON may be 64": lambda: '{"a":' * 65 + "1" + "}" * 65,
    "XML may be 64": lambda: "<roster>" * 65,
    "entities": lambda: '<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "100 options": lambda: "5 - Dog" + ", Bone" * 101,
    "200 characters": lambda: "5 - " + "a" * 201,
    "1 to 200 models": lambda: "5 - 201 Dogs",
    "0 to 99,999": lambda: "100000 - Dog",
    "this has -5": lambda: "Name,Points\nDog,-5",
    "Row 2: points": lambda: "Name,Points\nDog,many",
    "more cells": lambda: "Name,Points\nDog,4,5",
    "nan": lambda: '{"core": [{"name_en": "Dog", "points": NaN}]}',
    "too long": lambda: '{"points": ' + "9" * 5000 + "}",
    "JSON is broken": lambda: TEXTS["owb"][:-9],
    "zip is damaged": lambda: FILES["rosz"][:-30],
    "Word document.*paste": lambda: zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<document/>"}),
    "a PDF": lambda: b"%PDF-1.7",
    "a web page": lambda: "<!DOCTYPE html><html><body>My list</body></html>",
    "Markdown code fence.*JSON is broken": lambda: f"```json\n{TEXTS['owb'][:-9]}\n```",
    "10,000 characters": lambda: "a" * 10_001,
    "20,000 lines": lambda: "a\n" * 20_001,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(ListError, match=cause):
        read(REFUSALS[cause]())


def read_within_bounds_or_refused(data):
    try:
        found = read(data)
    except ListError as refusal:
        assert str(refusal).endswith(".")
        return
    assert 1 <= len(found.units) <= 200
    for unit in found.units:
        assert 1 <= len(unit.name) <= 200 and 1 <= unit.models <= 200 and 0 <= (unit.points or 0) <= 99_999
        assert set(unit.magic_items or ()) <= set(unit.options)
        assert "\0" not in unit.name
    if repr(found) not in STORABLE:  # most damage leaves the same list
        STORABLE.add(repr(found))
        storable(found)


def storable(found):
    stored = [Unit(**fields) for fields in intake.bring(found)["units"]]
    assert sum(unit.is_general for unit in stored) <= 1
    for unit in stored:
        unit.clean_fields(exclude=["club", "roster", "zero_to"])
        assert len(unit.options) <= terms.MOST_OPTIONS and unit.points >= 0
        assert all(option["name"] and "\0" not in option["name"] for option in unit.options)


@given(st.text() | st.binary())
def test_anything_at_all(data):
    read_within_bounds_or_refused(data)


@pytest.mark.parametrize("name", OTHER_APPS)
@settings(max_examples=20)
@given(data=st.data())
def test_another_apps_lines_in_any_order(name, data):
    shuffled = data.draw(st.permutations(OTHER_APPS[name].splitlines()))
    read_within_bounds_or_refused("\n".join(shuffled[data.draw(st.integers(0, 9)) :]))


@given(st.lists(st.sampled_from("\n".join(TEXTS.values()).splitlines()) | st.text("[]()-+#•,:'\" 09x", max_size=9)))
def test_lines_of_every_format_shuffled(lines):
    read_within_bounds_or_refused("\n".join(lines))


@pytest.mark.parametrize("name", FILES)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), min_size=1, max_size=3))
def test_a_damaged_file(name, edits):
    data = FILES[name]
    for where, cut, put in edits:
        at = int(where * len(data))
        data = data[:at] + put + data[at + cut :]
    read_within_bounds_or_refused(data)


@pytest.mark.parametrize("value", [None, True, -1, 1e99, "", "\0\ud800", "1e999999999", "sNaN", [], [[]], {"a": 1}])
def test_a_wrong_value_anywhere_in_our_own_file(value):
    document = json.loads(OURS["our-json"])
    for node, key in list(places(document)):
        right, node[key] = node[key], value
        read_within_bounds_or_refused(json.dumps(document))
        node[key] = right


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["1e999999999", "sNaN"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("document", [OWB, {"roster": ROSTER}], ids=["owb", "roster"])
@given(value=values)
def test_a_value_of_the_wrong_type_anywhere(document, value):
    document = copy.deepcopy(document)
    for node, key in list(places(document)):
        right, node[key] = node[key], value
        read_within_bounds_or_refused(json.dumps(document))
        node[key] = right
