from collections.abc import Callable
from functools import cached_property, wraps
from inspect import signature
from typing import Any, ClassVar, TypeVar

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django_filters.rest_framework import Filter, FilterSet, NumberFilter
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from clubs.access import in_own_clubs
from clubs.api.serializers import read

V = TypeVar("V")


class Resource(viewsets.GenericViewSet):
    takes: Any = None  # from the route
    exported = False  # likewise

    @cached_property
    def sent(self) -> dict[str, Any]:
        """It is read when it is first wanted, so that a stranger is turned away before their input is judged."""
        return read(self.takes or Serializer, self.request, partial=self.request.method == "PATCH")


class ClubResource(Resource):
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


def by_ids(*names: str, **more: str | Filter) -> type[InClub]:
    """Those in `more` give the path to their id, or a filter of their own."""
    named = {name: IdFilter(each) if isinstance(each, str) else each for name, each in more.items()}
    return type("Filter", (InClub,), {name: IdFilter() for name in names} | named)


class Readable(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """Rows that are listed and read as they are."""

    filterset_class: Any = InClub


RESOURCES: list[tuple[str, str, Any]] = []


def resource(prefix: str, name: str) -> Callable[[V], V]:
    """Serve a viewset under `/api/v1/prefix/`. Several may share a prefix."""

    def register(viewset: V) -> V:
        RESOURCES.append((prefix, name, viewset))
        return viewset

    return register


def beneath(model: Any) -> Callable[[type[ClubResource]], type[ClubResource]]:
    """More operations on each of a lower app's rows."""

    def register(viewset: type[ClubResource]) -> type[ClubResource]:
        name = model.__name__.lower()
        viewset.queryset, viewset.club_field = model.objects.all(), "pk" if name == "club" else "club"
        return resource(f"{name}s", name)(viewset)

    return register


def route(
    reply: Any = None, *, takes: Any = None, post: bool = False, status: int = 200, path: str = "", **more: Any
) -> Callable[[Any], Any]:
    """An operation, at its method's name. It is a POST if it `takes` a body, which it reads as `self.sent`.

    The method returns what `reply` is to show, or a whole response. With no `reply`, it answers 204.
    `exported=True` puts each row's answer in the club's export, so it must hold no invitation or pass.
    """

    told = {key: more.pop(key) for key in ("parameters", "description") if key in more}

    def decorate(method: Any) -> Any:
        name = method.__name__
        code = 204 if reply is None else 201 if name == "create" else status

        @wraps(method)
        def view(self: Resource, request: Request, **address: str) -> HttpResponseBase:
            self.takes = takes
            found = method(self, request, *map(int, address.values()))
            if isinstance(found, HttpResponseBase) or reply is None:
                return found or Response(status=code)
            shape = type(reply.child) if (many := hasattr(reply, "child")) else reply
            return Response(shape(found, many=many, context={"request": request}).data, status=code)

        described = extend_schema(request=takes, responses=reply if isinstance(reply, dict) else {code: reply}, **told)
        if name in ("create", "partial_update", "destroy"):
            return described(view)
        at, detail = path or name.replace("_", "-"), "pk" in signature(method).parameters
        whole = {"pagination_class": None, "filter_backends": [], **more}
        routed = action(["post" if takes or post else "get"], detail, at, at.replace("/", "-"), **whole)
        return described(routed(view))

    return decorate
