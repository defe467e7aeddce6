"""Armies' ways through their sequences: dice, undo, the inbox and the API."""

from contextlib import suppress

import pytest

from campaigns.models import Battle
from campaigns.turns import inbox
from clubs.errors import Refusal
from ledger.models import Entry
from tests import replayed
from tests.own import GOLD, LUCK, Own, design, sequence


@replayed.fixture
def two(club):
    return club.player("Ada"), club.player("Bob")


@replayed.fixture
def glory(club, two):
    """Ada has beaten Bob."""
    own = Own(club, "path-to-glory", two)
    own.fight(*two)
    return own


def test_an_aftermath_takes_table_dice_and_can_be_undone_up_to_its_roll(two, glory):
    ada, bob = two
    assert "Finish the aftermath" in " ".join(ada.waiting)
    glory.do("begin_aftermath", ada)
    glory.answer(ada, deeds_Spearmen=4)
    assert glory.unit(ada, "Spearmen").values["xp"] == 5
    ada.do("undo", on=Entry.objects.latest("seq").pk)
    assert glory.unit(ada, "Spearmen").values == {}

    glory.answer(ada, deeds_Spearmen=1)
    rolled = glory.take(ada, "Spearmen", dice=[4])
    assert glory.unit(ada, "Spearmen").values == {"xp": 0, "ld": 1}
    assert rolled.rolls[0].outcome == "6–8: Steadier"
    with pytest.raises(Refusal):
        ada.do("undo", on=rolled.entry.pk)
    bob.do("confirm_roll", on=rolled.rolls[0].pk)
    assert "XP 0, +1 Leadership" in ada.web.get("/offline/").content.decode()


def test_a_whole_aftermath_goes_through_the_api(two, glory):
    ada, bob = two
    at, api = f"/api/v1/passages/{glory.passage(ada).pk}", ada.api
    api.post(f"{at}/begin-aftermath/")
    question = next(each for each in api.get(f"{at}/prompt/").json()["questions"] if each["kind"] == "number")
    api.post(f"{at}/answer-questions/", {"answers": [{"question": question["key"], "answer": 2}]}, format="json")
    assert api.post(f"{at}/pass-on/").status_code == 200
    sheet = bob.api.get(f"/api/v1/contenders/{glory.contender(ada).pk}/sheet/").json()
    assert [each["counters"][0]["value"] for each in sheet["units"]] == [3, 1, 0]


def test_a_sequence_under_way_keeps_its_design_and_the_next_has_the_new_one(two, glory):
    ada, bob = two
    glory.adopt(design("path-to-glory", sequences=[]))
    glory.do("begin_aftermath", ada)
    assert glory.prompt(ada).kind == "ask"
    glory.fight(ada, bob)
    glory.do("begin_aftermath", ada)
    assert [
        each.army.battle_id == glory.battle for each in glory.game.passages if each.army.member_id == ada.member.pk
    ] == [False]


def test_the_organiser_is_asked_and_sets_a_value_with_a_reason(club, two):
    step = {"key": "ask", "effects": [{"do": "organiser", "text": "Name the prize"}]}
    rules = design(
        counters=[{"key": "gold", "name": "Gold"}], sequences=[{"key": "s", "name": "Spoils", "steps": [step]}]
    )
    own, (ada, bob) = Own(club, rules, two), two
    own.fight(ada, bob)
    own.do("begin_aftermath", ada)
    assert "Settle 1 matter" in club.organiser.waiting
    own.do("set_value", holder=own.army(ada).id, what="gold", value=30, reason="A chest")
    own.do("settle_matter", matter=own.game.matters[0].pk, reason="A chest")
    assert own.army(ada).values["gold"] == 30
    assert "Settle 1 matter" not in club.organiser.waiting


def test_a_roll_is_the_same_whether_its_player_or_the_deadline_makes_it(club, two):
    rules = design("escalation", counters=[GOLD], tables=design().tables, sequences=[sequence("start", LUCK)])
    own, ada = Own(club, rules, two), two[0]
    closed = own.do("close_turn")
    gold = own.army(ada).values["gold"]
    club.organiser.do("take_back", on=closed.entry.pk, reason="Too soon")
    rolled = own.do("roll_next", ada)
    assert (rolled.rolls[0].pk, own.army(ada).values["gold"]) == (closed.rolls[0].pk, gold)
    club.organiser.do("take_back", on=rolled.entry.pk, reason="Once more")
    assert [each.pk for each in own.do("close_turn").rolls] == [each.pk for each in closed.rolls]
    club.verify()


def test_an_armys_points_follow_what_is_bought_and_staked_before_its_battle(club, two):
    hire = {"key": "hire", "kind": "buy", "name": "Hire", "effects": [{"counter": "gold"}]}
    rules = design(
        "tile-empire",
        stakes=True,
        first_places=1,
        extra_points=[{"number": 100, "of": "counter:gold"}, {"number": 250, "of": "holding:castle"}],
        sequences=[sequence("before", hire), sequence("menu", hire | {"key": "more"})],
    )
    own, (ada, bob) = Own(club, rules, two), two
    (home,) = own.game.world.held(own.army(bob))
    own.do("set_value", holder=home.id, what="castle", value=1, reason="Built")
    own.start(ada, bob)
    own.take(ada, "Hire")
    own.do("use_menu", ada, option=f"more@{own.army(ada).id}")
    own.do("stake_place", ada, place=home.number)
    assert [own.passage(each).army.allowance for each in two] == [1700, 1750]
    ada.do("change_terms", on=Battle.objects.get().pk, points_limit=1000)
    assert [own.passage(each).army.allowance for each in two] == [1200, 1250]


def test_a_sequence_that_waits_for_a_rival_does_not_hide_one_that_does_not(club, two):
    in_turn = sequence("start", LUCK) | {"key": "first", "lowest_first": "wins"}
    own = Own(club, design(counters=[GOLD], sequences=[in_turn, sequence("start", LUCK | {"key": "more"})]), two)
    assert "Roll: Gold" in two[1].web.get(f"/ventures/{own.pk}/").content.decode()


def test_a_step_that_is_owed_by_the_turns_end_is_in_its_players_calendar(club, two):
    rules = design(
        counters=[GOLD], sequences=[sequence("start", LUCK)], phases=[{"key": "war", "name": "War", "days": 7}]
    )
    own = Own(club, rules, two)
    assert [each.when for each in inbox.appointments([two[0].member])] == [own.game.venture.ends_at]


def test_a_unit_cannot_be_dismissed_to_miss_its_roll_and_then_brought_back(club, two):
    chart = {"key": "fate", "name": "Fate", "bands": [{"low": 1, "effects": [{"do": "retire"}]}]}
    step = {"key": "fall", "kind": "roll", "chart": "fate", "who": "each_unit", "when": [{"what": "unit:character"}]}
    own, ada = Own(club, design(charts=[chart], sequences=[sequence("start", step)]), two), two[0]
    dismissed = own.do("dismiss_unit", ada, unit=own.unit(ada, "Captain").row.pk)
    own.do("roll_next", ada)
    with suppress(Refusal):
        ada.do("undo", on=dismissed.entry.pk)
    alive = "Captain" in [each.name for each in own.army(ada).units]
    assert alive == any(each.contender_id == own.contender(ada).pk for each in own.game.passages)


def test_a_scenario_that_is_named_after_the_battle_starts_says_who_attacks(club, two):
    teams = [{"key": key, "name": key} for key in ("north", "south")]
    prize = {"key": "prize", "when": [{"what": "attacker"}], "effects": [{"counter": "gold"}]}
    raid = {"key": "raid", "name": "Raid", "attacker": "south", "attacker_points": 100}
    own = Own(club, design(teams=teams, counters=[GOLD], scenarios=[raid], sequences=[sequence("after", prize)]), two)
    own.fight(*two)
    first, second = (own.passage(each).army.allowance for each in two)
    two[0].do("change_terms", on=own.battle, scenario="raid")
    assert [own.passage(each).army.allowance for each in two] == [first, second + 100]
    for each in two:
        own.do("begin_aftermath", each)
    assert [own.army(each).values.get("gold", 0) for each in two] == [0, 1]
