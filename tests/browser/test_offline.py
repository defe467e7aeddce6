"""Reading one's rosters with no signal. The phone reaches the server through a relay, which can really be cut."""

import select
import socket
import socketserver
import threading
from contextlib import suppress
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from tests.factories import PASSWORD

KEPT = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const key of await cache.keys()) found[new URL(key.url).pathname] = await (await cache.match(key))?.text();
    }
    return found;
}"""


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.site) as site:
            while self.server.signal != "none":
                for end in select.select([self.request, site], [], [], 0.05)[0]:
                    if not (data := end.recv(65536)) or self.server.signal == "none":
                        return
                    if self.server.signal == "good":
                        (self.request if end is site else site).sendall(data)


@pytest.fixture
def mast(site):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.site, relay.signal = ("127.0.0.1", urlsplit(site).port), "good"
        threading.Thread(target=relay.serve_forever, args=[0.05]).start()
        yield relay
        relay.signal = "none"
        relay.shutdown()


@pytest.fixture
def peter(phone, mast, dwarfs):
    peter = phone(dwarfs, service_workers="allow")
    peter.site = f"http://127.0.0.1:{mast.server_address[1]}"
    return peter


def kept_once(phone, ready):
    for _ in range(300):
        if ready(kept := phone.page.evaluate(KEPT)):
            return kept
        phone.page.wait_for_timeout(50)
    raise AssertionError(f"The phone keeps {list(kept)}")


def holding(text):
    return lambda kept: text in (kept.get("/offline/") or "")


def test_rosters_are_read_with_no_signal_and_cleared_on_signing_out(peter, mast, dwarfs, goblins):
    dwarfs.do("create_roster", name="Second Throng", faction="Skaven", size="army")
    kept = kept_once(peter.go("/"), holding("Second Throng"))
    assert set(kept) == {"/offline/", "/static/musterhall.css", "/static/offline.js", "/static/favicon.svg"}
    assert "Moonclan" not in kept["/offline/"] and "<form" not in kept["/offline/"]

    peter.page.evaluate("caches.open('musterhall-1').then(cache => cache.put('/static/old.css', new Response('')))")
    peter.go(f"/conquest/units/{dwarfs.unit('Longbeards').pk}/")
    form = peter.page.locator("form[action$='/describe-unit/']")
    form.evaluate("form => form.closest('details')?.toggleAttribute('open', true)")
    form.locator("[name=name]").fill("The Grumblers")
    peter.tap("Save", form)
    kept_once(peter, lambda kept: holding("The Grumblers")(kept) and "/static/old.css" not in kept)

    mast.signal = "none"
    peter.go(f"/conquest/rosters/{dwarfs.roster}/")
    peter.sees("No signal: this is your copy from")
    peter.sees("The Grumblers")
    peter.sees(f"{dwarfs.realm.points:.0f} pts")
    peter.misses("No units yet")
    peter.check("offline")

    mast.signal = "good"
    peter.page.get_by_role("button", name="Try again").tap()
    peter.is_live()
    peter.go("/account/").tap("Sign out")
    kept_once(peter, lambda kept: kept == {})
    mast.signal = "none"
    with pytest.raises(Error, match="net::ERR"):
        peter.go(f"/conquest/rosters/{dwarfs.roster}/")


def test_a_page_that_hangs_gives_way_to_the_copy_and_an_ended_session_clears_it(peter, mast, goblins):
    kept_once(peter.go("/"), holding("Bhurali-Dwar"))
    mast.signal = "hanging"
    peter.go("/account/").sees("No signal")

    mast.signal = "good"
    peter.go("/sign-in/")
    peter.page.locator("[name=name]").fill(goblins.member.user.username)
    peter.page.locator("[name=password]").fill(PASSWORD)
    peter.tap("Sign in")
    assert "Bhurali-Dwar" not in kept_once(peter, holding("Moonclan"))["/offline/"]

    peter.context.clear_cookies()
    kept_once(peter.go("/"), lambda kept: kept == {})


def test_the_app_can_be_installed_and_works_where_there_are_no_workers(phone, dwarfs):
    peter = phone(dwarfs)
    peter.context.add_init_script("delete Navigator.prototype.serviceWorker")  # as over plain HTTP
    peter.go(f"/conquest/rosters/{dwarfs.roster}/").is_live()

    address = peter.site + peter.page.locator("link[rel=manifest]").get_attribute("href")
    for icon in peter.context.request.get(address).json()["icons"]:
        picture = Image.open(BytesIO(peter.context.request.get(urljoin(address, icon["src"])).body()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]
    assert peter.context.new_cdp_session(peter.page).send("Page.getAppManifest")["errors"] == []
    peter.go("/offline/")
    expect(peter.page.get_by_text("No signal:")).to_be_hidden()
