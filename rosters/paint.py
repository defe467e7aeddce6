"""Which units are painted. That is not game state, so a higher app keeps it, and it is read with the units."""

from django.db.models import Exists, QuerySet

from rosters.models import Unit

_annotations: dict[str, Exists] = {}


def register(painted: Exists) -> None:
    """Its `OuterRef("pk")` is the unit."""
    _annotations["painted"] = painted


def with_paint(units: QuerySet[Unit]) -> QuerySet[Unit]:
    """Sets each unit's `painted`, at no further query."""
    return units.annotate(**_annotations)
