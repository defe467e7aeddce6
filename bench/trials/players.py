"""The simulator's Conquest bots, acting through the HTTP API and retrying as a phone would.

They choose each move by reading the database. They do that only while they hold the floor, so whoever takes it can
kill Postgres without tripping a bot's own queries, and with the others' requests still on their way.
"""

import json
import secrets
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.db import connection
from django.urls import reverse

from bench.trials import http
from bench.trials.audit import Receipt
from campaigns.addresses import ARMIES
from campaigns.bots import Hands, Stuck
from campaigns.models import Army
from campaigns.systems.conquest.bots.season import Season
from clubs import accounts
from clubs.models import Member
from ledger.actions import Action, Done
from ledger.models import Entry, Roll

PATIENCE_SECONDS = 180


class Finished(Exception):
    pass


@dataclass
class Room:
    """What the bots share."""

    port: int
    floor: threading.Lock = field(default_factory=threading.Lock)
    closing: threading.Event = field(default_factory=threading.Event)
    sending: set[str] = field(default_factory=set)  # keys that have no answer yet
    receipts: list[Receipt] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)

    @property
    def tally(self) -> Counter[str]:
        return Counter(self.events)


class RemoteHands(Hands):
    def __init__(self, seed: int, room: Room, members: list[Member]) -> None:
        super().__init__(seed)
        self.room = room
        self.tokens = {each.pk: accounts.issue_token(each.user, "Bot")[1] for each in members if each.user}

    def do(self, member: Member, action: Action[Any, Any], pk: int, /, **inputs: Any) -> Done:
        room, key = self.room, secrets.token_hex(8)
        if room.closing.is_set():
            raise Finished
        path, body = self._request(action, pk, inputs)
        connection.close()
        room.sending.add(key)
        room.floor.release()
        try:
            reply = self._answer(path, body, self.tokens[member.pk], key)
            if entry := reply["entry"]:
                room.receipts.append(Receipt(member.pk, key, action.name, entry["hash"]))
        finally:
            room.sending.discard(key)
            room.floor.acquire()
        rolls = [Roll(pk=roll["id"]) for roll in reply["rolls"]]
        return Done(Entry(pk=entry["id"]) if entry else None, reply["id"], rolls)

    def _request(self, action: Action[Any, Any], pk: int, inputs: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        body = {name: value for name, value in inputs.items() if value not in (None, "") or name == "winner"}
        if action.group.at is ARMIES:
            body["army"], pk = pk, Army.objects.values_list("battle", flat=True).get(pk=pk)
            if action.rolls and self.chance(0.3):
                body["dice"] = "table"
        return reverse(f"api:{action.name}", args=[pk]), body

    def _answer(self, path: str, body: dict[str, Any], token: str, key: str) -> dict[str, Any]:
        status, reply = self._insist(path, body, token, key)
        while status == 422:
            wanted = reply["error"]["roll"]
            faces = [self.random.randint(1, wanted["sides"]) for _ in range(wanted["count"])]
            body["rolls"] = [*body.get("rolls", []), {"faces": faces}]
            status, reply = self._insist(path, body, token, key)
        if status != 200:
            raise Stuck(f"{path} answered {body} with {status}: {reply}")
        if reply["repeated"]:
            self.room.events.append("applied_before_the_retry")
        if reply["entry"] and self.chance(0.1):  # as if the reply had been lost
            self.room.events.append("sent_again_on_purpose")
            _, again = self._insist(path, body, token, key)
            if not again.get("repeated") or again["entry"]["hash"] != reply["entry"]["hash"]:
                self.room.problems.append(f"{path} did not repeat its first result: {again}")
        return reply

    def _insist(self, path: str, body: dict[str, Any], token: str, key: str) -> tuple[int, dict[str, Any]]:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            status, text = http.act(self.room.port, path, body, token, key)
            if status != http.NO_ANSWER and status < 500:
                return status, json.loads(text)
            if status == http.NO_ANSWER:
                self.room.events.append("retries_after_no_answer")
            elif status == 503 and '"no_database"' in text:
                self.room.events.append("retries_after_503")
            else:
                self.room.problems.append(f"{path} gave {status}, which does not name the cause: {text[:200]}")
            time.sleep(0.25)
        raise Stuck(f"{path} had no answer for {PATIENCE_SECONDS} seconds.")


def table(room: Room, members: list[Member], seed: int) -> threading.Thread:
    """A campaign whose bots will fight battle after battle. Their rosters are made here, with no HTTP."""
    season = Season(members, seed, name=f"Campaign {seed}")
    season.hands = RemoteHands(seed, room, members)
    for bot in season.bots:
        bot.hands = season.hands

    def play() -> None:
        with room.floor:
            try:
                while True:
                    season.play()
                    room.events.append("battles_finished")
            except Finished:
                pass
            except Exception as problem:
                room.problems.append(f"A bot stopped: {problem!r}")
            finally:
                connection.close()

    return threading.Thread(target=play, daemon=True)
