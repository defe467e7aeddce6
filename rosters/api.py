from decimal import Decimal

from django_filters import CharFilter
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers

from clubs.api.fields import Points
from clubs.api.resources import ClubResource, IdFilter
from rosters.models import Item, Roster, Unit


class ItemSerializer(serializers.ModelSerializer[Item]):
    class Meta:
        model = Item
        fields = ["id", "kind", "title", "name", "points", "lore", "number"]


class OptionSerializer(serializers.Serializer):
    name = serializers.CharField()
    magic = serializers.BooleanField()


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
