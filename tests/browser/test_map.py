"""The map on a phone: looking, marking, moving and replaying."""

import re
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

from campaigns.hexmap.drawing import geometry
from tests import maps

VIEW = "pane => [pane.scrollLeft, pane.scrollTop, pane.scrollWidth]"
RESTING = """() => ["touchend", "scrollend"].forEach(name => addEventListener(
    name, () => document.body.toggleAttribute("data-resting", name === "scrollend"), {capture: true}))"""
ORDERS = """forms => {
    document.querySelector("#page").insertAdjacentHTML("beforeend", forms);
    addEventListener("submit", event => {
        event.preventDefault();
        document.body.dataset.sent = `${event.target.dataset.army} to ${event.target.elements.hex.value}`;
    });
}"""


@pytest.fixture
def march(site, club, monkeypatch):
    maps.adopt(club)
    maps.played_on_by(monkeypatch, game := maps.March())
    return game


def open_map(phone, player, **options):
    return phone(player, **options).go(f"/campaigns/{player.club.campaign}/map/")


def tap_hex(viewer, at):
    box = viewer.page.locator(".map-world").bounding_box()
    x, y = (along * box["width"] / geometry.size(maps.vale())[0] for along in geometry.centre(maps.vale(), at))
    viewer.page.touchscreen.tap(box["x"] + x, box["y"] + y)


def view(viewer):
    return pytest.approx(viewer.page.locator(".map-window").evaluate(VIEW), abs=1)


def orders(army, *paths):
    radios = "".join(
        f'<label class="pick"><input type="radio" name="hex" value="{path.split()[-1]}" data-path="{path}">'
        f"{path}</label>"
        for path in paths
    )
    return f'<details><summary>Army {army}</summary><form data-army="{army}" data-verb="Move">{radios}</form></details>'


def lit(viewer):
    return viewer.page.locator("[data-lit]").evaluate_all("all => all.map(each => +each.dataset.hex)")


def test_the_organiser_marks_land_and_a_watcher_sees_only_that_change(phone, club, march):
    peter, olive = open_map(phone, club.player("Peter")), open_map(phone, club.organiser)
    tap_hex(peter, 9)
    peter.sees("Grimhold (B2): tower, hills. Scenario: Siege.")
    for viewer in (peter, olive):
        wide = viewer.page.locator(".map-window").evaluate(VIEW)[2]
        viewer.tap("Zoom in")
        viewer.finds(lambda viewer=viewer, wide=wide: viewer.page.locator(".map-window").evaluate(VIEW)[2] > wide, True)
        viewer.page.locator(".map-window").evaluate("pane => pane.scrollTo(30, 40)")
        viewer.is_live()
    views = [view(peter), view(olive)]
    still = [peter.page.locator(each).element_handle() for each in ("[data-flag='8']", ".map-ground")]
    march.overlay.flags[0] = replace(march.overlay.flags[0], trail=(11, 19))

    olive.tap("Mark who holds what")
    olive.sees("Tap the hexes to mark.")
    olive.page.locator(".map-window").scroll_into_view_if_needed()
    for at in (9, 10, 17, 10):
        tap_hex(olive, at)
    olive.choose("Held by", "Peter")
    olive.tap("Mark these hexes")

    olive.sees("Olive marked B2 and B3 as held by Peter.")
    peter.sees("Scenario: Siege. Held by Peter.")
    olive.finds(lambda: [each.page.locator(".map-window").evaluate(VIEW) for each in (peter, olive)], views)
    assert [each.evaluate("each => each.isConnected") for each in still] == [True, True]
    olive.check("map-marked")
    olive.tap("Undo")
    expect(peter.page.locator("[data-held]")).to_have_count(0)


def test_an_army_is_moved_by_tapping_or_by_keyboard(phone, club, march):
    ann = open_map(phone, club.organiser)
    ann.page.evaluate(ORDERS, orders(7, "19 27 35", "19 20 21", "19") + orders(8, "19 18"))
    ann.sees("Tap one of your flags.")
    assert lit(ann) == []

    ann.page.locator('[data-flag="7"]').tap()
    ann.finds(lambda: lit(ann), [35, 21, 19])
    for at in (19, 35):
        ann.page.locator(f'[data-lit][data-hex="{at}"]').tap()
    ann.check("map-moving")
    ann.tap("Move to D5")
    expect(ann.page.locator("body")).to_have_attribute("data-sent", "7 to 35")

    ann.tap("Army 8")
    expect(ann.page.locator("[data-lit]")).to_have_count(1)
    for key in ("ArrowLeft", "Enter"):
        ann.page.locator(".map-window").press(key)
    ann.tap("Move to C3")
    expect(ann.page.locator("body")).to_have_attribute("data-sent", "8 to 18")


def test_a_large_map_opens_on_the_viewers_only_army_with_its_moves_lit(phone, club, march):
    maps.adopt(club, maps.vale(columns=30, rows=30))
    form = orders(7, "19 49 79") + "</main>"
    ann = phone(club.organiser)
    ann.page.route(
        "**/map/",
        lambda route: route.fulfill(response=(got := route.fetch()), body=got.text().replace("</main>", form)),
    )
    ann.go(f"/campaigns/{club.campaign}/map/")
    expect(ann.page.locator('[data-lit][data-hex="79"]')).to_be_in_viewport(ratio=0.9)
    expect(ann.page.locator('[data-flag="7"][data-ready="now"]')).to_be_in_viewport(ratio=0.9)


def test_fingers_pinch_and_pan_and_the_page_scrolls_on_past_the_edge(phone, club, march):
    ann = open_map(phone, club.organiser, is_mobile=True)
    pane, touches = ann.page.locator(".map-window"), ann.context.new_cdp_session(ann.page)
    ann.page.evaluate(RESTING)

    def stroke(*fingers):
        ann.page.evaluate("delete document.body.dataset.resting")
        for step in range(7):
            points = [{"x": x + across * step / 6, "y": y + down * step / 6} for x, y, across, down in fingers]
            touches.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
            ann.page.evaluate("new Promise(requestAnimationFrame)")
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        # A quick stroke flings the map on, and a tap during a fling only stops it: the browser sends no click.
        expect(ann.page.locator("body[data-resting]")).to_be_attached()

    wide = pane.evaluate(VIEW)[2]
    stroke((140, 300, -40, 0), (220, 300, 40, 0))
    left, _, wider = pane.evaluate(VIEW)
    assert wider == pytest.approx(2 * wide, abs=3)
    stroke((250, 300, -100, 0))
    assert pane.evaluate(VIEW)[0] > left
    ann.tap("Show the whole map")
    ann.finds(lambda: pane.evaluate("pane => pane.scrollHeight - pane.clientHeight"), 0)
    stroke((180, 400, 0, -150))
    assert ann.page.evaluate("scrollY") > 0


def test_past_turns_replay_with_or_without_scripts(phone, club, march):
    for scripts in (True, False):
        ann = open_map(phone, club.organiser, java_script_enabled=scripts)
        ann.page.get_by_label("Replay").press("Home")
        if not scripts:
            ann.page.get_by_role("button", name="Show", exact=True).tap()
        ann.sees("After turn 1")
        expect(ann.page.locator('[data-flag="7"]')).to_have_attribute("data-at", "17")
        expect(ann.page.locator("[data-fight]")).to_have_count(0)


def test_the_map_saves_as_a_picture_and_prints_on_one_page(phone, club, march):
    maps.adopt(club, picture=True)
    ann = open_map(phone, club.organiser)
    with ann.page.expect_download() as saving:
        ann.tap("Save PNG")
    picture = Image.open(saving.value.path()).convert("RGB")
    red, green, blue = picture.getpixel((picture.width // 2, picture.height * 2 // 3))
    assert green > 100 > red + blue  # the club's own picture
    ann.tap("Print")
    for paper, landscape in [("A4", False), ("Letter", False), ("A4", True)]:
        assert len(re.findall(rb"/Type\s*/Page\b", ann.page.pdf(format=paper, landscape=landscape))) == 1
