from tests.campaigns.systems.conquest.test_trimming import FULL_ARMY


def test_a_full_army_is_trimmed_on_a_phone(phone, club, goblins):
    player = club.player("Ann")
    player.roster = player.do("create_roster", name="Levy", faction="Empire of Man", size="vanguard").result
    player.do("choose_territories", kinds=["bazaar"])
    ann = phone(player).go(f"/rosters/{player.roster}/")
    ann.field("Or its file").set_input_files(
        {"name": "army.txt", "mimeType": "text/plain", "buffer": FULL_ARMY.encode()}
    )
    ann.tap("Read the list")
    ann.check("full-army")
    ann.tap("Choose which units start")
    for name in ("Captain", "10 Greatswords", "Great Cannon"):
        ann.tap(name)
    ann.tap("Keep these units")
    ann.sees("does not say what Captain costs without Sword of Dawn")
    ann.tap("OK")
    ann.type("Points", 60, ann.group("Captain"))
    ann.sees("300", "[role=status]")
    ann.check("trim")
    ann.tap("Keep these units")
    ann.check("trimmed")
    ann.tap("Start with Forgotten Mine")
    ann.misses("to change before you can start")

    player.do("choose_quest", quest="defend")
    player.do("muster")
    player.fight(goblins)
    player.skip_to(7)
    ann.go(f"/battles/{player.battle}/").tap("Recruit from your list")
    ann.tap("Mage")
    ann.type("Its points then", 70)
    ann.check("recruit-reserve")
    ann.tap("Recruit Mage")
    ann.sees("Mage needs a spell")
    assert player.realm.points == 370


def test_a_list_is_checked_on_a_phone(phone, club):
    olive = phone(club.organiser).go("/")
    olive.tap("Club")
    olive.tap("Army lists")
    olive.tap("Bring or check a list")
    olive.type("Army list", FULL_ARMY + "bring snacks\n")
    olive.tap("Read the list")

    olive.sees("bring snacks", "form")
    olive.sees("War machine (guessed)")
    olive.check("list-check")
