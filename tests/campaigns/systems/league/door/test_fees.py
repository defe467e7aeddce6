"""Who has paid and who has come, at an event's door."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.errors import Refusal
from hosting.portability import merges
from ledger import download
from ledger.verify import verify_file
from tests import secrecy
from tests.door import Event, text


def take_back(club, done):
    return club.organiser.do("take_back", on=done.entry.pk, reason="A slip")


def test_check_in_waits_for_the_day_unless_an_organiser_does_it(club):
    event = Event(club, 1, {"check_in": True, "starts_on": timezone.localdate() + timedelta(days=3)})
    vera, walt = event.arrives("Vera"), event.arrives("Walt")
    with pytest.raises(Refusal, match="Check-in opens on the day"):
        event.do("check_in", vera)
    event.do("check_in", about=walt)
    event.do("mark_fee_paid", member=event.players[0].member.pk)
    event.do("change_door", starts_on=timezone.localdate() - timedelta(days=1))
    event.do("check_in", vera)
    event.pair()
    assert event.game(vera) == event.game(walt)
    people = club.organiser.api.get(f"{event.api}door/").json()["people"]
    assert [(each["paid"], each["present"]) for each in people] == [(True, False), (False, True), (False, True)]


def test_only_organisers_can_tell_who_has_paid(db):
    def play(club, payer):
        event = Event(club, 3)
        event.do("mark_fee_paid", member=event.players[payer].member.pk)
        event.do("withdraw_sign_up", event.players[0])
        return event.players[2], {"leagues": [event.pk]}, []

    assert secrecy.differing(play, 0, 1) == []


def test_a_new_organiser_reads_every_fee_and_each_copy_of_the_log_verifies(club):
    event, log = Event(club, 2), f"/clubs/{club.row.pk}/log/"
    (astrid, bram), vera, carys = event.players, event.arrives("Vera"), club.player("Carys")
    event.do("mark_fee_paid", member=vera.member.pk)
    event.do("change_league", organisers=[astrid.member.pk])
    take_back(club, event.do("mark_fee_paid", astrid, member=bram.member.pk))
    event.do("mark_fee_paid", astrid, member=astrid.member.pk)
    merges.merge(vera.member, carys.member, by=club.organiser.member)

    assert ["Vera has paid" in text(each.web.get(log)) for each in (astrid, bram)] == [True, False]
    people = astrid.api.get(f"{event.api}door/").json()["people"]
    assert {each["name"] for each in people if each["paid"]} == {"Astrid", "Carys"}
    for each in (astrid, bram):
        assert verify_file("".join(download.chunks(club.row.pk, each.member)).splitlines())[1].entries
