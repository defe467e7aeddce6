import pytest

from tests.rosters.composition.armies import amounts, report, several, unit


@pytest.mark.parametrize("profile", ["ninth-age", "old-world", "8th", "7th"])
@pytest.mark.parametrize(("generals", "expected"), [(0, [-1]), (1, []), (2, [1])])
def test_a_list_has_one_general(profile, generals, expected):
    assert amounts(profile, 2000, [unit("heroes"), *several(generals, "heroes", general=True)], "general") == expected


@pytest.mark.parametrize(("profile", "least"), [("ninth-age", 4), ("old-world", 3), ("8th", 3)])
def test_characters_are_not_units(profile, least):
    assert amounts(profile, 2000, several(least, "core"), "units") == []
    assert amounts(profile, 2000, [unit("heroes"), *several(least - 1, "core")], "units") == [-1]


def test_two_units_and_three_war_machines_make_three_in_the_ninth_age():
    guns = several(3, "special", traits=("war_machine",))

    assert amounts("ninth-age", 2000, several(2, "core") + guns, "units") == [-1]
    assert amounts("ninth-age", 2000, several(3, "core") + guns, "units") == []


@pytest.mark.parametrize("trait", ["war_machine", "war_beast", "swarm"])
def test_the_old_world_leaves_some_troops_out(trait):
    army = [*several(2, "core"), unit("special", traits=(trait,))]

    assert amounts("old-world", 2000, army, "units") == [-1]
    assert "not counted: Spearmen" in report("old-world", 2000, army).breaches[-1].message
    assert amounts("8th", 2000, army, "units") == []
