"""Ada's secrets, as her ally Bob, her rival Cy and the organiser see them."""

import json
from itertools import count

import pytest

from campaigns.systems.epic.models import Numbering
from ledger import chain, download, verify
from tests.epic import Day
from tests.secrecy import differing

ONE = {"march": "flank", "objective": "my-ground", "seeds": "a"}
OTHER = {"march": "disciplined", "objective": "by-my-hand", "seeds": "b"}


def played(viewer, last_step, numberings=None):
    def play(club, secret):
        seeds = (f"{secret['seeds']}{number:063}" for number in count())
        token = chain.seed_source.set(lambda: next(seeds))
        try:
            day = Day(club)
            ada, bob, cy, di = day.players
            chain.Chain.objects.filter(pk=club.row.pk).update(next_seed=next(seeds))
            day.lock(ada, secret["march"], secret["objective"])
            for player in (bob, cy, di):
                day.lock(player, "forced" if player is cy else "flank")
            last_step(day)
        finally:
            chain.seed_source.reset(token)
        if numberings is not None:
            numberings.append(Numbering.objects.get().numbers)
        ids = {"epics": [day.pk], "generals": [day.command(ada).pk], "campaigns": [day.campaign]}
        return {"ally": bob, "rival": cy, "organiser": day.olive}[viewer], ids, []

    return play


def placing(day):
    day.do("begin_epic")
    day.do("draw_numbers", dice=[[1], [2], [1]])


@pytest.mark.parametrize("viewer", ["ally", "rival", "organiser"])
def test_a_march_an_objective_and_the_marker_numbers_show_nowhere(db, viewer):
    numberings = []
    assert differing(played(viewer, placing, numberings), ONE, OTHER) == []
    assert numberings[0] != numberings[1]


def test_an_objective_stays_hidden_from_an_ally_who_was_shown_the_march(db):
    def to_the_end(day):
        day.do("show_march", day.players[0])
        day.open().do("end_epic_early")

    assert differing(played("ally", to_the_end), ONE, {**ONE, "objective": "by-my-hand"}) == []


def test_a_march_stays_hidden_through_turn_one_and_shows_when_it_deploys(db):
    def into_turn_one(day):
        day.open().do("choose_first_side", side=2)
        day.step()
        day.do("roll_honour", dice=[[1], [2]])

    def into_turn_two(day):
        into_turn_one(day)
        day.until(2, 1, "honour")

    other = {**ONE, "march": "disciplined"}
    assert differing(played("rival", into_turn_one), ONE, other) == []
    assert any(address.endswith("/plan/") for address in differing(played("rival", into_turn_two), ONE, other))


def test_the_markers_seed_is_revealed_with_their_numbers(club):
    day = Day(club, 2)
    ada = day.players[0]

    def report(edit=lambda line: line):
        return verify.verify_file(map(edit, "".join(download.chunks(club.row.pk, ada.member)).splitlines()))[1]

    for player in day.players:
        day.lock(player, "flank")
    begun = day.do("begin_epic")
    day.do("draw_numbers", numbers=[2, 1])
    assert json.loads(begun.entry.body)["seed"] is None and report().recomputed == 0
    day.do("choose_edges")
    assert report().recomputed == 5
    assert sorted(each.number for each in day.fight.markers) == [1, 2, 3, 4, 5, 6]
    seed = ada.api.get(f"/api/v1/entries/{begun.entry.pk}/").json()["details"]["seed"]
    with pytest.raises(verify.Broken, match="secret part was changed"):
        report(lambda line: line.replace(seed, "0" * 64))
