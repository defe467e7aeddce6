"""The charts on a page of their own, so that awkward input can be drawn."""

import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.template import engines
from playwright.sync_api import expect

from hosting.middleware import POLICY
from tests.stats.charts import gallery

PAGE = """{% extends "base.html" %}
{% block head %}<link rel="stylesheet" href="{% static 'charts.css' %}">
<script defer src="{% static 'charts.js' %}"></script>{% endblock %}
{% block content %}<h1>Charts</h1><div class="columns"><div>{% for name, chart in charts.items %}
<section class="card" id="{{ name }}"><h2>{{ name }}</h2>{{ chart.inline }}
<button type="button" data-png="/charts/{{ name }}.svg" data-name="{{ name }}">Save {{ name }}.png</button></section>
{% endfor %}</div></div>{% endblock %}"""
UNREADABLE = """() => [...document.querySelectorAll(".chart, svg:root")].flatMap(chart => {
    const edge = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll("text")].map(el => [el, el.getBoundingClientRect()]);
    return texts.filter(([el, a], place) =>
        parseFloat(getComputedStyle(el).fontSize) * Math.hypot(el.getScreenCTM().a, el.getScreenCTM().b) < 10.99
        || a.left < edge.left - 1 || a.right > edge.right + 1 || a.top < edge.top - 1 || a.bottom > edge.bottom + 1
        || texts.slice(0, place).some(([, b]) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)  // a line's box is taller than its letters
    ).map(([el]) => el.textContent);
})"""
CAPTION = "From 2,000-point events in the second quarter of 2026. Draws count as half a win, and mirrors are dropped."


def showing(phone, charts):
    def serve(route):
        name = route.request.url.rpartition("/")[2].removesuffix(".svg")
        if name:
            body, kind = charts[name].file(f"The season's {name}", CAPTION), "image/svg+xml"
        else:
            body, kind = engines["django"].from_string(PAGE).render({"charts": charts}), "text/html"
        route.fulfill(body=body, content_type=kind, headers={"Content-Security-Policy": POLICY})

    window = phone()
    window.page.route("**/charts/*", serve)
    return window.go("/charts/")


@pytest.mark.parametrize(("kind", "scheme"), [("real", "light"), ("real", "dark"), ("awkward", "light")])
def test_every_chart_can_be_read_on_a_phone_and_as_a_file(phone, request, kind, scheme):
    charts = gallery.ninth_age(request.getfixturevalue("samples")) if kind == "real" else gallery.awkward()
    window = showing(phone, charts)
    window.page.emulate_media(color_scheme=scheme)

    window.check(f"charts-{kind}-{scheme}")
    assert window.page.evaluate(UNREADABLE) == []
    for name in charts if scheme == "light" else []:
        assert window.go(f"/charts/{name}.svg").page.evaluate(UNREADABLE) == [], name


def test_a_chart_saves_as_a_png_at_twice_its_size_or_says_why_not(phone):
    charts = gallery.awkward()
    window = showing(phone, charts)
    drawn = ElementTree.fromstring(charts["rates"].file("The season's rates", CAPTION))

    window.page.route("**/rates.svg", lambda route: route.fulfill(status=404), times=1)
    window.tap("Save rates.png")
    window.sees("The picture could not be made")
    window.tap("OK")
    with window.page.expect_download() as saved:
        window.tap("Save rates.png")

    picture = Path(saved.value.path()).read_bytes()
    assert (saved.value.suggested_filename, picture[:4]) == ("rates.png", b"\x89PNG")
    assert struct.unpack(">II", picture[16:24]) == (2 * int(drawn.get("width")), 2 * int(drawn.get("height")))


def test_the_heat_map_is_one_tab_stop_and_the_arrow_keys_move_about_it(phone):
    page = showing(phone, gallery.awkward()).page
    page.locator(".chart-scroll").focus()

    # Going down passes over a cell with no games, and a mirror.
    for key, cell in [("Tab", "#0-1"), ("ArrowRight", "#0-2"), ("ArrowDown", "#3-2")]:
        page.keyboard.press(key)
        expect(page.locator(":focus")).to_have_attribute("href", cell)
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Save match-ups.png")
