"""An admin is not a player's keyholder, and someone who is removed keeps nothing."""

import asyncio
import html
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from rest_framework.test import APIClient

from clubs import images, membership
from clubs.errors import Forbidden
from ledger import stream
from tests.factories import PASSWORD
from tests.play import Club


def change(admin, player, **changes):
    return admin.api.patch(f"/api/v1/members/{player.member.pk}/", changes)


def link_code(admin, player):
    return admin.api.post(f"/api/v1/members/{player.member.pk}/link/").json()["url"].split("/")[-2]


def test_a_reset_link_is_logged_when_made_and_when_used_and_its_owner_is_told(club):
    ada = club.player("Ada")
    code = link_code(club.organiser, ada)
    assert club.said == "Olive made a link that resets Ada's password."

    APIClient().post("/api/v1/auth/reset/", {"code": code, "password": f"new {PASSWORD}"})

    assert club.said == "Ada's password was reset, with a link from Olive."
    ada.member.user.refresh_from_db()
    assert "reset" in ada.web.get("/", follow=True).text
    club.verify()


def test_a_claim_is_logged(club):
    code = link_code(club.organiser, club.player("Ada", account=False))
    APIClient().post("/api/v1/auth/claim/", {"code": code, "name": "not ada", "password": PASSWORD})
    assert club.said == "The account “not ada” claimed the place of Ada."


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"role": "admin"}, "Olive made Ada an admin."),
        ({"name": "Bea"}, "Olive changed the name of “Ada”, who is Bea."),
        ({"active": False}, "Olive removed Ada."),
    ],
)
def test_a_change_to_a_member_is_logged(club, changes, said):
    change(club.organiser, club.player("Ada"), **changes)
    assert club.said == said


def test_an_anonymised_member_cannot_be_restored_or_claimed(club):
    ada = club.player("Ada", account=False)
    club.organiser.api.post(f"/api/v1/members/{ada.member.pk}/anonymise/", {"confirm": True})

    assert "left for good" in change(club.organiser, ada, active=True).json()["error"]["message"]
    assert "left for good" in club.organiser.api.post(f"/api/v1/members/{ada.member.pk}/link/").text


def test_anonymising_takes_out_former_names_and_nicknames(club):
    ada = club.player("Ada Lovelace")
    change(club.organiser, ada, name="Ada King")
    club.organiser.do("change_campaign", name="The Countess against Ada Lovelace")

    ada.api.post(f"/api/v1/clubs/{club.row.pk}/leave/", {"confirm": True, "nicknames": ["Countess"]})

    log = club.organiser.web.get(f"/clubs/{club.row.pk}/log/").text
    assert re.findall("Ada|Lovelace|Countess", log) == []


def test_a_removed_members_download_ends_when_they_left(club, dwarfs):
    change(club.organiser, dwarfs, active=False)
    dwarfs.adjust(gold=77)

    with zipfile.ZipFile(BytesIO(b"".join(dwarfs.web.get("/account/export/").streaming_content))) as files:
        text = b"".join(files.read(name) for name in files.namelist()).decode()
    assert ("choose_quest" in text, "adjust_roster" in text) == (True, False)


def test_a_removed_members_stream_ends_and_does_not_open_again(transactional_db):
    club = Club()
    ada = club.player("Ada")
    page = ada.web.get(f"/clubs/{club.row.pk}/log/").text
    query = html.unescape(re.search(r"/live/\?(pass=[^\"]+)", page)[1]).encode()

    def remove():
        change(club.organiser, ada, active=False)
        connection.close()

    async def listen(once_open):
        sent = []

        async def send(message):
            sent.append(message)
            if message.get("body") == b": open\n\n":
                await sync_to_async(once_open)()

        await asyncio.wait_for(stream.serve({"query_string": query}, asyncio.Event().wait, send), 30)
        return sent[0]["status"]

    async def twice():
        try:
            return [await listen(remove), await listen(remove)]
        finally:
            await stream.close_all()

    with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's event loop
        assert pool.submit(asyncio.run, twice()).result() == [200, 403]


def test_only_an_admin_founds_another_club(club):
    with pytest.raises(Forbidden, match="only a club's admin"):
        membership.found_club(club.player("Ada").member.user, "Mine")
    assert membership.found_club(club.organiser.member.user, "Another").is_admin


def test_pictures_have_a_cap_that_a_club_cannot_raise(club, settings):
    assert images.cap_mb(club.row) == 2000
    club.row.storage_cap_mb = 50_000
    assert images.cap_mb(club.row) == 2000
