from decimal import Decimal

from clubs.models import Member
from rosters.models import Roster, Unit
from tests.play import Club


def test_the_copy_holds_lists_from_every_club_that_one_is_still_in(dwarfs, django_assert_max_num_queries):
    other = Club("Rivals").row
    me = Member.objects.create(club=other, user=dwarfs.member.user, name="Peter")
    for number in range(5):
        roster = Roster.unmasked.create(club=other, owner=me, name=f"List {number}", profile="ninth-age")
        spears = {"entry": "Spears", "category": "core", "models": 15, "model_points": Decimal("4.5")}
        Unit.unmasked.create(club=other, roster=roster, **spears, options=[{"name": "Shields", "magic": False}])
    web = dwarfs.web

    with django_assert_max_num_queries(7):
        page = web.get("/offline/").content.decode()
    assert "Bhurali-Dwar" in page and page.count("68 pts") == page.count("<small>Shields</small>") == 5

    Member.objects.filter(pk=me.pk).update(active=False)
    assert "List 0" not in web.get("/offline/").content.decode()
