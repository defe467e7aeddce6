"""A phone-sized window, used as a person would: by what things are called."""

import re
import time
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
PATIENCE = 15_000  # milliseconds
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, summary, .chip, .pick, a.row, select")]
    .filter(el => el.checkVisibility() && el.getBoundingClientRect().height < 43.5).map(el => el.textContent.trim())"""
# A person looks at the new page before tapping it, by when the guard against a double tap has gone.
WHAT_A_TAP_DOES = """el => document.querySelector("#guard")?.remove() ?? [
    el.matches("[hx-post]") || el.type === "submit" && !!el.form?.hasAttribute("hx-post") && el.form.checkValidity(),
    el.matches('a:not([href^="#"]), form:not([hx-post]) button:not([type])'),
]"""
MARK_THE_PAGE = """() => {
    const page = document.querySelector("#page");
    page.toggleAttribute("data-tapped", true);
    return page;
}"""

AXE = f"window.loadAxe = function () {{ {AXE_SCRIPT}\n}}"
# A rule's impact is fixed, so the lesser rules could find nothing serious, and are not run.
SERIOUS_RULES = """() => {
    const lesser = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(lesser.map(rule => [rule.id, {enabled: false}]));
    return axe.run({rules, resultTypes: ["violations"]}).then(found => found.violations);
}"""
COLOUR_RULES = """() => axe.run({runOnly: ["color-contrast", "link-in-text-block"], resultTypes: ["violations"]})
    .then(found => found.violations)"""


def _serious(violations):
    return {v["id"]: v["nodes"][0]["html"] for v in violations if v["impact"] in ("serious", "critical")}


def _starting(words):
    return re.compile(r"^\s*" + r"\s+".join(map(re.escape, words.split(" "))))


class Phone:
    def __init__(self, browser, site, player, pictures, **options):
        self.site, self.pictures, self.taps, self.errors = site, pictures, 0, []
        options.setdefault("service_workers", "block")  # a worker would answer in place of a slow page
        self.context = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self.page.on("response", lambda reply: reply.status >= 500 and self.errors.append(reply.url))
        if player:
            self.context.add_cookies(
                [{"name": "sessionid", "value": player.web.cookies["sessionid"].value, "url": site}]
            )

    def go(self, path):
        self.page.goto(path if path.startswith("http") else self.site + path)
        return self

    def control(self, name, within=None):
        """The one visible button, link, disclosure or tick whose text starts with `name`."""
        controls = (within or self.page).locator("button, a, summary, label.chip, label.pick").filter(visible=True)
        labelled = controls.and_(self.page.get_by_label(name, exact=True))
        return controls.filter(has_text=_starting(name)).or_(labelled)

    def tap(self, name, within=None):
        control = self.control(name, within)
        posts, navigates = control.evaluate(WHAT_A_TAP_DOES)
        self.taps += 1
        if navigates:
            with self.page.expect_navigation():
                return control.tap()
        if not posts:
            return control.tap()
        return self._post(control)

    def _post(self, control):
        before = self.page.evaluate_handle(MARK_THE_PAGE).as_element()
        with self.page.expect_response(lambda reply: reply.request.method == "POST") as sent:
            control.tap()
        headers = sent.value.headers
        if "hx-redirect" in headers:
            expect(self.page.locator("[data-tapped]")).to_have_count(0)  # the address may be the one it is at
            self.page.wait_for_url(self.site + headers["hx-redirect"])
        elif "hx-retarget" not in headers:
            before.wait_for_element_state("hidden")
        return

    def agree(self, name, question):
        """Tap something that asks first, and say yes."""
        asked = []
        self.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
        self.tap(name)
        assert question in "".join(asked)

    def type(self, label, text, within=None):
        self.taps += 1
        self.field(label, within).fill(str(text))

    def choose(self, label, option, within=None):
        self.taps += 2
        self.field(label, within).select_option(label=option)

    def field(self, label, within=None):
        return (within or self.page).get_by_label(_starting(label)).filter(visible=True).first

    def group(self, name):
        return self.page.get_by_role("group", name=re.compile(f"^{re.escape(name)}")).filter(visible=True)

    def roll(self, button, *faces, hits=None):
        """Tap a roll's button, then tap in what the table dice showed."""
        self.tap(button)
        self.tell(*faces, hits=hits)

    def tell(self, *faces, hits=None):
        pad = self.page.get_by_role("dialog")
        expect(pad).to_be_visible()
        asking = pad.locator("form").element_handle()
        pad.evaluate("pad => pad.querySelector('#guard')?.remove()")
        names = [f"told-face-{place}" for place in range(len(faces))] or ["told-hits"]
        *first, last = [pad.locator(f"[name={n}][value='{v}']") for n, v in zip(names, faces or [hits], strict=True)]
        self.taps += len(first) + 1
        for face in first:
            face.tap()
        self._post(last)
        if not pad.locator("[role=alert]").count():
            asking.wait_for_element_state("hidden")

    def double_tap(self, name):
        """Twice on one spot, the second time just after the page has answered."""
        control = self.control(name)
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.tap(name)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def sees(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True).first).to_be_visible()

    def misses(self, text):
        expect(self.page.locator("main").get_by_text(text).filter(visible=True)).to_have_count(0)

    def finds(self, read, expected):
        """Wait until `read()` gives `expected`. For what the browser does in its own time, and `expect` cannot see."""
        __tracebackhide__ = True
        give_up = time.monotonic() + PATIENCE / 1000
        while (found := read()) != expected and time.monotonic() < give_up:
            self.page.wait_for_timeout(20)
        assert found == expected, f"{found!r} never became {expected!r}"

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def is_live(self):
        expect(self.page.locator("body[data-listening]")).to_be_attached()

    def check(self, name):
        """Nothing serious for axe, nothing that scrolls sideways, and nothing too small for a thumb."""
        if not self.page.evaluate("!!window.loadAxe"):
            self.page.add_init_script(AXE)  # so that it is sent and compiled once, and not for each page
            self.page.evaluate(f"() => {{ {AXE} }}")
        self.page.evaluate("void (window.axe || loadAxe())")
        serious = _serious(self.page.evaluate(SERIOUS_RULES))
        if self.pictures:
            self.page.evaluate("document.activeElement.blur()")  # or resizing scrolls to it, and the next tap misses
            for size, viewport in (("laptop", LAPTOP), ("phone", PHONE)):
                self.page.set_viewport_size(viewport)
                self.page.screenshot(path=Path(self.pictures) / f"{name}-{size}.png", full_page=True, caret="initial")
        assert serious == {}, (name, serious)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name
        assert self.page.evaluate(SMALL_TARGETS) == [], name

    def check_in_the_dark(self, name):
        """After `check`. The dark scheme changes only colours, so only axe's colour rules are run again."""
        self.page.emulate_media(color_scheme="dark")
        assert _serious(self.page.evaluate(COLOUR_RULES)) == {}, name
        if self.pictures:
            self.page.screenshot(path=Path(self.pictures) / f"{name}-dark.png", full_page=True, caret="initial")
        self.page.emulate_media(color_scheme="light")
