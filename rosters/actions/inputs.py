"""Inputs that several actions share."""

from typing import Any

from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name, Points
from rosters import bringing, terms
from rosters.inputs import ListFields
from rosters.models import Roster


def _category(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(terms.CATEGORIES), required=False, **options)


class Terms(serializers.Serializer):
    profile = serializers.SlugField(required=False, allow_blank=True, help_text="A composition profile's key.")
    points_limit = Count(1, terms.MOST_POINTS, required=False, allow_null=True)


class Audience(serializers.Serializer):
    visibility = serializers.ChoiceField(Roster.Visibility.values, required=False)
    hide_items = Flag(help_text="Others see its units, and only the options that have been revealed.")
    owner = Id(required=False, help_text="For an organiser: a player who has no account.")


class Answer(serializers.Serializer):
    place = Count(1, terms.MOST_UNITS, help_text="The unit's place in the file, counted from 1.")
    category = _category()
    points = Points(required=False, help_text="All that it costs.")


class Bringing(ListFields):
    answers = serializers.ListField(child=Answer(), max_length=terms.MOST_UNITS, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        return {**attrs, "brought": bringing.bring(attrs["found"])}


class PreviewList(Bringing, Terms):
    name = Name(optional=True)
    faction = Name(optional=True)
