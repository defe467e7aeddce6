import pytest

from clubs.errors import Refusal
from tests import replayed
from tests.play import AXE, unit


def renown(player):
    return {each.name: each.renown for each in player.realm.units if each.renown}


def test_renown_for_surviving_the_bonus_and_being_favoured(dwarfs, goblins):
    dwarfs.fight(goblins, units=["Thane", "Rangers", "Gyrocopters"], Rangers={"bonus": True}, Gyrocopters="fled")
    dwarfs.skip_to(3)
    with pytest.raises(Refusal, match="a unit that fought"):
        dwarfs.do("award_renown", favoured="Thunderers")

    dwarfs.do("award_renown", favoured="Gyrocopters", dice=[4])

    assert renown(dwarfs) == {"Thane": 6, "Rangers": 2, "Gyrocopters": 4}


@pytest.mark.parametrize(("face", "gained"), [(3, 1), (4, 2)])
def test_in_another_scenario_the_bonus_needs_a_4(dwarfs, goblins, face, gained):
    dwarfs.fight(goblins, scenario="other", Rangers={"bonus": True})
    dwarfs.skip_to(3)
    dwarfs.do("award_renown", favoured="Thane", dice=[[face], [1]])
    assert renown(dwarfs)["Rangers"] == gained


def test_borderlands_train_units_that_stayed_at_home(dwarfs, goblins):
    dwarfs.adjust("grant_territory", kind="borderlands", upgraded=True)
    dwarfs.fight(goblins, units=["Thane"])
    dwarfs.skip_to(3)
    home = [dwarfs.unit(name).pk for name in ("Rangers", "Thunderers", "Longbeards")]
    with pytest.raises(Refusal, match="take 2 units"):
        dwarfs.do("award_renown", favoured="Thane", guards=home)

    dwarfs.do("award_renown", favoured="Thane", guards=home[:2], dice=[[4], [3], [1]])

    assert renown(dwarfs) == {"Thane": 7, "Rangers": 1}


def test_a_new_rank_prompts_for_an_ability_which_is_never_taken_twice(dwarfs):
    dwarfs.adjust("adjust_unit", unit="Rangers", renown=15)
    assert dwarfs.waiting == ["Choose a veteran ability"]
    dwarfs.do("choose_ability", unit="Rangers", ability="volley")
    with pytest.raises(Refusal, match="already"):
        dwarfs.do("choose_ability", unit="Rangers", ability="volley")
    dwarfs.do("choose_ability", unit="Rangers", ability="fleet")

    with pytest.raises(Refusal, match=r"no free slot\. The next comes at 30 renown"):
        dwarfs.do("choose_ability", unit="Rangers", ability="drill")
    assert dwarfs.waiting == []


def test_items_need_a_slot_and_room_in_the_limit_and_cost_points_not_gold(dwarfs):
    axe, ring = (dwarfs.adjust("grant_item", **{**AXE, "name": name}).result for name in ("Axe", "Ring"))
    with pytest.raises(Refusal, match="no free slot"):
        dwarfs.do("equip_item", item=axe, unit="Rangers")
    dwarfs.do("equip_item", item=axe, unit="Thane")
    dwarfs.adjust("adjust_unit", unit="Rangers", renown=5)
    with pytest.raises(Refusal, match=r"Magic items limit is 1\. A Bazaar raises it"):
        dwarfs.do("equip_item", item=ring, unit="Rangers")
    assert (dwarfs.realm.points, dwarfs.gold) == (522, 5)

    dwarfs.do("stow_item", item=axe)
    assert dwarfs.realm.points == 497


def test_an_overfull_vault_must_be_thinned_before_the_aftermath_ends(aftermath):
    aftermath.skip_to(7)
    weapons = [aftermath.adjust("grant_item", **{**AXE, "name": f"Axe {n}"}).result for n in range(7)]
    with pytest.raises(Refusal, match="holds 6 of each kind"):
        aftermath.do("finish_aftermath")
    aftermath.do("discard_item", item=weapons[0])
    assert aftermath.do("finish_aftermath").entry


@replayed.fixture
def wizards(club):
    units = [unit("Mage", "characters", 60, max_wizard_level=3), unit("Guard", models=10)]
    return club.player("Ann").muster("College", "Empire of Man", units, lands=["tower"], quest="magic", lore="Illusion")


def test_a_wizards_level_is_the_lowest_of_three_and_adds_its_points(wizards):
    def level():
        return wizards.realm.general.wizard_level, wizards.realm.general.points

    assert level() == (2, 90)  # a general starts with one slot, and the tower allows level 2
    wizards.adjust("adjust_unit", unit="Mage", renown=30)
    assert level() == (2, 90)
    wizards.adjust("grant_territory", kind="nexus", upgraded=True)
    assert level() == (3, 120)
    wizards.adjust("revoke_territory", territory=wizards.realm.lands[0].id)
    assert level() == (1, 60)


def test_master_of_magic_rolls_again_for_a_spell_already_owned(wizards, goblins):
    wizards.club.trust_table_dice()
    wizards.do("roll_spell", unit="Mage", lore="Illusion", dice=[2])
    with pytest.raises(Refusal):
        wizards.do("roll_spell", unit="Mage", lore="Necromancy")
    wizards.fight(goblins, quest_points=3)
    wizards.skip_to(4)

    wizards.do("record_quest", dice=[[2], [5]])

    assert [item.name for item in wizards.realm.vault] == ["Illusion 5"]


def test_the_artefact_is_bought_home_and_cannot_be_sought_twice(dwarfs, goblins):
    dwarfs.fight(goblins, quest_points=2)
    dwarfs.skip_to(4)
    dwarfs.do("record_quest", buy=True)
    assert ([item.name for item in dwarfs.realm.vault], dwarfs.gold, dwarfs.step) == (["Axe of Grudges"], 10, 4)

    with pytest.raises(Refusal, match="own axe of grudges already"):
        dwarfs.do("choose_quest", quest="artefact", item={**AXE, "name": "axe of grudges"})
    dwarfs.do("choose_quest", quest="scout")
    assert dwarfs.step == 5


def test_progress_carries_over_and_defending_the_realm_pays_10(dwarfs, goblins):
    for points in (2, 1):
        goblins.fight(dwarfs, quest_points=points)
        goblins.skip_to(4)
        before = goblins.gold
        goblins.do("record_quest")
        if points == 2:
            assert goblins.gold == before
            goblins.skip_to(8)
    assert goblins.gold == before + 10


def test_abandoning_loses_progress_and_scouting_gives_two_rolls(aftermath, goblins):
    aftermath.adjust(quest_progress=2)
    aftermath.skip_to(4)
    aftermath.do("abandon_quest")
    aftermath.do("choose_quest", quest="scout")
    assert aftermath.holding.domain.quest_progress == 0
    aftermath.skip_to(8)

    aftermath.fight(goblins)
    aftermath.skip_to(4)
    aftermath.do("record_quest", buy=True)
    aftermath.do("choose_quest", quest="defend")
    aftermath.skip_to(6)
    aftermath.do("explore", dice=[1, 1])
    aftermath.do("explore", dice=[1, 2])
    assert "explore" not in aftermath.open_actions()


def test_points_reported_for_one_quest_do_not_count_for_the_next(dwarfs, goblins):
    goblins.fight(dwarfs, quest_points=3)
    first = goblins.army
    goblins.fight(dwarfs, quest_points=3)
    second, goblins.army = goblins.army, first
    goblins.skip_to(4)
    goblins.do("record_quest")
    goblins.do("choose_quest", quest="artefact", item=AXE)
    goblins.skip_to(8)

    goblins.army = second
    goblins.skip_to(5)

    assert (goblins.holding.domain.quest, goblins.holding.domain.quest_progress) == ("artefact", 0)
