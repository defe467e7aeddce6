from itertools import permutations

import pytest

from campaigns import bots
from campaigns.systems.kingdoms import bots as kingdom_bots
from clubs.errors import Forbidden, Refusal
from ledger import download, verify
from stats.models import Game
from tests import replayed, secrecy
from tests.kingdoms import Isle
from tests.league import later
from tests.war import at


@replayed.fixture
def isle(club):
    return Isle(club)


def test_a_kingdom_starts_with_its_capital_gold_and_two_armies_and_can_undo_a_purchase(isle):
    ada = isle.players[0]
    assert (isle.armies(ada), isle.kingdom(ada).gold) == ({1: ("A1", 1500), 2: ("A1", 1500)}, 500 + 250 + 2 * 25)
    bought = isle.do("raise_troops", ada, host=2, points=800)
    with pytest.raises(Refusal, match="That costs 1 gp, and Adaland has 0"):
        isle.do("raise_troops", ada, host=2, points=1)
    with pytest.raises(Refusal, match="3,000 points at most"):
        isle.do("merge_hosts", ada, host=2, into=1)
    ada.do("undo", on=bought.entry.pk)
    isle.do("merge_hosts", ada, host=2, into=1)
    assert (isle.armies(ada), isle.kingdom(ada).gold) == ({1: ("A1", 3000)}, 800)


def test_the_turn_is_the_same_whoever_seals_first(club):
    """Two swap, and a third army arrives where they meet."""
    players, seen = [club.player(name) for name in ("Ada", "Bob", "Cy")], set()
    for order in list(permutations(range(3)))[::2]:
        isle = Isle(club, players)
        moves = [("D5", 1000, "D6"), ("D6", 900, "D5"), ("D7", 1200, "D6")]
        for player, (start, troops, _) in zip(players, moves, strict=True):
            isle.put(player, 2, start, troops)
        for place in order:
            isle.do("order_host", players[place], host=2, hex=moves[place][2])
            isle.do("seal_orders", players[place])
        seen.add((isle.battle.hex, tuple(isle.battle.sizes), len(isle.world.unfinished)))
    assert seen == {(at("D6"), (900, 1200), 1)}
    isle.fight(players[2], players[1])
    isle.settle()
    assert isle.battle.sizes == [1000, 1080]


@pytest.mark.parametrize(("troops", "left"), [(2999, 2999), (3000, 2750)])
def test_a_major_victory_with_and_without_guerrillas(isle, troops, left):
    ada, bob = isle.players
    isle.put(ada, 2, troops=troops)
    isle.put(bob, 2, troops=2000)
    isle.attack(ada, bob, 2, 2)
    isle.fight(ada, bob, margin="major")
    assert (isle.armies(ada)[2], isle.armies(bob)[2][1], isle.kingdom(ada).gold) == (("D6", left), 1000, 1400)
    with pytest.raises(Refusal, match="can fall back to"):
        isle.do("choose_retreat", bob, host=2, hex="D5")
    isle.do("choose_retreat", bob, host=2, hex="D7")
    assert (isle.world.contest.turn, at("D6") in isle.kingdom(ada).provinces, Game.objects.count()) == (2, True, 1)


@pytest.mark.parametrize(("troops", "left"), [(500, 250), (498, None)])
def test_withdrawing_is_a_major_loss_and_under_250_points_is_destroyed(isle, troops, left):
    ada, bob = isle.players
    isle.put(ada, 2, troops=troops)
    isle.attack(ada, bob, 2, 1)
    isle.do("withdraw_from_encounter", ada)
    assert (isle.armies(ada).get(2), isle.monarch(bob).xp) == (left and ("D5", left), 0)


def capture_bobs_monarch(isle):
    ada, bob = isle.players[:2]
    isle.do("buy_relic", bob, character=isle.monarch(bob).pk, name="Orb", points=50, kind="common")
    isle.attack(ada, bob)
    isle.fight(ada, bob, slain=[isle.monarch(bob)])
    isle.settle()
    isle.do("roll_character_fate", bob, character=isle.monarch(bob).pk, dice=[2])
    isle.do("roll_relic_fate", bob, relic=isle.world.relics[0].pk, dice=[5])
    return ada, bob


def test_a_captured_monarch_costs_the_gem_and_is_ransomed_whole_or_not_at_all(isle):
    ada, bob = capture_bobs_monarch(isle)
    orb, king = isle.world.relics[0], isle.monarch(bob)
    assert (isle.kingdom(ada).gems, orb.kingdom_id, orb.points, isle.monarch(ada).xp) == (2, isle.kingdom(ada).pk, 0, 1)
    with pytest.raises(Refusal, match="Name an heir"):
        isle.do("seal_orders", bob)
    isle.do("name_heir", bob, name="Bob II")
    gold = isle.kingdom(bob).gold
    dear, fair = (
        isle.do("offer_deal", ada, to=isle.kingdom(bob).pk, give_captives=[king.pk], ask_gold=price).result
        for price in (gold + 1, gold)
    )
    with pytest.raises(Refusal, match="That costs"):
        isle.do("accept_deal", bob, deal=dear)
    assert isle.monarch(bob).captor_id == isle.kingdom(ada).pk
    isle.do("accept_deal", bob, deal=fair)
    assert (isle.monarch(bob).captor_id, isle.kingdom(bob).gold, isle.world.deals) == (None, 0, [])


def test_an_execution_and_experience_are_on_the_next_battles_sheet(isle):
    ada, bob = capture_bobs_monarch(isle)
    with pytest.raises(Refusal, match="Only a chaotic kingdom"):
        isle.do("sacrifice_captive", ada, character=isle.monarch(bob).pk, boon="frenzy")
    isle.do("execute_captive", ada, character=isle.monarch(bob).pk)
    isle.do("name_heir", bob, name="Bob II")
    isle.attack(bob, ada, 2, 1)
    assert "Stubborn, defending against Bobland" in bob.web.get(isle.battle.get_absolute_url()).content.decode()
    isle.do("use_feat", ada, character=isle.monarch(ada).pk, feat="ward")
    with pytest.raises(Refusal, match="has 1 XP, and has used 1 action"):
        isle.do("use_feat", ada, character=isle.monarch(ada).pk, feat="ward")
    isle.fight(ada, bob, winner=0)
    assert (isle.kingdom(ada).boons, isle.armies(bob)[2], isle.monarch(ada).xp) == ([], ("D5", (1500 + 200) * 0.9), 2)


def test_ruins_take_a_skirmish_of_250_points_at_most(isle):
    ada = isle.players[0]
    for winner, margin, army in ((1, "minor", ("B1", 1500)), (1, "major", ("B1", 1250)), (2, "minor", ("C1", 1250))):
        isle.put(ada, 2, "B1")
        isle.reveal((ada, 2, "C1"))
        with pytest.raises(Refusal, match="250 points at most"):
            isle.do("send_detachment", ada, points=251)
        isle.do("send_detachment", ada, points=250, dice=[3])
        isle.fight(ada, isle.players[1], winner, margin)
        assert isle.armies(ada)[2] == army
    isle.do("roll_for_treasure", ada, dice=[6])
    assert ("Adaland finds 600 gp" in isle.club.said, at("C1") in isle.kingdom(ada).provinces) == (True, True)


def test_kingdoms_that_take_each_others_last_city_both_live(isle):
    ada, bob = isle.players
    for player, labels in ((ada, ("G2", "A6")), (bob, ("A2", "G6"))):
        for number, label in enumerate(labels, 1):
            isle.put(player, number, label)
    isle.reveal((ada, 1, "G1"), (bob, 1, "A1"))
    assert [(each.seats, each.gems, each.undecided) for each in isle.world.living] == [([6], 1, []), ([0], 1, [])]


def test_the_last_city_falls_and_at_most_5000_points_sail_to_win(isle):
    ada, bob = isle.players
    for number in (1, 2):
        isle.put(bob, number, "G5")
    isle.put(ada, 1, "G2", troops=2800)
    isle.reveal((ada, 1, "G1"))
    isle.do("sack_settlement", ada, hex="G1")
    assert (isle.kingdom(bob).out, isle.kingdom(ada).gems, 6 in isle.world.settlements) == (True, 2, False)
    hosts = [each.pk for each in isle.world.hosts]
    isle.put(ada, 2, troops=2001)
    with pytest.raises(Refusal, match="5,000 may sail"):
        isle.do("sail_for_the_island", ada, hosts=hosts)
    isle.put(ada, 2, troops=2000)
    for winner in (1, 2):
        isle.do("sail_for_the_island", ada, hosts=hosts)
        isle.reveal()
        isle.fight(ada, isle.olive, winner)
        assert isle.armies(ada)[1] == (("G1", 2250) if winner == 1 else ("D4", 2250))
    assert isle.world.contest.winners == [isle.kingdom(ada).pk]
    assert "After turn 1" in ada.web.get(f"/campaigns/{isle.campaign}/map/?turn=1").content.decode()


def test_allies_arrive_together_in_peace_and_the_larger_claims(club):
    isle = Isle(club, 3)
    ada, bob, _ = isle.players
    isle.do("accept_deal", bob, deal=isle.do("offer_deal", ada, to=isle.kingdom(bob).pk, alliance=True).result)
    isle.put(ada, 2, "A3")
    isle.put(bob, 2, "A5", troops=1501)
    isle.reveal((ada, 2, "A4"), (bob, 2, "A4"))
    assert (isle.world.contest.turn, isle.kingdom(bob).undecided) == (2, [at("A4")])
    isle.do("break_alliance", ada)
    isle.reveal()
    assert isle.battle.sizes == [1501, 1500]


def test_nobody_can_stall_a_turn_and_a_reveal_stands(isle):
    ada, bob = isle.players
    isle.put(bob, 1, "D6")
    isle.put(ada, 1, "D5")
    isle.do("order_host", ada, host=1, hex="D6")
    ordered = isle.do("seal_orders", ada)
    with later(hours=73):
        with pytest.raises(Refusal, match="cannot be taken back"):
            isle.olive.do("take_back", on=ordered.entry.pk, reason="Oops")
        isle.do("offer_to_fight", ada)
        with later(hours=73), later(hours=25):
            assert (isle.world.contest.turn, isle.armies(bob)[1][1]) == (2, 750)


def test_an_organiser_can_neither_read_nor_give_orders(isle):
    ada = isle.players[0]
    assert isle.olive.api.get(f"/api/v1/kingdoms/{isle.kingdom(ada).pk}/orders/").status_code == 403
    with pytest.raises(Forbidden):
        isle.do("order_host", about=ada, host=1, hex="A2")


def test_sealed_orders_pass_the_secrecy_test_against_a_playing_organiser(db):
    def play(club, secret):
        bob = club.player("Bob")
        isle = Isle(club, [club.organiser, bob])
        isle.do("order_host", bob, **secret)
        isle.do("seal_orders", bob)
        ids = {"contests": [isle.pk], "kingdoms": [isle.kingdom(bob).pk], "campaigns": [isle.campaign]}
        return club.organiser, {**ids, "maps": [isle.campaign]}, [f"/contests/{isle.pk}/?as={isle.kingdom(bob).pk}"]

    assert secrecy.differing(play, {"host": 1, "hex": "G2"}, {"host": 2}) == []


@pytest.mark.parametrize("seed", [1, 2])
def test_in_random_play_gems_and_treasuries_add_up_and_a_rivals_copy_verifies(db, seed):
    """The bots check the gems and every treasury after each step."""
    members = bots.make_club("Simulation", 3)
    played = kingdom_bots.simulate(members, seed, 5, lambda text: None)
    own = verify.verify_file("".join(download.chunks(members[0].club_id, members[1])).splitlines())[1]
    assert (played.finished, verify.verify_club(members[0].club_id).unseen, own.unseen > 0) == (True, 0, True)


def test_an_order_leaves_no_trace_until_it_is_sealed(club, isle):
    before = club.revision
    isle.do("order_host", isle.players[0], host=1, hex="A2")
    assert club.revision == before
    isle.reveal()
    assert isle.armies(isle.players[0])[1][0] == "A2"
