"""A club's rows in any table, found by following the table's keys."""

from functools import cache
from typing import Any

from django.db import models
from django.db.models import QuerySet

from clubs.models import Club


@cache
def path_to_club(model: type[models.Model]) -> str | None:
    """None for a table that belongs to no club, such as accounts."""
    keys = [field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey) and not field.null]
    for key in keys:
        if key.related_model is Club:
            return key.name
    for key in keys:
        if key.related_model is not model and (onward := path_to_club(key.related_model)):
            return f"{key.name}__{onward}"
    return None


def rows_of(model: type[models.Model], club_id: int) -> QuerySet[Any]:
    """With those that are marked removed."""
    return model._base_manager.filter(**{str(path_to_club(model)): club_id}).order_by("pk")
