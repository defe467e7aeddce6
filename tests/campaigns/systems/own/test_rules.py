"""The examples' rules, against figures worked by hand. No database."""

import pytest

from campaigns.systems.own.rules import battles, orders, playtest, quantities, sight, steps, turns
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.rules.prompts import Closed
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.steps import ALL_ROLLS, Play
from campaigns.systems.own.rules.world import Place
from tests.own import GOLD, WARBANDS, design, sequence


class Loaded(playtest.Luck):
    def showing(self, *faces):
        self.faces = list(faces)
        return self

    def roll(self, count, sides=6, **_):
        return tuple(self.faces.pop(0) for _ in range(count))


def dice(*faces):
    return Loaded().showing(*faces)


def world_of(rules, players=2, road=0):
    """With a `road`, its places lie in a row, and the armies start from the ends inwards."""
    rules = presets()[rules] if isinstance(rules, str) else rules
    places = [
        Place(f"place:{n}", f"Mile {n}", {}, n, rules.lands[0].key, tuple({n - 1, n + 1} - {0, road + 1}))
        for n in range(1, road + 1)
    ]
    world = playtest.new_world(rules, players, playtest.Luck(1), places)
    for number in range(1, players + 1):
        turns.join(world, playtest.sample_army(rules, number))
    turns.open_turn(world)
    return world


def fight(world, winner=1, **terms):
    runs = battles.open_battle(world, "battle", [(world.armies[1], 1), (world.armies[2], 2)], **terms)
    battles.settle(world, runs, battles.Result(winner))
    battles.begin_aftermath(world, runs[0], None)
    return Play(world, runs[0])


def answer(play, **given):
    asked = {f"{each.key.partition('@')[0]}_{each.subject}": each.key for each in play.advance(dice()).questions}
    play.answer({asked[key]: value for key, value in given.items()})


def values(world):
    return {unit.name: {k: v for k, v in unit.values.items() if v and k[0] != "~"} for unit in world.armies[1].units}


def test_path_to_glory_gives_xp_for_standing_and_for_deeds_but_none_to_war_machines_or_the_fled():
    play = fight(world := world_of("path-to-glory"))
    answer(play, deeds_Spearmen=2, fate_Archers=1, deeds_Archers=1, fate_Guard=2, deeds_Guard=3)
    play.advance(dice())
    earned = {name: each.get("xp", 0) for name, each in values(world).items()}
    assert earned == {"Captain": 1, "Spearmen": 3, "Archers": 1, "Guard": 0, "Knights": 1, "Cannon": 0}


@pytest.mark.parametrize(
    ("xp", "face", "after"),
    [(0, 4, {"xp": 1}), (0, 5, {"ld": 1}), (3, 6, {"ones": 1}), (7, 6, {"rank": 1}), (30, 1, {"ap": 1})],
)
def test_a_veteran_roll_adds_xp_and_spends_it_only_on_a_gain(xp, face, after):
    play = fight(world := world_of("path-to-glory"))
    world.armies[1].units[1].values["xp"] = xp
    answer(play)
    play.choose(next(each.key for each in play.advance(dice()).choices if each.label == "Spearmen"), dice())
    offered = play.advance(dice(face), ALL_ROLLS)
    assert values(world)["Spearmen"] == after
    assert "Spearmen" not in [each.label for each in offered.choices]


@pytest.mark.parametrize(
    ("face", "after"), [(3, {}), (4, {"xp": 2, "ld": 1}), (5, {"xp": 2, "ld": 2}), (6, {"xp": 3, "ld": 2})]
)
def test_a_broken_veteran_unit_rolls_for_its_losses(face, after):
    play = fight(world := world_of("path-to-glory"))
    world.armies[1].units[1].values |= {"xp": 2, "ld": 2}
    answer(play, fate_Spearmen=2)
    play.advance(dice(face), ALL_ROLLS)
    assert values(world)["Spearmen"] == after


def test_an_escalation_league_rises_by_250_a_week_and_counts_one_game_against_each_opponent():
    world, table = world_of("escalation"), presets()["escalation"].tables[0]

    def after_a_win():
        fight(world).by_default(dice())
        return turns.standings(world, table)[0].figures[0]

    first, second = after_a_win(), after_a_win()
    assert (world.points, second) == (500, first)
    turns.open_turn(world)
    assert (world.points, after_a_win()) == (750, 2 * first)
    assert first > 0


def test_each_result_of_a_tree_picks_the_next_scenario_until_an_ending():
    paths = set()
    for results in ((a, b) for a in (1, 2) for b in (1, 2)):
        world, path = world_of("tree"), []
        for winner in (*results, 1):
            path.append(battles.next_scenario(world).key)
            fight(world, winner, scenario=path[-1])
        fight(world, 1, scenario=path[0])  # a late game
        assert (turns.goal_is_met(world, []), battles.next_scenario(world)) == (True, None)
        paths.add(tuple(path))
    assert [len(set(stage)) for stage in zip(*paths, strict=True)] == [1, 2, 4]


def test_a_step_stops_at_200_effects_and_tells_the_organiser():
    again = {"do": "chart", "chart": "luck"}
    bands = [{"low": 1, "high": 1}, {"low": 2, "effects": [{"counter": "gold"}, again]}]
    rules = design(
        counters=[{"key": "gold", "name": "Gold"}],
        charts=[{"key": "luck", "name": "Luck", "bands": bands}],
        sequences=[{"key": "after", "name": "After", "steps": [{"key": "roll", "kind": "roll", "chart": "luck"}]}],
    )
    fight(world := world_of(rules)).by_default(dice(*[6] * 200))
    assert world.armies[1].values["gold"] == 100
    assert "200 effects" in world.matters[0][1]


def march(world, **to):
    for army, place in to.items():
        orders.give(world, world.armies[int(army[1:])], 1, "march", place)
    return turns.close_turn(world, dice())[0]


def test_orders_resolve_together_and_the_silent_hold():
    world = world_of("island", road=5)
    assert march(world, a1=2) == []
    assert [army.forces for army in world.armies.values()] == [{1: 2}, {1: 5}]
    assert world.owner(world.places[2]) is world.armies[1]
    with pytest.raises(Closed, match="cannot be given that order there"):
        march(world, a1=4)


def test_forces_that_meet_fight_with_points_for_a_fort_and_the_loser_falls_back():
    world = world_of("island", road=3)
    march(world, a2=2)
    world.places[2].values["fort"] = 1
    (meeting,) = march(world, a1=2)
    runs = turns.engage(world, "battle", meeting)
    assert [(run.army.number, battles.allowance(world, run, 1500)) for run in runs] == [(1, 1500), (2, 1750)]
    assert march(world) == []  # a late game holds up nothing, and is not made twice
    battles.settle(world, runs, battles.Result(1))
    assert [army.forces for army in world.armies.values()] == [{1: 2}, {1: 3}]
    assert quantities.value("places", At(world, world.armies[1])) == 2


def test_fog_shows_what_is_near_and_marks_what_was_seen_as_old():
    world = world_of("island", road=6)
    one, other = world.armies.values()
    one.values["~force:1"] = 5
    sight.remember(world)
    one.values["~force:1"], other.values["~force:1"] = 1, 4
    seen = {each.place.number: each for each in sight.survey(world, sight.Viewer(one))}
    assert [(each.known, each.turn) for each in seen.values()] == [(True, None)] * 2 + [(False, None)] + [(True, 1)] * 3
    assert seen[6].owner is other
    assert [each.place.number for each in seen.values() if each.forces] == [1]


def test_a_purchase_that_cannot_be_afforded_says_why():
    world = world_of("crusade")
    army, priced = (
        world.armies[1],
        next(step for step in world.design.steps.values() if step.price and step.who == "army"),
    )
    army.values[priced.currency] = 0
    with pytest.raises(Closed, match=f"That costs {priced.price} .*, and there is 0"):
        steps.menu(world, army).choose(f"{priced.key}@{army.id}", dice())


def test_a_chart_can_be_rolled_on_a_rolled_number_of_times_and_a_threshold_gives_an_advance():
    play = fight(world := world_of(WARBANDS))
    world.armies[1].units[0].values["xp"] = 1
    answer(play, out_Captain=1, out_Archers=1)
    # Many wounds, two of them: 12 is rolled again as 22, and then 33. The archers roll 2, and the captain advances.
    assert play.advance(dice(1, 6, 2, 1, 2, 2, 2, 3, 3, 2, 4, 4), ALL_ROLLS) is None
    assert values(world)["Captain"] == {"xp": 2, "lame": 1, "shaken": 1, "stronger": 1}
    assert "Archers" not in values(world)


def test_an_army_is_still_paid_on_the_line_that_retires_a_unit():
    world = world_of("crusade")
    army = world.armies[1]
    (unit := army.units[1]).values |= {"shaken": 1, "lame": 1}
    (menu := steps.menu(world, army)).choose(f"disband@{unit.id}", dice())
    menu.advance(dice())
    assert (unit.retired, army.values["requisition"]) == (True, 6)


def test_a_price_is_not_paid_from_below_a_counters_least():
    buying = {"key": "s", "name": "Shop", "occasion": "menu"}
    buying["steps"] = [{"key": "buy", "kind": "buy", "name": "A boon", "price": 3, "currency": "fame"}]
    world = world_of(design(counters=[{"key": "fame", "name": "Fame", "start": 3, "least": 2}], sequences=[buying]))
    (choice,) = steps.menu(world, world.armies[1]).prompt().choices
    assert choice.why_not == "That costs 3 Fame, and there is 3, of which 2 must stay."


def test_a_threshold_that_income_reaches_is_passed_once():
    rich = {"at": 2, "name": "Rich", "effects": [{"counter": "fame"}]}
    rules = design(
        "escalation",
        counters=[{"key": "gold", "name": "Gold", "thresholds": [rich]}, {"key": "fame", "name": "Fame"}],
        tags=[{"key": "mine", "name": "Mine", "whose": "army", "counter": "gold", "adds": "turn"}],
    )
    world, fame = world_of(rules), []
    world.armies[1].put("mine", 1)
    for _ in range(3):
        for run in turns.open_turn(world):
            Play(world, run).by_default(dice())
        fame.append(world.armies[1].values.get("fame", 0))
    assert fame == [0, 1, 1]


def test_every_force_in_a_place_is_held_by_its_one_battle():
    world = world_of("island", road=3)
    one, other = world.armies.values()
    for army in (one, other):
        army.values |= {"~force:1": 2, "~force:2": 2}
    (meeting,) = march(world)
    runs = turns.engage(world, "battle", meeting)
    assert march(world) == []
    battles.settle(world, runs, battles.Result(1))
    assert (one.forces, other.forces) == ({1: 2, 2: 2}, {1: 3})


def test_a_late_game_does_not_take_its_stake_from_a_third_army():
    world = world_of(design("island", stakes=True), players=3, road=5)
    assert world.owner(world.places[3]) is world.armies[3]
    fight(world, place=3)
    assert world.owner(world.places[3]) is world.armies[3]


def test_only_an_opponents_places_that_are_in_sight_are_offered():
    burn = {"key": "burn", "effects": [{"do": "give", "who": "opponent", "tags": "tag:fort"}]}
    world = world_of(design("island", sequences=[{"key": "s", "name": "Raid", "steps": [burn]}]), road=6)
    world.places[2].put("~owner", 2)
    assert [each.label for each in fight(world).advance(dice()).choices] == ["Mile 2"]


def test_a_deck_of_66_is_not_drawn_from_with_a_d66():
    deck = {"key": "deck", "name": "Deck", "use": "drawn", "bands": [{"text": "A card"}] * 66}
    rules = design(charts=[deck], sequences=[sequence("after", {"key": "draw", "kind": "roll", "chart": "deck"})])
    fight(world := world_of(rules)).by_default(dice(7, 1))
    assert world.reached == {("deck", 6)}


def test_two_thresholds_at_one_number_are_each_passed():
    both = [{"at": 1, "effects": [{"counter": "gold", "number": number}]} for number in (1, 10)]
    fame = {"key": "fame", "name": "Fame", "thresholds": both}
    rules = design(counters=[GOLD, fame], sequences=[sequence("after", {"key": "s", "effects": [{"counter": "fame"}]})])
    world = world_of(rules)
    for _ in range(2):
        fight(world).by_default(dice())
    assert world.armies[1].values["gold"] == 11


def test_a_total_is_only_what_its_sentence_says():
    """The start and the divisor are left from before each line was changed."""
    world = world_of(design(counters=[GOLD | {"start": 5, "total": [{"number": 3, "per": 2}]}]))
    assert quantities.value("counter:gold", At(world, world.armies[1])) == 3


def test_a_roll_does_not_show_the_opponents_secret_that_it_adds():
    raid = {"key": "raid", "name": "Raid", "plus": "their:gold", "bands": [{"low": 1}]}
    steps = [sequence("after", {"key": "s", "kind": "roll", "chart": "raid"})]
    world = world_of(design(counters=[GOLD | {"sight": "owner", "start": 7}], charts=[raid], sequences=steps))
    assert fight(world).advance(dice()).title == "Raid (D6 + a secret)"


def test_a_guest_who_attacks_and_wins_leads_to_the_attackers_scenario():
    fork = {"key": "fork", "name": "Fork", "if_attacker": "won", "if_defender": "held"}
    world = world_of(design(scenarios=[fork, *({"key": key, "name": key} for key in ("won", "held"))]))
    battles.settle(world, battles.open_battle(world, "battle", [(world.armies[1], 2)], "fork"), battles.Result(1))
    assert world.scenario == "won"
