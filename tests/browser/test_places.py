"""An organiser traces regions over a picture, and a player gives orders by tapping the map."""

from math import dist

import pytest
from django.template import Context, Template
from playwright.sync_api import expect

from campaigns.places import plans
from campaigns.places.marks import Flag, Mark
from campaigns.places.rules.generator import generated
from tests import places
from tests.places import BLUE, LANDS, RED
from tests.play import picture


@pytest.fixture(autouse=True)
def marches(monkeypatch):
    return places.Marches(monkeypatch)


def tap_at(person, x, y, sheet="#editor-world", width=1200):
    world = person.page.locator(sheet)
    world.evaluate("world => world.parentNode.scrollIntoView({block: 'center'})")
    box = world.bounding_box()
    person.page.touchscreen.tap(box["x"] + x * box["width"] / width, box["y"] + y * box["width"] / width)


def start(phone, club, kind):
    olive = phone(club.organiser).go(f"/campaigns/{club.campaign}/places/edit/")
    olive.tap("Draw your own")
    olive.tap(kind)
    olive.tap("Start drawing")
    return olive


def save(olive, club):
    olive.tap("Save map")
    expect(olive.control("Saved")).to_be_visible()
    return plans.latest(club.campaign)


def test_tracing_six_regions_on_a_picture_and_losing_nothing_to_a_failed_save(phone, club):
    olive = start(phone, club, "Regions")
    file = {"name": "vale.png", "mimeType": "image/png", "buffer": picture((600, 400)).read()}
    olive.page.set_input_files("#editor-upload", file)
    expect(olive.control("Remove the picture")).to_be_visible()
    for place in range(6):
        left, top, slip = 60 + 360 * (place % 3), 60 + 340 * (place // 3), 9 * (-1) ** place
        corners = [
            (left + slip, top),
            (left + 360, top - slip),
            (left + 360 - slip, top + 340),
            (left, top + 340 + slip),
        ]
        for corner in (*corners, corners[0]):
            tap_at(olive, *corner)
    olive.type("Name", "<b>Far Fen</b>")
    olive.choose("Its land", "Old woods")
    olive.choose("Start of", "Seat 2")
    olive.sees("Next to Region 3, Region 5.")
    olive.tap("Join")
    for point in ((240, 230), (600, 230), (240, 230), (600, 570)):
        tap_at(olive, *point)
    olive.sees("Region 1 and Region 5 are joined.")
    olive.tap("Undo")
    olive.check("places-editor")

    olive.page.route("**/save-places/", lambda route: route.abort(), times=1)
    olive.tap("Save map")
    olive.sees("Your changes are still here.")
    olive.page.once("dialog", lambda dialog: dialog.accept())
    olive.page.reload()
    olive.tap("Carry on with them")
    edition = save(olive, club)

    assert [spot.neighbours for spot in edition.plan.places] == [(4,), (3, 5), (2, 6), (1, 5), (2, 4, 6), (3, 5)]
    last = edition.plan.places[5]
    assert (last.name, last.land, last.start, edition.plan.height) == ("<b>Far Fen</b>", "woods", 2, 800)
    assert edition.picture_id


def test_painting_hexes_and_joining_nodes(phone, club):
    olive = start(phone, club, "Hexes")
    olive.tap("Peaks")
    for point in ((76, 71), (136, 106), (436, 281)):
        tap_at(olive, *point, width=932)
    olive.sees("G4 cannot be reached")
    olive.check("places-hexes")
    hexes = save(olive, club).plan.places
    assert [(each.name, each.land, each.neighbours) for each in hexes] == [
        ("A1", "peaks", (2,)),
        ("B1", "peaks", (1,)),
        ("G4", "peaks", ()),
    ]

    olive.tap("Draw your own")
    olive.tap("Nodes")
    olive.agree("Start drawing", "Replace the whole map")
    for tool, points in (("Add", (200, 500)), ("Join", (200, 500)), ("Move", (500, 800))):
        olive.tap(tool)
        for x in points:
            tap_at(olive, x, 300)
    nodes = save(olive, club).plan.places
    assert [(each.number, each.neighbours) for each in nodes] == [(4, (5,)), (5, (4,))]
    assert abs(nodes[1].at[0] - 800) < 8


PAGE = """{% extends "base.html" %}{% load places static %}
{% block head %}<link rel="stylesheet" href="{% static 'places.css' %}">
<script defer src="{% static 'places.js' %}"></script>{% endblock %}
{% block content %}<h1>The Marches</h1>{% place_map plan lands marks %}<div id="orders" data-live>
{% for number in lit %}<button data-place="{{ number }}"
  onclick="document.title = 'Ordered to {{ number }}'">March to {{ number }}</button>{% endfor %}
</div>{% endblock %}"""


@pytest.mark.parametrize("shape", ["regions", "hexes", "nodes"])
def test_a_tap_tells_of_a_place_and_offers_its_orders_as_they_change(phone, club, shape):
    plan = places.adopt(club, generated(shape, 40, list(LANDS), 3))
    marks = {number: Mark(seen="never") for number in range(30, 41)}
    marks |= {number: Mark("Bob", BLUE, seen="old", when="turn 3") for number in (7, 8, 13, 14)}
    marks |= {number: Mark("Ann", RED) for number in (11, 12, 17, 18)}
    marks[19] = Mark("Ann", RED, [Flag("Ann", 0, 1, RED), Flag("Bob", 1, 2, BLUE)], ["Castle", "Gold 3"])
    here = plan.places[18]
    below = min(
        (each for each in plan.places if each.at[1] > here.at[1]),
        key=lambda each: dist(each.at, (here.at[0], here.at[1] + 100)),
    ).number
    shown = {"plan": plan, "lands": LANDS, "marks": marks, "lit": [19, below]}
    ann = phone(club.organiser)
    ann.page.route(
        "**/marches/", lambda route: route.fulfill(body=Template(PAGE).render(Context(shown)), content_type="text/html")
    )
    ann.go("/marches/")
    lit, bar = ann.page.locator(".places-taps .lit"), ann.page.locator(".places-bar")
    expect(lit).to_have_count(2)

    tap_at(ann, *here.at, ".places-world", plan.width)
    ann.sees(f"{here.name}: {LANDS[here.land][0]}. Held by Ann. 2 forces: 1A of Ann and 2B of Bob. Castle. Gold 3.")
    ann.check(f"places-{shape}-map")
    ann.tap("March to 19", bar)
    expect(ann.page).to_have_title("Ordered to 19")

    shown |= {"lit": [below], "marks": marks | {19: Mark("Bob", BLUE)}}
    ann.page.evaluate("document.dispatchEvent(new Event('stale'))")
    ann.sees("Held by Bob.", ".places-bar")
    expect(lit).to_have_count(1)
    expect(bar.locator("button")).to_have_count(0)
    ann.page.locator(".places-window").focus()
    for key in ("ArrowDown", "Enter", "Enter"):
        ann.page.keyboard.press(key)
    expect(ann.page).to_have_title(f"Ordered to {below}")

    ann.page.evaluate("window.print = () => {}")
    ann.tap("Print")
    for landscape in (False, True):
        assert b"/Count 1\n" in ann.page.pdf(landscape=landscape)
