import os
import time

import pytest

from campaigns.notices.models import Message, Webhook
from clubs import membership
from hosting.backups import folder
from rosters.catalogue.models import DataFile
from tests.factories import UserFactory


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.HOME = tmp_path


def states(admin):
    found = admin.api.get(f"/api/v1/clubs/{admin.member.club_id}/checklist/").json()
    return {
        item["key"]: "done" if item["done"] else "optional" if item["optional"] else "to do"
        for item in found["club_items"] + found["server_items"]
    }


def test_a_new_club_has_everything_to_do(db, client, settings, django_assert_max_num_queries):
    settings.OPEN_FOUNDING = True
    client.force_login(user := UserFactory())
    pk = membership.found_club(user, "Newcomers", "UTC").club_id

    with django_assert_max_num_queries(12):
        page = client.get(f"/clubs/{pk}/checklist/").text

    assert ("6 things still to do" in page, page.count(">Optional<")) == (True, 3)
    assert f"/clubs/{pk}/checklist/" in client.get(f"/clubs/{pk}/").text


def test_items_tick_themselves_off(club, settings):
    club.player("Paper admin", "admin", account=False)
    assert [key for key, state in states(club.organiser).items() if state == "done"] == ["campaign", "time_zone"]

    club.player("Deputy", "admin")
    Webhook.objects.create(club=club.row, number="1", token="hush")
    DataFile.objects.create(club=club.row)
    settings.PUBLIC_URL, settings.EMAIL_HOST = "https://club.example.org", "mail.example.org"
    folder.note_backup()

    assert set(states(club.organiser).values()) == {"done"}
    assert "Everything that the club needs" in club.organiser.web.get(f"/clubs/{club.row.pk}/checklist/").text


def test_what_has_stopped_working_is_to_do_again(club, settings, tmp_path):
    settings.EMAIL_HOST, settings.NIGHTLY_BACKUPS, settings.DEBUG = "mail.example.org", 7, True
    Webhook.objects.create(club=club.row, number="1", token="hush", fault="Discord no longer knows it.")
    Message.objects.create(club=club.row, member=club.organiser.member, error="Wrong password.")
    folder.note_backup()
    os.utime(tmp_path / "backups/.last", (three_days_ago := time.time() - 3 * 24 * 3600, three_days_ago))

    now = states(club.organiser)

    assert [now[key] for key in ("discord", "mail", "backup", "debug")] == ["to do"] * 4


def test_only_an_admin_sees_it(club):
    player, path = club.player("Peter"), f"/clubs/{club.row.pk}/checklist/"
    assert (player.web.get(path).status_code, player.api.get(f"/api/v1{path}").status_code) == (403, 403)
    assert path not in player.web.get(f"/clubs/{club.row.pk}/").text


def test_home_shows_an_admin_the_first_steps_until_a_battle_is_fought(club, django_assert_max_num_queries):
    dwarfs, web = club.dwarfs(), club.organiser.web
    with django_assert_max_num_queries(12):
        page = web.get("/").text
    assert ("Get The Crooked Lance ready" in page, page.count(">To do<")) == (True, 1)
    assert "Choose a deputy" not in dwarfs.web.get("/").text

    dwarfs.start(club.goblins())
    assert "Choose a deputy" not in web.get("/").text
