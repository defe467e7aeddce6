import re
import textwrap

import pytest

from rosters import factions
from rosters.lists.reader import read
from tests.rosters.lists import made_up
from tests.rosters.lists.made_up import FILES, PASTES, TEXTS, UNITS


def outline(found):
    return [(unit.name, unit.models, unit.points) for unit in found.units]


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_recognised(name):
    found = read(FILES[name])
    faction = {"short": None, "csv": None, "xlsx": None, "ninth-age": "Empire of Sonnstahl"}.get(name, "Empire of Man")
    assert (outline(found), found.faction, found.warnings) == (UNITS, faction, [])
    assert "General" in found.units[0].options


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", TEXTS)
def test_saved_on_windows(name, encoding):
    assert read(TEXTS[name].replace("\n", "\r\n").encode(encoding)) == read(TEXTS[name])


def wrapped(width):
    return lambda text: "\n".join(textwrap.fill(line, width, break_long_words=False) for line in text.splitlines())


MANGLES = {
    "wrapped-50": wrapped(50),
    "wrapped-72": wrapped(72),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "stray-commas": lambda text: text.replace("\n", ",\n"),
    "smart": lambda text: text.replace("'", "’").replace(" - ", " – "),
    "fenced": lambda text: f"```\n{text}\n```",
    "no-marks": lambda text: re.sub("(?m)^#+ |^ -# ", "", text),
    "mojibake": lambda text: text.encode().decode("cp1252"),
}


@pytest.mark.parametrize("mangle", MANGLES)
@pytest.mark.parametrize("name", PASTES)
def test_a_mangled_paste_reads_as_a_clean_one(name, mangle):
    assert read(MANGLES[mangle](PASTES[name])) == read(PASTES[name])


@pytest.mark.parametrize("name", ["markdown", "minimalist"])
def test_a_secret_list_has_no_points(name):
    found = read(re.sub(r"(?m) \[\d+ \w+\.?\]| - \d+$", "", PASTES[name]))
    assert (outline(found), found.warnings) == ([(name, models, None) for name, models, _ in UNITS], [])


@pytest.mark.parametrize("name", PASTES)
def test_a_stray_line_is_reported(name):
    found = read(PASTES[name] + "\n\nSee you Friday")
    assert outline(found) == UNITS
    assert [warning.partition(": ")[2] for warning in found.warnings] == ["“See you Friday”."]


def test_a_wrong_total_is_reported():
    found = read(made_up.NINTH_AGE.replace("355", "400"))
    assert found.warnings == ["The list says 400 points, but its units add up to 355."]


def test_what_a_builder_file_says_besides():
    found = read(TEXTS["owb"])
    mage = found.units[0]
    assert (mage.entry, mage.wizard_level, mage.level_points) == ("Battle Mage", 2, 30)
    assert mage.magic_items == {"2x Lucky Coin": 25}
    assert "2x Lucky Coin" in mage.options
    assert (found.points_limit, found.units[1].min_models) == (500, 10)
    assert read(TEXTS["ros"]).units[0].magic_items == {"Lucky Coin": 25}


def test_a_nickname_before_the_count():
    unit = read('135 - "Old Sticks" 20 Pikemen, Pikes').units[0]
    assert (unit.name, unit.entry, unit.models) == ("Old Sticks", "Pikemen", 20)


def test_a_table_as_people_keep_it():
    found = read('My army\n\nUnit;Qty;Pts\nPikemen;20;"1.035,5"\n;;\nTotal;;1035,50\n')
    assert outline(found) == [("Pikemen", 20, 1035.5)]
    assert found.warnings == ["Row 1 was not used: “My army”."]


@pytest.mark.parametrize("name", ["Zwergen-Bergstädte", "dwarfen-mountain-holds", "ROYAL CLAN", "矮人群山王国"])
def test_a_faction_by_another_name(name):
    assert factions.known(name) == "Dwarfen Mountain Holds"


def test_each_game_has_its_own_factions():
    assert len(factions.NAMES["ninth-age"]) == 16
    assert (factions.known("Beast Herds"), factions.known("BH", "ninth-age")) == (None, "Beast Herds")
    assert factions.known("Renegade") is None


def test_a_dear_standard_is_not_the_rank_and_file():
    found = read("Imps [65 pts]:\n• 1x Standard Bearer [50 pts]: Big Flag\n• 5x Imp [3 pts]: Fork")
    assert outline(found) == [("Imps", 5, 65)]


def test_costs_in_more_than_points():
    unit = read("Seer [100 pts, 2 Dice]: Wizard Level 2 [1 Dice, 35 pts]").units[0]
    assert (unit.points, unit.options, unit.wizard_level, unit.level_points) == (100, ["Wizard Level 2"], 2, 35)


def test_a_player_named_with_a_number():
    assert read(made_up.NINTH_AGE.replace("Ann", "47")) == read(made_up.NINTH_AGE)


def test_a_table_row_without_points_is_reported():
    assert read(made_up.CSV.replace("125", "")).warnings == ["These units have no points: Mortar."]


def test_battlescribes_own_text():
    found = read(
        "++ Standard (Empire of Man) [355pts] ++\n\n+ Lords [95pts] +\n\nMarshal [95pts]: General\n\n+ Core +\n\n"
        "Pikemen [135pts]: Musician [5pts]\n. 20x Pikeman [130pts]: Pike\n\nMortar [125pts]\n\n"
        "++ Total: [355pts] ++\n\nCreated with BattleScribe (https://battlescribe.net)"
    )
    assert (outline(found), found.faction, found.stated_points, found.warnings) == (UNITS, "Empire of Man", 355, [])
    assert [unit.category for unit in found.units] == ["lords", "core", "core"]


def test_costs_in_round_brackets():
    found = read(
        "Marshal (95 pts): General\n20x Pikemen (135pts): Pikes\nMortar (125 pts)\n\nExported with New Recruit"
    )
    assert (outline(found), found.warnings) == (UNITS, [])


def test_options_whose_bullets_were_lost():
    found = read(made_up.REGULAR.replace("\n- ", "\n"))
    assert (outline(found), found.warnings) == (UNITS, [])
    assert found.units[0].options == read(made_up.REGULAR).units[0].options


def test_an_unknown_section_is_reported():
    assert read(made_up.NEW_RECRUIT.replace("Core", "Sundry")).warnings == [
        "Line 7: “Sundry” is not a section that we know."
    ]


def test_a_line_taken_for_a_note_is_reported_unless_the_total_confirms_it():
    found = read(made_up.REGULAR.replace(" [260 pts]", ""))
    assert (outline(found), found.warnings) == (UNITS, ["Line 21 was not used: “10 spare models [50 pts]”."])


def test_a_total_that_is_still_a_formula():
    found = read(made_up.CSV + "Total,,=SUM(C2:C4)")
    assert (outline(found), found.warnings) == (UNITS, [])
