"""The pages' own forms, sent as a browser sends them, with their unused fields empty."""

import re

from campaigns.systems.kingdoms.models import Contest
from campaigns.systems.kingdoms.state import load_world
from tests import replayed
from tests.campaigns.systems.kingdoms.test_campaign import capture_bobs_monarch
from tests.kingdoms import Isle
from tests.war import at


@replayed.fixture
def isle(club):
    return Isle(club, start__gold=3000)


def send(isle, player, action, **fields):
    reply = player.web.post(f"/kingdoms/{isle.kingdom(player).pk}/{action}/", fields)
    assert reply.status_code == 302, reply.content
    assert player.web.get(f"/kingdoms/{isle.kingdom(player).pk}/").status_code == 200


def test_building_hiring_and_passing_an_item_on(isle):
    ada = isle.players[0]
    send(isle, ada, "build-settlement", hex=at("A2"), kind="town")
    send(isle, ada, "build-settlement", hex=at("A2"), kind="city")
    send(isle, ada, "raise-troops", hex=at("A2"), points=300)
    send(isle, ada, "hire-character", host=isle.army(ada, 2).pk, name="Mage", points=100, wizard="true")
    send(isle, ada, "buy-relic", character=isle.character("Mage").pk, name="Wand", points=40, kind="book")
    send(isle, ada, "bestow-relic", relic=isle.world.relics[0].pk, character=isle.monarch(ada).pk)
    assert isle.armies(ada) == {1: ("A1", 1540), 2: ("A1", 1600), 3: ("A2", 300)}
    send(isle, ada, "post-character", character=isle.character("Mage").pk, host=isle.army(ada, 1).pk)
    send(isle, ada, "bestow-relic", relic=isle.world.relics[0].pk, character="", unit="")
    assert (isle.armies(ada)[1], isle.kingdom(ada).gold) == (("A1", 1600), 3300 - 1200 - 300 - 100 - 40)
    assert isle.world.income(isle.kingdom(ada)) == 2 * 250 + 25


def test_a_held_town_pays_as_a_province_until_it_is_converted(isle):
    ada = isle.players[0]
    isle.put(ada, 2, "A3")
    isle.reveal((ada, 2, "A4"))
    send(isle, ada, "hold-settlement", hex=at("A4"))
    assert isle.kingdom(ada).gold == 3300 + 325
    send(isle, ada, "convert-settlement", hex=at("A4"))
    assert (isle.kingdom(ada).gold, isle.world.income(isle.kingdom(ada))) == (3625 - 200, 400)


def test_a_sacrifice_serves_one_of_two_battles(club):
    isle = Isle(club)
    isle.players.reverse()
    bob, ada = capture_bobs_monarch(isle)
    send(isle, bob, "sacrifice-captive", character=isle.monarch(ada).pk, boon="frenzy")
    send(isle, ada, "name-heir", character="", name="Ada II")
    for number, (theirs, ours) in enumerate((("B5", "B6"), ("F5", "F6")), 1):
        isle.put(ada, number, theirs)
        isle.put(bob, number, ours)
    isle.reveal((bob, 1, "B5"), (bob, 2, "F5"))
    sheets = [bob.web.get(each.get_absolute_url()).content.decode() for each in isle.world.unfinished]
    assert ["One unit is Frenzied" in sheet for sheet in sheets] == [True, False]


def test_a_result_can_be_taken_back_and_the_ledger_still_verifies(club, isle):
    ada, bob = isle.players
    isle.attack(ada, bob)
    before = isle.armies(ada), isle.armies(bob), isle.kingdom(ada).gold
    agreed = isle.fight(ada, bob, margin="major")
    isle.settle()
    club.organiser.do("take_back", on=agreed.entry.pk, reason="Wrong way round")
    assert (isle.armies(ada), isle.armies(bob), isle.kingdom(ada).gold) == before
    assert isle.waiting == [("Bobland", "Agree the result of the battle at D6")]
    assert club.verify().unseen == 0


def test_every_section_of_the_rules_can_be_read_and_opened_for_editing(club, isle):
    web = club.organiser.web
    page = web.get(f"/campaigns/{isle.campaign}/rules/").content.decode()
    links = set(re.findall(rf'href="(/campaigns/{isle.campaign}/rules/[^"#]+)"', page))
    assert len(links) >= 16
    assert {web.get(link).status_code for link in links} == {200}


def test_with_no_map_one_is_generated_at_the_start(club):
    olive, abe = club.organiser, club.player("Abe", account=False)
    campaign = olive.do("start_campaign", on=club.row.pk, name="Briternia", system="kingdoms").result
    pk = Contest.objects.get(campaign=campaign).pk
    for name, member in (("Albion", ""), ("Brigg", abe.member.pk)):
        fields = {
            "name": name,
            "monarch": "Rex",
            "race": "elves",
            "alignment": "neither",
            "faction": "",
            "member": member,
        }
        olive.web.post(f"/contests/{pk}/found-kingdom/", fields)
    olive.web.post(f"/contests/{pk}/begin-contest/")
    world = load_world(pk)
    assert [(len(each.cities), len(world.hosts_of(each))) for each in world.kingdoms] == [(1, 2), (1, 2)]
    assert "playing for Brigg" in olive.web.get(f"/contests/{pk}/?as={world.kingdoms[1].pk}").content.decode()


def test_each_purchase_charges_once_however_often_it_is_sent(isle):
    ada = isle.players[0]
    isle.put(ada, 2, "A3")
    isle.reveal((ada, 2, "A4"))
    purchases = [
        ("raise_troops", {"host": 1, "points": 70}, 70),
        ("hire_character", {"host": 1, "name": "Mage", "points": 100}, 100),
        ("buy_relic", {"character": isle.monarch(ada).pk, "name": "Wand", "points": 40, "kind": "book"}, 40),
        ("build_settlement", {"hex": "A2", "kind": "town"}, 400),
        ("convert_settlement", {"hex": "A4"}, 200),
    ]
    for purchase, given, price in purchases:
        before = isle.kingdom(ada).gold
        repeats = [isle.do(purchase, ada, key=purchase, **given).repeated for _ in range(2)]
        assert (repeats, before - isle.kingdom(ada).gold) == ([False, True], price), purchase
