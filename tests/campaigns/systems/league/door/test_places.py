"""An event's places, and its waiting list."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from rest_framework.test import APIClient

from clubs.errors import Refusal
from clubs.models import Member
from tests.door import Event
from tests.play import Club


def take_back(club, done):
    return club.organiser.do("take_back", on=done.entry.pk, reason="A slip")


def test_the_waiting_list_moves_up_in_order_until_play_begins(club):
    event = Event(club, 1, {"capacity": 2})
    vera, *_ = (event.arrives(name) for name in ("Vera", "Walt", "Xena"))
    event.do("sign_up", bram := club.player("Bram"))
    yuri = event.arrives("Yuri")
    assert event.door_list == {"Astrid": "playing", "Vera": "playing", "Walt": 1, "Xena": 2, "Bram": 3, "Yuri": 4}

    assert vera.api.post(f"{event.api}withdraw-sign-up/").status_code == 200
    assert club.said == "Vera withdrew from The Open. Walt moved up from the waiting list of The Open."
    dropped = event.do("drop_out", event.players[0])
    assert event.door_list == {"Astrid": "out", "Walt": "playing", "Xena": "playing", "Bram": 1, "Yuri": 2}
    take_back(club, dropped)
    assert event.door_list == {"Astrid": "playing", "Walt": "playing", "Xena": 1, "Bram": 2, "Yuri": 3}

    event.do("change_door", capacity=4)
    event.pair()
    event.do("drop_out", bram)
    assert event.door_list["Yuri"] == 1
    event.do("give_place", member=yuri.member.pk)
    assert event.door_list["Yuri"] == "playing"
    with pytest.raises(Refusal, match="must drop out instead"):
        event.do("withdraw_sign_up", event.players[0])
    late = APIClient().post(f"{event.api}visitors/", {"name": "Zed"})
    assert late.json()["error"]["message"] == "Play has begun. To come in late, ask an organiser."
    assert not Member.objects.filter(name="Zed").exists()
    assert club.verify().entries


def test_no_way_in_passes_the_limit(club):
    event = Event(club, 2, {"capacity": 2})
    astrid, carys = event.players[0], club.player("Carys")
    dropped = event.do("drop_out", astrid)
    event.arrives("Vera")
    for way_in in (
        lambda: event.do("join_league", carys),
        lambda: event.do("rejoin", astrid),
        lambda: event.do("paste_results", text="Round 1\nBram beat Carys"),
        lambda: take_back(club, dropped),
    ):
        with pytest.raises(Refusal, match="The Open is full, with 2 places"):
            way_in()
    event.do("sign_up", astrid)
    assert event.door_list == {"Bram": "playing", "Vera": "playing", "Astrid": 1}
    event.do("change_door", capacity=3)
    assert event.door_list["Astrid"] == "playing"
    with pytest.raises(Refusal, match="3 players have a place"):
        event.do("change_door", capacity=2)


def test_simultaneous_sign_ups_never_oversell(transactional_db):
    event = Event(Club(), 0, {"capacity": 3})
    names = ["Twin", "Twin", *(f"Visitor {number}" for number in range(5))]
    member, together = event.club.player("Bram").api, threading.Barrier(len(names) + 1)

    def come(name):
        try:
            together.wait(30)
            reply = (
                APIClient().post(f"{event.api}visitors/", {"name": name})
                if name
                else member.post(f"{event.api}sign-up/")
            )
            return reply.status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(together.parties) as pool:
        assert sorted(pool.map(come, [*names, ""])) == [200, *[201] * 6, 409]
    assert sorted(map(str, event.door_list.values())) == ["1", "2", "3", "4", "playing", "playing", "playing"]
    assert Member.objects.filter(visitor=True).count() == 6
    assert event.club.verify().entries


def test_someone_whose_team_is_full_does_not_hold_up_the_waiting_list(club):
    event = Event(club, team_size=3, scoring="twenty")
    for name in ("Ann", "Abe", "Ada"):
        event.arrives(name, team="Ravens")
    leaving = event.arrives("Bob", team="Wolves")
    event.arrives("Amy", team="Ravens")
    event.arrives("Bea", team="Wolves")
    event.do("withdraw_sign_up", member=leaving.member.pk)
    assert (event.door_list["Amy"], event.door_list["Bea"]) == (1, "playing")


def test_a_doubles_side_that_dropped_moves_up_only_when_both_have_a_place(club):
    event = Event(club, 2, {"capacity": 2}, doubles=True)
    astrid, bram = event.players
    event.do("name_partner", astrid, member=bram.member.pk)
    event.do("drop_out", astrid)
    vera, walt = event.arrives("Vera"), event.arrives("Walt")
    event.do("sign_up", astrid)
    event.do("withdraw_sign_up", vera)
    assert event.door_list == {"Bram": "out", "Walt": "playing", "Astrid": 1}
    event.do("withdraw_sign_up", walt)
    assert event.door_list == {"Astrid": "playing", "Bram": "playing"}


@pytest.mark.parametrize("leaver", [0, 1])
def test_either_partner_can_give_up_a_place_that_is_not_paired(club, leaver):
    event = Event(club, 2, doubles=True)
    event.do("name_partner", event.players[0], member=event.players[1].member.pk)
    event.do("withdraw_sign_up", event.players.pop(leaver))
    assert (list(event.scores), event.players[0].waiting) == ([event.players[0].member.name], ["Name your partner"])


def test_a_visitor_whose_team_is_paired_drops_out_and_cannot_withdraw(club):
    event = Event(club, 0, {"capacity": 6}, team_size=3, scoring="twenty")
    *_, last = (event.arrives(f"{team} {number}", team=team) for team in ("Ravens", "Wolves") for number in range(3))
    event.pair()
    offered = {each["action"] for each in last.api.get(f"{event.api}visit/").json()["open_actions"]}
    assert offered & {"drop_out", "withdraw_sign_up"} == {"drop_out"}
    with pytest.raises(Refusal, match="must drop out instead"):
        event.do("withdraw_sign_up", last)
