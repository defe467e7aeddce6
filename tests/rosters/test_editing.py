from decimal import Decimal

import pytest

from clubs.errors import Forbidden, Refusal
from ledger.actions import Stale
from tests import replayed
from tests.play import unit


@replayed.fixture
def peter(club):
    return club.player("Peter").bring(visibility="club")


@replayed.fixture
def nina(club):
    nina = club.player("Nina")
    terms = {"profile": "ninth-age", "points_limit": 2000, "visibility": "club"}
    nina.list = nina.do("start_list", name="The Herd", faction="beast herds", **terms).result
    return nina


def titles(player):
    return [line.unit.title for _, lines in player.army_list.sections for line in lines]


def breaches(player):
    return {breach.key: breach.amount for breach in player.army_list.report.standing}


def test_decimal_costs_round_up_once_for_each_unit_everywhere(nina):
    for _ in range(2):
        nina.do("add_list_unit", **unit("Mongrels", points=0, models=15, model_points=Decimal("4.5")))

    shown = nina.api.get(f"/api/v1/lists/{nina.list}/").json()
    assert (shown["faction"], shown["game"]) == ("Beast Herds", "ninth-age")
    assert ([each["total_points"] for each in shown["units"]], shown["points"]) == ([68, 68], 136)
    assert nina.api.get(f"/api/v1/units/{shown['units'][0]['id']}/").json()["total_points"] == 68
    assert '<b class="serif">136</b>' in nina.web.get(f"/lists/{nina.list}/").content.decode()
    assert nina.api.get(f"/api/v1/lists/{nina.do('copy_list').result}/").json()["points"] == 136


def test_an_upgrade_has_one_price_for_a_lord_and_another_for_a_hero(nina):
    nina.do("add_list_unit", **unit("Chieftain", "lords", 100))
    nina.do("equip_list_unit", unit="Chieftain", name="Ogre Sword", points=Decimal(30), hero_points=Decimal(20))
    assert nina.army_list.points == 130
    nina.do("change_list_unit", unit="Chieftain", category="heroes")
    assert nina.army_list.points == 120
    nina.do("unequip_list_unit", unit="Chieftain", option=1)
    assert nina.army_list.points == 100


@pytest.mark.parametrize(
    ("marks", "allowed"), [({"zero_to": 2}, 2), ({"mark": "one_of_a_kind"}, 1), ({"moved_from": "special"}, 3), ({}, 4)]
)
def test_a_units_marks_limit_its_copies(nina, marks, allowed):
    nina.do("add_list_unit", **unit("Chariot", **marks))
    for _ in range(allowed - 1):
        nina.do("copy_list_unit", unit="Chariot")
    before = set(breaches(nina))
    nina.do("copy_list_unit", unit="Chariot")
    assert [amount for key, amount in breaches(nina).items() if key not in before] == [1]


def test_an_upgrade_marked_once_per_army_is_counted_across_units(nina):
    for name in ("Chieftain", "Shaman"):
        before = set(breaches(nina))
        nina.do("add_list_unit", **unit(name, "heroes"))
        nina.do("equip_list_unit", unit=name, name="Totem", mark="once_per_army")
    assert [amount for key, amount in breaches(nina).items() if key not in before] == [1]


def test_resizing_an_imported_unit_asks_once_what_a_model_costs(club, peter):
    with pytest.raises(Refusal, match="points for each model of Longbeards"):
        peter.do("change_list_unit", unit="Longbeards", models=12)
    peter.do("change_list_unit", unit="Longbeards", models=12, model_points=Decimal(13))
    assert peter.army_list.points == 497 + 26
    peter.do("equip_list_unit", unit="Longbeards", name="Cloaks", points=Decimal("0.5"), per_model=True)
    peter.do("change_list_unit", unit="Longbeards", models=10)
    assert peter.army_list.points == 497 + 5


def test_units_are_copied_beside_their_original_and_moved_within_their_category(peter):
    peter.do("change_list_unit", unit="Longbeards", name="Greybeards")
    peter.do("copy_list_unit", unit="Greybeards")
    before = titles(peter)
    assert before[3:] == ["Greybeards", "Longbeards", "Gyrocopters"]

    done = peter.do("move_list_unit", unit="Greybeards", place=3)
    assert titles(peter) == [*before[:3], "Longbeards", "Gyrocopters", "Greybeards"]
    peter.do("undo", on=done.entry.pk)
    assert titles(peter) == before


def test_there_is_one_general_and_it_is_a_character(peter):
    peter.do("add_list_unit", **unit("Runesmith", "characters"))
    peter.do("change_list_unit", unit="Runesmith", is_general=True)
    assert [each.title for each in peter.army_list.units if each.is_general] == ["Runesmith"]
    with pytest.raises(Refusal, match="Only a character"):
        peter.do("change_list_unit", unit="Rangers", is_general=True)
    assert peter.listed("Runesmith").is_general


def test_an_edit_from_a_stale_second_device_is_refused(club, peter):
    seen = club.revision
    peter.do("unequip_list_unit", unit="Thane", option=1)
    with pytest.raises(Stale):
        peter.do("unequip_list_unit", unit="Thane", option=1, seen=seen)


def test_every_edit_can_be_undone_back_to_nothing(club, peter):
    first = peter.do("describe_list", name="Renamed", points_limit=750).entry
    peter.do("remove_list_unit", unit="Rangers")
    peter.do("share_list", visibility="private")
    peter.do("remove_list")
    assert peter.web.get(f"/lists/{peter.list}/").status_code == 404

    peter.do("undo", on=first.pk)

    assert (peter.army_list.roster.name, peter.army_list.points) == ("The Dwarfs of Bhurali-Dwar", 497)
    assert club.organiser.web.get(f"/lists/{peter.list}/").status_code == 200
    assert club.verify().unseen == 0


def test_only_an_organiser_waives_a_breach_and_the_reason_is_logged(club, peter):
    edit = peter.do("describe_list", points_limit=1000).entry
    waiver = {"on": peter.list, "breach": "share:core:least"}
    assert breaches(peter) == {"share:core:least": -40}
    with pytest.raises(Forbidden):
        peter.do("waive_breach", reason="Please", **waiver)

    club.organiser.do("waive_breach", reason="A new player", **waiver)

    assert peter.army_list.report.passes
    said = peter.api.get("/api/v1/entries/").json()["results"][0]["said"]
    assert said.startswith("Olive waived “Core") and said.endswith("Reason: A new player")
    club.organiser.do("withdraw_waiver", **waiver)
    assert not peter.army_list.report.passes
    peter.do("undo", on=edit.pk)
    assert peter.army_list.roster.points_limit == 500


def test_a_list_stops_at_200_units(nina):
    rows = "\n".join(f"Unit {n},1,10,core" for n in range(200))
    nina.bring(f"Unit,Models,Points,Category\n{rows}", faction="Beast Herds")
    with pytest.raises(Refusal, match="200 units at most"):
        nina.do("add_list_unit", **unit("One more"))
