"""What a visitor can and cannot reach."""

import asyncio
import html
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from asgiref.sync import sync_to_async
from django.db import IntegrityError, connection
from django.test import Client
from rest_framework.test import APIClient

from campaigns.systems.league.door import visitors
from clubs import links, membership
from clubs.models import Link, Member
from hosting.portability import departures, merges
from hosting.portability.club_export import write_club_export
from ledger import stream
from tests.door import Event, text
from tests.factories import UserFactory
from tests.play import Club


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


def test_a_visitor_sees_the_named_scores_that_they_are_asked_to_confirm(club):
    event = Event(club, 1)
    vera, key = event.arrives("Vera"), event.score("Objectives", "result")
    event.pair()
    event.do("report_game", event.players[0], winner=1, marks=[{"score": key, "first": 3, "second": 1}])
    assert "Objectives 3–1" in text(vera.web.get(f"/leagues/{event.pk}/visit/"))


def test_an_organiser_is_asked_to_make_a_side_of_two_visitors_and_can(club):
    event = Event(club, doubles=True, cut=2)
    vera, walt = event.arrives("Vera"), event.arrives("Walt")
    assert "doubles · top 2 · 2,000 points each" in text(Client().get(event.page))
    assert "who your partner is" in text(vera.web.get(f"/leagues/{event.pk}/visit/"))
    assert "For Vera: Name your partner" in club.organiser.waiting
    page = text(club.organiser.web.get(event.place(vera).get_absolute_url()))
    assert f'<option value="{walt.member.pk}">Walt</option>' in page

    event.do("name_partner", about=vera, member=walt.member.pk)
    assert "Your partner is Vera" in text(walt.web.get(f"/leagues/{event.pk}/visit/"))


def test_an_organiser_is_asked_to_set_the_match_ups_of_a_captain_who_is_a_visitor(club):
    event = Event(club, 0, {"capacity": 6}, team_size=3, scoring="twenty")
    first, *_ = (event.arrives(f"{team} {number}", team=team) for team in ("Ravens", "Wolves") for number in range(3))
    event.pair()
    assert "For Ravens 0: Put up a defender against Wolves" in club.organiser.waiting
    assert "Ravens plays Wolves" in text(first.web.get(f"/leagues/{event.pk}/visit/"))
