from tests.campaigns.systems.conquest.test_updating import MORE_RANGERS, NEWER
from tests.play import BHURALI_DWAR


def test_a_newer_list_is_paid_for_in_step_seven(phone, aftermath):
    aftermath.skip_to(7)
    aftermath.adjust(gold=10)
    peter = phone(aftermath).go(f"/battles/{aftermath.battle}/")
    peter.tap("Update from a newer list")
    text = MORE_RANGERS.partition("1 Gyrocopters")[0] + "10 Miners [120 pts]\n++ Rare Units ++\nOrgan Gun [120 pts]"
    peter.type("Army list", text.replace("10 Thunderers [100", "8 Thunderers [80"))
    peter.tap("Show the differences")
    peter.sees("8 of your 10 gold")
    peter.tap("Organ Gun")
    peter.tap("Miners")
    peter.sees("See Miners first")
    peter.tap("Gyrocopters")
    peter.misses("See Miners first")
    peter.type("Its points", 160, peter.group("Miners"))
    peter.sees("9 of your 10 gold")
    peter.tap("What it is")
    peter.check("update-preview")
    peter.tap("Make these changes")
    peter.sees("That is 9 gold in all. Organ Gun can be recruited later.")
    assert (aftermath.gold, aftermath.realm.points) == (1, 667)
    peter.go(f"/rosters/{aftermath.roster}/").check("update-roster")


def test_a_first_paste_is_accounted_for_and_a_draft_is_updated(phone, club):
    player = club.player("Peter")
    player.roster = player.do("create_roster", name="Throng", faction="Dwarfen Mountain Holds", size="vanguard").result
    player.do("choose_territories", kinds=["mine"])
    peter = phone(player).go(f"/rosters/{player.roster}/")
    peter.type("Army list", BHURALI_DWAR + "\n\nbring snacks\n")
    peter.tap("Read the list")
    peter.sees("5 units and 497 points, which matches the list's own total")
    peter.sees("bring snacks", "section.note")
    peter.check("update-pasted")
    peter.tap("Update from a newer list")
    peter.type("Army list", NEWER)
    peter.tap("Show the differences")
    peter.check("update-draft")
    peter.tap("Make these changes")
    peter.sees("Organ Gun is new")
    assert player.realm.points == 687
