"""The club's log, left open in a real browser that nobody touches."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Error, Page, expect, sync_playwright

from bench.client import session
from clubs.models import Member
from hosting import programs
from ledger import reading
from ledger.models import Entry

PATIENCE_MS = 60_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Onlooker:
    def __init__(self, page: Page, member: Member) -> None:
        self.page, self.member = page, member
        self.errors: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.evaluate("document.body.dataset.untouched = ''")  # a reload would lose this

    def lags(self) -> str | None:
        """Wait for the page to be listening and to show the newest entry. If it never does, say so."""
        newest = Entry.objects.filter(club=self.member.club_id).latest("seq")
        caught_up = f"body[data-untouched][data-listening] #page[data-seen='{newest.seq}'] #lines"
        try:
            said = reading.line(newest.pk, self.member).said
            expect(self.page.locator(caught_up)).to_contain_text(said, timeout=PATIENCE_MS)
            expect(self.page.locator("#offline")).to_be_hidden(timeout=PATIENCE_MS)
        except (AssertionError, Error):
            seen = self.page.evaluate("document.querySelector('#page')?.dataset.seen")
            return f"the page is at entry {seen}, and did not show entry {newest.seq} by itself."
        return None


@contextmanager
def watching(port: int, member: Member) -> Iterator[Onlooker]:
    site = f"http://127.0.0.1:{port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.chromium(), args=QUIET)
        context = browser.new_context(viewport={"width": 360, "height": 740})
        context.add_cookies([{"name": "sessionid", "value": session(member).cookies["sessionid"].value, "url": site}])
        page = context.new_page()
        page.goto(f"{site}/clubs/{member.club_id}/log/", timeout=PATIENCE_MS)
        yield Onlooker(page, member)
        browser.close()
