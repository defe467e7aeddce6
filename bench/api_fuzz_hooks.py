"""Loaded by schemathesis. Steers its requests to real rows and open actions, and slips in awkward values."""

import atexit
import json
import os
import random
from collections import Counter, defaultdict
from functools import cache
from typing import Any
from urllib.request import Request, urlopen

import schemathesis

ROWS_ASKED = 12  # of each resource, for their open actions
# No lone surrogate, which stops schemathesis itself. The ordinary tests send those.
AWKWARD = ["a\x00b", "9" * 5000, 10**30, -(10**30), 1e308, "NaN", "²", "0001-01-01", "9999-12-31", [], {}]
AWKWARD_IN_A_QUERY = [each for each in AWKWARD if isinstance(each, str | int | float)]
NAMED_OTHERWISE = {"owner": "members", "entry": "entries", "stage": "challenge-stages", "army": "challenge-armies"}
statuses: Counter[int] = Counter()
succeeded: set[str] = set()


def send(path: str, body: Any = None) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['FUZZ_TOKEN']}", "Content-Type": "application/json"}
    request = Request(f"{os.environ['FUZZ_SITE']}/api/v1/{path}", body and json.dumps(body).encode(), headers)
    with urlopen(request, timeout=60) as reply:
        return json.load(reply)


def read(path: str, otherwise: Any) -> Any:
    try:
        return send(path)
    except OSError:
        return otherwise


@cache
def own_places() -> list[dict[str, Any]]:
    return send("account/")["memberships"]


@cache
def ids(resource: str) -> list[int]:
    """Never the admin's own membership or token, since changing those would end the run's access."""
    if resource == "tokens":
        return [send("tokens/", {"name": "Spare"})["id"]]
    if resource == "uploads":
        text = "Player,Faction,Opponent,Opponent faction,Result\nAnn,Skaven,Bob,Lizardmen,Win"
        return [send(f"clubs/{own_places()[0]['club']}/send-results/", {"text": text})["id"] for _ in range(3)]
    found = [row["id"] for row in read(f"{resource}/?page_size=200", {"results": []})["results"]]
    return [pk for pk in found if resource != "members" or pk != own_places()[0]["id"]]


@cache
def offers(resource: str) -> dict[str, list[tuple[int, dict[str, Any]]]]:
    found = defaultdict(list)
    for pk in random.Random(0).sample(ids(resource), min(ROWS_ASKED, len(ids(resource)))):
        for offer in read(f"{resource}/{pk}/open-actions/", []):
            found[offer["path"].split("/", 5)[5]].append((pk, offer))
    return found


def make_real(values: dict[str, Any], chance: random.Random) -> None:
    for name, value in values.items():
        if name in ("club", "campaign", "member", "roster", "unit", "battle", "league", "challenge", *NAMED_OTHERWISE):
            real = ids(NAMED_OTHERWISE.get(name, f"{name}s"))
            values[name] = chance.choice(real) if real and type(value) is int else value


@schemathesis.hook
def before_call(context: Any, case: Any, kwargs: Any) -> None:
    chance = random.Random(ascii((case.path, case.path_parameters, case.query, case.body)))
    resource, _, rest = case.path.removeprefix("/api/v1/").partition("/{id}/")
    body = case.body if isinstance(case.body, dict) and case.media_type == "application/json" else {}
    make_real(body, chance)
    make_real(case.query or {}, chance)
    if "{id}" in case.path and (resource in ("members", "tokens") or chance.random() < 0.95):
        case.path_parameters["id"] = chance.choice(ids(resource) or [1])
        if case.method.upper() == "POST" and (open_now := offers(resource).get(rest)):
            case.path_parameters["id"], offer = chance.choice(open_now)
            body.update(offer["given"])
            for name, choices in offer["choices"].items():
                if choices:
                    body[name] = choices if isinstance(body.get(name), list) else chance.choice(choices)
    if chance.random() < 0.8:  # or else nearly every action is stale, and nearly every list is an error
        body.pop("seen", None)
        (case.query or {}).pop("cursor", None)
        (case.headers or {}).pop("Idempotency-Key", None)
    if chance.random() < 0.2:
        if body:
            body[chance.choice(list(body))] = chance.choice(AWKWARD)
        elif case.query:
            case.query[chance.choice(list(case.query))] = chance.choice(AWKWARD_IN_A_QUERY)


@schemathesis.hook
def after_call(context: Any, case: Any, response: Any) -> None:
    statuses[response.status_code] += 1
    if response.status_code < 300:
        succeeded.add(case.operation.label)


@atexit.register
def report() -> None:
    print(f"Replies by status: {dict(sorted(statuses.items()))}. {len(succeeded)} operations succeeded at least once.")
