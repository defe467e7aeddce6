"""Inputs that several actions share."""

from datetime import UTC, date, datetime
from typing import Any

from rest_framework import serializers

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


def _check_year(when: date) -> None:
    if not 2000 <= when.year <= 2200:
        raise serializers.ValidationError("Check the year.")


class Day(serializers.DateField):
    default_validators = [_check_year]

    def __init__(self, **options: Any) -> None:
        super().__init__(**_OPTIONAL | options)


class Moment(serializers.DateTimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{**_OPTIONAL, "help_text": "The club's time, unless it says.", **options})

    def to_internal_value(self, value: Any) -> datetime:
        _check_year(when := super().to_internal_value(value))
        return when.astimezone(UTC)
