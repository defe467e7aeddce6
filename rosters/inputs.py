"""The shape of a list, a unit and an item, as a player gives them."""

import base64
from typing import Annotated, Any

from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name, Note, Points, Ticks
from rosters import heraldry, intake, terms
from rosters.lists import reader
from rosters.lists.parsed import LARGEST_LIST, TOO_LARGE, ListError
from rosters.models import Roster

GAME_HELP = "A game's key or name. If it is left out, the faction decides."
OptionPlace = Annotated[
    int, Count(1, terms.MOST_OPTIONS, help_text="Its place among the unit's options, counted from 1.")
]


class Base64File(serializers.CharField):
    def __init__(self, too_large: str, **options: Any) -> None:
        super().__init__(max_length=LARGEST_LIST * 4 // 3 + 4, error_messages={"max_length": too_large}, **options)

    def run_validation(self, *args: Any) -> Any:
        try:
            return base64.b64decode(super().run_validation(*args), validate=True)
        except ValueError:
            raise serializers.ValidationError("Send the file in base64.") from None


class Lines(serializers.ListField):
    """A list of short texts. A form sends them as lines of one box."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=Name(), max_length=100, required=False, **options)

    def to_internal_value(self, data: Any) -> list[str]:
        if isinstance(data, list) and all(isinstance(text, str) for text in data):
            data = [line for text in data for line in text.splitlines() if line.strip()]
        return super().to_internal_value(data)


class ArmsFields(serializers.Serializer):
    colour = serializers.ChoiceField(list(heraldry.TINCTURES), required=False)
    trim = serializers.ChoiceField(list(heraldry.TINCTURES), required=False)
    pattern = serializers.ChoiceField(list(heraldry.PATTERNS), required=False)


class UnitFields(serializers.Serializer):
    entry = Name(help_text="What the army list calls it.")
    name = Name(optional=True, label="Its own name", help_text="What its player calls it.")
    category = serializers.ChoiceField(list(terms.CATEGORIES))
    points = Points()
    models = Count(1, terms.MOST_MODELS, required=False)
    min_models = Count(1, terms.MOST_MODELS, required=False)
    wounds = Count(1, 99, required=False, label="Wounds of one model")
    traits = Ticks(serializers.ChoiceField(list(terms.TRAITS)), help_text="Guessed from `entry` if left out.")
    options = Lines()
    max_wizard_level = Count(1, 4, required=False)
    level_points = Points(required=False, help_text="What each wizard level above the first adds.")


class ItemFields(serializers.Serializer):
    name = Name()
    kind = serializers.ChoiceField(list(terms.ITEM_KINDS))
    points = Points()


class ListFields(serializers.Serializer):
    """A pasted list or a file. Once valid, it has been read, and is `found`."""

    text = Note(optional=True, max_length=LARGEST_LIST, trim_whitespace=False, error_messages={"max_length": TOO_LARGE})
    file = Base64File(TOO_LARGE, required=False, help_text="A list's file, in base64.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        text, file = attrs.pop("text", ""), attrs.pop("file", "")
        if bool(text.strip()) == bool(file):
            raise serializers.ValidationError("Paste a list or choose a file: one or the other.")
        try:
            return {**attrs, "found": reader.read(file or text)}
        except ListError as problem:
            raise serializers.ValidationError(str(problem)) from None


def optional_category(**options: Any) -> serializers.ChoiceField:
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
    category = optional_category()
    points = Points(required=False, help_text="All that it costs.")


class Bringing(ListFields):
    answers = serializers.ListField(child=Answer(), max_length=terms.MOST_UNITS, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        return {**attrs, "brought": intake.bring(attrs["found"])}


class PreviewList(Bringing, Terms):
    name = Name(optional=True)
    faction = Name(optional=True)
    game = Name(optional=True, help_text=GAME_HELP)
