import hmac
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.errors import Invalid
from ledger import chance, reading
from ledger.models import Chain


def take_back(club, done):
    club.organiser.do("take_back", on=done.entry.pk, reason="For the test")


@pytest.mark.parametrize("second_try", [None, [6] * 10, [{"hits": 0}]], ids=["app", "faces", "hits"])
def test_undo_and_redo_gives_the_same_dice(club, aftermath, second_try):
    first = aftermath.do("roll_casualties", unit="Longbeards")
    score = aftermath.career("Longbeards").casualty_score
    take_back(club, first)
    aftermath.do("roll_casualties", unit="Rangers")  # spends the next seed

    again = aftermath.do("roll_casualties", unit="Longbeards", dice=second_try)

    assert (again.rolls[0].faces, aftermath.career("Longbeards").casualty_score) == (first.rolls[0].faces, score)
    assert club.verify().rolls == 2


def test_a_key_names_the_chance_and_not_the_target(club, aftermath):
    aftermath.skip_to(3)
    take_back(club, aftermath.do("award_renown", favoured="Rangers", dice=[2]))
    aftermath.do("award_renown", favoured="Longbeards", dice=[6])
    assert aftermath.career("Longbeards").renown == 2


def test_a_larger_count_keeps_the_old_faces_and_needs_witnessing_again(club, dwarfs, goblins):
    dwarfs.start(goblins)
    dwarfs.pick()
    dwarfs.do("state_result", winner=None)
    report = dwarfs.report(Rangers=2)
    dwarfs.do("collect_gold")
    dwarfs.do("roll_casualties", unit="Rangers", dice=[1, 1])
    goblins.do("confirm_rolls")
    take_back(club, report)
    dwarfs.report(Rangers=3)
    dwarfs.do("collect_gold")

    (roll,) = dwarfs.do("roll_casualties", unit="Rangers", dice=[5]).rolls

    assert (roll.faces, roll.state) == ([1, 1, 5], "unconfirmed")


@pytest.mark.parametrize("dice", [[7, 1], [0, 1], [1], [1, 2, 3], [{"hits": 1}]])
def test_impossible_table_dice_are_refused(aftermath, dice):
    with pytest.raises(Invalid, match="Injury roll for Thane"):
        aftermath.do("roll_injury", unit="Thane", dice=dice)


def test_an_app_roll_reveals_the_promised_seed_and_the_next_is_in_no_download(club, aftermath):
    promised = Chain.objects.get().next_seed
    body = reading.body_of(aftermath.do("roll_casualties", unit="Rangers").entry)
    download = b"".join(aftermath.web.get(f"/clubs/{club.row.pk}/log/download/").streaming_content).decode()

    assert (body["seed"], promised in download, Chain.objects.get().next_seed in download) == (promised, True, False)


@given(st.text(max_size=20), st.integers(0, 199), st.sampled_from([3, 6, 20]))
def test_app_dice_follow_the_documented_recipe(key, position, sides):
    digest = hmac.new(b"seed", f"{key}#{position}#0".encode(), "sha256").digest()
    first_fair = next(byte for byte in digest if byte < 256 // sides * sides)
    assert chance.app_face("seed", key, position, sides) == first_fair % sides + 1


def test_app_dice_are_even():
    counts = Counter(chance.app_face("seed", f"key {n}", 0, 6) for n in range(60_000))
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5  # chi-squared, 5 degrees, p = 0.001
