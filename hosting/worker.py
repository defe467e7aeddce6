"""Deadlines, outgoing messages, imports, army data and backups. Each server process sees to them: no cron."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection

from campaigns.notices import courier
from campaigns.turns import deadlines
from hosting.backups.folder import nightly
from rosters.catalogue import download
from stats.importing import jobs as importing

PAUSE_SECONDS = 3
JOBS: tuple[Callable[[], object], ...] = (
    deadlines.fire_due,
    courier.send_due,
    importing.work_due,
    download.work_due,
    nightly,
)

log = logging.getLogger(__name__)


def _repeat(job: Callable[[], object], stopping: threading.Event) -> None:
    failing, connection.apart = False, True  # type: ignore[attr-defined]
    while not stopping.is_set():
        try:
            job()
            failing = False
        except Exception:
            if not failing and not stopping.is_set():  # once for each outage
                log.exception("Background work failed, and will be tried again.")
            failing = True
            connection.close()
        stopping.wait(PAUSE_SECONDS)
    connection.close()


@contextmanager
def running() -> Iterator[None]:
    """Each job has its own thread, so that a slow mail server never delays a deadline."""
    stopping = threading.Event()
    threads = [threading.Thread(target=_repeat, args=[job, stopping], daemon=True) for job in JOBS]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        stopping.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(5)
