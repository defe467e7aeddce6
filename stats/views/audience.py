"""A dashboard is read by a member, or by anyone who has its published address. Only a member sees players' names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from clubs.access import helps_run, member_of
from clubs.models import Club, Member
from rosters import factions
from stats.board import Board
from stats.models import Publication
from stats.reading.cells import plain
from stats.selection import Selection, SelectionSerializer

MOST_SWITCHES = 100
TABS = {"": "Win rates", "match-ups/": "Match-ups", "trend/": "Trend", "events/": "Events", "members/": "Members"}


@dataclass(frozen=True)
class Reader:
    request: HttpRequest
    club: Club
    member: Member | None
    base: str
    board: Board

    def link(self, page: str, **changes: Any) -> str:
        return f"{self.base}{page}?{self.board.selection.query(**{'before': None, **changes})}".removesuffix("?")

    def games(self, **changes: Any) -> str:
        return self.link("games/", **changes)

    @cached_property
    def helps(self) -> bool:
        return self.member is not None and helps_run(self.member)

    @property
    def game_name(self) -> str:
        return factions.title(self.board.selection.game)

    def _filters(self) -> dict[str, Any]:
        chosen, events = self.board.selection, self.board.events
        ours = [event for event in events if event.game == chosen.game]
        switched = [event for event in ours if event.pk in (*chosen.off, *chosen.on)]
        sought = plain(chosen.find)
        others = [event for event in ours if event not in switched and sought in plain(event.name)]
        offered = {event.pk for event in switched + others[:MOST_SWITCHES]}
        limits, sources, countries = (
            sorted({getattr(event, name) for event in ours} - {"", None})
            for name in ("points_limit", "source", "country")
        )
        return {
            "filters": SelectionSerializer(),
            "systems": {game: factions.title(game) for game in sorted({event.game for event in events})},
            "limits": {**{limit: f"{limit:,}" for limit in limits}, 0: "Not recorded"},
            "sources": {name: name for name in sources},
            "countries": {name: name for name in countries},
            "switches": [(event, *chosen.switch(event.pk, event.matches)) for event in ours if event.pk in offered],
            "more_events": bool(others[MOST_SWITCHES:] or chosen.find),
            "ours": ours,
            "taken": [event for event in ours if event.chosen],
        }

    def page(self, template: str, tab: str, **context: Any) -> HttpResponse:
        chosen = self.board.selection
        tabs = [
            (name, f"{self.base}{page}?{chosen.widened.query()}".removesuffix("?"), page == tab)
            for page, name in TABS.items()
            if self.member or page != "members/"
        ]
        shared = {"reader": self, "board": self.board, "chosen": chosen, "tabs": tabs, "query": chosen.query()}
        return render(self.request, f"stats/{template}.html", {**shared, **self._filters(), **context})


def dashboard(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def opened(request: HttpRequest, pk: int = 0, token: str = "", **more: str) -> HttpResponse:
        if token:
            club, member = get_object_or_404(Publication.objects.select_related("club"), token=token).club, None
            base = reverse("public-stats", args=[token])
        elif not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        else:
            member, base = member_of(request, pk), reverse("stats", args=[pk])
            club = member.club
        chosen = Selection.read(request.GET)
        chosen = chosen if member else replace(chosen, member=None, against=None)
        return view(Reader(request, club, member, base, Board(club.pk, chosen)), **more)

    return opened
