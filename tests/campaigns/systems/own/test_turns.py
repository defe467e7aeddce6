"""Turns, orders and the map."""

import json

import pytest
from bs4 import BeautifulSoup

from campaigns import bots
from campaigns.bots import Hands
from campaigns.models import Battle
from campaigns.systems.own.rules.examples import presets
from clubs.errors import Refusal
from ledger.actions import Stale
from tests import replayed
from tests.own import Own, design, in_fog, road


@replayed.fixture
def two(club):
    return club.player("Ada"), club.player("Bob")


def test_a_silent_player_holds_and_a_late_game_holds_up_nothing(club, two):
    with bots.own_clock():
        own, (ada, bob) = in_fog(club, two, places=2), two
        own.do("give_order", ada, force=1, order="march", place=2)
        own.do("finish_orders", ada)
        assert (ada.waiting, bob.waiting) == ([], ["Give your orders"])
        while own.game.venture.turn < 3:
            bots.skip_to_deadline(Hands(1), own.game.venture.tag)
        late = Battle.objects.get(campaign=own.campaign)
        assert any("Fight the battle" in each for each in bob.waiting)
        ada.do("state_result", on=late.pk, winner=1, margin="minor")
        own.do("begin_aftermath", ada)
        assert own.game.world.held(own.army(bob)) == []


def test_a_page_from_before_a_turn_ended_cannot_end_the_next(club, two):
    own = Own(club, "escalation", two)
    seen = club.revision
    own.do("close_turn")
    with pytest.raises(Stale):
        own.do("close_turn", seen=seen)


def test_calling_off_a_battle_that_orders_made_does_not_take_the_turn_back(club, two):
    bare = {"counters": [], "tags": [], "extra_points": [], "sequences": [], "default_order": ""}
    rules = design("island", sight=0, forces=[{}], orders=presets()["island"].orders[-1:], **bare)
    own, (ada, bob) = Own(club, rules, two, begin=False), two
    club.organiser.do("save_places", on=own.campaign, plan=road(2).as_data())
    own.do("begin_venture")
    own.do("give_order", ada, force=1, order="march", place=2)
    own.do("close_turn")
    with pytest.raises(Refusal, match="reaches beyond this battle"):
        bob.do("cancel_battle", on=Battle.objects.get().pk)
    assert b"Call the battle off" not in bob.web.get(Battle.objects.get().get_absolute_url()).content
    assert own.game.venture.turn == 2


def test_a_design_that_gains_land_in_mid_campaign_gets_a_map_and_forces(club, two):
    own = Own(club, "blank", two)
    own.adopt(design("border-lords", phases=design().phases))
    assert [len(own.army(each).forces) for each in two] == [1, 1]
    assert two[0].web.get(f"/ventures/{own.pk}/replay/").status_code == 200
    club.verify()


def test_a_flag_names_its_army_by_a_letter_and_in_words(club, two):
    own = in_fog(club, two, places=2)
    page = BeautifulSoup(two[0].web.get(f"/ventures/{own.pk}/").content, "html.parser")
    drawn = page.select_one("[data-words]")
    assert [each.text for each in drawn.select("text")] == ["1A", "1B"]
    assert json.loads(drawn["data-words"])["2"] == "Held by Bob's Host. 1 force: 1B of Bob's Host."
    assert "Flag B: Bob's Host" in page.select_one("#places-key").text
