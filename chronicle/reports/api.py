from django.db.models import QuerySet
from django.http import Http404
from django_filters.rest_framework import BooleanFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Battle
from chronicle.api import Written, readable
from chronicle.reports import copies, drafts, tellings
from chronicle.reports.models import Telling
from chronicle.reports.serializers import (
    BattleReportCopySerializer,
    BattleReportSerializer,
    TellingInput,
    TellingSerializer,
    WholeBattleReportSerializer,
)
from chronicle.reports.views import open_report
from clubs.api.paging import NewestFirst
from clubs.api.resources import ClubResource, IdFilter, by_ids, resource, route


class BattleReportFilter(FilterSet):
    club = IdFilter()
    campaign = IdFilter()
    member = IdFilter("armies__member")
    told = BooleanFilter(method="by_tellings", help_text="Whether a player has added a telling.")

    def by_tellings(self, battles: QuerySet[Battle], name: str, wanted: bool) -> QuerySet[Battle]:
        told = drafts.told(battles, readable(self.request, "post__"))
        return told if wanted else battles.exclude(pk__in=told)


@resource("reports", "report")
class BattleReportViewSet(ClubResource):
    """Every battle that has a result has a report, with the same id."""

    queryset = drafts.finished()
    serializer_class = BattleReportSerializer
    filterset_class = BattleReportFilter
    pagination_class = NewestFirst

    def _standing(self, pk: int) -> drafts.Report:
        report, _ = open_report(self.request, pk)
        if not report.stands:
            raise Http404
        return report

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset()).only("id")) or []
        reports = drafts.listing([battle.pk for battle in page])
        return self.get_paginated_response(self.get_serializer(reports, many=True).data)

    @extend_schema(responses=WholeBattleReportSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(WholeBattleReportSerializer(self._standing(int(pk)), context={"request": request}).data)

    @route(TellingSerializer, takes=TellingInput, status=201)
    def add_telling(self, request: Request, pk: int) -> object:
        """As a player in the battle, tell all of it or one turn."""
        report, me = open_report(request, pk)
        return tellings.tell(me, report, **self.sent)

    @route(BattleReportSerializer, post=True, path="publish")
    def publish_by_link(self, request: Request, pk: int) -> object:
        """As a player in the battle or an admin, give it a link that anyone can read."""
        report, me = open_report(request, pk)
        tellings.publish(me, report)
        return report

    @route(BattleReportSerializer, post=True, path="withdraw")
    def withdraw_link(self, request: Request, pk: int) -> object:
        """End its link for good. Publishing again makes another."""
        report, me = open_report(request, pk)
        tellings.withdraw(me, report)
        return report

    @route(BattleReportCopySerializer)
    def copy(self, request: Request, pk: int) -> object:
        """For a blog: what the public page would hold, with its photos only if it is published."""
        return copies.of(request, self._standing(pk).for_the_public())


@resource("tellings", "telling")
class TellingViewSet(Written):
    """One is made with `reports/ID/add-telling/`."""

    queryset = Telling.objects.all()
    serializer_class = TellingSerializer
    filterset_class = by_ids("author", club="post__club", report="battle")

    @route(TellingSerializer, takes=TellingInput)
    def partial_update(self, request: Request, pk: int) -> object:
        """As its author. What is left out stays."""
        tellings.change(self.as_author(), **self.sent)
        return self.get_object()

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """As its author or an admin, delete it with its photos."""
        self.delete_post()
