import pytest

from clubs.errors import Refusal
from ledger.actions import Stale
from ledger.models import Entry
from tests.play import unit


def test_a_repeated_key_returns_the_first_result(club, aftermath):
    aftermath.skip_to(7)
    first, again = (aftermath.do("recruit_unit", key="tap", **unit("Warriors")) for _ in range(2))

    assert (again.repeated, again.result, again.entry.pk) == (True, first.result, first.entry.pk)
    assert aftermath.gold == 7
    with pytest.raises(Stale, match="already sent"):
        aftermath.do("recruit_unit", key="tap", **unit("Other Warriors"))


def test_two_people_may_use_the_same_key(dwarfs, goblins):
    assert [player.do("describe_army", key="1", name="Same").repeated for player in (dwarfs, goblins)] == [False, False]


def test_a_stale_page_is_refused_but_an_opponents_work_never_makes_it_stale(club, aftermath, goblins):
    aftermath.do("roll_casualties", unit="Rangers", dice=[2])
    seen = club.revision
    goblins.pick()
    goblins.report()
    goblins.do("collect_gold")
    goblins.do("confirm_result")
    goblins.do("confirm_rolls")

    aftermath.do("roll_injury", unit="Thane", dice=[4, 4], seen=seen)
    with pytest.raises(Stale):
        aftermath.do("roll_casualties", unit="Longbeards", seen=seen)


def test_a_refusal_and_a_change_of_nothing_leave_no_entry(club, dwarfs):
    before = club.revision
    with pytest.raises(Refusal):
        dwarfs.do("muster")
    assert dwarfs.do("describe_army", name="Bhurali-Dwar").entry is None
    assert club.revision == before


def test_no_name_or_typed_text_is_in_the_hashed_bytes(club, aftermath, goblins):
    goblins.do("dispute_result", reason="Peter cheated")
    hashed = "".join(Entry.objects.values_list("body", flat=True))
    assert [word for word in ("Peter", "Gail", "Bhurali", "Thane", "cheated", "Border Wars") if word in hashed] == []


def test_an_entry_reads_as_a_sentence_and_the_log_filters(club, aftermath, goblins):
    aftermath.do("describe_unit", unit="Thane", name="Fimbur")
    aftermath.do("roll_injury", unit="Fimbur", dice=[1, 3])
    assert club.said.startswith("Fimbur rolled 4 for injury: critical")

    def shown(query):
        page = goblins.web.get(f"/clubs/{club.row.pk}/log/?{query}").content.decode()
        return "Fimbur rolled" in page, "Moonclan mustered" in page

    assert shown(f"roster={aftermath.roster}") == shown(f"battle={aftermath.battle}") == (True, False)
    assert shown(f"player={goblins.member.pk}") == (False, True)
    assert shown(f"battle={aftermath.battle}&player={goblins.member.pk}") == (False, False)


def test_without_javascript_table_dice_are_asked_for_one_roll_at_a_time(aftermath):
    web, path = aftermath.web, f"/armies/{aftermath.army}/roll-injury/"
    form = {"unit": aftermath.unit("Thane").pk, "dice": "table", "page": f"/battles/{aftermath.battle}/"}
    assert b"Injury roll for Thane" in web.post(path, form).content
    second = web.post(path, form | {"told-face-0": 6, "told-face-1": 6}).content
    assert b'name="told" value="6 6"' in second

    reply = web.post(path, form | {"told": "6 6", "told-face-0": 2, "told-face-1": 3})

    assert (reply.url, aftermath.career("Thane").renown) == (form["page"], 10)
