"""The shape of an import and of an opening balance."""

from typing import Any

from rest_framework import serializers

from campaigns.systems.conquest.travel.format import MOST_TERRITORIES
from campaigns.systems.conquest.travel.importing import import_roster
from campaigns.systems.conquest.travel.opening import open_balance
from clubs.api.fields import Count, Flag, Id, Name, Points
from ledger.inputs import Input, Reason
from ledger.pages import Shapes
from rosters import terms
from rosters.inputs import Ticks


class ImportRoster(Input):
    text = serializers.CharField(required=False, allow_blank=True, help_text="The whole of an exported file.")
    owner = Id(required=False)


class Rows(serializers.ListField):
    """A form sends its spare rows too."""

    def __init__(self, child: serializers.Serializer, most: int, **options: Any) -> None:
        super().__init__(child=child, max_length=most, required=False, **options)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list):
            data = [row for row in data if not isinstance(row, dict) or any(value != "" for value in row.values())]
        return super().to_internal_value(data)


class OpeningUnit(serializers.Serializer):
    unit = Id()
    points = Points(required=False, help_text="Its total on paper, with items and wizard levels. Unchanged if omitted.")
    renown = Count(high=99_999, required=False)
    casualty_score = Count(high=terms.MOST_MODELS, required=False)
    soul_bind = Count(high=3, required=False)
    injury = serializers.ChoiceField(["half_wounds", "one_wound"], allow_blank=True, required=False)
    abilities = Ticks(serializers.SlugField())


class OpeningTerritory(serializers.Serializer):
    kind = serializers.SlugField(max_length=50)
    name = Name(optional=True)
    upgraded = Flag()


class OpeningItem(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(terms.ITEM_KINDS)} or {terms.SPELL}.")
    name = Name(optional=True)
    points = Points(required=False)
    lore = Name(optional=True)
    number = Count(1, 6, required=False)
    holder = Id(required=False, help_text="The unit that carries it. Left out, it is in the vault.")

    def validate_kind(self, kind: str) -> str:
        if kind not in (*terms.ITEM_KINDS, terms.SPELL):
            raise serializers.ValidationError("That is not a kind of item.")
        return kind


class OpenBalance(Reason):
    gold = Count(high=99_999)
    stronghold = Count(required=False)
    barracks = Count(required=False)
    quest = serializers.SlugField(max_length=50, allow_blank=True, required=False)
    quest_progress = Count(required=False)
    quest_lore = Name(optional=True)
    sought_name = Name(optional=True, help_text="The item that the quest seeks.")
    sought_kind = serializers.ChoiceField(list(terms.ITEM_KINDS), required=False)
    sought_points = Points(required=False)
    major_wins = Count(required=False)
    minor_wins = Count(required=False)
    draws = Count(required=False)
    losses = Count(required=False)
    units = Rows(OpeningUnit(), terms.MOST_UNITS)
    territories = Rows(OpeningTerritory(), MOST_TERRITORIES, help_text="These replace the draft's.")
    items = Rows(OpeningItem(), 200)


CAMPAIGN: Shapes = {import_roster: ImportRoster}
ROSTER: Shapes = {open_balance: OpenBalance}
