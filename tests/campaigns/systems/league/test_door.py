"""An event's front door: places, the waiting list, and what a visitor can and cannot reach."""

import asyncio
import html
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
from asgiref.sync import sync_to_async
from django.db import IntegrityError, connection
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from campaigns import bots
from campaigns.systems.league.door import demo, visitors
from campaigns.systems.league.door.models import Door
from clubs import attempts, links, membership
from clubs.errors import Refusal
from clubs.models import Link, Member
from hosting.portability import departures, merges
from hosting.portability.club_export import write_club_export
from ledger import download, stream
from ledger.verify import verify_file
from tests import secrecy
from tests.config.test_pages import MARKUP, MOST_QUERIES, counting
from tests.door import Event
from tests.factories import UserFactory
from tests.league import League
from tests.play import Club


def text(reply):
    assert reply.status_code == 200
    return " ".join(reply.content.decode().split())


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


def test_a_door_that_was_taken_back_can_be_opened_again(club):
    league = League(club, 2)
    take_back(club, league.do("change_door", public=True, pack="Old pack"))
    assert Client().get(f"/leagues/{league.pk}/event/").status_code == 404
    league.do("change_door", public=True)
    assert "Old pack" not in text(Client().get(f"/leagues/{league.pk}/event/"))
    assert club.verify().entries


def test_only_what_the_organiser_ticks_is_public(club):
    event = Event(club, 2, {"pack": "Bring dice", "missions": "\nBreak Point", "fee": "£15"})
    event.arrives("Vera", contact="vera@example.org")
    event.pair()
    anyone, addresses = Client(), (event.page, f"{event.api}event/")

    for page in (text(anyone.get(each)) for each in addresses):
        assert all(each in page for each in ("Bring dice", "Break Point", "£15"))
        assert not any(each in page for each in ("Astrid", "Vera", "Olive"))
    assert anyone.get(f"{event.page}hall/").status_code == 404
    assert anyone.get(addresses[1]).json()["missions"] == [{"round": 2, "name": "Break Point"}]

    event.do("change_door", public_play=True, public_hall=True)
    for page in (text(anyone.get(each)) for each in (*addresses, f"{event.page}hall/")):
        assert "Astrid" in page and "Vera" in page and "example.org" not in page
        assert not re.search('href="/(pairings|competitors|clubs)/', page)
    assert 'href="/pairings/' in text(event.players[0].web.get(f"/leagues/{event.pk}/"))

    event.do("change_door", public=False)
    assert {anyone.get(each).status_code for each in (*addresses, f"{event.page}hall/")} == {404}
    assert anyone.post(f"{event.page}sign-up/", {"name": "Walt"}).status_code == 404


def test_a_visitor_plays_through_the_api(club):
    event = Event(club, 1, {"missions": "Open Battle"}, lists="approved")
    astrid, vera = event.players[0], event.arrives("Vera", faction="Skaven")
    event.do("submit_list", astrid, roster=astrid.bring().list)
    event.do("approve_list", about=astrid, reason="Fine")
    rivals_list = f"/competitors/{event.place(astrid).pk}/handed-in/"

    def act(name, **given):
        offers = {each["action"]: each["path"] for each in vera.api.get(f"{event.api}visit/").json()["open_actions"]}
        assert vera.api.post(offers[name], given).status_code == 200

    act("submit_list", text="40 Clanrats")
    assert vera.api.get(f"/api/v1{rivals_list}").status_code == 404
    event.pair()
    assert "Longbeards" in text(vera.api.get(f"/api/v1{rivals_list}"))
    assert "Longbeards" in text(vera.web.get(rivals_list.replace("handed-in", "list")))
    assert event.season.current.scenario == "Open Battle"
    assert not [each for each in club.organiser.waiting if "Vera" in each]
    event.report(astrid, 900, 400)
    act("dispute_result", reason="It was closer")
    act("confirm_result")
    event.pair()
    act("report_game", winner=1 + event.game(vera).players.index(vera.member))
    assert vera.api.post(f"/api/v1/battles/{event.game(vera).battle_id}/confirm-result/").status_code == 409
    assert event.scores == {"Astrid": 3, "Vera": 3}
    assert club.verify().entries


def test_a_pass_opens_nothing_of_another_event(club):
    own, other = Event(club, 0), Event(club, 2, {"public": False}, format="open")
    vera = own.arrives("Vera")
    other.do("join_league", member=vera.member.pk)  # even if an organiser enters them by their id
    other.do("challenge", other.players[0], opponent=other.place(vera).pk)
    place, game = other.place(vera).pk, other.game(vera).pk
    for path in (other.page, f"{other.page}hall/", f"/leagues/{other.pk}/visit/", f"{other.api}event/"):
        assert vera.web.get(path).status_code == 404
    for path in (
        f"{other.api}withdraw-sign-up/",
        f"/api/v1/competitors/{place}/drop-out/",
        f"/api/v1/pairings/{game}/forfeit-game/",
    ):
        assert vera.api.post(path).status_code == 401

    cookie_only = APIClient()
    cookie_only.cookies = vera.web.cookies
    assert cookie_only.post(f"{own.api}withdraw-sign-up/").status_code == 401
    assert vera.api.post(f"{own.api}withdraw-sign-up/", {"member": own.arrives("Walt").member.pk}).status_code == 409
    with pytest.raises(IntegrityError):
        Member.objects.filter(pk=vera.member.pk).update(user=UserFactory())


def test_a_visitors_stream_carries_none_of_the_log(transactional_db):
    event = Event(Club(), 2)
    page = text(event.arrives("Vera").web.get(f"/leagues/{event.pk}/visit/"))
    query = html.unescape(re.search('data-stream="[^?]*[?]([^"]*)"', page)[1]).encode()
    heard, hung_up = [], asyncio.Event()

    def change():
        event.do("adjust_score", about=event.players[0], points=-1, reason="Club business")
        connection.close()

    async def send(message):
        if message.get("body") == b": open\n\n":
            await sync_to_async(change)()
        elif message.get("body"):
            heard.append(message["body"])
            hung_up.set()

    async def receive():
        await hung_up.wait()
        return {"type": "http.disconnect"}

    async def listen():
        try:
            await asyncio.wait_for(stream.serve({"query_string": query}, receive, send), 30)
        finally:
            await stream.close_all()

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, listen()).result()
    assert heard == [b"data: {}\n\n"]


def test_the_form_is_rate_limited_and_a_retry_signs_up_once(club, monkeypatch):
    monkeypatch.setitem(attempts.LIMITS, "sign_up", 3)
    event, sent = Event(club), {"name": "Vera", "key": "sixteen letters!"}
    first, again = (Client().post(f"{event.page}sign-up/", sent).cookies[f"visit-{event.pk}"] for _ in range(2))
    assert first.value == again.value and first["httponly"]
    assert Client().post(f"{event.page}sign-up/", {"name": "\u200b"}).status_code == 400
    namesake = Client().post(f"{event.page}sign-up/", {"name": "vera "})
    assert b"an organiser can give you a new link" in namesake.content
    assert Client().post(f"{event.page}sign-up/", {"name": "Walt"}).status_code == 429
    assert APIClient().post(f"{event.api}visitors/", {"name": "Walt"}).status_code == 429
    assert Client().post(f"{event.page}sign-up/", {"name": "Xena"}, REMOTE_ADDR="127.0.0.2").status_code == 302
    assert list(event.door_list) == ["Vera", "Xena"]


def test_a_new_link_ends_the_old_one(club):
    event = Event(club, 1)
    vera, own_page = event.arrives("Vera"), f"/leagues/{event.pk}/visit/"
    made = club.organiser.api.post(f"{event.api}visitor-link/", {"member": vera.member.pk}).json()
    assert club.said == "Olive made a new link for the visitor Vera, and ended any other."
    assert "no longer signed up" in text(vera.web.get(own_page))
    assert vera.api.get(f"{event.api}visit/").status_code == 401
    assert Client().get(visitors.path_of(vera.code)).status_code == 404
    assert "You have a place" in text(Client().get(made["url"], follow=True))
    assert event.players[0].web.get(made["url"]).status_code == 403
    assert (
        club.organiser.api.post(f"{event.api}visitor-link/", {"member": event.players[0].member.pk}).status_code == 409
    )


def test_check_in_waits_for_the_day_unless_an_organiser_does_it(club):
    event = Event(club, 1, {"check_in": True, "starts_on": timezone.localdate() + timedelta(days=3)})
    vera, walt = event.arrives("Vera"), event.arrives("Walt")
    with pytest.raises(Refusal, match="Check-in opens on the day"):
        event.do("check_in", vera)
    event.do("check_in", about=walt)
    event.do("mark_fee_paid", member=event.players[0].member.pk)
    event.do("change_door", starts_on=timezone.localdate() - timedelta(days=1))
    event.do("check_in", vera)
    event.pair()
    assert event.game(vera) == event.game(walt)
    people = club.organiser.api.get(f"{event.api}door/").json()["people"]
    assert [(each["paid"], each["present"]) for each in people] == [(True, False), (False, True), (False, True)]


def test_a_visitors_text_stays_text_on_pages_that_keep_the_budget(club):
    event = Event(club, 2, {"public_play": True, "public_hall": True}, lists="approved", has_teams=True)
    typed = {"contact": MARKUP, "faction": MARKUP, "team": MARKUP}
    vera, walt, _ = (event.arrives(f"{MARKUP}{number}", **typed) for number in range(3))
    event.do("submit_list", vera, text=MARKUP)
    event.pair()
    rival = next(each for each in (walt, *event.players) if each.member in event.game(vera).players)
    event.report(rival, 900, 400)
    event.do("dispute_result", vera, reason=MARKUP)
    public, own = [event.page, f"{event.page}hall/"], f"/leagues/{event.pk}/"
    for client, paths in (
        (Client(), public),
        (vera.web, [*public, f"{own}visit/", f"/competitors/{event.place(vera).pk}/list/"]),
        (club.organiser.web, [*public, own, f"{own}door/", f"/clubs/{club.row.pk}/members/"]),
    ):
        for path in paths:
            with counting() as queries:
                page = text(client.get(path))
            assert "&lt;img src=x" in page and "<img src=x" not in page, path
            assert len(queries) <= MOST_QUERIES, (path, queries)


def test_a_visitor_is_in_no_list_of_members_until_they_claim_their_place(club):
    event = Event(club, 1)
    vera = event.arrives("Vera")
    assert "Vera" not in text(Client().get(links.invitation_path(club.row)))
    assert "Vera" not in text(event.players[0].web.get(f"/clubs/{club.row.pk}/members/"))
    links.path_for_member(club.organiser.member, vera.member)
    membership.claim(Link.objects.get(kind="claim"), UserFactory())
    assert "Vera" in text(event.players[0].web.get(f"/clubs/{club.row.pk}/members/"))
    assert vera.api.get(f"{event.api}visit/").status_code == 401


def test_visitors_can_be_merged_anonymised_and_exported(club):
    event, olive = Event(club, 0, {"capacity": 2}), club.organiser.member
    vera, walt, xena, _ = (event.arrives(name, contact=f"{name}-phone") for name in ("Vera", "Walt", "Xena", "Yuri"))
    write_club_export(club.row, out := BytesIO())
    with zipfile.ZipFile(out) as export:
        everything = b"".join(map(export.read, export.namelist()))
    assert b"Walt" in everything and b"-phone" not in everything and walt.code.encode() not in everything

    merges.merge(vera.member, club.player("Bram").member, by=olive)
    departures.anonymise(xena.member, by=olive)
    assert departures.anonymise(walt.member, by=olive).contact == ""
    assert {name for name, state in event.door_list.items() if state != "out"} == {"Bram", "Yuri"}
    assert event.door_list["Yuri"] == "playing"
    assert {each.api.get(f"{event.api}visit/").status_code for each in (vera, walt, xena)} == {401}
    assert club.verify().entries


def test_the_last_to_leave_a_club_takes_its_public_pages_down(club):
    event = Event(club)
    departures.anonymise(event.arrives("Vera").member, by=club.organiser.member)
    assert Client().get(event.page).status_code == 200
    departures.anonymise(club.organiser.member, by=club.organiser.member)
    assert Client().get(event.page).status_code == 404


def test_the_demo_club_has_an_event_with_places_left(db):
    demo.open_an_event(bots.make_club("Demo", 8))
    assert "2 of 10 places left" in text(Client().get(f"/leagues/{Door.objects.get().league_id}/event/"))


def test_someone_whose_team_is_full_does_not_hold_up_the_waiting_list(club):
    event = Event(club, team_size=3, scoring="twenty")
    for name in ("Ann", "Abe", "Ada"):
        event.arrives(name, team="Ravens")
    leaving = event.arrives("Bob", team="Wolves")
    event.arrives("Amy", team="Ravens")
    event.arrives("Bea", team="Wolves")
    event.do("withdraw_sign_up", member=leaving.member.pk)
    assert (event.door_list["Amy"], event.door_list["Bea"]) == (1, "playing")


def test_only_organisers_can_tell_who_has_paid(db):
    def play(club, payer):
        event = Event(club, 3)
        event.do("mark_fee_paid", member=event.players[payer].member.pk)
        event.do("withdraw_sign_up", event.players[0])
        return event.players[2], {"leagues": [event.pk]}, []

    assert secrecy.differing(play, 0, 1) == []


def test_a_new_organiser_reads_every_fee_and_each_copy_of_the_log_verifies(club):
    event, log = Event(club, 2), f"/clubs/{club.row.pk}/log/"
    (astrid, bram), vera, carys = event.players, event.arrives("Vera"), club.player("Carys")
    event.do("mark_fee_paid", member=vera.member.pk)
    event.do("change_league", organisers=[astrid.member.pk])
    take_back(club, event.do("mark_fee_paid", astrid, member=bram.member.pk))
    event.do("mark_fee_paid", astrid, member=astrid.member.pk)
    merges.merge(vera.member, carys.member, by=club.organiser.member)

    assert ["Vera has paid" in text(each.web.get(log)) for each in (astrid, bram)] == [True, False]
    people = astrid.api.get(f"{event.api}door/").json()["people"]
    assert {each["name"] for each in people if each["paid"]} == {"Astrid", "Carys"}
    for each in (astrid, bram):
        assert verify_file("".join(download.chunks(club.row.pk, each.member)).splitlines())[1].entries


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


def test_a_visitor_sees_the_named_scores_that_they_are_asked_to_confirm(club):
    event = Event(club, 1)
    vera, key = event.arrives("Vera"), event.score("Objectives", "result")
    event.pair()
    event.do("report_game", event.players[0], winner=1, marks=[{"score": key, "first": 3, "second": 1}])
    assert "Objectives 3–1" in text(vera.web.get(f"/leagues/{event.pk}/visit/"))
