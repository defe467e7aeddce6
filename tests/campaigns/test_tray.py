import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.battles.tray import Handful, parse
from clubs.errors import Invalid, Refusal
from ledger.models import Entry
from tests.kingdoms import Isle


@given(st.integers(1, 200), st.integers(2, 100), st.integers(-999, 999), st.sampled_from(["", " "]))
def test_any_handful_reads_back_as_it_is_written(count, sides, modifier, gap):
    handful = Handful(count, sides, modifier)
    assert parse(str(handful)) == handful
    assert parse(f"{gap}{count}{gap}d{gap}{sides}{gap}{'+−'[modifier < 0]}{gap}{abs(modifier)}") == handful


@given(st.text("0123456789dD+- x²", max_size=12))
def test_anything_else_is_within_the_limits_or_refused(text):
    try:
        handful = parse(text)
    except Invalid as refusal:
        assert refusal.message.startswith(("Write the dice", "A roll", "A die"))
    else:
        assert 1 <= handful.count <= 200 and 2 <= handful.sides <= 100 and abs(handful.modifier) <= 999


@pytest.mark.parametrize(
    ("formula", "why"),
    [("201D6", "1 to 200"), ("0D6", "1 to 200"), ("D1", "2 to 100"), ("D101", "2 to 100"), ("D6+1000", "999")],
)
def test_a_refusal_names_the_limit(formula, why):
    with pytest.raises(Invalid, match=why):
        parse(formula)


def test_a_throw_is_logged_witnessed_and_never_tried_twice(club, dwarfs, goblins):
    battle = dwarfs.start(goblins)
    sent = {"formula": "3d6 + 2", "label": "Charge", "rolls": [{"faces": [1, 4, 6]}]}
    reply = dwarfs.api.post(f"/api/v1/battles/{battle}/roll-dice/", sent).json()
    assert reply["entry"]["said"].endswith("rolled 3D6+2 for “Charge”: 13 (1, 4, 6).")
    assert "Confirm this roll" in " ".join(goblins.web.get(f"/battles/{battle}/dice/").text.split())
    with pytest.raises(Refusal, match="last roll"):
        dwarfs.do("undo", on=Entry.objects.get(action="start_battle").pk)

    later = dwarfs.do("roll_dice", formula="D6", dice=[2])
    club.organiser.do("take_back", on=reply["entry"]["id"], reason="Out of range")
    with pytest.raises(Refusal, match="Roll those D6 first"):
        dwarfs.do("roll_dice", formula="3D8")
    again = dwarfs.do("roll_dice", formula="2D6", label="Something else")
    assert (later.rolls[0].used, again.rolls[0].used) == ([2], [1, 4])
    assert len(dwarfs.do("roll_dice", formula="200D6").rolls[0].used) == 200


def test_a_battle_on_a_map_has_a_tray(club):
    isle = Isle(club, [club.organiser, bob := club.player("Bob")])
    isle.reveal()
    isle.attack(club.organiser, bob)
    form = {"count": 2, "sides": 6, "modifier": -1, "formula": "", "dice": "table", "told": "3 4"}
    bob.web.post(f"/encounters/{isle.world.unfinished[0].pk}/roll-encounter-dice/", form)
    assert club.said == "Bob rolled 2D6-1: 6 (3, 4)."
