from ledger.models import Entry
from tests.epic import Day


def test_an_army_is_handed_over_once_by_a_double_tap_and_its_new_player_is_told(club, phone):
    ada, nell = club.player("Ada"), club.player("Nell")
    day = Day(club, [ada, club.player("Bob")]).open("forced", "flank")
    home = phone(nell).go("/")
    home.is_live()
    olive = phone(club.organiser).go(day.command(ada).general.get_absolute_url())

    olive.tap("Hand First northern army to another player")
    olive.choose("New player", "Nell")
    olive.check("hand-over")
    olive.control("Hand it over").dblclick()

    home.sees("Nell took the place of Ada")
    home.sees("The battle is on")
    home.check("home-lately")
    assert Entry.objects.filter(action="hand_over_command").count() == 1
