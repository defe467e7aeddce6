"""For tests that ask for hundreds of addresses as one person."""

from contextlib import contextmanager
from copy import copy, deepcopy
from functools import cache
from unittest.mock import patch

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends.db import SessionStore


@contextmanager
def signed_in_once():
    """Each session and account is read once, which saves a quarter of the time. None may change meanwhile."""
    session = cache(lambda key, load=SessionStore.load: load(SessionStore(key)))
    user = cache(lambda pk, get=ModelBackend.get_user: get(ModelBackend(), pk))
    with (
        patch.object(SessionStore, "load", lambda store: deepcopy(session(store.session_key))),
        patch.object(ModelBackend, "get_user", lambda backend, pk: copy(user(pk))),
    ):
        yield
