import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from chronicle import posts, publications
from chronicle.challenges.models import Challenge, Entry
from tests import posts as written
from tests.challenges import paint, under_way

API = "/api/v1"
MARKUP = '</textarea><img src=x onerror="x">'


@pytest.fixture(scope="module")
def peter(lasting_club):
    return lasting_club.dwarfs().bring(name="Secret Throng", visibility="private")


@pytest.fixture
def club(lasting_club, peter, db):
    return lasting_club


@pytest.fixture
def challenge(club):
    return under_way(club)


def grid(player, challenge):
    rows = player.api.get(f"{API}/challenges/{challenge.pk}/grid/").json()
    return {row["army"]["name"]: [(month["state"], month["total"]) for month in row["months"][:4]] for row in rows}


def test_an_admin_sets_the_months_and_each_says_whose_it_is(club, peter):
    api, new = club.organiser.api, {"club": club.row.pk, "name": "Winter", "starts_on": "2024-11-30", "preset": True}
    assert "Ask a club admin" in peter.web.get(f"/clubs/{club.row.pk}/challenges/").text
    assert peter.api.post(f"{API}/challenges/", new).status_code == 403
    pk = api.post(f"{API}/challenges/", new).json()["id"]
    assert api.post(f"{API}/challenges/", new).status_code == 409
    month = {"challenge": pk, "title": "Terrain", "brief": "Paint a hill.", "minimum": 0}
    assert peter.api.post(f"{API}/challenge-stages/", month).status_code == 403
    for _ in range(2):
        api.post(f"{API}/challenge-stages/", month)
    stages = api.get(f"{API}/challenge-stages/?challenge={pk}").json()["results"]

    assert [each["origin"] for each in stages] == ["woehammer"] * 3 + ["musterhall"] * 3 + ["club"]
    assert (stages[2]["month"], stages[2]["minimum"]) == ("2025-01-01", 5)
    first, last = (f"{API}/challenge-stages/{stages[place]['id']}/" for place in (0, -1))
    assert api.patch(first, {"minimum": 2}).json()["origin"] == "woehammer"
    assert api.patch(first, {"brief": "Paint a goat."}).json()["origin"] == "club"
    assert [api.delete(path).status_code for path in (first, last, f"{API}/challenges/{pk}/")] == [409, 204, 204]


def test_a_challenge_can_be_set_and_changed_through_its_pages(club):
    olive = club.organiser
    web, day = olive.web, {"starts_on": "2024-03-09"}
    page = web.post(f"/clubs/{club.row.pk}/challenges/", {"name": "Spring", "preset": "false", **day}).url
    assert "no months yet" in web.get(f"{page}post/").text
    web.post(f"{page}add-month/", {"title": "Hills", "brief": "Paint a hill.", "minimum": "2", "prompt": ""})
    web.post(f"{page}plan/", {"name": "Summer", "starts_on": "2024-06-01"})
    entry = paint(olive, Challenge.objects.get(name="Summer"), 1, extra=True, unit=None)
    web.post(f"/challenge-stages/{entry.stage_id}/change/", {"title": "Woods", "brief": "Paint trees.", "minimum": "3"})
    web.post(f"/challenge-armies/{entry.army_id}/change/", {"name": "The Forest", "game": "Any"})
    typed = {"army": entry.army_id, "stage": entry.stage_id, "title": "Oaks", "models": "3", "extra": "false"}
    web.post(f"/challenge-entries/{entry.pk}/edit/", typed)

    assert "June: Woods" in web.get(f"{page}plan/").text
    assert grid(olive, entry.stage.challenge) == {"The Forest": [("done", 3)]}


def test_two_armies_extras_and_missed_months_are_all_allowed(peter, challenge):
    paint(peter, challenge, 1)
    paint(peter, challenge, 3, models=3)
    paint(peter, challenge, 3, models=2)
    paint(peter, challenge, 2, "Starship Crew", models=10, extra=True)

    assert grid(peter, challenge) == {
        "The Throng": [("done", 1), ("missed", 1), ("done", 6), ("ahead", 6)],
        "Starship Crew": [("missed", 0), ("short", 10), ("open", 10), ("ahead", 10)],
    }


def test_an_admin_accepts_an_entry_under_the_minimum_until_it_shrinks(club, peter, challenge):
    path = f"{API}/challenge-entries/{paint(peter, challenge, 3, models=3).pk}/"
    assert peter.api.post(f"{path}accept/").status_code == 403
    club.organiser.api.post(f"{path}accept/", {})
    peter.api.patch(path, {"text": "Three will do."})
    assert grid(peter, challenge)["The Throng"][2] == ("accepted", 3)
    peter.api.patch(path, {"models": 1})
    assert grid(peter, challenge)["The Throng"][2] == ("short", 1)


def test_a_double_tap_makes_one_entry(peter, challenge):
    army = peter.api.post(f"{API}/challenge-armies/", {"challenge": challenge.pk, "name": "Throng"}).json()["id"]
    typed = {"army": army, "stage": challenge.stages.first().pk, "title": "Thane"}
    form = {**typed, "key": "once", "photo": written.shown(peter).id, "caption": "", "unit": ""}
    pages = {peter.web.post(f"/challenges/{challenge.pk}/post/", form).url for _ in range(2)}
    sent = [peter.api.post(f"{API}/challenge-entries/", typed, headers={"Idempotency-Key": "k"}) for _ in range(2)]
    assert (len(pages), sent[0].json(), Entry.objects.count()) == (1, sent[1].json(), 2)


def test_nobody_posts_for_another_members_army_or_unit(club, peter, challenge):
    theirs, own = paint(peter, challenge, 1), paint(club.organiser, challenge, 1)
    for field, pk in {"army": theirs.army_id, "unit": peter.unit("Thane").pk}.items():
        reply = club.organiser.api.patch(f"{API}/challenge-entries/{own.pk}/", {field: pk})
        assert list(reply.json()["error"]["fields"]) == [field]


def test_what_has_entries_cannot_be_deleted(club, peter, challenge):
    entry = paint(peter, challenge, 6)
    paths = [f"challenge-armies/{entry.army_id}", f"challenge-stages/{entry.stage_id}", f"challenges/{challenge.pk}"]
    assert [club.organiser.api.delete(f"{API}/{path}/").status_code for path in paths] == [409] * 3
    peter.api.delete(f"{API}/challenge-entries/{entry.pk}/")
    assert [club.organiser.api.delete(f"{API}/{path}/").status_code for path in paths] == [204] * 3


@pytest.mark.parametrize("find", ["unit", "listed"])
def test_a_linked_unit_shows_as_painted_while_its_entry_stands(club, peter, challenge, find):
    unit, revision = getattr(peter, find)("Thane"), club.revision

    def shown():
        page = peter.web.get(unit.roster.get_absolute_url()).text
        return page.count(">Painted<"), peter.api.get(f"{API}/units/{unit.pk}/").json()["painted"]

    entry = paint(peter, challenge, 1, unit=unit.pk)
    assert (shown(), club.revision) == ((1, True), revision)
    posts.hide(entry.post, hidden=True)
    assert shown() == (0, False)


def test_a_link_gives_nothing_of_a_private_list_away(club, peter, challenge):
    entry = paint(peter, challenge, 1, unit=peter.listed("Thane").pk)
    for reader, sees in ((peter, True), (club.organiser, False)):
        page = reader.web.get(entry.get_absolute_url()).text
        unit = reader.api.get(f"{API}/challenge-entries/{entry.pk}/").json()["unit"]
        assert ("Secret Throng" in page, "Thane" in page, unit is not None) == (sees, sees, sees)


def test_a_hidden_entry_is_gone_for_other_members(club, peter, challenge):
    entry, gail = paint(peter, challenge, 1, title="Rude"), club.player("Gail")
    posts.hide(entry.post, hidden=True)
    assert gail.web.get(entry.get_absolute_url()).status_code == 404
    assert "Rude" not in gail.web.get(entry.army.get_absolute_url()).text
    assert gail.api.get(f"{API}/challenge-entries/").json()["results"] == []
    assert [grid(each, challenge)["The Throng"][0] for each in (gail, peter)] == [("missed", 0), ("done", 1)]


def test_a_round_up_is_published_copied_and_withdrawn(club, peter, challenge):
    entry = paint(peter, challenge, 3, MARKUP, MARKUP, text=f"**Bold** {MARKUP}", photos=[written.shown(peter, MARKUP)])
    posts.hide(paint(peter, challenge, 3, title="Rude").post, hidden=True)
    api, path = club.organiser.api, f"{API}/challenge-stages/{entry.stage_id}"
    assert api.get(f"{path}/round-up/").json()["public_url"] is None
    made = api.post(f"{path}/publish-round-up/").json()
    page = Client().get(made["public_url"]).text
    cover = re.search('og:image" content="(.*?)"', page)[1]

    assert 'og:description" content="Peter painted 1 model for 1 army."' in page
    assert Client().get(cover)["Content-Type"] == "image/webp"
    for text in (page, made["html"], made["markdown"]):
        assert cover in text and "Woehammer" in text
        assert "Rude" not in text and not re.search(r"(?<!\\)<img src=x", text)
    assert "<strong>Bold</strong>" in made["html"] and "**Bold**" in made["markdown"]
    api.post(f"{path}/withdraw-round-up/")
    assert [Client().get(each).status_code for each in (made["public_url"], cover)] == [404, 404]


def test_pages_keep_to_the_query_budget_however_much_is_posted(club, peter, challenge):
    def post(player, month, **more):
        return paint(player, challenge, month, MARKUP, MARKUP, photos=[written.shown(player, MARKUP)], **more)

    def counts():
        found = {}
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                reply = web.get(path)
            assert reply.status_code == 200 and (path.startswith(API) or "<img src=x" not in reply.text), path
            found[path] = len(queries)
        return found

    entry, web = post(peter, 3, unit=peter.listed("Thane").pk), peter.web
    rows = [f"/challenges/{challenge.pk}/", *(each.get_absolute_url() for each in (entry, entry.army, entry.stage))]
    lists = [f"/{kind}/" for kind in ("challenges", "challenge-stages", "challenge-armies", "challenge-entries")]
    paths = [*rows, f"{rows[0]}post/", f"{rows[1]}edit/", f"/clubs/{club.row.pk}/challenges/"]
    paths += [API + path for path in (*lists, f"{rows[0]}grid/", f"{rows[3]}round-up/")]
    paths.append(f"/round-ups/{publications.publish(club.organiser.member, entry.stage.subject).token}/")
    few = counts()
    for month in (1, 3):
        post(peter, month, unit=peter.unit("Thane").pk)
        post(club.player(f"Painter {month}"), month)

    assert counts() == few
    assert max(few.values()) <= 12
