"""From an empty install to the end of Woehammer's battle report, on two phones."""

from playwright.sync_api import expect

from campaigns.systems.conquest.state import load_holding
from clubs import links
from clubs.models import Club
from ledger import chance, verify
from ledger.models import Roll
from rosters.models import Roster
from tests.factories import PASSWORD
from tests.play import BHURALI_DWAR


def found_the_club(peter):
    peter.go(links.setup_path()).check("setup")
    peter.type("Your name", "Peter")
    peter.type("Choose a password", PASSWORD)
    peter.type("Club name", "The Crooked Lance")
    peter.tap("Make the club")
    peter.sees("Players scan this")
    peter.check("invite")
    invitation = peter.field("Or send this link").input_value()
    peter.tap("Go to the club")
    peter.tap("Old World: Conquest, April 2024")
    peter.type("Campaign name", "Border Wars")
    peter.check("club-empty")
    peter.tap("Start the campaign")
    peter.check("campaign-empty")
    return invitation


def muster_the_dwarfs(peter):
    peter.tap("Create your army")
    peter.type("Army name", "The Dwarfs of Bhurali-Dwar")
    peter.choose("Faction", "Dwarfen Mountain Holds")
    peter.check("create-1")
    peter.tap("Next: territories")
    peter.tap("Bazaar")
    peter.check("create-2")
    peter.tap("Next: units")
    peter.type("Army list", BHURALI_DWAR)
    peter.tap("Read the list")
    peter.sees(
        "Special limit is 1, and this roster has 2 (Longbeards and Gyrocopters). Drop 1. A Forgotten Mine raises it."
    )
    peter.check("create-3")
    peter.tap("2. Territories")
    peter.tap("Forgotten Mine")
    peter.tap("Next: units")
    peter.misses("to change before you can start")
    peter.tap("Next: a quest")
    peter.tap("Search for the Artefact")
    peter.type("Magic item", "Axe of Grudges")
    peter.type("Its points", 25)
    peter.check("create-4")
    peter.tap("Take up this quest")
    peter.tap("Muster the army")
    peter.sees("mustered: 5 units, 497 points and 5 gold")


def join_and_muster_goblins(gail, invitation):
    gail.go(invitation).check("join")
    gail.type("Your name", "Gail")
    gail.type("Choose a password", PASSWORD)
    gail.tap("Join the club")
    gail.sees("Waiting for you")
    gail.check("home-new")
    gail.tap("Create your army")
    gail.type("Army name", "Moonclan")
    gail.choose("Faction", "Orc & Goblin Tribes")
    gail.tap("Next: territories")
    gail.tap("Old Keep")
    gail.tap("Next: units")
    gail.tap("Type in a unit")
    for entry, category, points, models in (("Boss", "Character", 60, 1), ("Night Goblins", "Core", 120, 30)):
        gail.type("Unit", entry)
        gail.type("Points", points)
        gail.type("models", models)
        gail.tap(category, gail.group("Category"))
        gail.tap("Add the unit")
    gail.tap("Next: a quest")
    gail.tap("Defend Your Realm")
    gail.tap("Take up this quest")
    gail.tap("Muster the army")


def report_the_rout(peter):
    for name, fate in (
        ("Thane", "Fled"),
        ("Longbeards", "Fled"),
        ("Thunderers", "Destroyed"),
        ("Gyrocopters", "Destroyed"),
    ):
        peter.tap(fate, peter.group(name))
    peter.tap("More: models slain", peter.group("Rangers"))


def add_the_organ_gun(peter):
    peter.tap("Add a unit")
    peter.field("Unit").fill("Organ Gun")
    peter.type("Points", 120)
    peter.tap("Rare")
    peter.page.wait_for_selector("[name=traits][value=war_machine]:checked")


def test_two_phones_finish_the_worked_example(phone):
    peter, gail = phone(), phone()
    invitation = found_the_club(peter)
    muster_the_dwarfs(peter)
    join_and_muster_goblins(gail, invitation)
    gail.tap("Home")
    gail.is_live()

    peter.tap("Start a battle")
    peter.tap("Gail")
    peter.type("Points for each side", 500)
    peter.choose("Battleplan", "Breakthrough")
    peter.check("battle-new")
    peter.tap("Start the battle")
    peter.check("battle-pick")
    peter.tap("Field these units")
    gail.sees("Pick the units that fight")
    gail.check("home")
    gail.tap("Pick the units that fight")
    gail.tap("Field these units")
    gail.tap("Moonclan", gail.group("Who won?"))
    gail.tap("Major victory")
    gail.check("battle-result")
    gail.tap("Save the result")

    peter.tap("Confirm the result")
    report_the_rout(peter)
    gail.tap("Save the report")  # arrives while Peter is still filling in his, which must survive
    peter.sees("Moonclan reported: no losses", "#story")
    peter.check("battle-report")
    peter.tap("Save the report")
    peter.sees("collected 5 gold", ".panel")
    peter.tap("I roll real dice")
    peter.tap("Roll injury for Thane")
    peter.sees("tap what you got")
    peter.check("dice-pad")
    peter.tell(1, 3)
    peter.sees("Thane rolled 4 for injury: critical")
    peter.check("battle-injuries")
    gail.sees("4–5: Critical", "#witness")
    gail.check("battle-witness")
    gail.tap("Confirm this roll")

    peter.roll("Re-roll injury for Thane", 5, 6)
    peter.misses("Re-roll injury")
    peter.roll("Roll casualties for Longbeards", hits=3)
    peter.roll("Re-roll one casualty die for Longbeards", 5)
    peter.roll("Roll casualties for Thunderers", hits=2)
    peter.roll("Roll casualties for Rangers", 3)
    peter.roll("Roll casualties for Gyrocopters", 4)
    peter.check("battle-renown")
    peter.roll("Rangers 0 renown", 3)
    peter.check("battle-quest")
    peter.tap("Record it, and see")
    peter.check("battle-stronghold")
    peter.roll("Build nothing, and explore", 4, 2)
    peter.sees("rolled 42 exploring: Ancient Roads. Taking it costs 10 gold, and you have 8.")
    add_the_organ_gun(peter)
    peter.check("battle-recruit")
    peter.tap("Add the unit")
    peter.tap("Finish the aftermath")
    gail.tap("Confirm all 8 rolls")
    peter.sees("Gail confirmed 8 rolls", "#story")
    peter.check("battle-finished")

    peter.tap("See the roster")
    peter.sees("617", "#heading")
    peter.check("roster")
    holding = load_holding(Roster.unmasked.get(owner__name="Peter").pk)
    assert (holding.realm.points, holding.domain.gold) == (617, 4)
    assert {unit.name: (unit.renown, unit.casualty_score) for unit in holding.realm.units} == {
        "Thane": (5, 0),
        "Rangers": (4, 0),
        "Thunderers": (0, 2),
        "Longbeards": (0, 2),
        "Gyrocopters": (0, 0),
        "Organ Gun": (0, 0),
    }
    assert [(roll.state, roll.witness.name) for roll in Roll.objects.all()] == [("confirmed", "Gail")] * 9
    assert verify.verify_club(Club.objects.get().pk).rolls == 9


def fall(monkeypatch, *faces):
    """App dice that fall so, to count the same aftermath each time."""
    left = iter(faces)
    monkeypatch.setattr(chance, "app_face", lambda *_: next(left))


def at_the_report(phone, dwarfs, goblins, winner):
    dwarfs.start(goblins)
    dwarfs.pick()
    goblins.do("state_result", winner=winner, margin="major")
    return phone(dwarfs).go(f"/battles/{dwarfs.battle}/")


def finish_with_the_organ_gun(peter):
    """Typing a recruit is not counted."""
    taps = peter.taps
    add_the_organ_gun(peter)
    peter.tap("Add the unit")
    peter.taps = taps
    peter.tap("Finish the aftermath")


def test_with_real_dice_the_example_takes_25_taps(phone, dwarfs, goblins):
    at_the_report(phone, dwarfs, goblins, winner=2).tap("I roll real dice")
    peter = phone(dwarfs)  # another device
    peter.finds(lambda: peter.go(f"/battles/{dwarfs.battle}/").field("I roll real dice").is_checked(), True)

    report_the_rout(peter)
    peter.tap("Save the report")
    peter.roll("Roll them all", 1, 3)
    peter.roll("Re-roll injury for Thane", 5, 6)
    peter.tap("Roll them all")
    told = {"Longbeards": {"hits": 3}, "Thunderers": {"hits": 2}}
    for _ in range(4):
        name = peter.page.locator("#sheet-title").inner_text().split()[-1]
        peter.check("dice-run") if name == "Thunderers" else None
        peter.tell(*{"Rangers": [3], "Gyrocopters": [4]}.get(name, []), **told.get(name, {}))
    peter.check("battle-run")
    peter.roll("Re-roll one casualty die for Longbeards", 5)
    peter.roll("Rangers 0 renown", 3)
    peter.roll("Build nothing, and explore", 4, 2)
    finish_with_the_organ_gun(peter)

    assert (dwarfs.realm.points, dwarfs.gold, dwarfs.step) == (617, 4, 8)
    assert peter.taps <= 25


def test_with_app_dice_a_busy_win_takes_15_taps(phone, dwarfs, goblins, monkeypatch):
    fall(monkeypatch, 3, 4, 1, *[4] * 9, 2, 4, 2)
    dwarfs.adjust(gold=30)
    peter = at_the_report(phone, dwarfs, goblins, winner=1)
    gail = phone(goblins).go(f"/battles/{goblins.battle}/")

    peter.tap("Destroyed", peter.group("Thane"))
    for name, leaps in (("Longbeards", ["5 more"]), ("Thunderers", ["3 more"]), ("Rangers", ["More", "More"])):
        for leap in leaps:
            peter.tap(f"{leap}: models slain", peter.group(name))
    peter.tap("Bonus", peter.group("Rangers"))
    peter.tap("Save the report")
    peter.tap("Roll them all")
    peter.sees("Re-roll injury for Thane")  # a real choice
    peter.tap("Roll them all")
    peter.tap("Rangers 0 renown")
    peter.tap("Build nothing, and explore")
    peter.tap("Take Ancient Roads")
    peter.tap("Go on")
    finish_with_the_organ_gun(peter)

    assert (dwarfs.step, len(dwarfs.realm.lands), Roll.objects.count()) == (8, 2, 6)
    assert peter.taps <= 15
    gail.page.mouse.wheel(0, 600)
    expect(gail.page.locator("#ticker").get_by_text("Dice for you to confirm: 6")).to_be_in_viewport()
    gail.check("battle-ticker")
    gail.tap("Confirm", gail.page.locator("#ticker"))
    assert set(Roll.objects.values_list("state", flat=True)) == {"confirmed"}


def test_a_double_tap_scores_one_round_and_a_touched_card_keeps_up(phone, dwarfs, goblins):
    dwarfs.start(goblins, scenario="breakthrough")
    dwarfs.pick()
    dwarfs.do("choose_roles", first_side=1)
    peter, gail = (phone(each).go(f"/battles/{dwarfs.battle}/") for each in (dwarfs, goblins))
    gail.is_live()
    gail.page.locator("#table [data-step='1']").first.tap()

    peter.double_tap("Score round 1")

    gail.sees("Score round 2")
    peter.page.reload()
    peter.sees("Score round 2")
