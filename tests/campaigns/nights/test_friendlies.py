"""A friendly, from its booking to the club's ratings."""

import pytest

from clubs.errors import Refusal
from stats.models import Game
from tests import replayed
from tests.config.test_pages import MOST_QUERIES, counting
from tests.league import NAMES, later
from tests.nights import Nights, during


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


def test_a_friendly_is_asked_for_confirmed_and_rated_in_its_own_game(club, night, people):
    astrid, bram, *_ = people
    booking = night.book(astrid, bram, game="age-of-sigmar", points=1000).result
    with pytest.raises(Refusal, match="not begun"):
        bram.do("report_friendly", on=booking, winner=2)
    with later(days=4):
        assert astrid.waiting == bram.waiting == ["Enter the result of your friendly"]
        assert "Save the result" in bram.web.get(f"/nights/{night.pk}/").text
        bram.do("undo", on=bram.do("report_friendly", on=booking, winner=1).entry.pk)
        assert astrid.waiting == ["Enter the result of your friendly"]
        battle = bram.do("report_friendly", on=booking, winner=2, second_faction="skaven").result
        assert (astrid.waiting, bram.waiting, Game.objects.count()) == (["Confirm the result"], [], 0)
        astrid.do("dispute_result", on=battle, reason="It was a draw")
        assert club.organiser.waiting == ["Rule on 1 dispute"]
        bram.do("state_result", on=battle, winner=0)
        astrid.do("confirm_result", on=battle)
    game = Game.objects.get()
    assert (game.event.game, game.second_faction.name, game.outcome) == ("age-of-sigmar", "Skaven", 1)
    assert "Astrid" in astrid.web.get(f"/clubs/{club.row.pk}/stats/members/?game=age-of-sigmar").text
    assert "Friendlies:" not in astrid.web.get(f"/clubs/{club.row.pk}/").text
    web = astrid.web
    for path in (f"/battles/{battle}/", f"/battles/{battle}/dice/", f"/battles/{battle}/report/"):
        with counting() as queries:
            assert web.get(path).status_code == 200, path
        assert len(queries) <= MOST_QUERIES, path
    assert astrid.api.get(f"/api/v1/battles/{battle}/open-actions/").status_code == 200
    assert "Astrid v Bram" in web.get(f"/campaigns/{game.event.campaign}/", follow=True).text
    club.verify()


def test_an_unreported_friendly_stops_asking_after_a_week(night, people):
    night.book(*people[:2])
    with later(days=11):
        assert people[0].waiting == []


def test_someone_who_has_played_stays_on_the_list_so_that_their_opponents_home_opens(club, night, people):
    astrid, bram, *_ = people
    booking = night.book(astrid, bram).result
    with during(night):
        astrid.do("report_friendly", on=booking, winner=1)
        with pytest.raises(Refusal, match="Astrid has played on this night"):
            astrid.do("stay_away", on=night.attendee(astrid).pk)
        assert club.organiser.api.patch(f"/api/v1/members/{astrid.member.pk}/", {"active": False}).status_code == 200
        assert "Astrid v Bram" in bram.web.get("/").text


def test_an_admin_is_asked_to_confirm_a_friendly_for_a_player_with_no_account(club):
    olive, astrid, nell = club.organiser, club.player("Astrid"), club.player("Nell", account=False)
    battle = astrid.do("record_friendly", on=club.row.pk, opponent=nell.member.pk, winner=1).result
    assert olive.waiting == ["For Nell: Confirm the result"]
    assert f"/battles/{battle}/confirm-result/" in olive.web.get(f"/battles/{battle}/").text
    olive.do("confirm_result", on=battle)
    assert (olive.waiting, Game.objects.count()) == ([], 1)
