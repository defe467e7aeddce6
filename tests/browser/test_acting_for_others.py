from tests.war import War


def test_an_organiser_confirms_for_a_player_with_no_account_from_home(phone, club, dwarfs):
    dwarfs.start(club.goblins("Nell", account=False))
    dwarfs.do("state_result", winner=1, margin="major")
    olive = phone(club.organiser).go("/")

    olive.tap("For Nell: Confirm the result")
    olive.check("confirm-for-the-absent")
    olive.double_tap("Confirm the result")

    olive.sees("Olive confirmed the result")
    assert "For Nell: Confirm the result" not in club.organiser.waiting


def test_a_stand_in_reaches_the_tray_and_confirms_a_roll(phone, club, dwarfs, goblins):
    war, deputy = War.under_way(club, dwarfs, goblins), club.player("Deputy")
    war.do("appoint_stand_in", goblins, member=deputy.member.pk)
    clash = war.theatre.clashes[0]
    dwarfs.do("roll_dice", on=clash.battle_id, formula="D6")
    standing_in = phone(deputy).go(clash.get_absolute_url())

    standing_in.tap("Dice")
    standing_in.check("stand-in-tray")
    standing_in.tap("Confirm this roll")

    assert dwarfs.rolls[-1].state == "confirmed"
