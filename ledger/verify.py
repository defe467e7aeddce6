"""Checks the chain, recomputes app dice, and compares the live tables with the ledger. It runs no rule."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction

from ledger import chance, download, secrecy, values
from ledger.chain import columns_of
from ledger.models import Chain, Entry, Recorded, Reversal, Sealed, Subject


class Broken(Exception):
    """Says where."""


@dataclass
class Report:
    entries: int = 0
    rolls: int = 0
    recomputed: int = 0
    unseen: int = 0  # values that were erased, or withheld from this copy
    head: str = ""

    def __str__(self) -> str:
        unseen = f"; {self.unseen} values could not be seen" if self.unseen else ""
        return f"{self.entries} entries and {self.rolls} rolls checked ({self.recomputed} app rolls recomputed){unseen}"


class Replay:
    """Reads entries in order, keeping each row's last values and the entry that set them."""

    def __init__(self, club_id: int) -> None:
        self.club_id = club_id
        self.report = Report()
        self.commitment = ""
        self.rows: dict[str, dict[str, tuple[Any, int]]] = {}
        self.undone: dict[int, int] = {}
        self._roll_rows: dict[str, str] = {}
        self._drawn: dict[str, int] = defaultdict(int)  # how many faces each key has had

    def read(self, record: dict[str, Any]) -> dict[str, Any]:
        seq = self.report.entries + 1
        try:
            body = self.check_link(seq, record)
            self._apply(seq, body, self.check_asides(body, record))
            sealed = body.get("sealed", {}).items()
            parts = {secret: self._read_sealed(seq, digest, record["sealed"].get(secret)) for secret, digest in sealed}
            secret_part = parts[body["dice_under"]] if "dice_under" in body else None
            self._check_drawn_once((secret_part or body)["dice"])
            self._check_faces(body)
            self.check_dice(body, secret_part)
            self.undone |= dict.fromkeys(body["undoes"], seq)
        except Broken as problem:
            raise Broken(f"Entry {seq} is wrong: {problem}.") from None
        except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError, ZeroDivisionError):
            raise Broken(f"Entry {seq} is wrong: it cannot be read.") from None
        self.report.entries, self.report.head = seq, record["hash"]
        return body

    def check_link(self, seq: int, record: dict[str, Any]) -> dict[str, Any]:
        _expect(values.sha256(record["body"]) == record["hash"], "its text does not match its hash")
        body = json.loads(record["body"])
        _expect(body["format"] <= values.FORMAT, "it was written by a newer Musterhall")
        _expect((body["club"], body["seq"]) == (self.club_id, seq), f"it is missing, and {body['seq']} is in its place")
        _expect(body["previous"] == self.report.head, "it does not follow from the entry before it")
        return body

    def check_asides(self, body: dict[str, Any], record: dict[str, Any]) -> values.Asides:
        if record["said"]:
            _expect(values.sha256("".join(record["said"])) == body["said"], "its sentence was changed")
        else:
            self.report.unseen += 1
        for digest, part in record["asides"].items():
            _expect(values.sha256("".join(part)) == digest, "some of its typed text was changed")
        asides = values.Asides(record["asides"])
        self.report.unseen += list(asides.get_all(body["inputs"]).values()).count(values.MISSING)
        return asides

    def _read_sealed(self, seq: int, digest: str, part: dict[str, Any] | None) -> dict[str, Any] | None:
        if part is None:
            self.report.unseen += 1
            return None
        _expect(values.sha256(part["salt"] + part["body"]) == digest, "its secret part was changed")
        body = json.loads(part["body"])
        self._apply(seq, body, self.check_asides(body, part))
        return body

    def _apply(self, seq: int, body: dict[str, Any], asides: values.Asides) -> None:
        for change in body["changes"]:
            tag = change["row"]
            _expect(
                (change["before"] is None) != (tag in self.rows), f"{tag} is made twice, or changed before it is made"
            )
            row = self.rows.setdefault(tag, {})
            for name, was in asides.get_all(change["before"]).items():
                last, at = row.get(name, (values.MISSING, 0))
                same = values.MISSING in (was, last) or was == last
                _expect(same, f"it found {name} of {tag} at {was!r}, but entry {at} left it at {last!r}")
            for name, now in asides.get_all(change["after"]).items():
                row[name] = (now, seq)
                self.report.unseen += now is values.MISSING
            if tag.startswith("roll:"):
                key = row["key"][0]
                _expect(self._roll_rows.setdefault(key, tag) == tag, f"it stores a second roll for {key}")
                _expect(not change["before"] or "key" not in change["after"], f"it moves {tag} to another key")

    def _check_drawn_once(self, draws: list[dict[str, Any]]) -> None:
        for draw in draws:
            key, had = draw["key"], self._drawn[draw["key"]]
            _expect(draw["kept"] >= had, f"it draws position {draw['kept']} of {key} a second time")
            _expect(draw["kept"] == had, f"it skips position {had} of {key}")
            self._drawn[key] += len(draw["faces"])

    def _check_faces(self, body: dict[str, Any]) -> None:
        for draw in body["dice"]:
            stored, _ = self.rows[self._roll_rows[draw["key"]]]["faces"]
            _expect(stored[draw["kept"] :] == draw["faces"], f"the faces stored for {draw['key']} are not those drawn")
        drawn = {self._roll_rows[draw["key"]] for draw in body["dice"]}
        for change in body["changes"]:
            if not change["row"].startswith("roll:") or "faces" not in change["after"]:
                continue
            was, now = (change["before"] or {}).get("faces", []), change["after"]["faces"]
            key, source = (self.rows[change["row"]][name][0] for name in ("key", "source"))
            corrected = change["row"] not in drawn and source == "table" and "source" not in change["after"]
            _expect(len(now) == self._drawn[key], f"the faces stored for {key} are not those drawn")
            _expect(corrected or now[: len(was)] == was, f"it changes faces of {key} that were rolled before")

    def check_dice(self, body: dict[str, Any], secret_part: dict[str, Any] | None = None) -> None:
        """A secret roll and its seed are in `secret_part`. Without that, the change of seed is taken on trust."""
        thrown, withheld = secret_part or body, "dice_under" in body and not secret_part
        if seed := thrown["seed"]:
            _expect(chance.commitment(seed) == self.commitment, "its seed is not the one promised before it")
            _expect(body["next_seed_hash"] != self.commitment, "it promises a seed that it has just revealed")
        elif self.commitment and not withheld and body["action"] != "replace_seed":
            _expect(body["next_seed_hash"] == self.commitment, "it swaps the promised seed without revealing it")
        self.commitment = body["next_seed_hash"]
        for draw in thrown["dice"]:
            if not (faces := draw["faces"]):
                continue
            self.report.rolls += 1
            if draw["source"] == "app":
                places = range(draw["kept"], draw["kept"] + len(faces))
                again = [chance.app_face(seed, draw["key"], place, draw["sides"]) for place in places]
                _expect(again == faces, f"its seed gives {again} for {draw['key']}, not {faces}")
                self.report.recomputed += 1

    def check_end(self, length: int, head: str) -> None:
        if (length, head) != (self.report.entries, self.report.head):
            raise Broken(f"The log should end at entry {length}, but its end at entry {self.report.entries} differs.")


def _expect(condition: bool, problem: str) -> None:
    if not condition:
        raise Broken(problem)


def verify_file(lines: Iterable[str]) -> tuple[int, Report]:
    records = (_parse(number, line) for number, line in enumerate(lines, 1) if line.strip())
    header = next(records, {})
    if header.get("format") != download.FILE_FORMAT or not {"club", "entries", "head"} <= set(header):
        raise Broken("That is not a log downloaded from Musterhall.")
    replay = Replay(header["club"])
    for record in records:
        replay.read(record)
    replay.check_end(header["entries"], header["head"])
    return header["club"], replay.report


def _parse(number: int, line: str) -> dict[str, Any]:
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        raise Broken(f"Line {number} is not a line of a Musterhall log.") from None


def verify_club(club_id: int) -> Report:
    """Reads one snapshot, so that play can go on meanwhile."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            with connection.cursor() as cursor:
                cursor.execute("set transaction isolation level repeatable read, read only")
        replay = Replay(club_id)
        for batch in download.batches(club_id):
            sealed = secrecy.by_entry(batch, Sealed.objects.all())
            _check_rows(batch, [replay.read(download.record(entry, sealed[entry.pk])) for entry in batch])
        chain = Chain.objects.filter(pk=club_id).first() or Chain()
        replay.check_end(chain.length, chain.head)
        if chain.length and chance.commitment(chain.next_seed) != replay.commitment:
            raise Broken(f"The next seed is not the one that entry {chain.length} promised.")
        reversals = dict(Reversal.objects.filter(entry__club=club_id).values_list("entry__seq", "by__seq"))
        for seq, _ in sorted(reversals.items() ^ replay.undone.items()):
            raise Broken(f"Entry {seq} is wrong: the log and the tables differ on whether it was taken back.")
        _check_tables(replay)
    return replay.report


def _check_rows(batch: list[Entry], bodies: list[dict[str, Any]]) -> None:
    subjects: dict[int, dict[str, int]] = defaultdict(dict)
    for pk, tag, role in Subject.objects.filter(entry__in=batch).values_list("entry", "tag", "role"):
        subjects[pk][tag] = role
    for entry, body in zip(batch, bodies, strict=True):
        for name, value in columns_of(body).items():
            _expect(getattr(entry, name) == value, f"Entry {body['seq']} is wrong: its {name} column was changed.")
        _expect(subjects[entry.pk] == body["subjects"], f"Entry {entry.seq} is wrong: its subjects were changed.")


def _check_tables(replay: Replay) -> None:
    unmatched = dict(replay.rows)
    for kind, model in values.recorded_models().items():
        fields = values.logged_fields(model)
        for live in model.everything.filter(club=replay.club_id).values("pk", *fields).iterator():
            tag = f"{kind}:{live.pop('pk')}"
            _expect(tag in unmatched, f"{tag} is in the database, but no entry made it.")
            logged = unmatched.pop(tag)
            for name, value in values.plain(live).items():
                # A field that is newer than the row holds its default until an entry changes it.
                last, seq = logged.get(name) or (values.plain(fields[name].get_default()), logged["removed"][1])
                if last is not values.MISSING and last != value:
                    raise Broken(f"{name} of {tag} is {value!r} in the database, but entry {seq} left it at {last!r}.")
    for tag, logged in unmatched.items():
        raise Broken(f"{tag} is missing from the database, though entry {logged['removed'][1]} has it.")


def entry_holds(entry: Entry) -> bool:
    """One entry by itself: its hash, its link to the one before, its typed text, and its app dice."""
    replay = Replay(entry.club_id)
    before = Entry.objects.filter(club=entry.club_id, seq=entry.seq - 1).values_list("hash", "body").first()
    try:
        replay.report.head = before[0] if before else ""
        replay.commitment = json.loads(before[1])["next_seed_hash"] if before else ""
        body = replay.check_link(entry.seq, record := download.record(entry))
        replay.check_asides(body, record)
        replay.check_dice(body)
    except (Broken, KeyError, TypeError, ValueError):
        return False
    return True


def sealed_as_they_are(made: list[tuple[Entry, Recorded]]) -> dict[str, bool]:
    """By tag: is each row just as the entry that made it sealed it? The answers give nothing else away."""
    parts = secrecy.by_entry([entry for entry, _ in made], Sealed.objects.all())

    def holds(entry: Entry, row: Recorded) -> bool:
        digests = json.loads(entry.body)["sealed"] if values.sha256(entry.body) == entry.hash else {}
        true = [
            each for each in parts[entry.pk] if values.sha256(each.salt + each.body) == digests.get(str(each.secret_id))
        ]
        now = values.of_fields(row, {name: getattr(row, name) for name in values.logged_fields(type(row))})
        return any(
            change["row"] == row.tag and values.Asides(part.parts).get_all(change["after"]) == now
            for part in true
            for change in json.loads(part.body)["changes"]
        )

    return {row.tag: holds(entry, row) for entry, row in made}
