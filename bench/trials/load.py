"""A full hall on two processes. docs/reliability.md gives the method and the latest figures."""

import random
import re
import resource
import secrets
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from statistics import median
from urllib.parse import urlencode

from bench.client import CSRF, session
from bench.phone import Phone
from bench.trials import audit, http
from bench.trials.faults import within
from bench.trials.install import Install
from bench.trials.report import Report, say
from campaigns import bots
from campaigns.actions import new_battle
from campaigns.systems.conquest.bots.season import Season
from clubs import accounts
from clubs.models import Member
from ledger.models import Chain, Entry

AT_A_TABLE = 4
MOST_GROWTH = 1.05
GRACE_SECONDS = 30  # for a server that has fallen behind


@dataclass
class Player:
    member: Member
    battle: int
    port: int
    receipts: list[audit.Receipt] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        assert self.member.user is not None
        self.token = accounts.issue_token(self.member.user, "Bot")[1]
        self.page = f"/battles/{self.battle}/"
        self.cookie = {"Cookie": f"sessionid={session(self.member).cookies['sessionid'].value}; csrftoken={CSRF}"}

    def roll(self, *, on_the_page: bool) -> None:
        """App dice from the page's form, which is answered with the page, or table dice through the API."""
        key, path, began = secrets.token_hex(8), f"{self.page}roll-dice/", time.monotonic()
        if on_the_page:
            headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF, **self.cookie}
            headers |= {"HX-Request": "true", "HX-Current-URL": self.page}
            status, text = http.send(self.port, path, urlencode({"formula": "2D6", "label": key, "key": key}), headers)
        else:
            inputs = {"formula": "2D6", "label": key, "rolls": [{"faces": random.choices(range(1, 7), k=2)}]}
            status, text = http.act(self.port, f"/api/v1{path}", inputs, self.token, key)
        self.times.append(time.monotonic() - began)
        if status == 200 and key in text:
            self.receipts.append(audit.Receipt(self.member.pk, key, "roll_dice"))
        else:
            self.errors.append(f"{path} gave {status}: {text[:200]}")

    def play(self, first: float, ends: float, pause: int, turn: int) -> None:
        """Keeps to a timetable, so that a slow server is not let off any work."""
        due = first
        while due < ends:
            time.sleep(max(due - time.monotonic(), 0))
            if time.monotonic() > ends + GRACE_SECONDS:
                self.errors.append(f"{self.member.name} was still behind when the time ran out.")
                return
            self.roll(on_the_page=turn % 2 == 0)
            due, turn = due + pause, turn + 1


def seat(count: int, ports: list[int]) -> list[Player]:
    """One club and one campaign, so that every action wants the same lock. Each table spans both processes."""
    members, tables = bots.make_club("Load", count), max(count // AT_A_TABLE, 1)
    season, seated = Season(members[:tables], seed=1), []
    for number, host in enumerate(season.bots):
        group = members[number::tables]
        armies = [{"side": 1, "roster": host.roster}]
        armies += [{"side": 1 + place % 2, "member": each.pk} for place, each in enumerate(group) if place]
        battle = season.hands.make(host.member, new_battle.start_battle, season.pk, armies=armies, points_limit=1000)
        seated += [Player(each, battle, ports[place % 2]) for place, each in enumerate(group)]
    return seated


def settled_and_last(samples: list[float]) -> tuple[float, float]:
    """The medians of the middle and last thirds. The first third is for warming up."""
    third = len(samples) // 3
    return round(median(samples[third : 2 * third]), 1), round(median(samples[2 * third :]), 1)


def unheard(phones: list[Phone], club: int, since: int) -> list[str]:
    news = defaultdict(list)
    for target, seq in Entry.objects.filter(club=club, seq__gt=since).order_by("seq").values_list("target", "seq"):
        news[target].append(seq)

    def problems() -> list[str]:
        return [
            f"Phone {number} heard {len(phone.heard)} of {len(wanted)} rolls, and shows entry {phone.seen}."
            for number, phone in enumerate(phones)
            if phone.heard != (wanted := news[f"battle:{phone.path.split('/')[2]}"])
            or not wanted
            or phone.seen < wanted[-1]
        ]

    within(GRACE_SECONDS, lambda: not problems())
    return problems()


def run(install: Install, seconds: int, count: int, streams: int, pause: int) -> Report:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < (files := 2 * streams + count + 256):
        resource.setrlimit(resource.RLIMIT_NOFILE, (files if hard < 0 else min(files, hard), hard))
    apps = [install.serve(), install.serve()]
    say(f"Seating {count} players.")
    players = seat(count, [app.port for app in apps])
    club = players[0].member.club_id
    since = Chain.objects.get(pk=club).length
    memory: list[list[float]] = [[], []]

    say(f"Playing for {seconds} seconds, with {streams} streams open.")
    with ExitStack() as stack, ThreadPoolExecutor(count) as pool:
        watching = ((apps[n % 2].port, players[n % count]) for n in range(streams))
        phones = [
            stack.enter_context(closing(Phone(port, each.page, each.cookie["Cookie"]))) for port, each in watching
        ]
        began, chance = time.monotonic(), random.Random(1)
        playing = [
            pool.submit(player.play, began + chance.uniform(0, pause), began + seconds, pause, turn // 2)
            for turn, player in enumerate(players)
        ]
        for second in range(1, seconds + 1):
            time.sleep(max(began + second - time.monotonic(), 0))
            for samples, app in zip(memory, apps, strict=True):
                samples.append(app.megabytes())
        for each in playing:
            each.result()
        took = time.monotonic() - began
        deaf = unheard(phones, club, since)

    receipts = [receipt for player in players for receipt in player.receipts]
    times = sorted(taken for player in players for taken in player.times)
    sizes = [settled_and_last(samples) for samples in memory]
    figures: dict[str, object] = {
        "players": count,
        "streams": streams,
        "seconds": round(took),
        "actions": len(receipts),
        "actions_a_second": round(len(receipts) / took, 1),
        "median_reply_ms": round(median(times) * 1000),
        "p95_reply_ms": round(times[len(times) * 95 // 100] * 1000),
        "worst_reply_ms": round(times[-1] * 1000),
        "events_heard": sum(len(phone.heard) for phone in phones),
        "refreshes": sum(len(phone.shown) - 2 for phone in phones),
        "memory_mb": [{"middle_third": middle, "last_third": last} for middle, last in sizes],
    }
    logged = [line for app in apps for line in app.log.read_text().splitlines()]
    checks = {
        "no_errors": [error for each in players for error in each.errors] + [e for each in phones for e in each.errors],
        "nothing_logged": [line for line in logged if re.search("WARNING|ERROR|CRITICAL|Traceback", line)],
        "streams_hear_every_roll": deaf,
        "steady_memory": [
            f"A process went from {middle} to {last} MB."
            for middle, last in sizes
            if not 0 < last <= middle * MOST_GROWTH
        ],
        **audit.checks(club, since, receipts),
    }
    return Report(figures, checks)
