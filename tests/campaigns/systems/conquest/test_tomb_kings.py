import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from campaigns.systems.conquest.models import Territory
from campaigns.systems.conquest.rules import limits, soul_bind, territories
from campaigns.systems.conquest.rules.pack import Pack
from campaigns.systems.conquest.rules.presets import overlaid, presets
from campaigns.systems.conquest.rules.realm import Land, Realm, Unit, stronghold_of
from clubs.errors import Refusal
from tests import replayed
from tests.campaigns.systems.conquest.test_battleplans import PACK, Loaded
from tests.play import AXE, Club, unit

KHEMRI = "Tomb Kings of Khemri"


@replayed.fixture
def kings(club):
    return club.tomb_kings()


@replayed.fixture
def step_seven(kings, goblins):
    kings.fight(goblins)
    kings.skip_to(7)


@pytest.mark.parametrize(
    ("total", "before", "after", "renown"),
    [
        (-1, 3, 0, 0),
        (2, 3, 0, 0),
        (3, 3, 2, 0),
        (4, 2, 1, 0),
        (4, 1, 0, 0),
        (5, 2, 2, 0),
        (9, 2, 2, 0),
        (10, 1, 2, 0),
        (11, 3, 3, 0),
        (12, 1, 3, 4),
        (17, 2, 3, 4),
    ],
)
def test_the_soul_bind_chart(total, before, after, renown):
    bound = soul_bind.roll(Unit(1, "Bones", soul_bind=before), total - 7, PACK, Loaded([3, 4], [4]))
    assert (bound.total, bound.level, bound.renown) == (total, after, renown)


@pytest.mark.parametrize(
    ("fates", "bonus"), [({}, "+3"), ({"Tomb_Guard": "fled"}, "-1"), ({"Tomb_Prince": "destroyed"}, "+2")]
)
def test_every_unit_that_fought_rolls_with_its_modifiers_and_no_reroll(kings, goblins, fates, bonus):
    kings.fight(goblins, units=["Tomb Prince", "Tomb Guard"], **fates)
    kings.do("collect_gold")
    assert "Canopic Jars" in kings.club.said and len(kings.open_actions()["roll_soul_bind"]) == 2

    (roll,) = kings.do("roll_soul_bind", unit="Tomb Guard", dice=[3, 3]).rolls

    assert roll.purpose.endswith(f"({bonus})")
    assert not {"roll_injury", "roll_casualties", "reroll_injury", "reroll_casualties"} & set(kings.open_actions())


def test_a_general_who_crumbles_is_replaced(kings, goblins):
    kings.fight(goblins, Tomb_Prince="destroyed")
    kings.do("collect_gold")
    kings.do("roll_soul_bind", unit="Tomb Prince", dice=[2, 2])
    kings.do("appoint_general", unit="Mortuary Priest")
    assert (kings.unit("Tomb Prince").state, kings.realm.general.renown) == ("lost", 5)


def win(kings, goblins, margin="major", **more):
    kings.fight(goblins, winner=1, margin=margin, **more)
    kings.skip_to(4)
    kings.do("record_quest")


def test_quash_the_rebels(kings, goblins):
    for margin, scenario, points in (
        ("minor", "trap", 1),
        ("major", "trap", 4),
        ("major", "temple", 6),
        ("major", "trap", 6),
        ("minor", "temple", 6),
    ):
        win(kings, goblins, margin, scenario=scenario)
        assert (kings.holding.domain.quest, kings.holding.domain.quest_progress) == ("rebels", points)
        kings.skip_to(8)
    before = kings.gold

    win(kings, goblins, scenario="temple")

    assert (kings.gold - before, kings.holding.quest) == (9 + 10, None)
    assert "2 exploration rolls" in kings.club.said


def test_only_tomb_kings_defend_the_temple_or_take_their_quests(kings, goblins):
    goblins.start(kings, scenario="temple")
    with pytest.raises(Refusal, match="Only Tomb Kings"):
        goblins.do("choose_roles", first_side=1)
    with pytest.raises(Refusal):
        kings.club.player("Ann").muster("A", "Skaven", [unit("Chief", "characters")], quest="mark")


def test_dread_mark_is_carried_over_from_the_table(club, goblins):
    kings = club.tomb_kings("mark")
    kings.start(goblins, scenario="hold")
    kings.pick()
    kings.do("choose_roles", first_side=2)
    kings.do("finish_battle", answers={"general_slain": 1})
    kings.report()
    kings.skip_to(4)
    kings.do("record_quest")
    assert club.said.endswith("pays 10 Canopic Jars.")


@pytest.mark.parametrize(
    ("quest", "margin", "fates", "boons"),
    [
        ("legions", "minor", {}, []),
        ("legions", "major", {"Tomb_Prince": "fled"}, ["legions"]),
        ("graves", "major", {"Tomb_Prince": "fled"}, []),
        ("graves", "major", {}, ["graves"]),
    ],
)
def test_one_battle_rewards_are_earned(club, goblins, quest, margin, fates, boons):
    win(kings := club.tomb_kings(quest), goblins, margin, **fates)
    assert kings.holding.domain.boons == boons


def test_a_reward_waits_for_a_conquest_army_shows_once_and_expires(club, goblins):
    win(kings := club.tomb_kings("legions"), goblins)

    def shown_against(opponent):
        kings.start(opponent)
        kings.pick()
        return b"for this battle only" in kings.web.get(f"/battles/{kings.battle}/").content

    assert (shown_against({"guest_name": "Visitor"}), shown_against(goblins)) == (False, True)
    assert kings.open_actions()["pick_extra_ability"] == [kings.unit("Skeleton Warriors").pk]
    kings.do("pick_extra_ability", unit="Skeleton Warriors", ability="march")
    kings.do("use_ability", unit="Skeleton Warriors", ability="march")
    assert (shown_against(goblins), kings.career("Skeleton Warriors").abilities) == (False, [])


@pytest.mark.parametrize(
    ("entry", "faction", "own"),
    [
        ("Ushabti", KHEMRI, {"hatred", "immortal", "goliaths"}),
        ("Tomb Guard", KHEMRI, {"hatred", "immortal", "march"}),
        ("Carrion", KHEMRI, {"hatred", "immortal"}),
        ("Skeleton Warriors", "Vampire Counts", set()),
    ],
)
def test_abilities(entry, faction, own):
    offered = limits.abilities_for(Unit(1, entry, entry=entry, renown=5), Realm(faction=faction), PACK)
    assert {ability.key for ability in offered if ability.faction} == own


def test_their_territories_lie_on_the_special_rows():
    assert [territories.row_for(roll, KHEMRI, PACK).key for roll in range(61, 67)] == ["living"] * 2 + [
        "cursed"
    ] * 2 + ["necropolis"] * 2
    full = Realm(faction=KHEMRI, lands=tuple(Land(n, "mine") for n in (1, 2, 3)))
    cursed = territories.row_for(63, KHEMRI, PACK)
    assert territories.ways_to_take(cursed, full, PACK) == [None]
    taken = territories.with_land(full, cursed, None)
    room = stronghold_of(taken, PACK)
    assert (room.territories, room.barracks, room.outposts) == (4, 4, 2)
    assert "1 of Cursed Ruins at most" in territories.why_not_take(cursed, 1, taken, PACK)


@pytest.mark.parametrize(
    ("fortress", "margin", "jars"), [(False, "major", 12), (True, "minor", 11), (True, "major", 15)]
)
def test_income_from_the_living_and_the_necropolis(kings, goblins, fortress, margin, jars):
    kings.adjust("grant_territory", kind="living")
    kings.adjust("grant_territory", kind="necropolis", upgraded=fortress)
    kings.fight(goblins, winner=1, margin=margin, Tomb_Guard="destroyed")
    kings.do("collect_gold")
    assert kings.gold == 5 + jars


@pytest.mark.parametrize(
    ("who", "renown", "nexus", "why"),
    [
        ("Tomb Prince", 29, True, "needs 30 renown"),
        ("Mortuary Priest", 14, True, "needs 15 renown"),
        ("Mortuary Priest", 15, False, "Arcane Nexus"),
    ],
)
def test_a_heroic_upgrade_is_earned(kings, step_seven, who, renown, nexus, why):
    kings.adjust("adjust_unit", unit=who, renown=renown)
    if nexus:
        kings.adjust("grant_territory", kind="nexus")
    with pytest.raises(Refusal, match=why):
        kings.do("promote_unit", unit=who, points=Decimal(150))


def test_one_heroic_upgrade_keeps_renown_items_and_spells(kings, step_seven):
    kings.club.trust_table_dice()
    kings.do("roll_spell", unit="Mortuary Priest", lore="Necromancy", dice=[1])
    kings.adjust("adjust_unit", unit="Tomb Prince", renown=30)
    kings.adjust("adjust_unit", unit="Mortuary Priest", renown=15)
    kings.adjust("grant_territory", kind="nexus")
    kings.do("equip_item", item=kings.adjust("grant_item", **AXE).result, unit="Mortuary Priest")
    assert "Heroic upgrade: Mortuary Priest to High Priest" in kings.web.get(f"/battles/{kings.battle}/").text
    before = kings.gold

    kings.do("promote_unit", unit="Mortuary Priest", points=Decimal(140), max_wizard_level=4)

    priest = kings.realm.unit(kings.unit("High Priest").pk)
    assert (priest.renown, priest.wizard_level, len(priest.spells), priest.points, before - kings.gold) == (
        15,
        3,
        1,
        140 + 60 + 25,
        3,
    )
    with pytest.raises(Refusal, match="allows 1 heroic upgrade"):
        kings.do("promote_unit", unit="Tomb Prince", points=Decimal(160))


def test_the_february_2025_revision(db):
    pack = presets()["february-2025"]
    assert [territories.row_for(roll, "Skaven", pack).name for roll in (11, 12, 43, 44)] == [
        "Titanic Menagerie"
    ] * 2 + ["Stable"] * 2
    realm = Realm(
        units=(Unit(1, "Giant", traits=frozenset({"behemoth"})),), lands=(Land(1, "stable", True), Land(2, "menagerie"))
    )
    found = {each.key: (each.used, each.allowed) for each in limits.usage(realm, pack)}
    assert (found["monsters"], found["beasts"], found["cavalry"]) == ((0, 0), (1, 1), (0, 4))

    riders = [unit("Captain", "characters"), unit("Knights", models=5), unit("Outriders", models=5)]
    club = Club(preset="february-2025")
    with pytest.raises(Refusal, match=r"Cavalry limit is 1.*A Stable raises it"):
        club.player("Ann").muster("A", "Empire of Man", riders)
    assert club.player("Ben").muster("B", "Empire of Man", riders, lands=["stable"]).gold == 5


def test_the_manuals_example_faction_pack_is_valid():
    manual = (Path(__file__).parents[4] / "docs/extending.md").read_text()
    example = tomllib.loads(manual.split("```toml")[1].split("```")[0])

    pack = Pack.model_validate(overlaid(PACK.model_dump(mode="json"), example))

    assert pack.faction("Ogre Kingdoms").coin == "Meat"
    assert [territories.row_for(roll, "Ogre Kingdoms", pack).key for roll in (63, 64)] == ["herd", "special"]


def test_a_priest_who_crumbles_first_still_helps_the_rest(kings, goblins):
    kings.fight(goblins, Mortuary_Priest="destroyed")
    kings.do("collect_gold")
    kings.do("roll_soul_bind", unit="Mortuary Priest", dice=[1, 1])
    assert kings.do("roll_soul_bind", unit="Tomb Guard", dice=[3, 3]).rolls[0].purpose.endswith("(+3)")


@pytest.mark.parametrize(("before", "after", "paid"), [(False, True, 0), (True, False, 3)])
def test_an_overturned_victory_gives_back_what_the_necropolis_paid_on_the_day(kings, goblins, before, after, paid):
    if before:
        kings.adjust("grant_territory", kind="necropolis", upgraded=True)
    kings.fight(goblins, winner=1, margin="major", Tomb_Guard="destroyed")
    kings.do("collect_gold")
    if after:
        kings.adjust("grant_territory", kind="necropolis", upgraded=True)
    else:
        kings.adjust("revoke_territory", territory=Territory.objects.get(kind="necropolis").pk)
    won = kings.gold

    kings.club.organiser.do("rule_on_result", on=kings.battle, winner=1, margin="minor", reason="Miscounted")

    assert won - kings.gold == 1 + paid
