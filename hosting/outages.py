"""Says plainly that the database is lost, the disk is full or the server is busy, and needs no database to say it."""

import logging
import shutil
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import psycopg
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from psycopg_pool import PoolTimeout

from clubs import disk

WAL_SEGMENT = 16 * 1024 * 1024  # with less room than this, Postgres stops and cannot start
CONNECTION_LOST = ("08", "57P")  # classes of error code; a broken socket has none

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outage:
    status: int
    code: str
    title: str
    message: str


_SAFE = "nothing is ever applied twice or by halves."
NO_DATABASE = Outage(
    503,
    "no_database",
    "The database is not answering",
    f"Musterhall cannot reach its database. Try again in a moment, and tell whoever runs it if this lasts: {_SAFE}",
)
BUSY = Outage(503, "busy", "The server is busy", f"The server has too much to do. Try again in a moment: {_SAFE}")
DISK_FULL = Outage(507, "disk_full", "The disk is full", disk.FULL)
UNKNOWN = Outage(500, "server_error", "Something went wrong", f"Something went wrong on the server. Try again: {_SAFE}")


def behind(error: BaseException | None) -> Outage | None:
    if disk.was_full(error):
        return DISK_FULL
    cause = next((cause for cause in disk.causes(error) if isinstance(cause, psycopg.OperationalError)), None)
    if isinstance(cause, PoolTimeout):
        return BUSY
    if cause is None or (cause.sqlstate and not cause.sqlstate.startswith(CONNECTION_LOST)):
        return None
    with suppress(OSError):
        if shutil.disk_usage(settings.HOME).free < WAL_SEGMENT:
            return DISK_FULL
    return NO_DATABASE


def reply(request: HttpRequest, outage: Outage) -> HttpResponse:
    """Templates get no request here, since its session and its member are in the database."""
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"error": {"code": outage.code, "message": outage.message, "fields": {}}})
    elif request.headers.get("HX-Request"):
        notice = render_to_string("parts/notice.html", {"refusal": outage})
        response = HttpResponse(notice, headers={"HX-Retarget": "#notice"})
    else:
        again = request.method == "GET"
        response = HttpResponse(render_to_string("500.html", {"outage": outage, "again": again}))
    response.status_code = outage.status
    response["Cache-Control"] = "no-store"
    response["Musterhall-Outage"] = outage.code  # so that a phone can tell this from a proxy's 503
    if outage.status == 503:
        response["Retry-After"] = "5"
    return response


def explained(request: HttpRequest, error: BaseException) -> HttpResponse | None:
    """One line in the log, where every request of an outage would otherwise leave a traceback."""
    if not (outage := behind(error)):
        return None
    log.error("%s: %s", outage.title, str(error).partition("\n")[0])
    response = reply(request, outage)
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def minding_the_disk(django: ASGIHandler) -> Callable[[Any, Any, Any], Awaitable[None]]:
    """Django writes a large upload to a temporary file before any middleware runs."""
    with suppress(FileNotFoundError):
        tempfile.gettempdir()  # remembered from now on: on a full disk the search for it fails with another error

    async def application(scope: Any, receive: Any, send: Any) -> None:
        try:
            await django(scope, receive, send)
        except OSError as error:
            if not (response := explained(ASGIRequest(scope, BytesIO()), error)):
                raise
            await django.send_response(response, send)

    return application
