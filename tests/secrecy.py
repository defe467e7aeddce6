"""The secrecy test: two games that differ only in a secret look the same to a rival everywhere, digests aside."""

import json
import re
from datetime import datetime
from io import BytesIO
from zipfile import ZipFile
from zoneinfo import ZoneInfo

from django.db import connection, transaction

from ledger.models import Entry
from tests.config.routes import FILL
from tests.config.test_access import operations
from tests.factories import ClubFactory
from tests.play import Club
from tests.walks import signed_in_once

_VARIES = re.compile(
    r"""[0-9a-f]{64}|[0-9a-f]{32}|<code>[0-9a-f]{8}<  # digests and salts
    |\d{4}-\d\d-\d\dT[\d:.]+|\b\d\d:\d\d\b|\d{8}T\d{6}Z # times
    |name="(?:csrfmiddlewaretoken|key|seed)"[^>]*|pass=[^"]*|player\ \d+""",
    re.X,
)
_SEQUENCES = "pg_sequences where sequencename !~ '^(django|auth)'"


def _in_order(found):
    """Typed text is keyed by its digest, so its order is chance."""
    return {**found, "asides": sorted(text for _, text in found["asides"].values())} if "asides" in found else found


def _unzipped(body):
    with ZipFile(BytesIO(body)) as files:
        texts = {name: files.read(name) for name in files.namelist() if name.endswith((".json", ".jsonl"))}
        documents = {name: text.splitlines() if name.endswith("l") else [text] for name, text in texts.items()}
        read = {name: [json.loads(each, object_hook=_in_order) for each in found] for name, found in documents.items()}
        return json.dumps([files.namelist(), read]).encode()


def _text(reply):
    body = b"".join(reply.streaming_content) if reply.streaming else reply.content
    if reply.get("Content-Type") == "application/zip":
        body = _unzipped(body)
    if "ndjson" in reply.get("Content-Type", ""):
        body = json.dumps([json.loads(line, object_hook=_in_order) for line in body.splitlines()]).encode()
    return f"{reply.status_code} {_VARIES.sub('…', body.decode(errors='replace'))}"


def seen_by_rival(play, secret, first_id):
    """`play(club, secret)` gives the rival, the ids of things by their kind in an address, and more addresses."""
    seen, news = {}, []

    def overhear(execute, sql, params, many, context):
        if isinstance(params, dict) and "news" in params:
            news.append(params["news"])
        return execute(sql, params, many, context)

    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(f"select setval(sequencename::regclass, %s) from {_SEQUENCES}", [first_id])
        with connection.execute_wrapper(overhear):
            rival, ids, more = play(club := Club(), secret)
        ids = {
            "clubs": [club.row.pk],
            "entries": Entry.objects.filter(has_secret=True).values_list("pk", flat=True),
            **ids,
        }
        web, addresses = rival.web, list(more)
        for _, path, method, action in operations():
            kind = path.partition("/{pk}")[0].rpartition("/")[2]
            if method == "GET" and not action and not re.search("{(token|army_id)}|schema|invit|device", path):
                addresses += [path.format(pk=pk, **FILL) for pk in (ids.get(kind, ()) if "{pk}" in path else [0])]
        with signed_in_once():
            seen = {address: _text(web.get(address)) for address in addresses}
        transaction.set_rollback(True)
    return {**seen, "the stream": _VARIES.sub("…", "\n".join(news))}


def _today():
    return [datetime.now(ZoneInfo(zone)).date() for zone in ("UTC", ClubFactory.time_zone)]


def differing(play, one, other):
    """The addresses at which a rival could tell the two secrets apart."""
    with connection.cursor() as cursor:  # both games get the same ids, and none that an earlier test had
        cursor.execute(f"select coalesce(max(last_value), 1) from {_SEQUENCES}")
        (first_id,) = cursor.fetchone()
    today = _today()
    first, second = seen_by_rival(play, one, first_id), seen_by_rival(play, other, first_id)
    if _today() != today:  # pages show dates, so a midnight between the games would tell them apart
        return differing(play, one, other)
    assert len(first) > 30
    return sorted(address for address in first.keys() | second.keys() if first.get(address) != second.get(address))
