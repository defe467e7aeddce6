import html
import re

import pytest

from clubs.errors import Refusal
from tests import maps


@pytest.fixture
def page(club):
    maps.adopt(club)
    return f"/campaigns/{club.campaign}/map/"


@pytest.fixture
def march(monkeypatch):
    maps.played_on_by(monkeypatch, maps.March())


def held(club):
    told = club.organiser.api.get(f"/api/v1/maps/{club.campaign}/").json()
    return {land["name"]: [told["hexes"][at]["label"] for at in land["hexes"]] for land in told["holdings"]}


def mark(club, hexes, holder):
    return club.organiser.do("mark_hexes", hexes=[hexes], holder=holder)


def ground_of(player, page):
    return html.unescape(re.search(r'class="map-ground" src="([^"]+)"', player.web.get(page).text)[1])


def test_with_no_map_each_person_is_told_what_to_do(club):
    page, peter = f"/campaigns/{club.campaign}/map/", club.player("Peter")
    assert f'href="{page}edit/"' in club.organiser.web.get(page).text
    for address in (page, page + "list/", page + "print/"):
        assert "Ask its organiser" in peter.web.get(address).text
    assert peter.web.get(f"/campaigns/{club.campaign}/map.svg").status_code == 404
    assert peter.api.get("/api/v1/maps/").json()["results"] == []
    with pytest.raises(Refusal, match="no map yet"):
        mark(club, "A1", "nobody")


def test_land_changes_hands_and_undo_gives_it_back(club, dwarfs, page):
    mark(club, "a1, A2 b2 A1", f"roster:{dwarfs.roster}")
    assert club.said == "Olive marked A1, A2 and B2 as held by Bhurali-Dwar."
    taken = mark(club, "A1 A2 B2 C3", f"member:{dwarfs.member.pk}")
    assert held(club) == {"Peter": ["A1", "A2", "B2", "C3"]}

    club.organiser.do("undo", on=taken.entry.pk)
    mark(club, "A2", "nobody")

    assert held(club) == {"Bhurali-Dwar": ["A1", "B2"]}
    assert "Held by Bhurali-Dwar" in dwarfs.web.get(page).text
    assert mark(club, "A1", f"roster:{dwarfs.roster}").entry is None
    club.verify()


def test_a_bad_mark_is_refused_with_the_remedy(club, dwarfs, page):
    outsider = type(club)("Rivals").organiser.member.pk
    for hexes, holder, why in [
        ("A1 Z9", "nobody", "no hex Z9. Its hexes run from A1 to H8"),
        (" ", "nobody", "Tap one or more"),
        ("A1", f"member:{outsider}", "Choose a roster"),
        ("A1", f"roster:{dwarfs.bring(visibility='private').list}", "Choose a roster"),
    ]:
        with pytest.raises(Refusal, match=why):
            mark(club, hexes, holder)


def test_holdings_stay_put_when_the_map_is_resized(club, page):
    marks = {"hexes": ["B2", "H8"], "holder": f"member:{club.organiser.member.pk}"}
    assert club.organiser.api.post(f"/api/v1/maps/{club.campaign}/mark-hexes/", marks, format="json").status_code == 200
    maps.adopt(club, maps.vale(columns=5, rows=5))
    assert held(club) == {"Olive": ["B2"]}


def test_the_terrain_is_kept_by_the_browser_until_the_map_changes(club, page):
    old = ground_of(club.organiser, page)
    assert club.organiser.web.get(old)["Cache-Control"] == "private, max-age=31536000, immutable"
    mark(club, "A1", f"member:{club.organiser.member.pk}")
    assert ground_of(club.organiser, page) == old

    maps.adopt(club, maps.vale(columns=9))

    assert ground_of(club.organiser, page) != old
    assert club.organiser.web.get(old)["Cache-Control"] == "no-store"
    assert club.organiser.web.get(page + "layers/other.svg").status_code == 404


@pytest.mark.parametrize(("turn", "at"), [("1", 17), ("2", 18), ("3", 19), ("0", 19), ("-1", 19), ("x", 19)])
def test_a_past_turn_is_the_same_on_the_page_the_poster_and_the_api(club, page, march, turn, at):
    web = club.organiser.web
    for address in (page, f"/campaigns/{club.campaign}/map.svg"):
        assert f'data-flag="7" data-at="{at}"' in web.get(address, {"turn": turn}).text
    assert web.get(f"/api/v1/maps/{club.campaign}/", {"turn": turn}).json()["overlay"]["flags"][0]["hex"] == at


def test_the_list_says_all_that_the_picture_does(club, page, march):
    maps.adopt(club, maps.vale(columns=50, rows=50))
    mark(club, "A1 A2", f"member:{club.organiser.member.pk}")

    def read(**asked):
        return re.sub("<[^>]+>", "", club.organiser.web.get(page + "list/", asked).text)

    whole = read()
    assert "Ann’s army 1 is at T1, having marched from S1." in whole
    assert "Ann attacks Bob, at T1." in whole
    assert "Olive holds 2 hexes: A1, A2." in whole
    assert "Grimhold (B2): tower, hills. Scenario: Siege." in whole
    assert whole.count("Exits:") == 99  # and the lake
    assert "AX50: plains" in read(page=25)
    assert "Exits: red north to B1, green north-east to C2, blue south-east to C3, black south" in read(hex="b2")
    assert "This map has no hex ZZ9" in read(hex="ZZ9")


def test_the_download_carries_the_clubs_picture(club):
    maps.adopt(club, picture=True)
    reply = club.organiser.web.get(f"/campaigns/{club.campaign}/map.svg")
    assert reply["Content-Disposition"] == 'attachment; filename="the-vale.svg"'
    assert 'href="data:image/webp;base64,UklGR' in reply.text
