"""The browser's own subscribing is replaced, since it would reach a real push service. Its worker is the real one."""

import json

import pytest

from campaigns.notices.courier import send_due
from campaigns.notices.push.models import Device
from tests.push import SITE, stand_in

# Headless Chromium has no screen for notifications, and only a real tap may open a window.
SCREEN = """() => {
    self.shown = [];
    registration.showNotification = async (title, options) => shown.push({ title, ...options, close() {} });
    registration.pushManager.getSubscription = async () => ({ unsubscribe: () => (self.unsubscribed = true) });
}"""
SHOWN = "shown.map((each) => [each.title, each.body])"
TAP = """() => new Promise((opened) => {
    clients.openWindow = opened;
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification: shown[0], waitUntil() {} }));
})"""


@pytest.fixture(autouse=True)
def pushes(settings):
    settings.PUBLIC_URL = SITE
    with stand_in() as server:
        yield server


def test_a_player_switches_notifications_on_and_opens_one(phone, club, pushes):
    device = pushes.browser()
    olive = phone(club.organiser, service_workers="allow", permissions=["notifications"])
    olive.context.add_init_script(f"""
        PushManager.prototype.getSubscription = async () => sessionStorage.serverKey ? {{}} : null;
        PushManager.prototype.subscribe = async (asked) => {{
            sessionStorage.serverKey = asked.applicationServerKey;
            return {{ toJSON: () => ({json.dumps(device.subscription)}) }};
        }};
    """)
    olive.go("/account/").tap("Notifications")
    olive.check("push-off")
    olive.tap("Notify me on this device")
    olive.sees("Notifications are on for this device")
    assert olive.page.evaluate("sessionStorage.serverKey") == device.server_key
    olive.tap("Rolls to confirm")
    olive.tap("Save")
    assert not olive.page.get_by_label("Rolls to confirm").is_checked()
    olive.check("push-on")
    olive.tap("Send me a test")
    send_due()
    olive.finds(lambda: device.titles, ["A test from Musterhall"])

    olive.go("/")
    (worker,) = olive.context.service_workers
    worker.evaluate(SCREEN)
    tools, registrations = olive.context.new_cdp_session(olive.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"]))
    tools.send("ServiceWorker.enable")
    olive.finds(lambda: bool(registrations), True)
    message = {"origin": olive.site, "registrationId": registrations[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", {**message, "data": json.dumps(device.shown[0])})
    olive.finds(lambda: worker.evaluate(SHOWN), [["A test from Musterhall", "Notifications work here."]])
    assert worker.evaluate(TAP) == f"{olive.site}/account/push/"

    olive.go("/account/push/").tap(f"Remove {Device.objects.get().name}")
    olive.sees("Notify me on this device")
    olive.page.add_init_script("delete window.PushManager")  # as in an iPhone's Safari
    olive.go("/account/push/").sees("Add to Home Screen")
    olive.check("push-unable")
    olive.go("/account/").tap("Sign out")
    olive.finds(lambda: worker.evaluate("self.unsubscribed"), True)
