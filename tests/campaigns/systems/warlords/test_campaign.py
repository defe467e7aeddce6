from decimal import Decimal

import pytest

from campaigns import bots
from campaigns.systems.warlords import bots as war_bots
from clubs.errors import Forbidden, Invalid, Refusal
from ledger import download, verify
from rosters import intake
from rosters.lists import reader
from tests import replayed, secrecy
from tests.league import later
from tests.play import unit
from tests.rosters.catalogue.army_data import EMPIRE, stock_all
from tests.war import War, at, plain, troops


@replayed.fixture
def war(club):
    return War(club).begin()


@replayed.fixture
def three(club):
    return War(club, 3).begin()


def test_starting_lists_are_checked_and_their_extras_are_free(club):
    war = War(club)
    viktor = war.players[0]
    war.do(
        "raise_unit",
        viktor,
        force=1,
        **unit("Wizard", "heroes", 90, options=["Level 2 Wizard", "Battle Standard Bearer"]),
    )
    war.do("raise_unit", viktor, force=1, **troops(points=501))
    war.do("raise_unit", viktor, force=2, **troops(options=[]))
    spears = war.units(viktor, 2)["Spearmen"].pk
    war.do("reinforce_unit", viktor, unit=spears, option="War Banner", points=Decimal(26), magic=True)

    problems = viktor.api.get(f"/api/v1/warlords/{war.seat(viktor).pk}/armies/").json()["problems"]
    wanted = ["1 over its 500", "battle standard", "level 2", "called “Champion”", "one magic item, of up to 25"]
    assert [want in problem for want, problem in zip(wanted, problems, strict=True)] == [True] * 5
    with pytest.raises(Refusal, match="1 over its 500"):
        war.do("submit_armies", viktor)


def test_a_tied_roll_off_is_rolled_again_and_the_first_drops_to_last(club):
    war = War(club, 3)
    viktor, bob, fred = war.players
    for player in war.players:
        war.raise_armies(player)
    war.do("begin_war")
    for player, face in ((viktor, 4), (bob, 4), (fred, 5), (viktor, 1)):
        war.do("roll_for_order", player, dice=[face])
    assert war.waiting == [("Bob", "Roll for the order")]
    war.do("roll_for_order", bob, dice=[6])
    assert ([each.name for each in war.theatre.living], war.theatre.size(war.army(bob, 1))) == (
        ["Fred", "Bob", "Viktor"],
        500,
    )
    war.shuffle()
    war.finish_turn()
    assert ([each.name for each in war.theatre.living], bob.waiting) == (["Bob", "Viktor", "Fred"], ["Move"])


def test_an_army_moves_exactly_the_roll_and_one_must(war):
    viktor, bob = war.players
    war.do("roll_movement", viktor, dice=[1])
    with pytest.raises(Refusal, match="can go only to B1 or A2"):
        war.do("move_army", viktor, force=1, hex="A3")
    with pytest.raises(Refusal, match="At least one army must move"):
        war.do("finish_moving", viktor)
    war.do("roll_movement", bob, dice=[1])
    with pytest.raises(Refusal, match="It is Viktor's go"):
        war.do("move_army", bob, force=1, hex="D2")

    moved = war.do("move_army", viktor, force=1, hex="A2")
    viktor.do("undo", on=moved.entry.pk)
    assert war.flags(viktor) == {1: "A1", 2: "A7"}


def test_the_published_example_of_viktor_bob_and_fred(club):
    viktor, bob, fred = (club.player(name) for name in ("Viktor", "Bob", "Fred"))
    war = War(club, [bob, fred, viktor]).begin()
    for player, label in ((viktor, "D4"), (bob, "D3"), (fred, "D5")):
        war.put(player, 1, label)
    war.go(bob, 1, "D4")
    war.go(fred, 1, "D4")
    war.shuffle()
    war.do("steal_initiative", fred, force=1, dice=[6, 6])

    def seen(player):
        found = player.api.get(f"/api/v1/clashes/{war.theatre.clashes[0].pk}/combatants/").json()
        return [
            (war.theatre.force(each["force"]).warlord.name, each["came_from"], each["goes_first"], each["points"])
            for each in found
        ]

    assert seen(bob) == [("Viktor", "", False, 500), ("Bob", "north", False, 500), ("Fred", "south", True, 500)]
    assert {each[3] for each in seen(club.organiser)} == {None}
    war.fight(viktor, bob, 20, 70, 40)
    assert (str(war.army(bob, 1).owed), set(war.flags(viktor)), set(war.flags(fred))) == ("(4D6 + 2) × 10", {2}, {2})


def test_queued_moves_are_made_on_their_go_and_asked_again_only_if_illegal(three):
    viktor, bob, fred = three.players
    three.put(viktor, 1, "F1")
    for player, label in ((bob, "D2"), (fred, "G2")):
        three.do("roll_movement", player, dice=[1])
        three.do("queue_move", player, force=1, hex=label)
        three.do("finish_moving", player)

    three.put(fred, 2, "G2")  # where army 1 was going
    three.go(viktor, 2, "A6")

    assert (three.flags(bob)[1], three.flags(fred)[1], three.waiting) == ("D2", "G1", [("Fred", "Move")])


def test_a_split_needs_two_lawful_parts_and_one_must_leave(war):
    viktor = war.players[0]
    with pytest.raises(Refusal, match="needs 1,000 points"):
        war.do("split_army", viktor, force=1, parts=[])
    war.grow(viktor, 1, troops("Halberdiers", 600, 30, min_models=20))
    held = war.units(viktor, 1)
    with pytest.raises(Refusal, match="The new army has 400 points, and needs 500"):
        war.do("split_army", viktor, force=1, parts=[{"unit": held["Halberdiers"].pk, "models": 20}])
    parts = [{"unit": held["Spearmen"].pk, "models": 40}, {"unit": held["Halberdiers"].pk, "models": 5}]
    with pytest.raises(Refusal, match="would have 5 of Halberdiers, and needs 10"):
        war.do("split_army", viktor, force=1, parts=parts)

    war.do("split_army", viktor, force=1, parts=parts[:1])
    war.do("roll_movement", viktor, dice=[1])
    war.do("move_army", viktor, force=2, hex="A6")
    with pytest.raises(Refusal, match="Armies 1 and 3 share a hex"):
        war.do("finish_moving", viktor)
    with later(hours=5):
        assert (war.flags(viktor), war.theatre.size(war.army(viktor, 1))) == ({1: "A1", 2: "A6"}, 1100)


@pytest.mark.parametrize(
    ("more", "musters", "must_split"), [(2499, True, False), (2500, False, False), (2501, None, True)]
)
def test_at_3000_an_army_cannot_muster_and_past_it_must_split(club, more, musters, must_split):
    war = War(club, start__profile="").begin()
    viktor = war.players[0]
    war.grow(viktor, 1, troops("Halberdiers", more))
    if must_split:
        with pytest.raises(Refusal, match=r"past 3,000 points\. Split it first"):
            war.do("roll_movement", viktor, dice=[1])
        return
    war.go(viktor, 1, "A2")
    war.shuffle()
    assert (
        "muster_army"
        in {each["action"] for each in viktor.api.get(f"/api/v1/warlords/{war.seat(viktor).pk}/open-actions/").json()}
    ) == musters


def test_a_muster_is_spent_once_within_the_profile_and_kept_one_turn(war):
    viktor = war.players[0]
    war.go(viktor, 1, "A2")
    war.shuffle()
    with pytest.raises(Refusal, match="neither moved nor won"):
        war.do("muster_army", viktor, force=2, dice=[6, 6, 6])
    war.do("muster_army", viktor, force=1, dice=[6, 5, 4])
    with pytest.raises(Refusal, match="costs 151 points, and army 1 has 150"):
        war.do("raise_unit", viktor, force=1, **unit("Cannon", "special", 151))
    with pytest.raises(Refusal, match="Lords: 1 slot used"):
        war.do("raise_unit", viktor, force=1, **unit("General", "lords", 100))
    war.do("reinforce_unit", viktor, unit=war.units(viktor, 1)["Spearmen"].pk, models=8, points=Decimal(100))
    saved = []
    for _ in range(3):
        saved.append(war.savings(viktor, 1))
        war.finish_turn()
        war.shuffle()
    assert (saved, war.theatre.size(war.army(viktor, 1))) == ([50, 50, 0], 600)


def test_exploring_replaces_the_muster_even_after_a_take_back(club, war):
    viktor = war.players[0]
    war.go(viktor, 1, "B1")
    war.shuffle()
    explored = war.do("explore_feature", viktor, force=1, dice=[1])
    assert "A cave-in" in club.said
    club.organiser.do("take_back", on=explored.entry.pk, reason="For the test")
    with pytest.raises(Refusal, match="that roll stands"):
        war.do("muster_army", viktor, force=1, dice=[6, 6, 6])


def test_a_free_item_from_an_event_costs_nothing_once(war):
    viktor = war.players[0]
    war.do("spring_event", hexes=["a1"], dice=[6])
    given = {"unit": war.units(viktor, 1)["Captain"].pk, "option": "Star Sword", "points": Decimal(30), "magic": True}
    war.do("reinforce_unit", viktor, **given)
    with pytest.raises(Refusal, match="costs 30 points"):
        war.do("reinforce_unit", viktor, **given)
    assert war.army(viktor, 2).coffer.items == []


def test_after_a_draw_the_defender_pushes_and_everyone_musters_half(war):
    viktor, bob = war.players
    war.attack(viktor, bob)
    war.fight(viktor, bob, 50, 59)
    with pytest.raises(Refusal, match="cannot be chosen"):
        war.do("push_back", bob, hex="D6")
    war.do("push_back", bob, hex="D5")
    assert (war.flags(viktor)[1], war.flags(bob)[1]) == ("D5", "D4")
    assert [str(war.army(player, 1).owed) for player in war.players] == ["3D6 × 5"] * 2


@pytest.mark.parametrize(("fate", "defeats"), [(2, 2), (3, 3)])
def test_the_warlord_escapes_once_rolls_the_second_time_and_is_out_the_third(club, fate, defeats):
    war = War(club, start__profile="").begin()
    viktor, bob = war.players
    war.grow(bob, 2, troops("Third"), troops("Fourth"))
    for name in ("Third", "Fourth"):
        war.do("split_army", bob, force=2, parts=[{"unit": war.units(bob, 2)[name].pk, "models": 40}])
    war.put(bob, 3, "G5")
    war.put(bob, 4, "G3")
    for number in range(1, defeats + 1):
        while war.theatre.living[0].member != viktor.member:
            war.shuffle()
            war.finish_turn()
        war.put(viktor, 1, "A3")
        war.attack(viktor, bob, against=number)
        war.fight(viktor, bob, 0, 90)
        if number == 2:
            war.do("roll_fate", bob, dice=[fate])
        if number < defeats:
            war.do("escape_to", bob, force=number + 1)
            assert "Captain" in war.units(bob, number + 1)
            war.finish_turn()
    assert (war.flags(bob), club.said.endswith("Viktor wins The Long War, the last Warlord left.")) == ({}, True)
    assert club.verify().unseen == 0


def test_a_player_who_is_out_forfeits_a_battle_still_waiting(three):
    viktor, bob, fred = three.players
    three.put(fred, 1, "G6")
    three.put(bob, 1, "D4")
    three.put(viktor, 1, "D3")
    three.go(viktor, 1, "D4")
    three.go(bob, 2, "G6")
    three.shuffle()
    three.do("leave_war", bob)
    assert [str(three.army(player, 1).owed) for player in (viktor, fred)] == ["4D6 × 10"] * 2


@pytest.mark.parametrize(("willing", "left"), [([0], [2, 1]), ([], [2, 2]), ([0, 1], [2, 2])])
def test_an_unplayed_battle_carries_over_once_and_then_the_absent_lose(war, willing, left):
    war.attack(*war.players)
    for place in willing:
        war.do("offer_battle", war.players[place])
    with later(hours=67):
        assert (war.theatre.war.phase, war.theatre.clashes[0].carried) == ("results", True)
        war.finish_turn()
        war.shuffle()
        with later(hours=67):
            assert [len(war.flags(player)) for player in war.players] == left


def test_an_outage_costs_one_clock_and_not_the_turn(war):
    with later(days=90):
        assert (war.theatre.war.turn, war.waiting) == (1, [("Bob", "Move")])


def test_a_dispute_goes_to_the_organiser_whose_ruling_can_be_taken_back(club, war):
    viktor, bob = war.players
    war.attack(viktor, bob)
    war.do("report_clash", viktor, inflicted=[0, 90], possible=[100, 100])
    assert bob.waiting == ["Agree the result of the battle at D4"]
    war.do("dispute_clash", bob, reason="The other way round")
    assert club.organiser.waiting == ["Rule on 1 dispute"]

    ruled = war.do("rule_on_clash", inflicted=[90, 0], possible=[100, 100])
    assert (set(war.flags(viktor)), "Captain" in war.units(viktor, 2)) == ({2}, True)
    club.organiser.do("take_back", on=ruled.entry.pk, reason="I misheard")
    assert ("Captain" in war.units(viktor, 1), war.theatre.war.phase, club.verify().unseen) == (True, "battles", 0)


def test_nobody_waits_for_someone_away_unless_they_have_a_stand_in(club, war):
    viktor, bob = war.players
    sub = club.player("Sub")
    war.do("mark_away", bob)
    war.attack(viktor, bob, against=2)
    war.do("claim_battle", viktor)
    assert (war.flags(bob), war.waiting) == ({1: "D1"}, [("Viktor", "Muster and spend")])
    with pytest.raises(Forbidden):
        war.do("mark_away", sub, about=bob, away=False)

    war.do("appoint_stand_in", bob, member=sub.member.pk)
    war.finish_turn()
    assert (sub.waiting, sub.api.get(f"/api/v1/rosters/{war.army(bob, 1).roster_id}/").json()["points"]) == (
        ["Move"],
        500,
    )
    war.do("roll_movement", sub, about=bob, dice=[1])


def test_a_drawn_final_battle_is_replayed_and_those_who_are_out_take_sides(club, three):
    viktor, bob, fred = three.players
    three.do("leave_war", fred)
    three.do("call_final_battle")
    three.do("take_side", fred, about=bob, force=1)
    three.fight(viktor, bob, 50, 50)
    assert three.waiting == [(name, "Fight the final battle") for name in ("Viktor", "Bob")]
    three.fight(viktor, bob, 10, 50)
    assert three.theatre.war.winner == three.seat(bob).pk
    loser = f"/api/v1/warlords/{three.seat(viktor).pk}/armies/"
    assert bob.api.get(loser).status_code == 403
    assert "Army 2" not in bob.web.get(three.seat(viktor).get_absolute_url()).text
    three.do("open_all_lists")
    lost = bob.api.get(loser).json()["lost"]
    assert [(army["name"], bool(army["units"])) for army in lost] == [("Army 1", True), ("Army 2", True)]
    assert lost[1]["units"][0]["title"] in bob.web.get(three.seat(viktor).get_absolute_url()).text
    assert fred.api.get(f"/api/v1/warlords/{three.seat(bob).pk}/armies/").status_code == 200


def test_after_the_last_turn_most_points_wins_and_the_map_replays_it(club):
    war = War(club, clocks__last_turn=1).begin()
    viktor, bob = war.players
    war.grow(bob, 2, troops("More", 1))
    war.go(viktor, 1, "A2")
    war.shuffle()
    war.finish_turn()
    assert "Bob wins The Long War, with the most army points" in club.said
    assert "After turn 1" in bob.web.get(f"/campaigns/{war.campaign}/map/?turn=1").content.decode()


def test_the_map_cannot_be_flooded_under_an_army(war):
    data = plain().model_dump(mode="json")
    data["hexes"][at("A1")]["terrain"] = "water"
    with pytest.raises(Refusal, match="Viktor's army 1 stands on A1"):
        war.olive.do("save_map", on=war.campaign, map=data)


def test_lists_the_warlords_place_and_queued_moves_pass_the_secrecy_test(db):
    """The rival is a playing organiser, who has fought one of the armies."""

    def play(club, secret):
        bob = club.player("Bob")
        war = War(club, [olive := club.organiser, bob], start__profile="")
        war.raise_armies(bob, secret["warlord"], secret["entry"])
        war.begin()
        war.grow(bob, 1, troops(secret["entry"] + " too", 500), troops("Rest", 500))
        war.do("split_army", bob, force=1, parts=[{"unit": war.units(bob, 1)["Rest"].pk, "models": 40}])
        war.do("spring_event", text="Aid.", points=100)
        war.do(
            "reinforce_unit",
            bob,
            unit=war.units(bob, secret["warlord"])["Captain"].pk,
            option=secret["entry"],
            points=Decimal(secret["spent"]),
        )
        war.do("roll_movement", bob, dice=[1])
        war.do("queue_move", bob, force=3, hex=secret["queued"])
        war.put(bob, 3, "A2")
        war.do("roll_movement", olive, dice=[1])
        war.do("move_army", olive, force=1, hex="A2")
        rosters = [army.roster_id for army in war.theatre.forces]
        ids = {name: [pk] for name, pk in war.ids(bob).items()} | {"rosters": rosters, "campaigns": [war.campaign]}
        return olive, ids, [f"/wars/{war.pk}/?as={war.seat(bob).pk}"]

    one = {"warlord": 1, "entry": "Spearmen", "spent": 100, "queued": "D2"}
    assert secrecy.differing(play, one, {"warlord": 2, "entry": "Archers", "spent": 0, "queued": "C1"}) == []


def test_a_rivals_copy_of_a_whole_campaign_verifies(db):
    members = bots.make_club("Simulation", 4)
    played = war_bots.simulate(members, 3, 6, lambda text: None)
    own = verify.verify_file("".join(download.chunks(members[0].club_id, members[1])).splitlines())[1]
    assert (played.finished, verify.verify_club(members[0].club_id).unseen, own.unseen > 0) == (True, 0, True)


def test_a_list_with_a_blank_cost_is_not_taken_as_free(club):
    war = War(club)
    brought = intake.bring(reader.read("Unit,Points\nCaptain,80\nSpearmen,\n"))
    with pytest.raises(Invalid, match="no cost for Spearmen"):
        war.do("bring_army", war.players[0], force=1, brought=brought)


@pytest.mark.parametrize(("item", "points", "problem"), [("Old Rag", 525, None), ("Golden Flag", 550, "of up to 25")])
def test_with_army_data_the_free_item_and_the_champion_are_known(club, item, points, problem):
    stock_all(club)
    war = War(club)
    viktor = war.players[0]
    text = f"++ Core Units [{points} pts] ++\n40 Pikemen [{points} pts]\n- Corporal\n- Standard bearer [{item}]\n"
    war.do("raise_unit", viktor, force=1, **unit("Marshal", "heroes", 70))
    war.do("raise_unit", viktor, force=1, **troops())
    war.do("bring_army", viktor, force=2, brought=intake.bring(reader.read(text)) | {"faction": EMPIRE})

    problems = viktor.api.get(f"/api/v1/warlords/{war.seat(viktor).pk}/armies/").json()["problems"]
    assert [problem in each for each in problems] == ([True] if problem else [])
