import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns.notices import announcements, discord, posts, queue
from campaigns.notices.courier import send_due
from campaigns.notices.models import Message
from campaigns.notices.outcomes import Outcome, Result
from clubs.errors import Invalid
from ledger.values import mention
from tests.campaigns.notices.mocks import ADDRESS, TOKEN, acting, announce, connect, wait
from tests.play import Club


def overview(club):
    return club.organiser.api.get(f"/api/v1/clubs/{club.row.pk}/notices/").json()


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"])
def test_discords_own_addresses_are_accepted(host):
    typed = f" {ADDRESS.replace('discord.com/api', host + '/api/v10')}?thread_id={'9' * 18}\n"
    assert discord.read_address(typed) == {"number": "123456789012345678", "token": TOKEN, "thread": "9" * 18}


@pytest.mark.parametrize(
    "address",
    [
        "",
        ADDRESS.replace("https", "http"),
        *(ADDRESS.replace(".com", end) for end in (".com.example.org", ".com@example.org", ".com:8443", "xcom")),
        ADDRESS.replace("//", "//not"),
        ADDRESS.replace("webhooks", "channels"),
        ADDRESS.replace("1", "١"),
        *(ADDRESS + end for end in ("/slack", "/../x", "?wait=false", "#x", "\r\nHost: x", "?thread_id=x")),
    ],
    ids=range(15),
)
def test_no_other_address_is(address):
    with pytest.raises(Invalid) as refusal:
        discord.read_address(address)
    assert TOKEN not in str(refusal.value.as_json())


def test_a_post_names_people_pings_nobody_and_links_back(club, chat):
    connect(club, address=f"{ADDRESS}?thread_id={'9' * 18}")
    rogue = club.player("@everyone [gold](https://example.org) <@1>")
    announcements.to_club(acting(club), "pairings", "Round 1", [f"{mention(rogue.member.pk)} at 19:30", "# Big"], "/x/")
    assert chat.requests == []

    assert (send_due(), send_due()) == (1, 0)

    ((path, headers, body),) = chat.requests
    assert path == f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true&thread_id={'9' * 18}"
    assert headers["User-Agent"].startswith("DiscordBot (") and body["allowed_mentions"] == {"parse": []}
    assert body["content"].split("\n") == [
        "**Round 1**",
        "@\u200beveryone \\[gold\\](https\\:\\/\\/example.org) \\<@\u200b1\\> at 19:30",
        "\\# Big",
        "<http://testserver/x/>",
    ]


@given(st.lists(st.builds(lambda text, times: text * times, st.text("a *\\@😀1.:\n", max_size=9), st.integers(1, 500))))
@example(["*" * 5000, "😀" * 5000])
def test_posts_fit_and_lose_nothing(lines):
    parts = posts.write("T", lines, "u")
    assert all(0 < len(part.encode("utf-16-le")) <= 4000 for part in parts)
    read = re.sub(r"\\(.)", r"\1", "".join(parts)).replace("\u200b", "")
    assert "".join(read.split()) == "**T**" + "".join("".join(lines).split()) + "<u>"


def test_a_long_post_takes_three_queries_and_splits_between_lines(club, chat, settings, django_assert_num_queries):
    connect(club)
    settings.PUBLIC_URL = "https://hall.example"
    lines = [f"Table {n}: {mention(club.organiser.member.pk)} plays a very worthy opponent" for n in range(128)]
    with django_assert_num_queries(3):
        announcements.to_club(acting(club), "pairings", "Round 1", lines, "/x/")
    assert send_due() == 3
    rows = "\n".join(chat.posts).split("\n")
    assert rows[1:] == [
        *(f"Table {n}: Olive plays a very worthy opponent" for n in range(128)),
        "<https://hall.example/x/>",
    ]


def test_nothing_is_queued_for_another_topic_a_rollback_or_a_secret(club):
    connect(club, topics=["results"])
    announcements.to_club(act := acting(club), "rolls", "Unwanted", [], "/")
    with transaction.atomic():
        announce(club, "Rolled back")
        transaction.set_rollback(True)
    with act.sealing(1):
        with pytest.raises(RuntimeError, match="secret"):
            announcements.to_club(act, "results", "Hidden", [], "/")
        with pytest.raises(RuntimeError, match="secret"):
            announcements.to_members(act, "results", [])
    assert not Message.objects.exists()


def test_retries_grow_and_keep_the_order(club, chat):
    announce(connect(club), "One", "Two")
    chat.replies += [(502, {}, "Bad gateway")] * 2
    sent = []
    for seconds in (0, 5, 11, 16, 15):
        wait(seconds=seconds)
        sent.append((send_due(), len(chat.posts)))
    assert sent == [(0, 1), (0, 1), (0, 2), (0, 2), (2, 4)]
    assert chat.titles == ["One", "One", "One", "Two"]


def test_it_gives_up_visibly_after_a_day_and_forgets_after_a_fortnight(club, chat):
    announce(connect(club), "One")
    chat.replies.append((503, {}, {}))
    send_due()
    wait(hours=25)
    assert send_due() == 0
    queue.prune()
    assert "status 503" in overview(club)["failed"]["messages"][0]["error"]
    wait(days=14)
    queue.prune()
    assert overview(club)["failed"]["count"] == 0


@pytest.mark.parametrize(
    ("reply", "first"),
    [
        ((429, {}, {"retry_after": 100.5}), 0),
        ((429, {"Retry-After": "100"}, "Slow down"), 0),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "100.2"}, {}), 1),
    ],
)
def test_rate_limits_are_obeyed(club, chat, reply, first):
    announce(connect(club), "One", "Two")
    chat.replies.append(reply)
    assert send_due() == first
    wait(seconds=80)
    assert send_due() == 0
    wait(seconds=21)
    assert send_due() == 2 - first


@pytest.mark.parametrize("everywhere", [False, True])
def test_only_a_global_limit_holds_other_clubs(club, chat, everywhere):
    rivals = connect(Club("Rivals"))
    announce(connect(club), "One")
    chat.replies.append((429, {}, {"retry_after": 100, "global": everywhere}))
    send_due()
    announce(rivals, "Theirs")
    assert send_due() == (0 if everywhere else 1)


@pytest.mark.parametrize("status", [400, 307])
def test_a_refused_or_redirected_post_is_dropped_and_the_next_goes(club, chat, status):
    announce(connect(club), "One", "Two")
    chat.replies.append((status, {"Location": "/elsewhere"}, {"message": TOKEN}))
    assert (send_due(), chat.titles) == (1, ["One", "Two"])
    assert overview(club)["failed"]["messages"][0]["error"] == f"Discord refused it (status {status})."


def test_a_deleted_webhook_is_left_alone_and_the_admin_is_told(club, chat, reader, mailoutbox, caplog):
    reader.member.role = "admin"
    reader.member.save()
    announce(connect(club), "One", "Two")
    chat.replies.append((404, {}, {"code": 10015}))
    send_due()
    announce(club, "Three")
    send_due()

    assert (chat.titles, overview(club)["failed"]["count"]) == (["One"], 2)
    assert [letter.subject for letter in mailoutbox] == ["Your club's Discord posts have stopped"]
    assert "Stopped" in reader.web.get(f"/clubs/{club.row.pk}/").text
    page = reader.web.get(f"/clubs/{club.row.pk}/notices/").text
    assert "no longer exists" in page and TOKEN not in page + str(overview(club)) + caplog.text

    announce(connect(club), "Four")
    assert send_due() == 1


def test_a_silent_webhook_holds_up_nobody_else(club, chat, reader, mailoutbox):
    announce(connect(club), "Silent")
    announce(connect(Club("Rivals")), "One", "Two")
    announcements.to_members(acting(club), "reminders", [(reader.member.pk, "Late", "Play!", "/")])
    others_done, waited = threading.Event(), []

    def answer(body):
        if "Two" in body["content"]:
            others_done.set()
        if "Silent" in body["content"]:
            waited.append((others_done.wait(5), len(mailoutbox)))

    chat.on_request = answer
    assert (send_due(), waited) == (4, [(True, 1)])


def test_silence_times_out(club, chat, monkeypatch):
    announce(connect(club), "One")
    monkeypatch.setattr(discord, "TIMEOUT", 0.05)
    over = threading.Event()
    chat.on_request = lambda body: over.wait(5)
    assert send_due() == 0
    over.set()
    assert overview(club)["queued"]["messages"][0]["error"] == "Discord did not answer in time."


def test_a_dead_processes_message_is_taken_over(club):
    announce(connect(club), "One")
    (lost,) = queue.claim_posts(5)
    assert send_due() == 0
    wait(minutes=6)
    assert send_due() == 1
    queue.settle(lost, None, Outcome(Result.REFUSED, "Too late"))
    assert overview(club)["sent"]["count"] == 1


def test_several_senders_send_each_message_once_and_in_order(transactional_db, club, chat, reader, mailoutbox):
    titles = [f"Post {n}" for n in range(12)]
    announce(connect(club), *titles)
    announcements.to_members(acting(club), "reminders", [(reader.member.pk, title, "", "/") for title in titles])

    def sender(_):
        try:
            return sum(send_due() for _ in range(5))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(sender, range(4))) + send_due() == 24
    assert chat.titles == titles
    assert sorted(letter.subject for letter in mailoutbox) == sorted(titles)


def test_an_admin_tests_changes_and_removes_it_through_the_api(club, chat):
    api, url = club.organiser.api, f"/api/v1/clubs/{club.row.pk}/notices/"
    assert api.post(url + "test/").status_code == 409
    connect(club)
    assert api.post(url + "webhook/", {"topics": ["rolls"]}).json()["webhook"]["topics"] == ["rolls"]
    assert [api.post(url + "test/").json()["queued"]["count"] for _ in range(2)] == [1, 1]
    assert send_due() == 1 and TOKEN in chat.requests[0][0]
    api.post(url + "test/")
    assert (api.post(url + "remove/").json()["webhook"], send_due()) == (None, 0)
