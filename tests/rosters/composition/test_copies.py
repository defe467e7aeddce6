import pytest

from rosters.composition import Marks, Profile, Upgrade, check, profiles
from tests.rosters.composition.armies import amounts, report, several, unit


@pytest.mark.parametrize(
    ("profile", "category", "limit", "most"),
    [
        *(
            ("ninth-age", category, limit, most)
            for category, row in {
                "lords": (2, 3, 3, 6),
                "heroes": (2, 3, 3, 6),
                "characters": (2, 3, 3, 6),
                "special": (2, 3, 3, 6),
                "core": (2, 4, 4, 8),
                "rare": (1, 2, 2, 4),
            }.items()
            for limit, most in zip((1500, 1501, 3999, 4000), row, strict=True)
        ),
        ("8th", "special", 2999, 3),
        ("8th", "rare", 2999, 2),
        ("8th", "special", 3000, 6),
        ("8th", "rare", 3000, 4),
    ],
)
def test_copies_of_one_entry(profile, category, limit, most):
    assert amounts(profile, limit, [unit(category)] * most, "copies") == []
    assert amounts(profile, limit, [unit(category)] * (most + 1), "copies") == [1]


@pytest.mark.parametrize(
    ("marks", "row"),
    [
        (Marks(zero_to=5), (3, 5, 10)),
        (Marks(zero_to=1), (1, 1, 2)),
        (Marks(one_of_a_kind=True), (1, 1, 2)),
        (Marks(once_per_army=True), (1, 1, 1)),
    ],
)
def test_marks_limit_a_model_or_an_upgrade(marks, row):
    banner = (Upgrade("Banner", marks=marks),)
    for limit, most in zip((1500, 2500, 4000), row, strict=True):
        assert amounts("ninth-age", limit, [unit("core", marks=marks)] * most, ("entry", "copies")) == []
        assert amounts("ninth-age", limit, [unit("core", marks=marks)] * (most + 1), "entry") == [1]
        assert amounts("ninth-age", limit, several(most, "core", upgrades=banner), "upgrade") == []
        assert amounts("ninth-age", limit, several(most + 1, "core", upgrades=banner), "upgrade") == [1]


def test_a_moved_unit_counts_points_in_its_new_category_and_copies_in_its_old():
    moved = unit("core", 250, "Chariots", moved_from="special")
    army = [moved, moved, unit("special", 250, "Chariots")]

    assert amounts("ninth-age", 2000, army, ("copies", "share")) == []
    assert amounts("ninth-age", 2000, [*army, moved], "copies") == [1]


def test_an_entry_in_two_categories_with_no_original_is_noted():
    army = [unit("core"), unit("special")] * 2

    assert amounts("ninth-age", 2000, army, "copies") == []
    assert any("copies of Spearmen" in note for note in report("ninth-age", 2000, army).notes)


def test_renaming_a_unit_does_not_hide_a_copy():
    army = [
        unit("rare", name="Bess", entry="Organ Gun"),
        unit("rare", name="organ  gun"),
        unit("rare", name="Organ Gun"),
    ]

    [breach] = [each for each in report("8th", 2000, army).breaches if each.key == "copies:rare:organ gun"]
    assert breach.units == ("Bess", "organ  gun", "Organ Gun")
    assert breach.message == "Organ Gun: taken 3 times, and the most is 2. Remove 1."


def test_a_profile_without_marks_says_so():
    army = [unit("core", marks=Marks(zero_to=1))] * 2

    assert amounts("8th", 2000, army, "entry") == []
    assert any("no rule for marks" in note for note in report("8th", 2000, army).notes)


def test_a_profile_can_hold_an_army_book_limit():
    limit = {"name": "Spearmen", "most": 1, "per_points": 1000}
    profile = Profile.model_validate(profiles()["old-world"].model_dump() | {"entries": [limit]})

    for points, broken in ((1999, True), (2000, False)):
        keys = [breach.key for breach in check([unit("core")] * 2, profile, points).breaches]
        assert ("entry:spearmen" in keys) is broken
