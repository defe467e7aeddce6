"""Who has paid at a night's door."""

import pytest

from clubs.errors import Refusal
from hosting.portability import merges
from tests import replayed, secrecy
from tests.league import NAMES
from tests.nights import Nights


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


def test_only_admins_can_tell_who_has_paid(db):
    def play(club, payer):
        night, players = Nights(club, weekly=False), [club.player(name) for name in NAMES[:3]]
        ids = [night.do("come_to_night", each).result for each in players]
        club.organiser.do("tick_at_door", on=ids[payer], paid=True)
        assert [each.paid for each in night.evening.attendees] == [payer == 0, payer == 1, False]
        return players[2], {"nights": [night.pk], "attendees": ids}, []

    assert secrecy.differing(play, 0, 1) == []


def test_a_fee_is_undone_kept_through_a_merge_and_read_by_its_payer(club, night, people):
    def paid(reader):
        return reader.api.get(f"/api/v1/attendees/{night.attendee(astrid).pk}/").json()["paid"]

    (astrid, bram, *_), olive = people, club.organiser
    came = night.do("come_to_night", astrid)
    ticked = olive.do("tick_at_door", on=came.result, paid=True)
    assert [paid(each) for each in (olive, astrid, bram)] == [True, True, None]
    with pytest.raises(Refusal, match="ticked on the door list"):
        astrid.do("undo", on=came.entry.pk)
    olive.do("undo", on=ticked.entry.pk)
    assert paid(olive) is False

    twin = club.player("Asta", account=False).member
    olive.do("tick_at_door", on=night.do("add_at_door", member=twin.pk).result, paid=True)
    merges.merge(twin, astrid.member, by=olive.member)
    assert paid(olive) is True
    club.verify()
