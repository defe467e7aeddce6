"""Whatever changes what someone owes reaches them: on their home page, and by e-mail."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from campaigns.notices import courier, diary
from ledger.models import Event
from tests import replayed
from tests.kingdoms import Isle
from tests.league import League


@replayed.fixture
def league(club):
    league = League(club, 4, round_days=7)
    league.pair()
    return league


def moved_deadline(league, player):
    return league.do("change_round", round=1, deadline=timezone.now() + timedelta(days=3))


def dispute(league, player):
    league.report(player, 900, 300)
    return league.do("dispute_result", league.opponent(player), reason="It was 800")


def ruling(league, player):
    return league.do("enter_result", about=player, winner=1)


def forfeit(league, player):
    return league.do("forfeit_game", league.opponent(player))


def drop(league, player):
    return league.do("drop_out", league.opponent(player))


def withdrawn_pairing(league, player):
    return league.do("call_off_game", about=player)


@pytest.mark.parametrize("change", [moved_deadline, dispute, ruling, forfeit, drop, withdrawn_pairing])
def test_a_player_is_told_and_a_bystander_is_not(club, league, settings, change):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "http://testserver"
    player, bystander = league.players[0], club.player("Nell")
    for each in (player, bystander):
        each.member.user.email = each.member.user.confirmed_email = f"{each.member.name}@example.org"
        each.member.user.save()

    entry = change(league, player).entry
    courier.send_due()

    told = [each.api.get(f"/api/v1/entries/?told={each.member.pk}").json()["results"] for each in (player, bystander)]
    assert (told[0][0]["id"], told[1]) == (entry.pk, [])
    assert ["Lately" in each.web.get("/").content.decode() for each in (player, bystander)] == [True, False]
    assert [letter.to for letter in mail.outbox] == [["Astrid@example.org"]]


def test_a_late_entry_and_their_opponents_get_their_games(club):
    league, late = League(club, 3, format="round_robin"), club.player("Nell")
    league.pair()
    league.do("join_league", member=late.member.pk)
    assert [title.split()[0] for title in late.waiting] == ["Play"]
    assert all("Nell joined Winter League late" in each.web.get("/").content.decode() for each in league.players)


def test_a_bye_is_in_the_inbox_and_a_round_with_no_deadline_in_the_calendar(club):
    league = League(club, 3, round_days=0)
    league.pair()
    (resting,) = (each for each in league.players if each.waiting == ["You have the bye this round"])
    playing = next(each for each in league.players if each is not resting)
    titles = [each.title for source in diary.SOURCES for each in source([playing.member])]
    assert league.season.current.deadline is None
    assert [title.partition(":")[0] for title in titles] == ["To play"]


def test_an_offer_is_in_the_inbox_until_it_is_answered(club):
    isle = Isle(club)
    maker, other = isle.players
    offer = isle.do("offer_deal", maker, to=isle.kingdom(other).pk, give_gold=5).result
    assert (title := f"Answer an offer from {isle.kingdom(maker).name}") in other.waiting
    isle.do("accept_deal", other, deal=offer)
    assert title not in other.waiting


def test_a_proposed_ruling_waits_for_the_admins(club):
    asker = club.player("Nell")
    asked = asker.api.post("/api/v1/rulings/", {"club": club.row.pk, "question": "May I?", "answer": "Yes."}, "json")
    assert asked.status_code == 201, asked.json()
    assert ["ruling" in title for title in club.organiser.waiting] == [True]
    assert asker.waiting == []


def test_what_a_player_types_is_never_news(league):
    player = league.players[0]
    league.report(player, 900, 300)
    league.do("dispute_result", league.opponent(player), reason="Astrid is out, was destroyed, and is slain")
    news = player.api.get(f"/api/v1/campaigns/{league.season.campaign.pk}/news/")
    assert (news.status_code, "is out" in news.content.decode(), Event.objects.count()) == (200, False, 0)
