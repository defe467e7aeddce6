from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from rest_framework.test import APIClient

from campaigns.models import Waiting
from campaigns.notices import announcements, courier
from campaigns.notices.courier import send_due
from campaigns.notices.outcomes import Result
from campaigns.notices.push import devices, service
from campaigns.notices.push.models import KINDS, Device, Push
from campaigns.turns import inbox
from clubs import accounts, membership
from clubs.errors import Invalid
from hosting.portability import departures, merges
from ledger.values import mention
from tests.campaigns.notices.mocks import acting, wait
from tests.config.test_pages import counting
from tests.factories import PASSWORD, MemberFactory
from tests.league import League, later
from tests.push import ORIGIN, SITE, Browser, stand_in

API = "/api/v1/account/push/"


@pytest.fixture(autouse=True)
def pushes(settings):
    settings.PUBLIC_URL = SITE
    with stand_in() as server:
        yield server


@pytest.fixture
def rita(club):
    return club.player("Rita")


@pytest.fixture
def phone(pushes, rita):
    return pushes.subscribe(rita)


def tell(player, topic="reminders", title="Late", text="Play!"):
    announcements.to_members(acting(player.club), topic, [(player.member.pk, title, text, "/x/")])


def test_a_pairing_and_its_deadline_reach_a_phone_with_no_mail_server(club, pushes):
    league = League(club, 2, round_days=7)
    astrid = pushes.subscribe(league.players[0])
    league.pair()
    assert pushes.requests == [] and send_due() == 1
    (pairing,) = astrid.shown
    assert "Bram" in pairing["title"] + pairing["body"]
    assert pairing["path"] == league.game(league.players[0]).get_absolute_url()

    with later(days=6, hours=12):
        assert send_due() == 1
    assert astrid.titles[1].startswith("Round 1 of Winter League ends on")
    assert astrid.shown[1]["tag"] != pairing["tag"]


def test_each_device_gets_it_by_name_for_one_query(club, pushes, rita, phone, django_assert_num_queries):
    tablet, olives = pushes.subscribe(rita), pushes.subscribe(club.organiser)
    with django_assert_num_queries(1):
        tell(rita, title=f"You play {mention(club.organiser.member.pk)}", text="<b>Soon</b>\0\n'now'")
    assert send_due() == 2
    for device in (phone, tablet):
        assert [(each["title"], each["body"]) for each in device.shown] == [("You play Olive", "<b>Soon</b> 'now'")]
    assert olives.shown == []


@pytest.mark.parametrize("words", ["🎲" * 3000, "a" + "\u0301" * 3000, '"' * 3000], ids=["wide", "marks", "quotes"])
def test_long_words_are_cut_to_fit(rita, phone, words):
    tell(rita, title=words, text=words)
    assert send_due() == 1


def test_rolls_make_one_notification_for_one_query(aftermath, goblins, pushes):
    phone = pushes.subscribe(goblins)

    def cost(action, unit, **dice):
        with counting() as queries:
            aftermath.do(action, unit=unit, **dice)
        return sum("push_" in sql for sql in queries)

    assert cost("roll_injury", "Thane", dice=[4, 4]) == 1
    assert (cost("roll_casualties", "Longbeards"), send_due()) == (0, 0)
    goblins.do("confirm_rolls")
    assert (cost("roll_casualties", "Rangers"), Push.objects.count()) == (1, 1)
    wait(seconds=21)
    assert send_due() == 1
    (shown,) = phone.shown
    assert (shown["title"], shown["path"]) == ("Rolls to confirm", f"/battles/{aftermath.battle}/")


def test_rolls_confirmed_at_the_table_make_none(aftermath, goblins, pushes):
    pushes.subscribe(goblins)
    aftermath.do("roll_injury", unit="Thane", dice=[4, 4])
    assert Push.objects.count() == 1
    goblins.do("confirm_rolls")
    wait(seconds=21)
    assert (send_due(), pushes.requests, Push.objects.count()) == (0, [], 0)


def test_nothing_is_queued_under_a_secret(club, rita, phone):
    act = acting(club)
    with act.sealing(1), pytest.raises(RuntimeError, match="under a secret"):
        announcements.to_members(act, "pairings", [(rita.member.pk, "Orders", "North", "/")])
    assert not Push.objects.exists()


def test_a_task_that_comes_of_a_sealed_action_is_not_named(club, rita, phone):
    def owes(act, title):
        task = Waiting(member=rita.member, source="war:1", kind="turn", title=title, detail="The War", path="/x/")
        inbox._notify(act, [], [task])
        send_due()

    owes(acting(club), "Move")
    with (act := acting(club)).sealing(1):
        owes(act, "Spring your ambush")
    assert phone.titles == ["Move", "Something waits for you"] and "ambush" not in str(phone.shown)


def test_a_kind_that_is_switched_off_is_not_sent_even_if_queued(rita, phone):
    assert phone.client.get(API).json()["kinds"] == list(KINDS)
    tell(rita, "results", "Queued before")
    assert phone.client.post(f"{API}kinds/", {"kinds": ["gossip"]}).status_code == 400
    assert phone.client.post(f"{API}kinds/", {"kinds": ["pairings"]}).json()["kinds"] == ["pairings"]
    tell(rita, "results", "Queued after")
    tell(rita, "pairings", "Round 2")
    assert (Push.objects.count(), send_due(), phone.titles) == (2, 1, ["Round 2"])


def test_a_person_sees_tests_and_removes_only_their_own_devices(club, rita, phone):
    listed = phone.client.get(API)
    assert [(each["name"], each["service"], each["is_this_one"]) for each in listed.json()["devices"]] == [
        ("Phone", "Google", True)
    ]
    assert phone.path not in listed.text + rita.web.get("/account/push/").text
    assert club.organiser.api.post(f"{API}remove/", {"device": phone.pk}).status_code == 409
    assert "Switch notifications on" in club.organiser.api.post(f"{API}test/").text

    for _ in range(2):
        phone.client.post(f"{API}test/")
    assert (send_due(), phone.titles) == (1, ["A test from Musterhall"])
    tell(rita)
    assert phone.client.post(f"{API}remove/", {"device": phone.pk}).json()["devices"] == []
    assert send_due() == 0


def test_a_shared_browser_serves_whoever_switched_it_on_last(club, rita, phone):
    club.organiser.api.post(f"{API}add/", phone.subscription)
    tell(rita, title="For Rita")
    tell(club.organiser, title="For Olive")
    assert (send_due(), phone.titles) == (1, ["For Olive"])


def test_there_is_a_limit_to_devices(pushes, rita, phone, monkeypatch):
    monkeypatch.setattr(devices, "MOST", 1)
    assert "Remove one first" in rita.api.post(f"{API}add/", Browser().subscription).text
    pushes.subscribe(rita, phone.client)
    assert Device.objects.get().pk != phone.pk


def test_a_server_without_https_says_so_and_queues_nothing(rita, phone, settings, django_assert_num_queries):
    settings.PUBLIC_URL = ""
    assert "MUSTERHALL_URL" in rita.web.get("/account/push/").text
    assert "MUSTERHALL_URL" in rita.api.post(f"{API}add/", Browser().subscription).text
    with django_assert_num_queries(0):
        tell(rita)


# Addresses and keys


@pytest.mark.parametrize(
    ("endpoint", "name"),
    [
        ("https://fcm.googleapis.com/fcm/send/a-b:APA91b_c", "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB=", "Mozilla"),
        ("https://web.push.apple.com/QGuQyavXutnMH", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYA%2b0%3d", "Microsoft"),
    ],
)
def test_each_browsers_service_is_known(endpoint, name):
    assert service.name_of(endpoint) == name


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "https://push.example/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example/x",
        "https://fcm.googleapis.com@push.example/x",
        "https://push.example\\.push.apple.com/x",
        "https://push.example/.push.apple.com/x",
        "https://push.example/https://fcm.googleapis.com/x",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/" + "x" * 2000,
    ],
    ids=lambda endpoint: endpoint[:50],
)
def test_any_other_address_is_refused_with_no_request(pushes, endpoint):
    with pytest.raises(Invalid, match="not a known one"):
        service.check(endpoint, **Browser().subscription["keys"])
    assert service.send(Device(endpoint=endpoint), {}, 60).result is Result.GONE
    assert pushes.requests == []


@pytest.mark.parametrize("damage", [{"auth": "AAAA"}, {"auth": "é"}, {"p256dh": ""}, {"p256dh": "B" + "A" * 86}])
def test_damaged_keys_are_refused(damage):
    with pytest.raises(Invalid, match="keys are damaged"):
        service.check(f"{ORIGIN}/x", **Browser().subscription["keys"] | damage)


def test_a_refusal_names_its_cause_and_quotes_nothing(rita):
    sent = Browser().subscription | {"endpoint": "https://push.example/private"}
    posted = {"endpoint": sent["endpoint"], **sent["keys"]}
    for reply in (rita.api.post(f"{API}add/", sent), rita.web.post("/account/push/devices/", posted)):
        assert reply.status_code == 400 and "not a known one" in reply.text
        assert "push.example" not in reply.text and sent["keys"]["auth"] not in reply.text
    assert not Device.objects.exists()


def test_the_servers_key_follows_the_secret_key(settings):
    first = service.public_key()
    assert service.public_key() == first
    settings.SECRET_KEY = "another"
    assert service.public_key() != first


# Failures


@pytest.mark.parametrize("status", [404, 410])
def test_a_gone_subscription_is_removed(pushes, rita, phone, status):
    pushes.replies.append((status, {}))
    tell(rita)
    assert (send_due(), Device.objects.count(), Push.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize(
    ("reply", "seconds"), [((503, {}), 15), ((None, {}), 15), ((429, {"Retry-After": "600"}), 600)]
)
def test_a_passing_failure_is_shown_and_retried(pushes, rita, phone, reply, seconds):
    pushes.replies.append(reply)
    tell(rita)
    assert send_due() == 0
    assert "Google&#x27;s push service" in rita.web.get("/account/push/").text
    wait(seconds=seconds - 10)
    assert send_due() == 0
    wait(seconds=11)
    assert (send_due(), phone.titles) == (1, ["Late"])
    assert phone.client.get(API).json()["devices"][0]["error"] == ""


@pytest.mark.parametrize("status", [307, 403])
def test_a_redirect_or_a_refusal_is_given_up(pushes, rita, phone, status):
    pushes.replies.append((status, {"Location": "/elsewhere"}))
    tell(rita)
    assert (send_due(), pushes.requests, Push.objects.get().state) == (0, [phone.path], "failed")


def test_day_old_news_is_given_up(pushes, rita, phone):
    tell(rita)
    wait(hours=25)
    assert (send_due(), pushes.requests, Push.objects.get().state) == (0, [], "failed")


# Endings


def signs_out(rita, phone):
    phone.client.post("/sign-out/")


def lets_the_sign_in_run_out(rita, phone):
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))


def has_the_password_reset(rita, phone):
    accounts.set_password(rita.member.user, "quite another one")


def is_removed(rita, phone):
    membership.change_member(rita.member, by=rita.club.organiser.member, name="Rita", role="player", active=False)


def leaves(rita, phone):
    departures.anonymise(rita.member, by=rita.member)


def leaves_one_of_two_clubs(rita, phone):
    MemberFactory(user=rita.member.user, name="Rita")
    leaves(rita, phone)


@pytest.mark.parametrize(
    "end", [signs_out, lets_the_sign_in_run_out, has_the_password_reset, is_removed, leaves, leaves_one_of_two_clubs]
)
def test_nothing_more_is_sent_once_she(pushes, rita, phone, end, monkeypatch):
    tell(rita)
    end(rita, phone)
    tell(rita)
    assert (send_due(), pushes.requests, Push.objects.count()) == (0, [], 0)
    monkeypatch.setattr(courier, "_next_prune", 0)
    send_due()
    assert Device.objects.exists() == (end in (is_removed, leaves_one_of_two_clubs))


def test_only_the_device_that_changes_the_password_goes_on(pushes, rita, phone):
    lost = pushes.subscribe(rita)
    sent = {"old_password": PASSWORD, "new_password": "quite another one"}
    assert phone.client.post("/account/password/", sent, format="multipart").status_code == 302
    tell(rita)
    assert (send_due(), phone.titles, lost.titles) == (1, ["Late"], [])


def test_a_device_ends_with_the_token_that_added_it(pushes, rita):
    token, secret = accounts.issue_token(rita.member.user, "App")
    pushes.subscribe(rita, APIClient(headers={"authorization": f"Bearer {secret}"}))
    tell(rita)
    assert send_due() == 1
    token.delete()
    assert not Device.objects.exists()


def test_a_device_follows_its_owner_through_a_merge(club, rita, phone):
    listed = club.player("Rita R", account=False)
    tell(rita)
    merges.merge(rita.member, listed.member, by=club.organiser.member)
    assert send_due() == 2
    assert sorted(phone.titles) == ["Late", "The Crooked Lance"]
