"""The pages on which a mistake is put right."""

from django.urls import reverse

from tests.epic import Day
from tests.league import League
from tests.stats.importing.results import OPEN, bring, records, send


def test_a_corrected_score_replaces_the_first(phone, club):
    bring(club.organiser, OPEN)
    olive = phone(club.organiser).go(
        reverse("results-upload", args=[send(club.organiser, OPEN.replace("15,5", "5,15"))["id"]])
    )
    olive.sees("already has: Ann Ash (Skaven) beat Bob Birch (Lizardmen), 15-5")
    olive.check("import-correction")
    olive.tap("Replace")
    olive.tap("Add these results")
    olive.finds(lambda: records(club)["Skaven"], (0, 0, 2))


def test_a_list_over_the_limit_is_approved_only_with_a_reason(phone, club):
    league = League(club, 2, lists="approved", points_limit=400)
    league.do("submit_list", astrid := league.players[0], roster=astrid.bring().list)
    olive = phone(club.organiser).go(reverse("competitor", args=[league.place(astrid).pk]))
    olive.sees("It has 497 points, and the limit is 400.")
    olive.check("league-list-breach")
    olive.type("Why you allow it", "A new player")
    olive.tap("Approve the list")
    assert league.place(astrid).list_state == "approved"


def test_a_marker_count_is_disputed_on_one_phone_and_ruled_on_another(phone, club):
    duel = Day(club, 2, game__turns=2).open("forced", "forced").until(2, 2, "holding")
    duel.do("hold_markers", duel.players[0], holders=[duel.command(duel.players[0]).pk] * 6)
    bob, olive = (phone(each).go(duel.epic.get_absolute_url()) for each in (duel.players[1], club.organiser))
    olive.is_live()
    bob.tap("Dispute the count")
    bob.type("What is wrong?", "Marker A was contested")
    bob.check("epic-count")
    bob.tap("Send it to the organiser")

    olive.sees("Marker A was contested")
    olive.tap("Rule on the count")
    olive.choose("Marker A", "Contested")
    olive.type("Reason", "Measured")
    olive.check("epic-count-ruling")
    olive.tap("Make the ruling")
    bob.sees("A: contested")
