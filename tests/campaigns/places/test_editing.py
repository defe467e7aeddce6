"""Making a campaign's places, changing them, taking a change back, and carrying them in a file."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.hexmap.rules import files as hex_files
from campaigns.models import RulePack
from campaigns.places import plans
from campaigns.places.rules import files
from campaigns.places.rules.generator import generated
from campaigns.places.templatetags.places import place_map
from clubs import images
from clubs.errors import Invalid, Refusal
from tests import maps, places
from tests.places import LANDS
from tests.play import picture


@pytest.fixture
def marches(monkeypatch):
    return places.Marches(monkeypatch)


def post(club, what, **body):
    return club.organiser.api.post(f"/api/v1/campaigns/{club.campaign}/{what}/", body).json()


def plan_of(club):
    edition = plans.latest(club.campaign)
    return edition and edition.plan


def square(number, left, **more):
    corners = [[left, 0], [left + 200, 0], [left + 200, 200], [left, 200]]
    return {"number": number, "land": "fields", "corners": corners, **more}


def save(club, *regions, **more):
    return post(club, "save-places", plan={"shape": "regions", "places": regions}, **more)


def test_each_way_of_making_places_is_logged_and_can_be_undone(club, marches):
    made, before = [], []
    for what, body in [
        ("generate-places", {"shape": "nodes", "count": 9, "seed": 7}),
        ("start-places", {"shape": "regions"}),
        ("save-places", {"plan": {"shape": "regions", "places": [square(10, 0, name="Ash"), square(11, 205)]}}),
        ("import-places", {"text": hex_files.written(maps.vale())}),
    ]:
        before.append(plan_of(club))
        made.append(post(club, what, **body)["entry"])

    assert [entry["said"] for entry in made] == [
        "Olive generated a map of 9 nodes for Border Wars, from seed 7.",
        "Olive started a map of regions for Border Wars.",
        "Olive edited the map of Border Wars: added Ash, Region 11.",
        "Olive imported a map of 63 hexes for Border Wars.",
    ]
    assert [spot.neighbours for spot in before[3].places] == [(11,), (10,)]
    assert min(spot.number for spot in plan_of(club).places) == 12
    while made:
        club.organiser.do("undo", on=made.pop()["id"])
        assert plan_of(club) == before.pop()
    assert club.verify().entries == club.revision


def test_numbers_stay_and_are_never_used_again(club, marches):
    save(club, square(1, 0), square(2, 200))
    assert save(club, square(1, 0), square(2, 200))["entry"] is None
    save(club, square(1, 0, name="Ash"))
    save(club, square(1, 0, name="Ash"), square(2, 200, name="Elm"))

    assert [(each.number, each.name, each.neighbours) for each in plan_of(club).places] == [
        (1, "Ash", (3,)),
        (3, "Elm", (1,)),
    ]


def test_the_last_number_is_refused_in_words(club, marches):
    save(club, square(999_999_999, 0))
    assert "numbers stop at" in post(club, "generate-places", shape="hexes", count=9, seed=1)["error"]["message"]


def test_another_members_picture_cannot_be_read_by_putting_it_under_the_places(club, marches):
    private, own = (images.store(each.member, picture()).pk for each in (club.player("Peter"), club.organiser))
    assert save(club, square(1, 0), picture=private)["error"]["message"] == "Upload the picture first."
    assert save(club, square(1, 0), picture=own)["entry"]["said"].endswith("put a picture underneath.")


def test_a_place_in_use_outlives_any_edit_or_undo(club, marches):
    save(club, square(1, 0))
    added = save(club, square(1, 0), square(2, 200, name="Elm"))["entry"]
    marches.in_use = {2}

    for reply in (save(club, square(1, 0)), post(club, "generate-places", shape="hexes", count=9, seed=1)):
        assert reply["error"]["message"] == "The campaign is using Elm, which must stay on the map."
    with pytest.raises(Refusal, match="is using Elm"):
        club.organiser.do("undo", on=added["id"])
    assert save(club, square(2, 200, name="Oak"))["entry"]["said"].endswith("changed Oak and removed Region 1.")


def test_bad_places_are_refused_by_name_and_a_stale_save_changes_nothing(club, marches):
    seen = save(club, square(1, 0))["entry"]["seq"]
    for regions, cause in [
        ([square(1, 0), square(1, 200)], "Two places have the same number"),
        ([square(1, 0, neighbours=[9])], "Region 1 is next to number 9"),
        ([square(1, 0, land="lava")], "The kinds of land are fields, woods, peaks and town"),
        ([square(1, 1100)], "Region 1 lies off the sheet"),
        ([square(1, 0, corners=[[0, 0], [5, 5], [9, 9]])], "Region 1 encloses no ground"),
        ([square(1, 0, start=-1)], "item 1, “start”"),
        ([square(1, 0)] * 2501, "at most 2500"),
    ]:
        assert cause in save(club, *regions)["error"]["message"]
    save(club, square(1, 0, name="First"), seen=seen)

    assert save(club, square(1, 0, name="Second"), seen=seen)["error"]["code"] == "stale"
    assert plan_of(club).places[0].name == "First"


def test_checking_finds_neighbours_keeps_corrections_and_names_what_is_cut_off(club, marches):
    regions = [
        square(1, 0, neighbours=[]),
        square(2, 200, neighbours=[]),
        square(3, 400),
        square(4, 900, neighbours=[2]),
    ]
    checked = post(club, "check-places", plan={"shape": "regions", "places": regions})

    assert [each["neighbours"] for each in checked["plan"]["places"]] == [[], [3, 4], [2], [2]]
    assert checked["problems"] == [{"places": [1], "message": "Region 1 cannot be reached from the rest."}]
    assert plan_of(club) is None


def test_an_export_comes_back_whole_with_the_same_numbers(club, marches):
    plan, web = places.adopt(club), club.organiser.web
    exported = web.get(f"/campaigns/{club.campaign}/places.json").content
    marches.in_use = {1}
    web.post(f"/campaigns/{club.campaign}/import-places/", {"file": SimpleUploadedFile("places.json", exported)})

    assert "imported a map of 12 regions" in club.said
    assert plan_of(club) == plan
    assert club.organiser.api.get(f"/api/v1/campaigns/{club.campaign}/places-file/").json() == json.loads(exported)


def test_a_file_opens_in_a_design_with_other_lands():
    plan = generated("nodes", 20, list(LANDS), 1)
    opened = files.read(files.written(plan, LANDS), {"dust": ("Dust", "desert"), "jungle": ("Jungle", "forest")})

    swaps = {(old.land, new.land) for old, new in zip(plan.places, opened.places, strict=True)}
    assert swaps == {("fields", "dust"), ("woods", "jungle"), ("peaks", "dust"), ("town", "dust")}


def test_a_hex_map_keeps_its_names_and_walls():
    spots = {spot.name: spot for spot in files.read(hex_files.written(maps.vale()), LANDS).places}

    assert "D1" not in spots  # a lake
    assert set(spots["Grimhold"].neighbours) == {spots[name].number for name in ("B1", "C2", "C3", "A3", "A2")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("{", "not valid JSON"),
        ("[]", "not a map"),
        ('{"format": "musterhall-places", "version": 2}', "update it first"),
        ('{"format": "musterhall-places", "version": 1}', "should be an object"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        files.read(text, LANDS)


def test_a_campaign_with_lands_has_this_editor_and_no_hex_map(club, marches):
    base, web = f"/campaigns/{club.campaign}/", club.organiser.web

    assert (web.get(f"{base}map/").url, web.get(f"{base}map/edit/").url) == (base, f"{base}places/edit/")
    editor = web.get(f"{base}places/edit/").text
    assert "Make a map" in editor and editor.count("Import the map") == 1


def test_a_campaign_with_no_lands_has_no_places(club):
    assert "no kinds of land" in post(club, "start-places", shape="hexes")["error"]["message"]


def test_a_loaded_plan_is_drawn_with_no_query_and_its_terrain_is_cached(club, marches, django_assert_num_queries):
    plan = places.adopt(club, picture=True)
    row = plans.with_plan(RulePack.objects.filter(campaign=club.campaign)).first()
    with django_assert_num_queries(0):
        shown = place_map(plans.plan_with(row), LANDS, {})

    assert plans.plan_with(row) is plan
    for layer in ("ground", "names", "places"):
        assert "immutable" in club.organiser.web.get(shown[layer])["Cache-Control"]
    assert club.organiser.web.get(shown["picture"])["Content-Type"] == "image/webp"


def test_the_editor_and_the_api_keep_to_the_query_budget(club, marches, django_assert_max_num_queries):
    places.adopt(club)
    web = club.organiser.web
    for path in (f"/campaigns/{club.campaign}/places/edit/", f"/api/v1/campaigns/{club.campaign}/places-plan/"):
        with django_assert_max_num_queries(12):
            assert web.get(path).status_code == 200
