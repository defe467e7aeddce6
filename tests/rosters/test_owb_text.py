from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rosters import guesses
from rosters.lists import reader
from rosters.lists.parsed import ListError
from tests.play import BHURALI_DWAR


def test_the_worked_list():
    found = reader.read(BHURALI_DWAR)
    assert (found.name, found.faction, found.warnings) == ("The Dwarfs of Bhurali-Dwar", "Dwarfen Mountain Holds", [])
    assert [(unit.name, unit.models, unit.points, unit.category) for unit in found.units] == [
        ("Thane", 1, 79, "characters"),
        ("Rangers", 10, 110, "core"),
        ("Thunderers", 10, 100, "core"),
        ("Longbeards", 10, 148, "special"),
        ("Gyrocopters", 1, 60, "special"),
    ]


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "  \n\n  "),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("\n- ", "\n• "),
        lambda text: "> " + text.replace("\n", "\n> "),
    ],
)
def test_a_paste_as_it_really_arrives(mangle):
    assert reader.read(mangle(BHURALI_DWAR)) == reader.read(BHURALI_DWAR)


def test_nothing_is_dropped_silently():
    found = reader.read(BHURALI_DWAR.replace("10 Rangers [110 pts]", "10 Rangers"))
    assert found.warnings[0] == "Line 17 was not used: “10 Rangers”."
    assert found.warnings[-1] == "The list says 497 points, but its units add up to 387."


def test_a_note_cannot_pass_for_a_unit(samples):
    found = reader.read((samples / "lists/owb-regular-all-extras-en.txt").read_text())
    assert (len(found.units), found.points, found.warnings) == (14, 2397, [])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("++ Core ++\n" + "Unit [1 pts]\n" * 201, "200 units"),
        ("x" * 5_300_000, "5 MB"),
        ("++ Kerneinheiten ++\n0 Zwerge [1 Pkte.]", "Line 2"),
        ("", "No units"),
    ],
    ids=range(4),
)
def test_refusals_name_the_cause(text, why):
    with pytest.raises(ListError, match=why):
        reader.read(text)


names = st.from_regex(r"[A-Z][a-z]{2,8}( [A-Z][a-z']{2,8}){0,2}", fullmatch=True)


@given(st.lists(st.tuples(names, st.integers(1, 200), st.decimals(0, 9999, places=1)), min_size=1, max_size=20))
def test_any_units_read_back(units):
    text = "++ Rare Units [1 pts] ++\n" + "".join(
        f"{n} {name} [{points} pts] \n- Shields\n\n" for name, n, points in units
    )
    assert [(u.name, u.models, u.points) for u in reader.read(text).units] == [(n, m, Decimal(p)) for n, m, p in units]


@given(st.lists(st.sampled_from([*BHURALI_DWAR.splitlines(), "[", "- (", "0 X [1 pts]"]) | st.text(max_size=30)))
def test_no_text_crashes_it(lines):
    try:
        assert reader.read("\n".join(lines)).units
    except ListError as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize(
    ("entry", "category", "options", "traits"),
    [
        ("Organ Gun", "rare", [], ["war_machine"]),
        ("Gyrocopters", "special", ["Steam guns"], []),
        ("Stone Troll Mob", "core", [], ["monster"]),
        ("Troll Slayers", "special", [], []),
        ("Dragon Princes", "special", [], ["cavalry"]),
        ("Dragon Ogres", "special", [], ["monster"]),
        ("Giant Rats", "core", [], ["war_beast"]),
        ("Glade Lord", "characters", ["Forest Dragon"], ["behemoth"]),
        ("Captain", "characters", ["Dragon Slaying Sword", "Barded Warhorse"], ["cavalry"]),
        ("Ser Krump", "characters", ["Wizard [Level 3 Wizard]"], ["wizard"]),
        ("Skeleton Chariots", "core", [], ["chariot"]),
    ],
)
def test_guesses(entry, category, options, traits):
    assert guesses.guess_unit(entry, category, options).traits == traits
