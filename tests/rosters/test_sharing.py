import json
import re
from decimal import Decimal

import pytest
from django.test import Client

from clubs.errors import Forbidden, Refusal
from ledger import verify
from ledger.models import Sealed
from rosters import sight
from tests import replayed, secrecy
from tests.play import BHURALI_DWAR, unit


@replayed.fixture
def peter(club):
    return club.player("Peter").bring()


def downloaded(player):
    reply = player.web.get(f"/clubs/{player.club.row.pk}/log/download/")
    return b"".join(reply.streaming_content).decode()


def lists_kept(club, secrets):
    """Each is a list's text and audience, and an item that is bought, taken back and bought again."""
    lists, units = [], []
    for name, (text, audience, item, price) in zip(("Peter", "Paul"), secrets, strict=False):
        player = club.player(name).bring(text, **audience)
        done = player.do("equip_list_unit", unit="Thane", name=item, points=Decimal(price))
        player.do("undo", on=done.entry.pk)
        player.do("equip_list_unit", unit="Thane", name=item, points=Decimal(price))
        lists.append(player.list)
        units.append(player.listed("Thane").pk)
    ids = {"lists": lists, "rosters": lists, "units": units, "list-units": units}
    return club.organiser, ids, [f"/clubs/{club.row.pk}/log/?roster={each}" for each in lists]


PRIVATE, ITEMS_HIDDEN, OPEN = (
    {"visibility": "private"},
    {"visibility": "club", "hide_items": True},
    {"visibility": "club"},
)
AXE, CROWN = ("Axe of Grudges", 25), ("Crown of Command", 900)
REARMED = BHURALI_DWAR.replace("- Shield", "- Pistol\n- Griffon")
ANOTHER = BHURALI_DWAR.replace("Bhurali-Dwar", "Other").replace("Rangers", "Slayers")


def test_a_private_list_and_hidden_items_pass_the_secrecy_test_against_an_admin(db):
    one = [(BHURALI_DWAR, PRIVATE, *AXE), (BHURALI_DWAR, ITEMS_HIDDEN, *AXE)]
    other = [(ANOTHER, PRIVATE, *CROWN), (REARMED, ITEMS_HIDDEN, *CROWN)]
    assert secrecy.differing(lists_kept, one, other) == []


def test_the_secrecy_test_tells_open_lists_apart(db, monkeypatch):
    about_lists = [each for each in secrecy.operations() if re.search("rosters|lists|units|entries|log", each[1])]
    monkeypatch.setattr(secrecy, "operations", lambda: about_lists)
    found = secrecy.differing(lists_kept, [(BHURALI_DWAR, OPEN, *AXE)], [(REARMED, OPEN, *CROWN)])
    assert {"/api/v1/rosters/", "/api/v1/units/", "/api/v1/entries/"} <= set(found)
    assert any(address.endswith("/log/download/") for address in found)


def test_a_rivals_copy_of_the_log_verifies_without_the_secret(club, peter):
    peter.do("change_list_unit", unit="Thane", name="Fimbur")
    theirs, mine = downloaded(club.organiser), downloaded(peter)

    assert ("Fimbur" in theirs, "Fimbur" in mine) == (False, True)
    assert [verify.verify_file(text.splitlines())[1].unseen for text in (theirs, mine)] == [2, 0]
    assert (club.said, club.verify().unseen) == ("Peter changed a list.", 0)


def test_a_changed_secret_is_noticed(club, peter):
    part = Sealed.objects.get()
    Sealed.objects.update(body=part.body.replace('"models":10', '"models":11'))
    with pytest.raises(verify.Broken, match="its secret part was changed"):
        club.verify()


def test_making_a_list_private_hides_its_past_too(club, peter):
    def log():
        return json.dumps(club.organiser.api.get("/api/v1/entries/").json())

    peter.do("share_list", visibility="club")
    assert "Peter brought in The Dwarfs of Bhurali-Dwar" in log()
    peter.do("share_list", visibility="private")
    assert "Bhurali-Dwar" not in log()
    assert club.organiser.web.get(f"/lists/{peter.list}/").status_code == 404


def test_a_link_works_without_an_account_until_it_is_withdrawn(peter):
    peter.do("share_list", visibility="link")
    first = peter.api.get(f"/api/v1/lists/{peter.list}/link/").json()["url"]
    assert "Longbeards" in Client().get(first).content.decode()

    peter.do("share_list", visibility="club")
    assert Client().get(first).status_code == 404
    peter.do("share_list", visibility="link")
    assert [Client().get(url).status_code for url in (first, sight.link_path(peter.army_list.roster))] == [404, 200]


def test_an_item_is_revealed_once_and_for_good(club, peter):
    peter.do("share_list", visibility="link", hide_items=True)
    peter.do("equip_list_unit", unit="Thane", name="Axe of Grudges", points=Decimal(25))
    link = sight.link_path(peter.army_list.roster)
    assert "Axe of Grudges" not in Client().get(link).content.decode()

    done = peter.do("reveal_option", unit="Thane", option=len(peter.listed("Thane").options))

    assert club.said == "Peter revealed Axe of Grudges on Thane, in The Dwarfs of Bhurali-Dwar."
    assert "Axe of Grudges" in Client().get(link).content.decode()
    thane = club.organiser.api.get(f"/api/v1/lists/{peter.list}/").json()["units"][0]
    assert (thane["options"], thane["total_points"]) == (
        [{"name": "Axe of Grudges", "magic": True, "revealed": True}],
        None,
    )
    with pytest.raises(Refusal, match="cannot be taken back"):
        peter.do("undo", on=done.entry.pk)
    peter.do("restore_list", version=done.entry.seq - 1)
    assert "Axe of Grudges" in Client().get(link).content.decode()


def test_an_organiser_keeps_a_list_for_a_player_with_no_account(club, peter):
    olive, abe = club.organiser, club.player("Abe", account=False)
    olive.bring(owner=abe.member.pk).do("add_list_unit", **unit("Miners"))
    assert olive.army_list.roster.owner == abe.member
    with pytest.raises(Refusal, match="who has no account"):
        olive.bring(owner=peter.member.pk)
    with pytest.raises(Forbidden):
        peter.do("add_list_unit", on=olive.list, **unit("Miners"))
