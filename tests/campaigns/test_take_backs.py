"""Taking back is the same in every system: who may, how it is marked, and who is told."""

import pytest

from campaigns import bots
from campaigns.models import Battle
from clubs.errors import Forbidden, Refusal
from ledger.models import Entry
from tests import replayed
from tests.league import League
from tests.own import Own, design, road
from tests.war import War


def told(player):
    return Entry.objects.filter(subjects__tag=f"told:{player.member.pk}").order_by("seq").last()


@replayed.fixture
def friendly(club):
    ada, bob = club.player("Ada"), club.player("Bob")
    done = ada.do("record_friendly", opponent=bob.member.pk, winner=1)
    ada.battle = bob.battle = done.result
    return ada, bob, done.entry.pk


def test_both_players_are_told_when_an_organiser_voids_their_game(club, friendly):
    ada, bob, first = friendly
    entry = club.organiser.do("take_back", on=first, reason="Never played").entry
    assert (told(ada), told(bob)) == (entry, entry)


@pytest.mark.parametrize("answer", ["agree", "decline"])
def test_whoever_asked_is_told_the_answer(friendly, answer):
    ada, bob, first = friendly
    entry = bob.do(answer, on=ada.do("ask_take_back", on=first, reason="Wrong game").result).entry
    assert told(ada) == entry


def test_a_player_is_told_that_their_dice_were_corrected(club, friendly):
    ada, _, _ = friendly
    roll = ada.do("roll_dice", formula="D6", dice=[6]).rolls[0]
    entry = club.organiser.do("correct_roll", on=roll.pk, faces=[1], reason="It was a 1").entry
    assert told(ada) == entry


def test_an_opponent_is_told_that_a_battle_is_off(dwarfs, goblins):
    dwarfs.start(goblins)
    entry = dwarfs.do("cancel_battle").entry
    assert told(goblins) == entry


def test_a_request_lapses_when_its_entry_is_taken_back_with_another(club, friendly):
    ada, bob, first = friendly
    changed = ada.do("state_result", winner=2, margin="minor").entry
    ada.do("ask_take_back", on=changed.pk, reason="I did win")
    club.organiser.do("take_back", on=first, reason="Never played")
    assert "Waiting for" not in bob.web.get(f"/entries/{changed.pk}/").content.decode()


@pytest.mark.parametrize("plays", [True, False])
def test_an_organiser_taking_back_their_own_league_game_is_marked(club, plays):
    olive, bram = club.organiser, club.player("Bram")
    league = League(club, [olive if plays else club.player("Astrid"), bram])
    league.pair()
    reported = league.report(bram, 900, 300).entry
    assert olive.do("take_back", on=reported.pk, reason="I never lost").entry.own_game is plays


@pytest.mark.parametrize("plays", [True, False])
def test_an_organiser_who_plays_on_the_map_is_marked_when_ruling_on_a_rival(club, plays):
    olive, bob = club.organiser, club.player("Bob")
    war = War(club, [olive if plays else club.player("Ada"), bob]).begin()
    upheld = olive.do("uphold_roll", on=bob.rolls[0].pk, reason="I saw it").entry
    placed = war.do("place_army", about=bob, force=1, hex="D4", reason="For the test").entry
    taken = olive.do("take_back", on=placed.pk, reason="The wrong hex").entry
    assert (upheld.own_game, taken.own_game) == (plays, plays)


def test_a_hosted_leagues_organiser_cannot_take_back_what_was_done_to_its_host(club):
    league, deputy = League(club, 2, host=club.campaign), club.player("Deputy")
    league.do("change_league", organisers=[deputy.member.pk])
    archived = club.organiser.do("archive_campaign").entry
    with pytest.raises(Forbidden):
        deputy.do("take_back", on=archived.pk, reason="Play on")


def test_two_players_cannot_take_back_the_turn_that_brought_them_to_battle(club):
    ada, bob = club.player("Ada"), club.player("Bob")
    island = design("island")
    in_the_open = {
        kind: [each.model_dump() | {"sight": "everyone"} for each in getattr(island, kind)]
        for kind in ("counters", "tags")
    }
    own = Own(club, design("island", sight=0, **in_the_open), [ada, bob], begin=False)
    club.organiser.do("save_places", on=own.campaign, plan=road(2).as_data())
    own.do("begin_venture")
    own.do("give_order", ada, force=1, order="march", place=2)
    with bots.own_clock():
        while not Battle.objects.exists():
            bots.skip_to_deadline(bots.Hands(1), own.game.venture.tag)
    battle, closed = Battle.objects.get(), Entry.objects.filter(action="close_turn_on_time").latest("seq")
    turn = own.game.venture.turn

    with pytest.raises(Refusal, match="reaches beyond this battle"):
        bob.do("cancel_battle", on=battle.pk)
    asked = bob.do("ask_take_back", on=closed.pk, reason="I forgot my orders").result
    with pytest.raises(Refusal, match="needs an organiser"):
        ada.do("agree", on=asked)
    assert own.game.venture.turn == turn


def test_a_battle_of_a_clubs_own_design_can_be_called_off(club):
    ada, bob = club.player("Ada"), club.player("Bob")
    own = Own(club, "path-to-glory", [ada, bob])
    own.start(ada, bob)
    bob.do("cancel_battle", on=own.battle)
    assert not Battle.objects.exists()
