from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.notices.courier import send_due
from tests.campaigns.notices.mocks import connect


def test_a_death_and_its_reprieve(club, aftermath, chat):
    connect(club)
    aftermath.do("roll_injury", unit="Thane", dice=[1, 1])
    aftermath.do("reroll_injury", unit="Thane", dice=[4, 4])
    send_due()
    assert chat.titles == ["Bhurali-Dwar: Thane slain", "Bhurali-Dwar: Thane saved by a re-roll"]
    assert "Thane rolled 2 for injury" in chat.posts[0] and f"/battles/{aftermath.battle}/>" in chat.posts[0]


def test_glory_and_a_unit_wiped_out(club, aftermath, chat):
    connect(club)
    aftermath.do("roll_injury", unit="Thane", dice=[[6, 6], [4, 6]])
    aftermath.do("roll_casualties", unit="Gyrocopters", dice=[{"hits": aftermath.unit("Gyrocopters").models}])
    aftermath.adjust("grant_territory", kind="ruins", upgraded=True)
    aftermath.skip_to(6)
    aftermath.do("explore", dice=[6, 6])
    aftermath.do("leave_find")
    aftermath.do("search_ruins", territory="ruins", dice=[6])
    send_due()
    news = ["Thane forged in battle", "Gyrocopters wiped out", "double six exploring", "a magic item in the ruins"]
    assert chat.titles == [f"Bhurali-Dwar: {each}" for each in news]


def test_the_undying_crumble(club, goblins, chat):
    kings = connect(club).tomb_kings()
    kings.fight(goblins, Tomb_Prince="destroyed")
    kings.do("collect_gold")
    kings.do("roll_soul_bind", unit="Tomb Prince", dice=[2, 2])
    send_due()
    assert chat.titles == ["The Third Dawn: Tomb Prince crumbled to dust"]


def test_ordinary_rolls_cost_no_query(club, aftermath):
    connect(club)
    with CaptureQueriesContext(connection) as queries:
        aftermath.skip_to(7)
    assert aftermath.rolls and not [query for query in queries if "notices_" in query["sql"]]
