from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import CharFilter, ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from chronicle.api import Administered
from chronicle.rulings import faq
from chronicle.rulings.models import Ruling
from chronicle.rulings.serializers import AdoptRuling, CiteRuling, NewRuling, RulingSerializer, RulingWording
from chronicle.serializers import PostSerializer, Writing
from clubs.access import admin_of, member_of
from clubs.api.paging import NewestFirst
from clubs.api.resources import IdFilter, resource, route
from clubs.api.serializers import read


class RulingFilter(FilterSet):
    club = IdFilter()
    state = ChoiceFilter(choices=Ruling.State.choices)
    dispute = IdFilter("citations__entry")
    search = CharFilter(method="matching")

    def matching(self, rulings: QuerySet[Ruling], name: str, words: str) -> QuerySet[Ruling]:
        return faq.matching(rulings, words)


@resource("rulings", "ruling")
class RulingViewSet(Administered):
    """The club's questions about the rules of its games, and their answers."""

    queryset = Ruling.objects.prefetch_related("citations")
    serializer_class = RulingSerializer
    filterset_class = RulingFilter
    pagination_class = NewestFirst

    def _do(self, deed: Callable[..., None], asker: Any = member_of) -> object:
        ruling = self.get_object()
        deed(asker(self.request, ruling.club_id), ruling, **self.sent)
        return self.get_object()

    @route(RulingSerializer, takes=NewRuling)
    def create(self, request: Request) -> object:
        """Ask a question, with or without an answer to propose."""
        return faq.ask(member_of(request, self.sent.pop("club")), **self.sent)

    @route(RulingSerializer, takes=RulingWording)
    def partial_update(self, request: Request, pk: int) -> object:
        """Reword it, until it is adopted."""
        return self._do(faq.edit)

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """Delete it, with its comments."""
        ruling = self.get_object()
        faq.delete(member_of(request, ruling.club_id), ruling)

    @route(RulingSerializer, takes=AdoptRuling)
    def adopt(self, request: Request, pk: int) -> object:
        """As an admin, make its answer the club's, with any rewording that is sent."""
        return self._do(faq.adopt, admin_of)

    @route(RulingSerializer, post=True)
    def reopen(self, request: Request, pk: int) -> object:
        """Take back its adoption. Whatever it superseded stands again."""
        faq.reopen(ruling := self.as_admin())
        return ruling

    @route(RulingSerializer, takes=CiteRuling)
    def cite(self, request: Request, pk: int) -> object:
        """Link it to a dispute's entry in the log."""
        return self._do(faq.cite)

    @route(RulingSerializer, takes=CiteRuling)
    def uncite(self, request: Request, pk: int) -> object:
        """Take that link away."""
        return self._do(faq.uncite)

    @extend_schema(methods=["get"], responses=PostSerializer(many=True))
    @extend_schema(methods=["post"], request=Writing, responses={201: PostSerializer})
    @action(detail=True, methods=["get", "post"], pagination_class=None, filter_backends=[])
    def comments(self, request: Request, pk: str) -> Response:
        """Its comments, oldest first. A POST adds one."""
        ruling = self.get_object()
        me = member_of(request, ruling.club_id)
        if request.method == "POST":
            return Response(PostSerializer(faq.comment(me, ruling, **read(Writing, request))).data, status=201)
        return Response(PostSerializer(faq.comments(me, ruling), many=True).data)
