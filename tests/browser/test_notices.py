import re
import time

import pytest
from django.template import Context, Template

from campaigns.notices import address_checks, preferences, queue
from campaigns.notices.courier import send_due
from tests.campaigns.notices.mocks import ADDRESS, TOKEN, announce, mock_discord


@pytest.fixture(autouse=True)
def chat():
    with mock_discord() as server:
        yield server


def drain():
    """The server may be sending too."""
    for _ in range(100):
        send_due()
        if not queue.queued().exists():
            return
        time.sleep(0.05)


def test_an_admin_connects_discord_and_learns_when_it_stops(phone, club, chat):
    olive = phone(club.organiser).go(f"/clubs/{club.row.pk}/")
    olive.tap("Discord and e-mail")
    olive.type("Webhook address", ADDRESS + "/slack")
    olive.tap("Notable rolls")
    olive.tap("Save")
    olive.sees("That is not a Discord webhook address")
    assert TOKEN not in olive.page.content()
    olive.check("notices-new")
    olive.type("Webhook address", ADDRESS)
    olive.tap("Save")
    olive.tap("Send a test")
    assert club.row.webhook.topics == ["pairings", "results", "reminders"]
    drain()

    chat.replies += [(404, {}, {})]
    announce(club, "Round 1: results")
    olive.go(olive.page.url).check("notices-connected")
    drain()
    olive.go(olive.page.url).sees("Posts have stopped")
    olive.check("notices-stopped")
    olive.tap("Stop posting to Discord")
    olive.tap("Remove the webhook")
    olive.sees("The webhook is removed")


def test_a_player_takes_the_calendar_stops_mail_and_shares(phone, club, settings, rf):
    settings.EMAIL_HOST = "127.0.0.1"
    olive = phone(club.organiser, permissions=["clipboard-read"]).go("/account/")
    olive.page.locator("[name=email]").fill("olive@example.org")
    olive.tap("Save")
    olive.tap("E-mail and calendar")
    olive.sees("Nothing is sent to")
    olive.check("notices-unconfirmed")
    club.organiser.member.user.refresh_from_db()
    olive.go(re.search(r"/mail/confirm/\S+", address_checks.letter(club.organiser.member.user))[0])
    olive.tap("Confirm my address")
    olive.go("/account/").tap("E-mail and calendar")
    olive.tap("Make my calendar address")
    assert olive.control("Add to my calendar").get_attribute("href").startswith("webcal://127.0.0.1")
    olive.check("notices-own")
    olive.go(preferences.stop_path(club.organiser.member.user)).check("notices-stop")
    olive.tap("Switch e-mail off")
    olive.tap("E-mail and calendar")
    olive.tap("Switch e-mail on")
    olive.sees("Pairings and reminders go to")

    button = Template('{% load notices %}{% share "A v @B" "/x/" %}').render(Context({"request": rf.get("/")}))
    olive.page.evaluate("html => document.querySelector('h1').insertAdjacentHTML('afterend', html)", button)
    olive.page.evaluate("navigator.share = undefined")
    olive.tap("Share")
    olive.sees("Copied. Paste it into your chat.")
    olive.finds(olive.clipboard, "A v ＠B\nhttp://testserver/x/")
    olive.page.evaluate("() => { navigator.share = async ({ text }) => { window.shared = text } }")
    olive.tap("Share")
    olive.finds(lambda: olive.page.evaluate("window.shared"), "A v ＠B\nhttp://testserver/x/")
