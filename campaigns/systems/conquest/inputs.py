"""Inputs that several actions share."""

from typing import Any

from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name, Points, Ticks
from clubs.text import counted, figure
from ledger.inputs import Input
from rosters import intake, terms
from rosters.inputs import ListFields, UnitFields
from rosters.lists.parsed import ParsedList


class OneUnit(Input):
    unit = Id()


class EditUnit(OneUnit, UnitFields):
    entry = Name(required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)
    points = Points(required=False)
    wizard_level = Count(1, 4, required=False)


def _understood(found: ParsedList) -> str:
    """A total that differs has a warning of its own."""
    read = f"Read as {found.format or 'a list'}: {counted(len(found.units), 'unit')}"
    if all(unit.points is None for unit in found.units):
        return f"{read}."
    if found.stated_points is None:
        return f"{read} and {figure(found.points)} points. The list gives no total to check that against."
    agrees = ", which matches the list's own total" if found.stated_points == found.points else ""
    return f"{read} and {figure(found.points)} points{agrees}."


class BroughtList(ListFields):
    """Once valid, it is `brought`, and its first note says what was understood."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        brought = intake.bring(found := attrs.pop("found"))
        brought["notes"].insert(0, _understood(found))
        return {**attrs, "brought": brought}


class TakenLine(serializers.Serializer):
    line = Count(1, terms.MOST_UNITS, help_text="A change's `line` in the preview: the unit's place in the list.")
    wanted = Flag(help_text="True, if left out.")
    points = Points(required=False, help_text="A recruit's, or what an upgrade adds. Needed if the preview has none.")
    models = Count(1, terms.MOST_MODELS, required=False, help_text="A recruit's minimum size.")
    traits = Ticks(serializers.ChoiceField(list(terms.TRAITS)), help_text="A new recruit's, if the guess is wrong.")


class NewerList(BroughtList):
    take = serializers.ListField(child=TakenLine(), max_length=terms.MOST_UNITS, required=False)
    remove = Ticks(Id(), help_text="Units that the list lacks, to retire or to drop from a draft.")
