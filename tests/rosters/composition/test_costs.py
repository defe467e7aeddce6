from decimal import Decimal

import pytest

from rosters.composition import Choice, Upgrade
from tests.rosters.composition.armies import amounts, report, unit


def test_only_the_ninth_age_rounds_each_unit_up():
    army = [Choice("Goblins", "core", models=15, model_cost=Decimal("4.5"))] * 2

    assert report("ninth-age", 2000, army).points == 136
    assert report("8th", 2000, army).points == 135


def test_a_unit_is_rounded_once_with_its_upgrades():
    shields = Upgrade("Shields", Decimal("0.5"), per_model=True)

    assert (
        Choice("Goblins", "core", models=15, model_cost=Decimal("4.5"), upgrades=(shields,)).cost(round_up=True) == 75
    )


@pytest.mark.parametrize(("category", "cost"), [("lords", 160), ("heroes", 140), ("core", 140), ("characters", None)])
def test_a_lord_pays_the_first_price(category, cost):
    assert unit(category, 100, upgrades=(Upgrade("Sword", Decimal(60), Decimal(40)),)).cost() == cost


@pytest.mark.parametrize("profile", ["ninth-age", "old-world", "8th", "7th"])
def test_the_points_limit(profile):
    assert amounts(profile, 2000, [unit("core", 2000)], "points") == []
    assert amounts(profile, 2000, [unit("core", 2001)], "points") == [1]


def test_nonsense_is_refused():
    with pytest.raises(ValueError, match="points limit"):
        report("8th", 0, [])
    with pytest.raises(ValueError, match="not a category"):
        unit("elite")
