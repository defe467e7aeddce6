from decimal import Decimal

import pytest

from rosters.composition import Bar
from tests.rosters.composition.armies import amounts, report, several, unit


@pytest.mark.parametrize(
    ("profile", "category", "most"),
    [
        ("ninth-age", "lords", 700),
        ("ninth-age", "heroes", 1000),
        ("ninth-age", "rare", 500),
        ("old-world", "characters", 1000),
        ("old-world", "special", 1000),
        ("old-world", "rare", 500),
        ("old-world", "mercenaries", 400),
        ("old-world", "allies", 500),
        ("8th", "lords", 500),
        ("8th", "heroes", 500),
        ("8th", "special", 1000),
        ("8th", "rare", 500),
    ],
)
def test_a_cap_can_be_met_but_not_passed(profile, category, most):
    assert amounts(profile, 2000, [unit(category, most)], f"share:{category}") == []
    assert amounts(profile, 2000, [unit(category, most + 1)], f"share:{category}") == [1]


@pytest.mark.parametrize("profile", ["ninth-age", "old-world", "8th"])
def test_core_is_a_quarter_of_the_limit(profile):
    assert amounts(profile, 2000, [unit("core", 500)], "share") == []
    assert amounts(profile, 2000, [unit("core", 499)], "share") == [-1]


def test_percentages_are_not_rounded():
    assert amounts("old-world", 1999, [unit("core", 499), unit("rare", 500)], "share") == [
        Decimal("-0.75"),
        Decimal("0.25"),
    ]


def test_the_ninth_ages_hero_cap_covers_lords_too():
    assert amounts("ninth-age", 2000, [unit("lords", 700), unit("heroes", 300)], "share:heroes") == []
    assert amounts("ninth-age", 2000, [unit("lords", 700), unit("heroes", 301)], "share:heroes") == [1]


@pytest.mark.parametrize(
    ("limit", "row"),
    [
        (1999, (3, 0, 2, 3, 1)),
        (2000, (4, 1, 3, 4, 2)),
        (2999, (4, 1, 3, 4, 2)),
        (3000, (6, 2, 4, 5, 3)),
        (4000, (8, 3, 5, 6, 4)),
    ],
)
def test_seventh_edition_counts_slots(limit, row):
    for category, slots in zip(("characters", "lords", "core", "special", "rare"), row, strict=True):
        beyond = -1 if category == "core" else 1
        assert amounts("7th", limit, several(slots, category), f"slots:{category}") == []
        assert amounts("7th", limit, several(slots + beyond, category), f"slots:{category}") == [beyond]


def test_a_lord_takes_a_character_slot():
    assert amounts("7th", 2000, [unit("lords"), *several(4, "heroes")], "slots:characters") == [1]


def test_lords_and_heroes_are_characters_in_the_old_world():
    assert amounts("old-world", 2000, [unit("lords", 600), unit("heroes", 401)], "share:characters") == [1]


@pytest.mark.parametrize("profile", ["8th", "ninth-age"])
def test_characters_of_no_rank_are_capped_together(profile):
    def army(points):
        return [unit("characters", 500), unit("characters", points), unit("core", 500)]

    assert amounts(profile, 2000, army(500), "share") == []
    assert amounts(profile, 2000, army(501), "share") == [1]
    found = report(profile, 2000, army(500))
    assert any(note.startswith("Could not check “Lords: at most") for note in found.notes)
    assert [bar.name for bar in found.bars] == ["Lords and Heroes", "Core", "Special", "Rare"]


def test_bars_show_points_or_slots():
    assert Bar("Core", 120, 500, None, "points") in report("8th", 2000, [unit("core", 120)]).bars
    assert Bar("Rare", 1, None, 2, "slots") in report("7th", 2000, [unit("rare", 120)]).bars


def test_a_category_that_the_profile_lacks_is_noted():
    assert "category of Ogres" in report("8th", 2000, [unit("mercenaries", name="Ogres")]).notes[-1]
