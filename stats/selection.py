"""Which games a reader has chosen, and how they are counted. It is all in the address, so that a view can be shared."""

from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.http import QueryDict
from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name, checked
from clubs.text import counted
from stats.method.rates import MIN_GAMES, Draws
from stats.models import Dropped, Event

MOST_SWITCHED = 500
NARROWING = ("event", "faction", "opponent", "result", "dropped", "member", "against", "before")


class SelectionSerializer(serializers.Serializer):
    game = Name(optional=True, help_text="The game system. That of the latest event, if left out.")
    play = serializers.ChoiceField(
        [("matched", "Matched play"), ("narrative", "Narrative"), ("all", "Both")], required=False
    )
    points = Count(
        0,
        99_999,
        label="Points limit",
        required=False,
        help_text="The events' points limit; 0 for those with none recorded.",
    )
    kind = serializers.ChoiceField(Event.Kind.choices, label="Kind of event", required=False)
    source = Name(optional=True)  # type: ignore[assignment]
    country = Name(optional=True)
    since = serializers.DateField(label="From", required=False)
    until = serializers.DateField(label="To", required=False)
    rounds = Count(1, label="Rounds, at least", required=False, help_text="Events of at least so many.")
    players = Count(1, 99_999, label="Players, at least", required=False, help_text="Events of at least so many.")
    off = serializers.ListField(child=Id(), max_length=MOST_SWITCHED, required=False, help_text="Events to leave out.")
    on = serializers.ListField(child=Id(), max_length=MOST_SWITCHED, required=False, help_text="Events to bring in.")
    find = Name(
        label="Find an event", optional=True, help_text="Narrows the events offered on a page, and changes no figure."
    )
    draws = serializers.ChoiceField([("half", "Half a win"), ("loss", "A loss")], label="A draw is", required=False)
    min_games = Count(0, 999_999, label="Games to be ranked", required=False, help_text="To be ranked.")
    apart = Flag(help_text="Show Armies of Infamy apart from their factions.")
    split = serializers.DateField(required=False, help_text="Compare the games before this day with the rest.")
    skill = Flag(help_text="Fit the skill-adjusted rates, however many games there are.")
    event = Id(required=False, help_text="Only this one, whatever the other filters say.")
    faction = Id(required=False)
    opponent = Id(required=False, help_text="A faction.")
    result = serializers.ChoiceField(["win", "draw", "loss"], required=False, help_text="For `faction` or `member`.")
    dropped = serializers.ChoiceField(Dropped.values, required=False)
    member = Id(required=False)
    against = Id(required=False, help_text="A player, as the `member`'s opponent.")
    before = Id(required=False, help_text="For a page of games.")


@dataclass(frozen=True)
class Selection:
    game: str = ""
    play: str = "matched"
    points: int | None = None
    kind: str = ""
    source: str = ""
    country: str = ""
    since: date | None = None
    until: date | None = None
    rounds: int | None = None
    players: int | None = None
    off: tuple[int, ...] = ()
    on: tuple[int, ...] = ()
    find: str = ""
    draws: Draws = "half"
    min_games: int = MIN_GAMES
    apart: bool = False
    split: date | None = None
    skill: bool = False
    event: int | None = None
    faction: int | None = None
    opponent: int | None = None
    result: str = ""
    dropped: str = ""
    member: int | None = None
    against: int | None = None
    before: int | None = None

    @classmethod
    def read(cls, query: QueryDict) -> "Selection":
        given = checked(SelectionSerializer, query)
        for name in ("off", "on"):
            given[name] = tuple(sorted(set(given.get(name, ()))))
        return cls(**given)

    def query(self, **changes: Any) -> str:
        """Only what differs from the usual, so that an address stays short."""
        chosen = replace(self, **changes)
        given = {f.name: value for f in fields(self) if (value := getattr(chosen, f.name)) != f.default}
        return urlencode({name: "true" if value is True else value for name, value in given.items()}, doseq=True)

    def switch(self, event: int, matches: bool) -> tuple[str, bool]:
        """Whether an event's tick box puts it `off` or `on`, and whether it is ticked."""
        if event in self.off or (matches and event not in self.on):
            return "off", event in self.off
        return "on", event in self.on

    @property
    def widened(self) -> "Selection":
        """The filters, without whatever one page narrows them to."""
        return replace(self, **{name: getattr(Selection(), name) for name in NARROWING})

    @property
    def cleared(self) -> "Selection":
        """The same game and page, with no filter."""
        return Selection(game=self.game, **{name: getattr(self, name) for name in NARROWING})

    @property
    def described(self) -> str:
        """The filters in words, for a chart that leaves the page."""
        parts = [
            {"matched": "Matched play", "narrative": "Narrative play", "all": "Matched and narrative play"}[self.play],
            self.points and f"{self.points:,} points",
            self.points == 0 and "no points limit recorded",
            self.kind and f"kind: {Event.Kind(self.kind).label.lower()}",
            self.source and f"source: {self.source}",
            self.country and f"in {self.country}",
            self.rounds and f"{self.rounds} or more rounds",
            self.players and f"{self.players:,} or more players",
            self.off and f"{counted(len(self.off), 'event')} left out",
            self.on and f"{counted(len(self.on), 'event')} brought in",
        ]
        whatever_the_events = [
            self.since and f"from {self.since.day} {self.since:%B %Y}",
            self.until and f"to {self.until.day} {self.until:%B %Y}",
            self.apart and "Armies of Infamy apart",
            self.min_games != MIN_GAMES and f"ranked from {counted(self.min_games, 'game')}",
        ]
        return "; ".join(str(part) for part in [*([] if self.event else parts), *whatever_the_events] if part)

    @property
    def filters(self) -> Q:
        """On events, before any is switched by hand."""
        wanted = {"kind": self.kind, "source": self.source, "country": self.country}
        wanted_too = {"rounds__gte": self.rounds, "players__gte": self.players}
        found = Q(game=self.game, **{name: value for name, value in (wanted | wanted_too).items() if value})
        if self.play != "all":
            found &= Q(narrative=self.play == "narrative")
        return found if self.points is None else found & Q(points_limit=self.points or None)

    @property
    def events(self) -> Q:
        if self.event:
            return Q(pk=self.event)
        return self.filters & ~Q(pk__in=self.off) | Q(pk__in=self.on, game=self.game)

    @property
    def days(self) -> Q:
        return Q(**{name: day for name, day in (("day__gte", self.since), ("day__lte", self.until)) if day})
