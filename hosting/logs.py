"""Logs that are safe to share. Addresses hold private links, and an error's text may quote what someone typed."""

import logging
import time
import traceback
from collections.abc import Callable, Iterator

import psycopg
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.regex_helper import normalize

from hosting.env import SetupError

access = logging.getLogger("access")


def route(request: HttpRequest) -> str:
    """The method and the pattern that matched, such as `GET /join/<str:token>/`."""
    pattern = request.resolver_match.route if request.resolver_match else None
    if pattern is None:
        return f"{request.method} (no route)"
    if pattern.endswith("$"):  # the API's routes are regular expressions
        form, names = normalize(pattern)[0]
        pattern = form % {name: f"<{name}>" for name in names}
    return f"{request.method} /{pattern}"


class AccessLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.ACCESS_LOG:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = self.get_response(request)
        if request.path != "/healthz" or response.status_code != 200:
            took = 1000 * (time.monotonic() - began)
            untrusted = request.headers.get("X-Forwarded-Proto") == "https" and not request.is_secure()
            sender = request.META.get("REMOTE_ADDR", "-") + (" (not in MUSTERHALL_PROXIES)" if untrusted else "")
            access.info("%s %s %.0f ms from %s", route(request), response.status_code, took, sender)
        return response


class DiscreetFormatter(logging.Formatter):
    """Says where an error happened and of what kind it was, without any values."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"]
        if record.exc_info and record.exc_info[1] and not record.name.startswith("django.security"):
            lines += _trace(record.exc_info[1], set())
        return "\n".join(lines)


def _message(record: logging.LogRecord) -> str:
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return f"{route(request)} {getattr(record, 'status_code', '')}"  # Django's own words quote the path
    if record.name == "asyncio":
        return record.getMessage().partition("\n")[0]  # the rest quotes the task's arguments and its error
    return record.getMessage()


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    causes = [error.__cause__ or (None if error.__suppress_context__ else error.__context__)]
    for cause in [*causes, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]:
        if cause and id(cause) not in seen:
            yield from _trace(cause, seen)
            yield "That led to:"
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    yield f"{kind}: {detail}" if (detail := _safe_detail(error)) else kind


def _safe_detail(error: BaseException) -> str | None:
    """Only words that come from the machine or the code."""
    if isinstance(error, SetupError):
        return str(error)
    if isinstance(error, OSError):
        return error.strerror
    if isinstance(error, psycopg.OperationalError) and not error.sqlstate:  # no connection, so no statement
        return str(error).partition("\n")[0]
    if isinstance(error, psycopg.Error):
        return error.diag.constraint_name or error.diag.column_name
    return None
