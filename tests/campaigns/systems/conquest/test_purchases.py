"""Every way of buying charges, and charges once however often it is sent."""

from decimal import Decimal

import pytest

from tests.play import unit

INJURED = [("roll_injury", {"unit": "Thane", "dice": [1, 3]})]
BLOODIED = [("roll_injury", {"unit": "Thane", "dice": [4, 4]}), ("roll_casualties", {"unit": "Rangers", "dice": [1]})]
FOUND = [("explore", {"dice": [2, 3]})]
TAKEN = [*FOUND, ("take_territory", {"kind": "armoury"})]


@pytest.mark.parametrize(
    ("step", "first", "purchase", "given", "price"),
    [
        (2, INJURED, "reroll_injury", {"unit": "Thane", "dice": [4, 4]}, 1),
        (2, BLOODIED, "reroll_casualties", {"unit": "Rangers", "dice": [6]}, 1),
        (5, [], "build_barracks", {}, 5),
        (5, [], "upgrade_stronghold", {}, 30),
        (6, FOUND, "take_territory", {"kind": "armoury"}, 10),
        (6, TAKEN, "upgrade_territory", {"territory": "armoury"}, 15),
        (7, [], "recruit_unit", unit("Warriors"), 3),
        (7, [], "upgrade_unit", {"unit": "Longbeards", "points": Decimal("60.5"), "models": 5}, 4),
        (7, [], "recuperate", {"unit": "Longbeards", "dice": [6]}, 2),
    ],
)
def test_a_purchase_charges_exactly_once(aftermath, step, first, purchase, given, price):
    aftermath.skip_to(step)
    aftermath.adjust(gold=100)
    aftermath.adjust("adjust_unit", unit="Longbeards", casualty_score=1)
    for name, inputs in first:
        aftermath.do(name, **inputs)
    before = aftermath.gold
    repeats = [aftermath.do(purchase, key="one tap", **given).repeated for _ in range(2)]
    assert (repeats, before - aftermath.gold) == ([False, True], price)
