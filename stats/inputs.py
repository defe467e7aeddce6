"""What organisers and admins send to change the statistics. None of it is game state, so none is in the ledger."""

from datetime import date
from typing import Any

from django.db import transaction
from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name
from stats import dates
from stats.models import Event, Marker
from stats.reading.dates import YEARS

_MOVES = "Changing it moves its games by as many days."


def a_likely_year(day: date) -> None:
    if day.year not in YEARS:
        raise serializers.ValidationError(f"Choose a year from {YEARS[0]} to {YEARS[-1]}.")


class EventSerializer(serializers.ModelSerializer[Event]):
    name = Name()
    source = Name(optional=True)  # type: ignore[assignment]
    country = Name(optional=True)
    narrative = Flag()
    points_limit = Count(1, 99_999, required=False, allow_null=True)
    rounds = Count(1, required=False, allow_null=True)
    players = Count(1, 99_999, required=False, allow_null=True)

    class Meta:
        model = Event
        fields = [
            *("id", "club", "campaign", "name", "game", "starts_on", "kind", "narrative", "source", "country"),
            *("points_limit", "rounds", "players", "totals_only"),
        ]
        read_only_fields = ["club", "campaign", "game", "totals_only"]
        extra_kwargs = {
            "starts_on": {"label": "First day", "required": False, "help_text": _MOVES, "validators": [a_likely_year]}
        }

    @transaction.atomic
    def update(self, instance: Event, validated_data: dict[str, Any]) -> Event:
        if "starts_on" in validated_data:
            dates.move(instance, validated_data["starts_on"])
        return super().update(instance, validated_data)


class MarkerSerializer(serializers.ModelSerializer[Marker]):
    name = Name(label="Its name")
    game = Name()

    class Meta:
        model = Marker
        fields = ["id", "game", "day", "name"]
        extra_kwargs = {"day": {"label": "Its day"}}


class OneMarkerSerializer(serializers.Serializer):
    marker = Id()


class PublishSerializer(serializers.Serializer):
    published = serializers.BooleanField()
