"""A battle's report: its draft, its tellings, its link and its copies."""

import re
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from markdown_it import MarkdownIt
from PIL import Image

from campaigns.actions.battle import first_entry_id
from chronicle import posts
from chronicle.models import Post
from chronicle.reports import demo, drafts
from stats.models import Game
from tests.epic import Day
from tests.kingdoms import Isle
from tests.league import League
from tests.posts import shown
from tests.reports import hard_fought, publish, report, tell
from tests.war import War

NASTY = '"><script>alert(1)</script></textarea><img src=x onerror=alert(1)> [go](javascript:alert(1))'


@pytest.fixture(scope="module")
def fought(lasting_club):
    dwarfs, goblins = lasting_club.dwarfs(), lasting_club.goblins()
    return lasting_club, dwarfs, goblins, hard_fought(dwarfs, goblins)


@pytest.fixture
def club(fought, db):
    return fought[0]


@pytest.fixture
def dwarfs(fought, db):
    return fought[1]


@pytest.fixture
def goblins(fought, db):
    return fought[2]


def api(player, path=""):
    return player.api.get(f"/api/v1/reports/{player.battle}/{path}").json()


def after(player, name):
    return next(unit["after"] for unit in api(player)["armies"][0]["units"] if unit["name"] == player.unit(name).title)


def test_the_draft_tells_the_battle_and_follows_undo(fought, club, dwarfs):
    draft = api(dwarfs)
    assert (draft["setting"], draft["result"]) == (
        "Sudden Assault",
        "A major victory for Gail's Moonclan, 4–2 (unconfirmed)",
    )
    assert [re.findall(r"\d", score) for score in draft["rounds"]] == [["2", "1"], ["2", "4"]]
    assert ["rolled 4 for injury" in point for point in draft["turning_points"]] == [True]
    assert (after(dwarfs, "Thane"), after(dwarfs, "Rangers")) == ("Fled, critically injured", "Lost 1")
    assert {unit["after"] for unit in draft["armies"][1]["units"]} == {""}

    club.organiser.do("take_back", on=fought[3].entry.pk, reason="Wrong unit")
    assert (api(dwarfs)["turning_points"], after(dwarfs, "Thane")) == ([], "Fled")


def test_the_draft_follows_a_corrected_roll_without_its_reason(fought, club, dwarfs):
    club.organiser.do("correct_roll", on=fought[3].rolls[0].pk, faces=[1, 1], reason="Misread it")
    dwarfs.do("roll_injury", unit="Thane")
    (point,) = api(dwarfs)["turning_points"]
    assert "rolled 2 for injury" in point and "Misread" not in point
    assert after(dwarfs, "Thane") == "Fled, gone for good"


def test_a_void_battle_has_no_report_and_keeps_its_tellings(club, dwarfs):
    tell(dwarfs)
    link = publish(dwarfs)
    club.organiser.do("take_back", on=first_entry_id(report(dwarfs).battle), reason="Never played")
    page = dwarfs.web.get(report(dwarfs).path).text
    assert "was taken back" in page and "We held the ford" in page and "victory" not in page
    assert Client().get(link).status_code == 404
    assert dwarfs.api.get("/api/v1/reports/").json()["results"] == []
    assert dwarfs.api.post(f"/api/v1/reports/{dwarfs.battle}/publish/").status_code == 409


def test_the_public_page_holds_nothing_private(fought, club, dwarfs, goblins):
    goblins.do("dispute_roll", on=fought[3].rolls[0].pk, reason="Loaded dice")
    tell(dwarfs, caption="The line", club_only=False)
    posts.hide(tell(dwarfs, "Something rude", turn=1).post, hidden=True)
    kept = tell(goblins, "Between ourselves", "My kitchen")
    link = publish(goblins)
    photo = f"{link}photos/{kept.post.photos.get().pk}/"
    assert Client().get(photo).status_code == 200

    tell(goblins, "Still between ourselves", turn=1, club_only=True)
    tell(goblins, "And this", turn=2)
    private = ["Loaded dice", "rude", "ourselves", "kitchen", "And this", dwarfs.member.user.username]
    for text in (Client().get(link).text, goblins.web.get(link).text, *api(goblins, "copy/").values()):
        assert "We held the ford" in text and "The line" in text and "rolled 4 for injury" in text
        assert [word for word in private if word in text] == []
    assert Client().get(photo).status_code == 404
    inside = goblins.web.get(report(goblins).path).text
    assert "Between ourselves" in inside and "rude" not in inside


def test_a_withdrawn_link_stays_dead(dwarfs):
    address = f"/api/v1/reports/{dwarfs.battle}/"
    first = dwarfs.api.post(f"{address}publish/").json()["public_url"]
    assert dwarfs.api.post(f"{address}withdraw/").json()["public_url"] is None
    second = dwarfs.api.post(f"{address}publish/").json()["public_url"]
    assert [Client().get(url).status_code for url in (first, f"{first}card.jpg", second)] == [404, 404, 200]


def test_the_card_is_drawn_until_there_is_a_public_photo(dwarfs, goblins, settings):
    settings.PUBLIC_URL = "https://club.example"
    link = publish(dwarfs)
    assert f'property="og:image" content="https://club.example{link}card.jpg"' in Client().get(link).text

    def is_the_photo():
        card = Image.open(BytesIO(Client().get(f"{link}card.jpg").content))
        assert (card.format, card.size) == ("JPEG", (1200, 630))
        return card.getpixel((5, 5))[0] < 20

    tell(goblins, caption="Kept", club_only=True)
    assert not is_the_photo()
    tell(dwarfs, caption="Shown")
    assert is_the_photo()


def test_html_in_stories_names_and_captions_stays_text(club, dwarfs):
    dwarfs.do("describe_army", name=NASTY)
    dwarfs.do("describe_unit", unit="Rangers", name=NASTY)
    tell(dwarfs, f"{NASTY}\n\n<div>\n\n![x](https://else.example/x.png) [ref]\n\n[ref]: javascript:alert(1)", NASTY)
    link, path, copies = publish(dwarfs), report(dwarfs).path, api(dwarfs, "copy/")
    trusting = MarkdownIt("commonmark")
    trusting.validateLink = lambda url: True
    pages = [dwarfs.web.get(each).text for each in (link, path, f"{path}copy/", f"/clubs/{club.row.pk}/reports/")]
    for text in (*pages, copies["html"], trusting.render(copies["markdown"])):
        assert "&lt;script&gt;" in text
        assert not re.search(r'<script>|<img src=x|href="javascript|<img src="https://else', text)
    assert "<" not in copies["markdown"]
    assert Client().get(f"{link}card.jpg").status_code == 200


def test_a_telling_through_the_api(dwarfs):
    client, add = dwarfs.api, f"/api/v1/reports/{dwarfs.battle}/add-telling/"
    made = client.post(add, {"turn": 2, "text": "**Charge**", "photos": [{"id": shown(dwarfs).id}]}).json()
    assert (made["html"].strip(), len(made["photos"])) == ("<p><strong>Charge</strong></p>", 1)
    for body, field in (({"turn": 2, "text": "Again"}, "turn"), ({"turn": 13, "text": "Late"}, "turn"), ({}, "text")):
        assert list(client.post(add, body).json()["error"]["fields"]) == [field]
    assert Post.objects.count() == 1

    changed = client.patch(f"/api/v1/tellings/{made['id']}/", {"turn": 3, "club_only": True}).json()
    assert changed == {**made, "turn": 3, "club_only": True}
    assert [len(client.get(f"/api/v1/reports/?told={told}").json()["results"]) for told in (True, False)] == [1, 0]
    assert client.delete(f"/api/v1/tellings/{made['id']}/").status_code == 204
    assert api(dwarfs)["tellings"] == []


def test_queries_do_not_grow(club, dwarfs, goblins):
    tell(dwarfs, caption="One")
    web, path = dwarfs.web, report(dwarfs).path
    addresses = [path, f"{path}tell/", f"{path}copy/", publish(dwarfs), f"/clubs/{club.row.pk}/reports/?only=mine"]
    addresses += ["/api/v1/reports/", f"/api/v1/reports/{dwarfs.battle}/", "/api/v1/tellings/"]

    def queries(address):
        with CaptureQueriesContext(connection) as made:
            assert web.get(address).status_code == 200
        return len(made)

    assert queries(path) <= 12  # while the rule pack may not be cached
    few = [queries(each) for each in addresses]
    for turn in (1, 2):
        tell(goblins, caption="More", turn=turn)
    league = League(club, [dwarfs, goblins])
    league.pair()
    league.report(dwarfs, 900, 400)
    assert [queries(each) for each in addresses] == few and max(few) <= 12


def test_every_system_links_to_its_report(club, dwarfs, goblins):
    ann, bob = club.player("Ann"), club.player("Bob")
    league = League(club, [ann, bob])
    league.pair()
    league.report(ann, 900, 400)
    war = War(club, [ann, bob])
    war.raise_armies(bob, entry="Secret Weapon", points=413)
    war.begin().attack(ann, bob)
    war.fight(ann, bob, 20, 70)
    isle = Isle(club, [ann, bob])
    isle.attack(ann, bob)
    isle.fight(ann, bob)

    web, listed = ann.web, ann.api.get("/api/v1/reports/").json()["results"]
    for row, fact in zip(listed, ["Attacked with", "Inflicted 70%", "900", "Sudden Assault"], strict=True):
        path = f"/battles/{row['id']}/report/"
        assert path in web.get(f"/battles/{row['id']}/", follow=True).text
        page = web.get(path).text
        assert fact in page and "Secret Weapon" not in page and "413 points" not in page
    assert "Battle report" in web.get(league.game(ann).get_absolute_url()).text
    assert "points" not in drafts.listing([listed[0]["id"]])[0].dateline


def test_an_epic_battle_has_a_report_that_follows_a_corrected_count(club, django_assert_max_num_queries):
    day = Day(club, 2).open("forced", "flank")
    ada, bob = day.players
    day.until(2, 1, "fighting").do("mark_general_slain", bob)
    day.do("end_epic_early")
    for player in day.players:
        day.do("reveal_objective", player)
        day.do("rule_on_objective", about=player, achieved=False)
    for winner in day.players:
        day.do("rule_on_markers", holders=[day.command(winner).pk] * 4 + [0, 0], reason="Measured")
        (row,) = ada.api.get("/api/v1/reports/", {"campaign": day.campaign}).json()["results"]
        assert row["result"].startswith(f"A victory for {winner.member.name}")

    path = f"/battles/{row['id']}/report/"
    assert path in ada.web.get(f"/battles/{row['id']}/", follow=True).text
    ada.web.post(f"{path}tell/", {"text": "So near."})
    web = ada.web
    with django_assert_max_num_queries(12):
        web.get(path)
    page = Client().get(ada.api.post(f"/api/v1/reports/{row['id']}/publish/").json()["public_url"]).text
    for fact in ("So near.", f"{day.command(bob).name} held 4 markers", "was slain"):
        assert fact in page
    assert not Game.objects.filter(battle=row["id"]).exists()
    club.verify()


def test_the_demo_tells_a_finished_battle(club, dwarfs, goblins):
    goblins.report()
    for player in (dwarfs, goblins):
        player.skip_to(8)
    demo.demonstrate([club.organiser.member])
    draft = api(dwarfs)
    assert [each["turn"] for each in draft["tellings"]] == [0, 0, 2]
    assert "finished the aftermath with" in draft["armies"][0]["after"]
    assert "renown" in after(dwarfs, "Rangers")


def test_publishing_shares_only_the_publishers_own_telling(dwarfs, goblins):
    tell(dwarfs, "We held the ford")
    tell(goblins, "We took the ford")
    page = Client().get(publish(goblins)).text
    assert ("We took the ford" in page, "We held the ford" in page) == (True, False)


def test_a_changed_telling_is_judged_by_the_photos_that_it_then_has(dwarfs):
    client, path = dwarfs.api, f"/api/v1/tellings/{tell(dwarfs).pk}/"
    pictured = client.patch(path, {"text": "", "photos": [{"id": shown(dwarfs).id}]})
    emptied = client.patch(path, {"photos": []})
    assert (pictured.status_code, emptied.status_code, len(client.get(path).json()["photos"])) == (200, 400, 1)


def test_a_change_may_leave_a_field_out_but_not_part_of_one(dwarfs):
    reply = dwarfs.api.patch(f"/api/v1/tellings/{tell(dwarfs).pk}/", {"photos": [{"caption": "Which one?"}]})
    assert list(reply.json()["error"]["fields"]) == ["photos.0.id"]
