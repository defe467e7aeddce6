"""Reading the API from within, as an admin who keeps no secret. The API's own filters then decide what is seen."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, QueryDict
from django.utils import timezone
from rest_framework.request import Request

from clubs.api.paging import Pages
from clubs.api.resources import RESOURCES, ClubResource
from clubs.discovery import modules_named
from clubs.errors import Refusal
from clubs.models import Club, Member
from ledger.models import Entry


def stand_in(club: Club) -> Member:
    """Its id is no member's, so it is among no secret's keepers."""
    return Member(pk=-1, club=club, role=Member.Role.ADMIN)


class _Inside(HttpRequest):
    def build_absolute_uri(self, location: str | None = None) -> str:
        """An export names no server."""
        return location or "/"


def _of_clubs() -> list[tuple[str, Any]]:
    modules_named("api")
    return [(prefix, viewset) for prefix, _, viewset in RESOURCES if issubclass(viewset, ClubResource)]


def lists() -> dict[str, Any]:
    """By address. Entries are left to the log, which holds more of each."""
    return {
        prefix: viewset
        for prefix, viewset in _of_clubs()
        if hasattr(viewset, "list") and viewset.queryset.model is not Entry
    }


def readers(prefix: str) -> list[tuple[Any, Any]]:
    actions = [(viewset, each) for at, viewset in _of_clubs() if at == prefix for each in viewset.get_extra_actions()]
    return [(viewset, each) for viewset, each in actions if each.kwargs.get("exported")]


def _get(viewer: Member, viewset: Any, handler: str, query: str = "", options: Any = None, **address: str) -> Any:
    inside = _Inside()
    inside.method, inside.GET = "GET", QueryDict(query)
    request = Request(inside)
    request.__dict__["_memberships"] = inside.__dict__["_memberships"] = [viewer]
    view = viewset(**(options or {}), action=handler, request=request, args=(), kwargs=address, format_kwarg=None)
    with timezone.override(viewer.club.time_zone):
        return getattr(view, handler)(request, **address).data


def rows(viewer: Member, viewset: Any) -> Iterator[dict[str, Any]]:
    cursor = ""
    while True:
        page = _get(viewer, viewset, "list", f"{Pages.page_size_query_param}={Pages.max_page_size}&{cursor}")
        yield from page["results"]
        if not page["next"]:
            return
        cursor = urlsplit(page["next"]).query


def worked_out(viewer: Member, viewset: Any, reader: Any, ids: list[int]) -> Iterator[dict[str, Any]]:
    for pk in ids:
        try:
            found = _get(viewer, viewset, reader.__name__, options=reader.kwargs, pk=str(pk))
        except (Http404, Refusal):  # such as one system's sheet, for a roster that is in another
            continue
        yield {"id": pk, reader.url_path: found}
