"""Inputs that several actions share."""

from rest_framework import serializers

from clubs.api.fields import Count, Id, Name, Points
from ledger.inputs import Input
from rosters import terms
from rosters.inputs import UnitFields


class OneUnit(Input):
    unit = Id()


class EditUnit(OneUnit, UnitFields):
    entry = Name(required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)
    points = Points(required=False)
    wizard_level = Count(1, 4, required=False)
