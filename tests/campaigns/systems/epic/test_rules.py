from decimal import Decimal
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.systems.epic.rules import marches, table
from campaigns.systems.epic.rules.marches import Unit
from campaigns.systems.epic.rules.pack import shipped

PACK = shipped()
KEEP, FIELD = PACK.armies[:2]
LORD = Unit(1, Decimal(400), character=True, general=True)
HERO, MAGE = Unit(2, Decimal(100), character=True), Unit(3, Decimal(100), character=True, traits=["wizard"])
SPEARS, BOWS, KNIGHTS = Unit(4, Decimal(500)), Unit(5, Decimal(1)), Unit(6, Decimal(899), traits=["cavalry"])
ARMY = [LORD, HERO, MAGE, SPEARS, BOWS, KNIGHTS]


class Loaded:
    def __init__(self, *faces):
        self.faces, self.keys = list(faces), []

    def roll(self, count, sides=6, *, key, purpose):
        assert key not in self.keys
        self.keys.append(key)
        return (self.faces.pop(0),)


def test_the_preset_has_the_published_figures():
    sides = {side: [each.allowance for each in PACK.armies if PACK.side_of(each) == side] for side in (1, 2)}
    assert sides == {1: [2500] * 4, 2: [5000] * 2}
    assert (PACK.game.turns, PACK.game.minutes, PACK.markers.count) == (8, 10, 6)
    assert [len(PACK.sheet(each.key)) for each in PACK.armies] == [3] * 6
    assert sum(each.garrison for each in PACK.armies) == 1
    assert all(each.origin == "house" for each in (*PACK.objectives, *PACK.cards))


@pytest.mark.parametrize(("points", "objection"), [("2500", None), ("2500.5", "Remove 0.5.")])
def test_the_general_is_free(points, objection):
    found = marches.objection_to_list([LORD, Unit(2, Decimal(points))], FIELD, PACK)
    assert found is None if objection is None else found.endswith(objection)


def test_a_list_needs_a_general_and_a_garrison_needs_infantry():
    assert "no general" in marches.objection_to_list([SPEARS], FIELD, PACK)
    assert "infantry regiment" in marches.objection_to_list([LORD, KNIGHTS], KEEP, PACK)


@pytest.mark.parametrize("march", ["forced", "flank"])
def test_half_goes_by_points(march):
    assert marches.objection_to_orders(march, ARMY, [1, 2, 4], [], FIELD, PACK) is None
    assert "1,001 points, and 1,000 may" in marches.objection_to_orders(march, ARMY, [1, 2, 4, 5], [], FIELD, PACK)


def test_scouts_have_no_limit_and_a_forced_march_needs_a_unit():
    assert marches.objection_to_orders("disciplined", ARMY, [4, 5, 6], [], FIELD, PACK) is None
    assert "at least one unit" in marches.objection_to_orders("forced", ARMY, [], [], FIELD, PACK)


@pytest.mark.parametrize(
    ("garrison", "allowed"),
    [
        ([4], True),
        ([4, 2], True),
        ([], False),
        ([2], False),
        ([4, 5], False),
        ([4, 1, 2], False),
        ([4, 3], False),
        ([6], False),
    ],
)
def test_the_garrison(garrison, allowed):
    assert (marches.objection_to_orders("disciplined", ARMY, [], garrison, KEEP, PACK) is None) == allowed


def test_when_each_part_arrives():
    def arrives(march, detached, left_over=False):
        found = marches.arrival(
            marches.role_of(march, detached=detached, garrison=False, left_over=left_over), [], PACK
        )
        return found.turn, found.needs

    assert [arrives(*each) for each in product(marches.MARCHES, (True, False))] == [
        *((0, None), (2, 3)),
        *((0, None), (2, None)),
        *((3, 3), (2, None)),
    ]
    assert {arrives(*each, True) for each in product(marches.MARCHES, (True, False))} == {(2, 3)}
    assert "may charge" in marches.arrival("flanker", ["cavalry"], PACK).may
    assert "cannot march or charge" in marches.arrival("flanker", [], PACK).may


@pytest.mark.parametrize("chosen", list(product(marches.MARCHES, repeat=4)))
def test_every_combination_of_forced_march(chosen):
    first, second = "forced" in chosen[:2], "forced" in chosen[2:]
    found = table.opening([1 + place // 2 for place, march in enumerate(chosen) if march == "forced"])
    expected = {(True, True): (None, False), (True, False): (1, False), (False, True): (2, False)}
    assert (found.chooser, found.turn_lost) == expected.get((first, second), (None, True))


@pytest.mark.parametrize(
    ("faces", "markers", "slain", "order"),
    [
        ([2, 6, 4], {}, [], [2, 3, 1]),
        ([4, 4, 5], {2: 1}, [], [3, 2, 1]),  # a marker breaks a tie, and never beats a higher die
        ([4, 4, 1, 2, 5], {1: 1, 2: 1, 3: 3}, [], [2, 1, 3]),
        ([3, 3, 3, 6, 6, 1, 2], {3: 1}, [], [3, 2, 1]),  # only those still level roll again, as often as it takes
        ([6, 2, 2, 1, 5], {}, [], [1, 3, 2]),  # a tie for last place is broken too
        ([1, 2], {1: 5}, [1], [3, 2, 1]),
    ],
)
def test_honour_and_its_ties(faces, markers, slain, order):
    dice = Loaded(*faces)
    assert table.honour({1: "Ada", 2: "Bob", 3: "Cy"}, slain, markers, dice, ("honour",)) == order
    assert dice.faces == []


@pytest.mark.parametrize(("faces", "pools"), [((2, 4, 6), (12, 8)), ((1, 1, 1), (3, 2)), ((6, 6, 6, 1), (18, 7))])
def test_magic(faces, pools):
    assert table.magic(faces, PACK) == pools


def test_a_council_test_passes_on_the_leadership_itself():
    assert table.passes_council((4, 4), 8) and not table.passes_council((4, 5), 8)


def test_each_order_of_numbers_comes_from_exactly_one_throw():
    throws = product(*(range(1, sides + 1) for sides in range(6, 1, -1)))
    assert sorted(tuple(table.drawn(faces)) for faces in throws) == list(permutations(range(1, 7)))


@given(st.randoms(use_true_random=False), st.dictionaries(st.integers(1, 20), st.integers(0, 3), min_size=1))
def test_a_ranking_holds_everyone_once(random, markers):
    first = {pk: random.randint(1, 6) for pk in markers}

    class Dice:
        def roll(self, count, *, key, purpose):
            return (key[-2] if key[-1] else first[key[-2]],)

    order = table.ranked({pk: str(pk) for pk in markers}, Dice(), (), "Honour", markers)
    assert order == sorted(markers, key=lambda pk: (first[pk], markers[pk], pk), reverse=True)
