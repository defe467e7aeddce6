"""Who plays an army, and its units."""

import pytest

from campaigns.models import Waiting
from clubs.errors import Refusal
from rosters import intake
from rosters.lists import reader
from tests import replayed
from tests.own import LUCK, Own, design, in_fog, sequence
from tests.play import unit


@replayed.fixture
def two(club):
    return club.player("Ada"), club.player("Bob")


def test_an_army_is_handed_over_with_its_secrets_its_tasks_and_its_battle(club, two):
    own, (ada, bob), nell = in_fog(club, two), two, club.player("Nell")
    own.start(ada, bob)
    owed, roster = ada.waiting, own.contender(ada).roster_id
    entry = own.do("reseat_army", roster=roster, member=nell.member.pk).entry
    assert (ada.waiting, nell.waiting, own.contender(nell).secret.known_to(ada.member)) == ([], owed, False)
    club.organiser.do("take_back", on=entry.pk, reason="Too soon")
    assert (ada.waiting, nell.waiting) == (owed, [])

    own.do("reseat_army", roster=roster, member=nell.member.pk)
    nell.do("state_result", on=own.battle, winner=1, margin="minor")
    with pytest.raises(Refusal, match="aftermath first"):
        own.do("reseat_army", roster=roster, member=ada.member.pk)
    own.do("begin_aftermath", nell)
    club.verify()


@pytest.mark.parametrize("plays", [False, True])
def test_an_organiser_plays_for_someone_with_no_account(club, plays):
    olive, nell = club.organiser, club.player("Nell", account=False)
    rival = olive if plays else club.player("Bob")
    own = Own(
        club,
        design("island", sequences=[sequence("after", LUCK | {"effects": [{"counter": "supplies", "of": "dice:D6"}]})]),
        [rival],
        begin=False,
    )
    own.do("join_venture", name="Nell's Host", team="chaos", member=nell.member.pk)
    own.do("begin_venture")
    side, page = own.contender(nell).pk, Waiting.objects.get(member=olive.member, title__startswith="For Nell").path
    if plays:
        assert "See every secret" in olive.web.get(page).content.decode()
        own.do("see_all_secrets")
    assert "you are playing for Nell" in olive.web.get(page).content.decode()
    olive.do("give_order", on=side, force=1, order="forage")
    olive.do("finish_orders", on=side)

    own.start(rival, nell)
    rival.do("state_result", on=own.battle, winner=2, margin="minor")
    assert f"passages/{own.passage(nell).pk}/" in olive.web.get(f"/battles/{own.battle}/").content.decode()
    for action in ("begin_aftermath", "roll_next"):
        olive.do(action, on=own.passage(nell).pk)
    assert own.army(nell).values["supplies"] > 0
    club.verify()


def test_a_list_finds_a_named_unit_before_one_of_its_kind_that_has_no_name(club, two):
    own, ada = Own(club, "blank", two[:1], begin=False), two[0]
    reds = own.do("enlist_unit", ada, **unit("Spearmen", models=10, name="The Reds")).result
    brought = intake.bring(reader.read("++ Core [200 pts] ++\n30 Spearmen [100 pts]\n15 Spearmen [100 pts]"))
    brought["units"][0]["name"] = "The Reds"
    own.do("enlist_list", ada, brought=brought)
    spearmen = {each.row.pk == reds: each.models for each in own.army(ada).units if each.row.entry == "Spearmen"}
    assert spearmen == {True: 30, False: 15}
