"""A pytest plugin that points Django at a throw-away database before its settings are read."""

import gc
import os
from contextlib import ExitStack

import pytest

from hosting import garbage
from hosting.database import throwaway_database

_stack = ExitStack()


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    _stack.enter_context(garbage.collected_rarely())
    _stack.enter_context(throwaway_database())
    early_config.add_cleanup(_close)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the tests' thread
    for name in ("MUSTERHALL_URL", "MUSTERHALL_DEBUG", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    return (yield)


def pytest_collection_finish():
    gc.freeze()  # the modules and tests stay to the end, so the collector need not look through them again


def _close():
    from hosting.cli import close_connections

    close_connections()
    _stack.close()
