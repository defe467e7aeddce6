"""Nothing gives a second try at a roll, and typed dice need someone to see them."""

import pytest

from clubs.errors import Forbidden, Refusal
from ledger.models import Entry
from tests.play import unit


def test_a_wizard_bought_again_has_the_same_spell_roll(club, goblins):
    aftermath = club.tomb_kings(quest="defend")
    aftermath.fight(goblins)
    aftermath.adjust(gold=50)
    aftermath.adjust("grant_territory", kind="keep")
    aftermath.skip_to(7)
    faces = []
    for name in ("Mage", "Seer", "Witch", "Warlock"):
        bought = aftermath.do("recruit_unit", **unit(name, "characters", 60, traits=["wizard"]))
        faces.append(aftermath.do("roll_spell", unit=name, lore="Illusion", dice=None).rolls[0].used)
        club.organiser.do("take_back", on=bought.entry.pk, reason="Wrong wizard")
    assert faces == [faces[0]] * 4
    club.verify()


def test_ruins_granted_again_are_searched_with_the_same_die(club, aftermath):
    aftermath.adjust(gold=0)
    aftermath.skip_to(6)
    granted = aftermath.adjust("grant_territory", kind="ruins", upgraded=True)
    aftermath.do("search_ruins", territory="ruins", dice=[2])
    club.organiser.do("take_back", on=granted.entry.pk, reason="Not theirs")
    aftermath.adjust("grant_territory", kind="ruins", upgraded=True)

    assert aftermath.do("search_ruins", territory="ruins", dice=[6]).rolls[0].used == [2]


@pytest.mark.parametrize(("formula", "faces", "total"), [("D66", [3, 5], 35), ("d666+1", [6, 1, 2], 613)])
def test_a_d66_is_read_as_tens_and_units(club, dwarfs, goblins, formula, faces, total):
    dwarfs.start(goblins)
    (roll,) = dwarfs.do("roll_dice", formula=formula, dice=faces).rolls
    assert (roll.sides, f": {total} " in club.said) == (6, True)


def test_an_organiser_who_plays_needs_a_second_person_to_void_their_battle(club, goblins):
    olive = club.dwarfs(club.organiser)
    olive.start(goblins)
    started = Entry.objects.get(action="start_battle").pk
    olive.do("roll_dice", formula="D6")

    assert "a battle fought again has new dice" in olive.web.get(f"/entries/{started}/").text
    with pytest.raises(Refusal, match="another organiser"):
        olive.do("take_back", on=started, reason="Bad dice")
    asked = olive.do("ask_take_back", on=started, reason="Bad dice").result
    with pytest.raises((Forbidden, Refusal)):
        olive.do("agree", on=asked)
    goblins.do("agree", on=asked)
    assert Entry.objects.get(pk=started).taken_back


def test_two_players_cannot_correct_a_roll_that_was_upheld(club, aftermath, goblins):
    roll = aftermath.do("roll_injury", unit="Thane", dice=[1, 3]).rolls[0].pk
    goblins.do("dispute_roll", on=roll, reason="Cocked")
    club.organiser.do("uphold_roll", on=roll, reason="It lay flat")

    with pytest.raises(Refusal, match="An organiser has ruled"):
        aftermath.do("ask_correction", on=roll, faces=[6, 6], reason="We agree")


def test_away_from_a_table_the_app_rolls_unless_the_organiser_says_otherwise(club):
    kings, spell = club.tomb_kings(quest="defend"), {"unit": "Mortuary Priest", "lore": "Necromancy", "dice": [6]}
    with pytest.raises(Refusal, match="the app rolls when no opponent is watching"):
        kings.do("roll_spell", **spell)
    club.trust_table_dice()
    assert kings.do("roll_spell", **spell).rolls[0].used == [6]


def test_an_organiser_can_forbid_typed_dice(club, aftermath):
    club.organiser.do("change_campaign", table_dice="never")
    with pytest.raises(Refusal, match="app dice only"):
        aftermath.do("roll_injury", unit="Thane", dice=[6, 6])
    assert aftermath.do("roll_injury", unit="Thane").rolls


def test_faces_sent_with_a_request_for_app_dice_are_refused(dwarfs, goblins):
    sent = {"formula": "2D6", "dice": "app", "rolls": [{"faces": [6, 6]}]}
    reply = dwarfs.api.post(f"/api/v1/battles/{dwarfs.start(goblins)}/roll-dice/", sent)
    assert (reply.status_code, dwarfs.rolls) == (400, [])
