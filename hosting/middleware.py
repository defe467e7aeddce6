"""What every page has in common: its headers, and the way that a refusal or an outage is shown."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from clubs.errors import Refusal
from clubs.responses import refused
from hosting import outages

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
API_BROWSER_POLICY = f"{POLICY}; style-src 'self' 'unsafe-inline'"


class PageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            response = self.get_response(request)
        finally:
            timezone.deactivate()
        policy = API_BROWSER_POLICY if request.path == "/api/v1/docs/" else POLICY
        response.headers.setdefault("Content-Security-Policy", policy)
        # A page holds a one-time key and the state of play, so Back must fetch it again.
        response.headers.setdefault("Cache-Control", "no-store")
        if response.status_code == 302 and request.headers.get("HX-Request"):
            response.status_code = 204
            response["HX-Redirect"] = response["Location"]
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return refused(request, exception)
        return outages.explained(request, exception)
