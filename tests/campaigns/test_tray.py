import pytest
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from campaigns.battles.tray import Handful, parse
from clubs.errors import Invalid, Refusal
from ledger.models import Entry, Roll
from ledger.templatetags.action_tags import by_face
from tests.kingdoms import Isle


@given(st.integers(1, 200), st.integers(2, 100), st.integers(-999, 999), st.sampled_from(["", " "]))
def test_any_handful_reads_back_as_it_is_written(count, sides, modifier, gap):
    handful = Handful(count, sides, modifier)
    assert parse(str(handful)) == handful
    assert parse(f"{gap}{count}{gap}d{gap}{sides}{gap}{'+−'[modifier < 0]}{gap}{abs(modifier)}") == handful


@pytest.mark.parametrize("formula", ["2D6x10+5", "2d6 X 10 + 5", "2D6*10+5", "2D6×10+5"])
def test_dice_can_be_multiplied(formula):
    assert (parse(formula), str(parse(formula))) == (Handful(2, 6, 5, times=10), "2D6×10+5")


def test_a_large_handful_is_counted_by_face():
    counts = strip_tags(
        by_face(Roll(sides=6, count=5, faces=[6, 4, 4, 1, 6])).replace("<b>", " ").replace("<sm", " <sm")
    )
    assert counts == " ×1 1+: 5 ×0 2+: 4 ×0 3+: 4 ×2 4+: 4 ×0 5+: 2 ×2 6+: 2"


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
    [
        ("201D6", "1 to 200"),
        ("0D6", "1 to 200"),
        ("D1", "2 to 100"),
        ("D101", "2 to 100"),
        ("D6+1000", "999"),
        ("D6x0", "1 to 1000"),
    ],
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
    isle.do("roll_encounter_dice", bob, formula="2D6x10+5", dice=[3, 4])
    page = bob.web.get(f"/encounters/{isle.world.unfinished[0].pk}/").text
    assert "Total 75" in page.partition('id="tray"')[2].partition("</form>")[0]
