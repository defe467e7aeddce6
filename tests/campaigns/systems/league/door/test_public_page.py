"""What anyone can read of an event, and its sign-up form."""

import re

from django.test import Client
from rest_framework.test import APIClient

from campaigns import bots
from campaigns.systems.league.door import demo
from campaigns.systems.league.door.models import Door
from clubs import attempts
from hosting.portability import departures
from tests.config.test_pages import MARKUP, MOST_QUERIES, counting
from tests.door import Event, text
from tests.league import League


def take_back(club, done):
    return club.organiser.do("take_back", on=done.entry.pk, reason="A slip")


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


def test_the_last_to_leave_a_club_takes_its_public_pages_down(club):
    event = Event(club)
    departures.anonymise(event.arrives("Vera").member, by=club.organiser.member)
    assert Client().get(event.page).status_code == 200
    departures.anonymise(club.organiser.member, by=club.organiser.member)
    assert Client().get(event.page).status_code == 404


def test_the_demo_club_has_an_event_with_places_left(db):
    demo.open_an_event(bots.make_club("Demo", 8))
    assert "2 of 10 places left" in text(Client().get(f"/leagues/{Door.objects.get().league_id}/event/"))
