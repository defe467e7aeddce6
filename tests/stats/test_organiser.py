import re
from datetime import date
from html import unescape

from stats.models import Event, Marker
from tests.stats.importing.results import HEAD, OPEN, bring, games, send
from tests.stats.results import board, event


def test_an_event_is_corrected_on_its_page_or_through_the_api(club):
    row = event(club, "Open", [("Skaven", "Lizardmen", 2)])

    club.organiser.web.post(f"/events/{row.pk}/edit/", {"name": "Spring Open", "points_limit": "1500"})
    shown = club.organiser.api.patch(f"/api/v1/events/{row.pk}/", {"country": "Wales"}).json()

    row.refresh_from_db()
    assert (row.name, row.points_limit, row.country) == ("Spring Open", 1500, "Wales")
    assert (shown["name"], shown["country"]) == ("Spring Open", "Wales")


def days(club):
    return [str(day) for day in games(club).order_by("round", "id").values_list("day", flat=True)]


def test_a_later_round_with_no_date_takes_the_events_latest_day(club):
    bring(club.organiser, OPEN)
    bring(club.organiser, HEAD + "Spring Open,,3,Ann Ash,Dan Dove,Skaven,Dark Elves,20,0\n")
    assert days(club) == ["2026-04-25"] * 2 + ["2026-04-26"] * 3


def test_a_corrected_date_moves_the_games_and_their_file_is_still_known(club):
    bring(olive := club.organiser, OPEN)
    olive.web.post(f"/events/{Event.objects.get().pk}/edit/", {"name": "Spring Open", "starts_on": "2025-06-01"})
    assert days(club) == ["2025-06-01"] * 2 + ["2025-06-02"] * 2
    moved = board(club, since=date(2025, 6, 2), until=date(2025, 6, 2))
    assert (moved.rates.games, len(moved.matchups), moved.dropped) == (2, 4, {})
    assert not send(olive, OPEN)["preview"]["anything_new"]


def test_a_date_that_was_typed_wrongly_is_not_remembered_once_corrected(club):
    undated = re.sub(r"2026-04-2\d", "", OPEN)
    bring(olive := club.organiser, undated, starts_on="2025-04-25")
    olive.api.patch(f"/api/v1/events/{Event.objects.get().pk}/", {"starts_on": "2026-04-25"})
    assert not send(olive, undated)["preview"]["anything_new"]


def test_an_undated_event_is_given_a_date_but_a_campaign_keeps_its_own(club):
    row = event(club, "Open", [("Skaven", "Lizardmen", 2)], day=None)

    def redate(day):
        return club.organiser.api.patch(f"/api/v1/events/{row.pk}/", {"starts_on": day}, format="json").json()

    assert (redate("2026-03-01")["starts_on"], days(club)) == ("2026-03-01", ["2026-03-01"])
    assert ["starts_on" in redate(day)["error"]["fields"] for day in (None, "0026-03-01")] == [True, True]
    Event.objects.update(campaign=club.campaign)
    assert "from its battles" in redate("2026-03-02")["error"]["message"]


def test_the_filters_reach_the_events_the_charts_and_their_own_clearing(club):
    event(club, "Flèche Cup", [("Skaven", "Lizardmen", 2)], day=date(2025, 1, 1), country="Wales")
    event(club, "May Open", [("Skaven", "Lizardmen", 0)], country="Wales")
    event(club, "Newest", [("Necrons", "Orks", 0)], day=date(2026, 6, 1), game="40k")
    web, base = club.organiser.web, f"/clubs/{club.row.pk}/stats/"
    query = "?game=old-world&since=2026-01-01&country=Wales"

    page = web.get(f"{base}events/{query}").text
    assert ("Events: 1 of 2" in page, "<b>May Open" in page, "<b>Flèche" in page) == (True, True, False)
    assert f'href="{base}events/?game=old-world">Clear them all' in page
    assert "Matched play; in Wales; from 1 January 2026." in web.get(f"{base}win-rates.svg{query}").text
    assert "Flèche Cup" in web.get(f"{base}?game=old-world&find=fleche").text


def test_a_rules_update_is_marked_on_the_trend_and_taken_off(club):
    web, path = club.organiser.web, f"/clubs/{club.row.pk}/stats/markers/"

    web.post(path, {"game": "old-world", "day": "2026-06-01", "name": "FAQ"})
    marker = Marker.objects.get(club=club.row, name="FAQ")
    web.post(path, {"marker": marker.pk})

    assert not Marker.objects.exists()


def test_a_full_last_page_of_games_offers_no_more(club):
    event(club, "Open", [("Skaven", "Lizardmen", 2)] * 100)
    first = club.organiser.web.get(f"/clubs/{club.row.pk}/stats/games/").text
    second = club.organiser.web.get(unescape(re.search(r'href="([^"]*)">More games', first)[1])).text
    assert (second.count("<b>Skaven</b> beat"), "More games" in second) == (50, False)
