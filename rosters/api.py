from decimal import Decimal
from typing import Any

from django_filters import CharFilter
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.fields import Points
from clubs.api.resources import ClubResource, IdFilter
from clubs.api.serializers import read
from rosters import checking
from rosters.inputs import ListToCheck
from rosters.models import Item, Roster, Unit


class ItemSerializer(serializers.ModelSerializer[Item]):
    class Meta:
        model = Item
        fields = ["id", "kind", "title", "name", "points", "lore", "number"]


class OptionSerializer(serializers.Serializer):
    name = serializers.CharField()
    magic = serializers.BooleanField()
    points = Points(required=False, help_text="A magic item's, if the list gave it.")


class UnitSerializer(serializers.ModelSerializer[Unit]):
    options = OptionSerializer(many=True)
    total_points = serializers.SerializerMethodField(help_text="`points`, with its wizard levels and items.")

    class Meta:
        model = Unit
        fields = [
            *("id", "roster", "title", "entry", "name", "category", "models", "min_models", "wounds", "points"),
            *("total_points", "traits", "options", "is_general", "wizard_level", "max_wizard_level", "level_points"),
            "state",
        ]

    @extend_schema_field(Points())
    def get_total_points(self, unit: Unit) -> Decimal:
        return unit.total(unit.roster.item_set.all())


class RosterSerializer(serializers.ModelSerializer[Roster]):
    points = serializers.SerializerMethodField()
    units = UnitSerializer(source="unit_set", many=True)

    class Meta:
        model = Roster
        fields = ["id", "club", "owner", "name", "game", "faction", "colour", "trim", "pattern", "governed_by"]
        fields += ["points", "units"]

    @extend_schema_field(Points())
    def get_points(self, roster: Roster) -> Decimal:
        return sum((unit.total(roster.item_set.all()) for unit in roster.unit_set.all() if unit.active), Decimal(0))


class RosterFilter(FilterSet):
    club = IdFilter()
    owner = IdFilter()


class RosterViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    queryset = Roster.objects.prefetch_related("unit_set", "item_set")
    serializer_class = RosterSerializer
    filterset_class = RosterFilter


class UnitFilter(FilterSet):
    roster = IdFilter()
    state = CharFilter()


class UnitViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    queryset = Unit.objects.prefetch_related("roster__item_set")
    serializer_class = UnitSerializer
    filterset_class = UnitFilter


def _figure(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=None, decimal_places=2, **options)


def _texts() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class ListedUnitSerializer(serializers.Serializer):
    name = serializers.CharField()
    models = serializers.IntegerField()
    points = _figure(allow_null=True)
    category = serializers.CharField(allow_null=True)
    options = _texts()
    guessed_traits = _texts()


class CompositionBreachSerializer(serializers.Serializer):
    key = serializers.CharField()
    rule = serializers.CharField()
    units = _texts()
    amount = _figure(help_text="Positive if over, negative if under.")
    message = serializers.CharField()


class BarSerializer(serializers.Serializer):
    name = serializers.CharField()
    used = _figure()
    least = _figure(allow_null=True)
    most = _figure(allow_null=True)
    counted_in = serializers.CharField()


class CheckedListSerializer(serializers.Serializer):
    name = serializers.CharField()
    format = serializers.CharField()
    faction = serializers.CharField(allow_null=True)
    points = _figure(allow_null=True)
    stated_points = _figure(allow_null=True)
    units = ListedUnitSerializer(many=True)
    warnings = _texts()
    breaches = CompositionBreachSerializer(many=True)
    bars = BarSerializer(many=True)
    notes = _texts()


class ListViewSet(viewsets.ViewSet):
    @extend_schema(request=ListToCheck, responses=CheckedListSerializer)
    @action(detail=False, methods=["post"])
    def check(self, request: Request) -> Response:
        """Read an army list, and check it against a composition profile. Nothing is stored."""
        return Response(CheckedListSerializer(checking.summary(**read(ListToCheck, request))).data)
