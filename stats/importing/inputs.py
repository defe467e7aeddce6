"""The shape of what is sent, from a page or through the API."""

from typing import Any

from rest_framework import serializers

from clubs.api.fields import Count, Id, Name
from rosters.factions import GAMES, bare
from stats import reading
from stats.importing.changes import CHOICES
from stats.inputs import a_likely_year
from stats.models import Event

MOST_TYPED = 5000


class SendResults(serializers.Serializer):
    file = serializers.FileField(
        label="A results file", required=False, help_text="CSV, XLSX, ODS or JSON, sent as multipart form data."
    )
    text = serializers.CharField(
        label="Or paste a table", required=False, allow_blank=True, trim_whitespace=False, help_text="Or a paste."
    )


class Day(serializers.DateField):
    """As text, since answers are kept as JSON."""

    def to_internal_value(self, value: Any) -> Any:
        a_likely_year(day := super().to_internal_value(value))
        return day.isoformat()


class EventDetails(serializers.Serializer):
    """Each fills in only what the file does not say."""

    event = Name(label="Event name", optional=True)
    game = Name(optional=True, help_text=f"{', '.join(GAMES)}, or another game's name. Detected if empty.")
    starts_on = Day(label="Date", required=False, allow_null=True)
    points_limit = Count(1, 99_999, required=False, allow_null=True)
    kind = serializers.ChoiceField(Event.Kind.choices, required=False, allow_blank=True)
    source = Name(optional=True)  # type: ignore[assignment]
    country = Name(optional=True)

    def validate_game(self, name: str) -> str:
        return next((key for key, title in GAMES.items() if bare(name) in (bare(key), bare(title))), name)


class ColumnRole(serializers.Serializer):
    role = serializers.ChoiceField(list(reading.ROLES.items()), allow_blank=True)
    round = Count(label="Its round", required=False, allow_null=True)


class ResultsAnswers(EventDetails):
    sheet = Name(optional=True)
    layout = serializers.ChoiceField(list(reading.LAYOUTS.items()), required=False)
    columns = serializers.ListField(child=ColumnRole(), required=False, help_text="One for each, in order.")
    day_first = serializers.BooleanField(required=False, allow_null=True)
    factions = serializers.DictField(
        child=Name(optional=True),
        required=False,
        help_text="As typed, or `*`: a faction's name, `own`, `unknown` or empty.",
    )
    decisions = serializers.DictField(
        child=Count(high=2**31 - 1, allow_null=True), required=False, help_text="A conflict's key: the row to believe."
    )
    changes = serializers.DictField(
        child=serializers.ChoiceField(list(CHOICES), allow_blank=True),
        required=False,
        help_text="By a change's key, or `*` for the rest.",
    )
    members = serializers.DictField(child=Id(allow_null=True), required=False, help_text="A player's name: a member.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if any("\0" in key for name in ("factions", "decisions", "changes", "members") for key in attrs.get(name, ())):
            raise serializers.ValidationError("A name cannot hold a null character.")
        return attrs


class TypedGame(serializers.Serializer):
    round = Count(1, required=False, allow_null=True)
    player = Name(optional=True)
    faction = Name()
    opponent = Name(optional=True)
    opponent_faction = Name(label="Their faction")
    outcome = serializers.ChoiceField(
        [("win", "Player won"), ("draw", "Draw"), ("loss", "Opponent won")],
        label="Result",
        required=False,
        allow_blank=True,
    )
    score = serializers.DecimalField(9, 2, required=False, allow_null=True)
    opponent_score = serializers.DecimalField(9, 2, label="Their score", required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("outcome"):
            own, other = attrs.get("score"), attrs.get("opponent_score")
            if own is None or other is None:
                raise serializers.ValidationError("Say who won, or give both scores.")
            attrs["outcome"] = "win" if own > other else "loss" if own < other else "draw"
        return attrs


class TypedGames(EventDetails):
    event = Name()
    games = serializers.ListField(
        child=TypedGame(), allow_empty=False, max_length=MOST_TYPED, error_messages={"empty": "Fill in at least one."}
    )


class MatchPlayer(serializers.Serializer):
    player = Id()
    member = Id(allow_null=True, help_text="Null for someone who is not a member.")


class FindPlayer(serializers.Serializer):
    name = Name(label="Find a name", optional=True)
