"""A club's log as a file that anyone can verify: one JSON object on each line."""

import json
from collections.abc import Iterator
from typing import Any

from ledger import values
from ledger.models import Chain, Entry

BATCH = 1000
FILE_FORMAT = "musterhall-log"


def batches(club_id: int, length: int | None = None) -> Iterator[list[Entry]]:
    entries = Entry.objects.filter(club=club_id).select_related("aside").order_by("seq")
    if length is not None:
        entries = entries.filter(seq__lte=length)
    last = -1
    while batch := list(entries.filter(seq__gt=last)[:BATCH]):
        yield batch
        last = batch[-1].seq


def record(entry: Entry) -> dict[str, Any]:
    aside = getattr(entry, "aside", None)
    said = [aside.said_salt, aside.said] if aside and aside.said_salt else None
    return {"body": entry.body, "hash": entry.hash, "said": said, "asides": aside.parts if aside else {}}


def chunks(club_id: int) -> Iterator[str]:
    """The next seed is never here: entries hold only its hash."""
    chain = Chain.objects.filter(pk=club_id).first() or Chain()
    header = {"format": FILE_FORMAT, "version": values.FORMAT, "club": club_id, "entries": chain.length}
    yield json.dumps({**header, "head": chain.head}) + "\n"
    for batch in batches(club_id, chain.length):
        yield "".join(json.dumps(record(entry)) + "\n" for entry in batch)
