"""Lists: the rosters that no campaign governs, which their players edit freely."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import links
from clubs.api.resources import ClubResource, resource
from clubs.api.serializers import read
from clubs.errors import require
from clubs.models import Club
from ledger.api import listed_offers, open_actions_route, reader
from ledger.submit import Actor
from rosters import previews, sight
from rosters.actions import inputs
from rosters.actions.groups import on_list
from rosters.api.rosters import VisibleRosters
from rosters.api.serializers import PreviewSerializer
from rosters.army import open_roster
from rosters.models import Roster
from rosters.views.lists import open_to_edit


class ListLinkSerializer(serializers.Serializer):
    url = serializers.URLField()


@resource("clubs", "club")
class ClubListsViewSet(ClubResource):
    queryset = Club.objects.all()
    club_field = "pk"

    @extend_schema(request=inputs.PreviewList, responses=PreviewSerializer)
    @action(detail=True, methods=["post"], url_path="preview-list")
    def preview_list(self, request: Request, pk: str) -> Response:
        """Read an army list, and check it against a composition profile. Nothing is stored."""
        preview = previews.of_new(self.get_object().pk, **read(inputs.PreviewList, request))
        return Response(PreviewSerializer(preview).data)


@resource("lists", "list")
class ListViewSet(VisibleRosters):
    """A list's id is its id as a roster, so its versions and exports are under `rosters`."""

    def get_queryset(self) -> QuerySet[Any]:
        return super().get_queryset().filter(governed_by="")

    @extend_schema(request=inputs.Bringing, responses=PreviewSerializer)
    @action(detail=True, methods=["post"], url_path="preview-update")
    def preview_update(self, request: Request, pk: str) -> Response:
        """What `update-list` would change. Nothing is stored."""
        army, _ = open_to_edit(request, int(pk))
        return Response(PreviewSerializer(previews.of_update(army, **read(inputs.Bringing, request))).data)

    @reader("link", ListLinkSerializer)
    def link(self, request: Request, pk: str) -> Response:
        """The address at which anyone can read it."""
        roster = open_to_edit(request, int(pk))[0].roster
        require(roster.visibility == Roster.Visibility.LINK, "This list is not shared by link.")
        return Response({"url": links.absolute(request, sight.link_path(roster))})

    @open_actions_route
    def open_actions(self, request: Request, pk: str) -> Response:
        army, me = open_roster(request, int(pk), free=True)
        return Response(listed_offers(on_list.open_to(army, Actor.of(me)), int(pk)))
