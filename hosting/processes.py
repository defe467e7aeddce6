"""Several server processes on one listening socket. They share only the database and the data folder."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait

from hosting.cli import close_connections
from hosting.env import SetupError


def run(serve: Callable[[], None], count: int) -> None:
    """If one process dies they all stop, so that whatever restarts Musterhall starts it whole."""
    if count == 1:
        return serve()
    close_connections()  # neither a connection nor the pool's threads survive a fork
    children = [multiprocessing.get_context("fork").Process(target=_child, args=[serve]) for _ in range(count)]
    try:
        for child in children:
            child.start()
        wait([child.sentinel for child in children])
    finally:
        for child in (living := [child for child in children if child.is_alive()]):
            child.terminate()
        for child in living:
            child.join()
    raise SetupError("One of the server's processes ended, so the others were stopped. Start Musterhall again.")


def _child(serve: Callable[[], None]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        serve()


def _end_with_parent() -> None:
    """After a `kill -9`, an orphan would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
