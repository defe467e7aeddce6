import json

import pytest

from rosters import composition, intake
from rosters.lists.reader import read
from tests.rosters.lists.made_up import NEW_RECRUIT, OTHER_APPS, OWB, ROS, SELECTIONS, TEXTS, UNITS, selection
from tests.rosters.lists.test_reader import MANGLES, outline

RIGHT = {  # faction, points, limit, each unit's models, and its category's first letters
    "battle-builder-compact.txt": ("Dwarfen Mountain Holds", 392, 400, [1, 18, 9, 1], "ch,co,co,sp"),
    "battle-builder-detailed.txt": ("Empire of Man", 395, 400, [1, 20, 1], "ch,co,sp"),
    "battlescribe-export.html": ("Sylvan Elves", 690, None, [1, 12, 10], "ch,co,co"),
    "battlescribe-inline-sizes.txt": ("Dread Elves", 1105, None, [1, 24, 18], "ch,co,sp"),
    "cost-named-point-s.ros": (None, 180, None, [1, 10], ","),
    "forty-k-app-indented.txt": ("Orks", 1025, 2000, [1, 20, 1], "ch,co,sp"),
    "forty-k-app.txt": ("Orks", 225, 1000, [1, 10, 3], "ch,co,sp"),
    "ninth-age-no-dashes.txt": ("Beast Herds", 1095, None, [1, 30, 6], ",,"),
    "points-first-with-headings.txt": (None, 580, 600, [1, 20, 20, 3, 5], "ch,co,co,sp,ra"),
    "sigmar-app-3rd-long.txt": ("Fyreslayers", 485, 1000, [1, 1, 1], "ch,co,"),
    "sigmar-app-3rd.txt": ("Fyreslayers", 450, 1000, [1, 1, 5, 1], "ch,co,sp,"),
    "sigmar-app-4th.txt": ("Fyreslayers", 620, 1000, [1, 1, 1], "ch,,"),
    "title-faction-then-points-last.txt": ("Lizardmen", 430, None, [1, 16, 14], ",,"),
    "wtc-compact.txt": ("Necrons", 195, None, [1, 10], "ch,"),
}


@pytest.mark.parametrize("name", OTHER_APPS)
def test_each_file_is_read_whole(name):
    found = read(OTHER_APPS[name])
    sizes, categories = [unit.models for unit in found.units], ",".join(unit.category[:2] for unit in found.units)
    assert (found.faction, found.points, found.points_limit, sizes, categories) == RIGHT[name]
    assert found.stated_points == found.points
    assert len(found.warnings) == name.startswith(("sigmar", "cost"))  # no sizes; a faction that we do not know
    assert all(unit.name.replace(" ", "").replace("-", "").isalpha() for unit in found.units)
    assert ("General" in found.units[0].options) != name.startswith("cost")


@pytest.mark.parametrize("mangle", ["wrapped-50", "quoted", "double-spaced", "stray-commas", "smart", "fenced"])
def test_a_mangled_paste_reads_as_a_clean_one(mangle):
    pastes = {name: text for name, text in OTHER_APPS.items() if name.endswith(".txt")}
    assert [name for name, text in pastes.items() if read(MANGLES[mangle](text)).units != read(text).units] == []


def test_a_heading_that_we_do_not_know_ends_the_last_section():
    found = read(OTHER_APPS["forty-k-app.txt"].replace("BATTLELINE", "LINIENTRUPPEN"))
    assert [unit.category for unit in found.units] == ["characters", "", "special"]
    assert found.warnings == ["Line 13 was not used: “LINIENTRUPPEN”."]


def test_a_title_and_a_faction_above_a_points_first_list():
    found = read("Night Out [580 pts]\nVampire Counts\n\n" + OTHER_APPS["points-first-with-headings.txt"])
    assert (found.name, found.faction, found.points, found.warnings) == ("Night Out", "Vampire Counts", 580, [])


def test_a_lore_that_costs_points_is_counted_but_is_no_unit():
    found = read(OTHER_APPS["sigmar-app-4th.txt"].replace("Drops: 1", "Manifestation Lore - Embers (20 Points)"))
    assert [unit.points for unit in found.units] == [170, 260, 210]


@pytest.mark.parametrize(
    ("line", "models", "warned"),
    [
        ("Spearmen [99pts]: 20x Shield, 20x Spearman", 20, False),
        ("Wildhorn Herd [99pts]: 30x Wildhorn", 30, False),
        ("Boar Chariot [99pts]: 2x Boar", 1, False),
        ("Cannon [99pts]: 3x Cannon Crew", 1, False),
        ("Town Watch [99pts]: 12x Halberdier", 12, True),
    ],
)
def test_a_size_among_the_options(line, models, warned):
    found = read(f"+ Core +\n{line}")
    assert (found.units[0].models, bool(found.warnings)) == (models, warned)


def test_a_roster_whose_costs_are_not_points():
    found = read(ROS.replace('"pts"', '"Power"'))
    assert [unit.points for unit in found.units] == [None] * 3
    assert found.warnings == ["The roster gives no points. Its costs are in Dice and Power."]


def test_json_in_a_markdown_fence_is_read_and_said_to_be():
    found = read(f"Here is mine:\n```json\n{TEXTS['owb']}\n```\nSee you Friday")
    assert outline(found) == UNITS
    assert found.warnings[0].startswith("The JSON is inside a Markdown code fence")


@pytest.mark.parametrize("word", ["Generalee", "Generale", "Général"])
def test_the_general_in_another_language(word):
    assert read(f"95 - Marshal, {word}").units[0].options == ["General"]


@pytest.mark.parametrize(
    ("text", "profile"),
    [
        (TEXTS["regular"], "grand-melee-combined-arms"),
        (TEXTS["regular"].replace("Grand Melee + Combined Arms", "Gran Melé"), "grand-melee"),
        (TEXTS["markdown"], ""),
        (NEW_RECRUIT.replace("Open War", "Battle March"), "battle-march"),
        (json.dumps(OWB | {"compositionRule": "combined-arms"}), "combined-arms"),
    ],
    ids=range(5),
)
def test_a_list_names_its_composition_rule(text, profile):
    found = read(text)
    assert (found.profile, found.warnings) == (profile, [])


def test_a_rule_that_we_do_not_know_is_reported():
    assert "“siege” is not a composition rule" in read(json.dumps(OWB | {"compositionRule": "siege"})).warnings[0]


def test_a_file_says_who_is_a_named_character():
    found = read(json.dumps(OWB | {"characters": [{"name_en": "Old Tom", "named": True}]}))
    assert "named" in composition.from_parsed(found)[0].traits
    assert intake.bring(found)["units"][0]["traits"] == ["named"]


@pytest.mark.parametrize(("force", "book"), [("Allied Contingent", "Empire of Man"), ("Open War", "Grand Cathay")])
def test_an_allied_force_counts_as_allies(force, book):
    guards = selection("Guards", "unit", 80, categories=[{"name": "Core", "primary": True}])
    allied = {"name": force, "catalogueName": book, "selections": [guards]}
    main = {"name": "Grand Melee", "catalogueName": "Empire of Man", "selections": SELECTIONS}
    for forces in ([main, allied], [allied, main], [main | {"forces": [allied]}]):
        found = read(json.dumps({"roster": {"forces": forces}}))
        assert (found.faction, found.profile) == ("Empire of Man", "grand-melee")
        assert [unit.name for unit in found.units if unit.category == "allies"] == ["Guards"]
    text = f"{NEW_RECRUIT}\n# ++ {force} ({book}) ++ [80 pts]\n## Characters [80 pts]\nEnvoy [80 pts]: General"
    found = read(text.replace("355", "435", 1))
    assert ([unit.category for unit in found.units], found.warnings) == (["characters", "core", "core", "allies"], [])
