"""Acting for someone, and handing a side over, work the same in every system."""

import pytest

from clubs.errors import Forbidden, Refusal
from ledger.models import Entry
from tests.epic import Day
from tests.kingdoms import Isle
from tests.war import War


def conquest(club, old):
    club.dwarfs(old)
    return "hand_over_roster", old.roster, lambda: (old.holding.roster.owner_id, None)


def warlords(club, old):
    war = War(club, [old, club.player("Bob")]).begin()
    pk = war.seat(old).pk
    return "hand_over_armies", pk, lambda: ((row := war.theatre.warlord(pk)).member_id, row.secret)


def kingdoms(club, old):
    isle = Isle(club, [old, club.player("Bob")])
    pk = isle.kingdom(old).pk
    return "hand_over_kingdom", pk, lambda: ((row := isle.world.kingdom(pk)).member_id, row.secret)


def epic(club, old):
    day = Day(club, [old, club.player("Bob")]).open("forced", "flank")
    pk = day.command(old).pk
    return "hand_over_command", pk, lambda: ((row := day.fight.command(pk).general).member_id, row.aim.secret)


@pytest.mark.parametrize("system", [conquest, warlords, kingdoms, epic])
def test_an_organiser_hands_a_side_over_with_its_secrets_and_its_tasks(club, system):
    old, new = club.player("Ada"), club.player("Nell")
    action, pk, side = system(club, old)
    owed = old.waiting
    with pytest.raises(Forbidden):
        new.do(action, on=pk, member=new.member.pk)
    with pytest.raises(Refusal, match="plays in this already"):
        club.organiser.do(action, on=pk, member=old.member.pk)

    entry = club.organiser.do(action, on=pk, member=new.member.pk).entry

    holder, secret = side()
    assert (holder, entry.kind) == (new.member.pk, Entry.Kind.RULING)
    assert system is conquest or (secret.keepers, bool(owed)) == ([new.member.pk], True)
    assert (old.waiting, new.waiting) == ([], owed)
    assert all("Nell took the place of Ada" in each.web.get("/").content.decode() for each in (old, new))

    club.organiser.do("take_back", on=entry.pk, reason="The wrong Nell")
    assert (side()[0], old.waiting, new.waiting) == (old.member.pk, owed, [])
    club.verify()


def test_an_organiser_plays_a_warlords_battle_for_a_player_with_no_account(club):
    olive, bob, nell = club.organiser, club.player("Bob"), club.player("Nell", account=False)
    war = War(club, [bob])
    war.do("join_war", member=nell.member.pk, faction="Skaven")
    war.players.append(nell)
    assert any(title.startswith("For Nell: ") for title in olive.waiting)
    war.begin().attack(bob, nell)

    war.do("report_clash", bob, inflicted=[10, 80], possible=[100, 100])
    assert "For Nell: " in olive.web.get("/").content.decode()
    war.do("agree_clash", olive, about=nell)

    assert [(each.battle.verdict, each.battle.witness_id) for each in war.theatre.clashes] == [
        ("confirmed", olive.member.pk)
    ]


def test_an_organiser_who_played_for_someone_keeps_no_secret_of_their_successor(club):
    war, nell, new = War(club, 0), club.player("Nell", account=False), club.player("Ada")
    war.do("join_war", member=nell.member.pk, faction="Skaven")
    assert club.organiser.member.pk in war.seat(nell).secret.keepers

    war.do("hand_over_armies", about=nell, member=new.member.pk)

    assert war.seat(new).secret.keepers == [new.member.pk]
