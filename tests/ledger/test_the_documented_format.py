"""A checker written from docs/ledger.md alone. If it must change, so must that page."""

import hashlib
import hmac
import itertools
import json
import zipfile
from collections import Counter
from pathlib import Path


def sha(*parts):
    return hashlib.sha256("".join(parts).encode()).hexdigest()


def face(seed, key, position, sides):
    blocks = (hmac.digest(seed.encode(), f"{key}#{position}#{n}".encode(), "sha256") for n in itertools.count())
    return next(byte for block in blocks for byte in block if byte < 256 - 256 % sides) % sides + 1


def check(lines):
    header, *records = map(json.loads, lines)
    previous, promised, drawn, recomputed = "", "", Counter(), 0
    for seq, record in enumerate(records, 1):
        body = json.loads(record["body"])
        assert (sha(record["body"]), body["seq"], body["previous"]) == (record["hash"], seq, previous)
        assert all(sha(part["salt"], part["body"]) == body["sealed"][key] for key, part in record["sealed"].items())
        for part in (record, *record["sealed"].values()):
            assert part["said"] is None or sha(*part["said"]) == json.loads(part["body"])["said"]
            assert all(sha(*pair) == digest for digest, pair in part["asides"].items())
        secret = record["sealed"].get(body.get("dice_under"))
        thrown = json.loads(secret["body"]) if secret else body
        assert thrown["seed"] is None or sha(thrown["seed"]) == promised
        for draw in thrown["dice"]:
            assert draw["kept"] == drawn[draw["key"]]
            drawn[draw["key"]] += len(draw["faces"])
            for position, rolled in enumerate(draw["faces"] if draw["source"] == "app" else (), draw["kept"]):
                assert rolled == face(thrown["seed"], draw["key"], position, draw["sides"])
                recomputed += 1
        previous, promised = record["hash"], body["next_seed_hash"]
    assert (header["entries"], header["head"]) == (len(records), previous)
    return recomputed


def test_the_first_releases_log_checks():
    with zipfile.ZipFile(Path(__file__).parents[1] / "releases" / "0.1.0" / "export.zip") as export:
        assert check(export.read("log.jsonl").splitlines()) > 100


def test_todays_log_checks(club, aftermath):
    rolled = aftermath.do("roll_injury", unit="Thane").entry.pk
    club.organiser.do("take_back", on=rolled, reason="Again")
    aftermath.do("roll_injury", unit="Thane")
    log = b"".join(aftermath.web.get(f"/clubs/{club.row.pk}/log/download/").streaming_content)
    assert check(log.splitlines()) == 2
