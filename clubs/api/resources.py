from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from django import forms
from django.db.models import QuerySet
from django_filters.rest_framework import FilterSet, NumberFilter
from rest_framework import mixins, viewsets

from clubs.access import in_own_clubs

V = TypeVar("V")


class ClubResource(viewsets.GenericViewSet):
    """Rows of the clubs that the caller belongs to, and no others."""

    lookup_value_regex = r"\d{1,18}"
    club_field: ClassVar[str] = "club"

    def get_queryset(self) -> QuerySet[Any]:
        return in_own_clubs(self.request, super().get_queryset(), self.club_field)


class IdFilter(NumberFilter):
    """Filters by id without looking the row up, which would tell whether another club has one."""

    field_class = forms.IntegerField

    def get_max_validator(self) -> None:
        return None


class InClub(FilterSet):
    """Every list takes `club`."""

    club = IdFilter()


def by_ids(*names: str) -> type[InClub]:
    return type("Filter", (InClub,), {name: IdFilter() for name in names})


class Readable(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """Rows that are listed and read as they are."""


RESOURCES: list[tuple[str, str, Any]] = []


def resource(prefix: str, name: str) -> Callable[[V], V]:
    """Serve a viewset under `/api/v1/prefix/`. Several may share a prefix."""

    def register(viewset: V) -> V:
        RESOURCES.append((prefix, name, viewset))
        return viewset

    return register
