import json
import sys

import pytest

from rosters import intake
from rosters.army import ArmyList
from rosters.exports import written
from rosters.lists.reader import read
from rosters.models import Roster, Unit
from tests.rosters.exporting.armies import pikemen
from tests.rosters.lists import made_up


def brought(data):
    return [Unit(**fields) for fields in intake.bring(read(data))["units"]]


def test_a_builder_file_prices_one_more_model():
    mage, pikes, mortar = brought(made_up.TEXTS["owb"])
    for_each = [option["points"] for option in pikes.options if option.get("per_model")]
    assert (pikes.model_points, for_each, pikes.listed_points) == (5, ["1.00"], 135)
    pikes.models += 1
    assert pikes.listed_points == 141
    assert (mage.model_points, mortar.model_points) == (0, 0)
    assert intake.flattened(intake.bring(read(made_up.TEXTS["owb"]))["units"][1]).points == 135


def test_real_units_keep_their_totals_when_their_prices_are_taken_apart(samples):
    for path in (path for path in (samples / "lists").iterdir() if path.suffix != ".tsv"):
        totals = [unit.points or 0 for unit in read(path.read_bytes()).units]
        assert [unit.listed_points for unit in brought(path.read_bytes())] == totals, path.name


@pytest.mark.parametrize(("level", "total"), [(3, 150), (4, 180)])
def test_a_wizard_who_starts_at_level_three(level, total):
    levels = [{"name_en": f"Level {n} Wizard", "points": (n - 3) * 30, "active": n == level} for n in (3, 4)]
    wizard = {"name_en": "Wizard", "alwaysActive": True, "options": levels}
    [mage] = brought(json.dumps({"characters": [{"name_en": "Archmage", "points": 150, "options": [wizard]}]}))
    assert (mage.wizard_level, mage.level_points, mage.listed_points) == (level, 30, total)


@pytest.mark.parametrize(("level", "paid", "each"), [(4, 30, 30), (4, 70, 35), (2, 65, 65)])
def test_a_level_is_priced_from_what_was_paid(level, paid, each):
    [mage] = brought(f"Archmage [250 pts]: Wizard Level {level} [{paid} pts]")
    assert (mage.level_points, mage.listed_points) == (each, 250)


def test_items_in_brackets_never_make_too_many_options():
    [unit] = brought("5 - Dog, " + ", ".join(["Champion [Magic Ring]"] * 100))
    assert len(unit.options) == 100


def ours(ending):
    return lambda n: written(ArmyList(Roster(name="A", faction="B"), [pikemen() for _ in range(n)]), ending)


LONG = {
    "regular": lambda n: "++ Core Units ++\n\n" + "20 Pikemen [135 pts]\n- Pikes\n\n" * n,
    "minimalist": lambda n: "20 Pikemen, Pikes - 135\n" * n,
    "short": lambda n: "135 - 20 Pikemen, Pikes\n" * n,
    "new-recruit": lambda n: "Pikemen [135 pts]:\n• 20x Pikeman [6 pts]: Pike\n" * n,
    "table": lambda n: "Name,Models,Points\n" + "Pikemen,20,135\n" * n,
    "owb": lambda n: json.dumps({"core": [made_up.PIKEMEN] * n}),
    "ros": lambda n: made_up.xml("roster", {"forces": [{"selections": made_up.SELECTIONS[1:2] * n}]}),
    **{ending: ours(ending) for ending in ("txt", "csv", "json")},
}


def calls_to_bring(text, units):
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        assert len(intake.bring(read(text))["units"]) == units
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize("name", LONG)
def test_work_is_proportional_to_size(name):
    assert calls_to_bring(LONG[name](200), 200) <= 4.1 * calls_to_bring(LONG[name](50), 50)
