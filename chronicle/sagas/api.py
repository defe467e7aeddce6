from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Campaign
from chronicle import inputs, posts
from chronicle.api import readable
from chronicle.sagas import lore, news, obituaries, serializers, timelines
from chronicle.sagas.models import Obituary, Saga
from clubs.access import member_of, memberships
from clubs.api.paging import NewestFirst
from clubs.api.resources import ClubResource, IdFilter, Readable, resource
from clubs.api.serializers import read
from clubs.models import Member
from rosters.models import Roster, Unit


class SagaFilter(FilterSet):
    club = IdFilter("post__club")
    roster = IdFilter()
    unit = IdFilter()


@resource("sagas", "saga")
class SagaViewSet(Readable):
    """The lore of armies and units. Write it with `write-lore` on a roster or a unit, and delete it as a post."""

    queryset = Saga.objects.select_related("post").prefetch_related(posts.with_photos("post__"))
    serializer_class = serializers.SagaSerializer
    filterset_class = SagaFilter
    pagination_class = NewestFirst
    club_field = "post__club"

    def get_queryset(self) -> QuerySet[Saga]:
        return super().get_queryset().filter(readable(self.request, "post__"), lore.in_sight(memberships(self.request)))


class ObituaryFilter(FilterSet):
    club = IdFilter("post__club")
    campaign = IdFilter()


@resource("obituaries", "obituary")
class ObituaryViewSet(Readable):
    """Write one with `write-obituary` on its campaign, and delete it as a post."""

    queryset = Obituary.objects.select_related("post").prefetch_related(posts.with_photos("post__"))
    serializer_class = serializers.ObituarySerializer
    filterset_class = ObituaryFilter
    pagination_class = NewestFirst
    club_field = "post__club"

    def get_queryset(self) -> QuerySet[Obituary]:
        return super().get_queryset().filter(readable(self.request, "post__"))


@resource("rosters", "roster")
class ArmySagaViewSet(ClubResource):
    queryset: QuerySet[Any] = Roster.objects.all()
    open_hero = staticmethod(lore.open_army)

    @extend_schema(responses=serializers.TimelineSerializer)
    @action(detail=True)
    def timeline(self, request: Request, pk: str) -> Response:
        """Its battles, wounds, ranks and deeds."""
        hero, me = self.open_hero(request, int(pk))
        deeds = timelines.of(hero, lore.units_of(hero, me), me)
        return Response(serializers.TimelineSerializer({"deeds": deeds}).data)

    @extend_schema(request=inputs.Writing, responses=serializers.SagaSerializer)
    @action(detail=True, methods=["post"], url_path="write-lore")
    def write_lore(self, request: Request, pk: str) -> Response:
        """Write or change its lore. The first photo is its portrait. What is left out stays."""
        hero, me = self.open_hero(request, int(pk))
        saga = lore.write(me, hero, **read(inputs.Writing, request))
        return Response(serializers.SagaSerializer(saga).data)


@resource("units", "unit")
class UnitSagaViewSet(ArmySagaViewSet):
    queryset = Unit.objects.all()
    open_hero = staticmethod(lore.open_unit)


@resource("campaigns", "campaign")
class CampaignNewsViewSet(ClubResource):
    queryset = Campaign.objects.all()

    def _opened(self) -> tuple[Campaign, Member]:
        campaign = self.get_object()
        return campaign, member_of(self.request, campaign.club_id)

    @extend_schema(responses=serializers.CampaignNewsSerializer)
    @action(detail=True)
    def news(self, request: Request, pk: str) -> Response:
        """Its latest results, notable events and posts."""
        return Response(serializers.CampaignNewsSerializer(news.of(*self._opened())).data)

    @extend_schema(responses=serializers.RollOfHonourSerializer)
    @action(detail=True, url_path="roll-of-honour")
    def roll_of_honour(self, request: Request, pk: str) -> Response:
        """All who have fallen in it."""
        return Response(serializers.RollOfHonourSerializer({"fallen": obituaries.roll_of_honour(*self._opened())}).data)

    @extend_schema(request=serializers.ObituaryInput, responses=serializers.ObituarySerializer)
    @action(detail=True, methods=["post"], url_path="write-obituary")
    def write_obituary(self, request: Request, pk: str) -> Response:
        """Write or change the obituary of one of your fallen. What is left out stays."""
        campaign, me = self._opened()
        written = obituaries.write(me, campaign, **read(serializers.ObituaryInput, request))
        return Response(serializers.ObituarySerializer(written).data)

    @extend_schema(request=serializers.FallenInput, responses={204: None})
    @action(detail=True, methods=["post"], url_path="dismiss-obituary")
    def dismiss_obituary(self, request: Request, pk: str) -> Response:
        """Take the prompt for an obituary out of your inbox."""
        obituaries.dismiss(self._opened()[1], **read(serializers.FallenInput, request))
        return Response(status=204)
