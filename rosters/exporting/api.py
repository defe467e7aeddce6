from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request

from clubs.api.resources import ClubResource, resource
from rosters.army import open_roster
from rosters.exporting import files
from rosters.models import Roster


@resource("rosters", "roster")
class ExportViewSet(ClubResource):
    queryset = Roster.objects.all()

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The path names the format, so a client that accepts only text/csv is not turned away."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    @action(detail=True, url_path="export-text")
    def export_text(self, request: Request, pk: str) -> HttpResponse:
        """The roster as text for a chat post."""
        return files.download(open_roster(request, int(pk))[0], "txt")

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, url_path="export-csv")
    def export_csv(self, request: Request, pk: str) -> HttpResponse:
        """The roster as a table, with a row for each unit."""
        return files.download(open_roster(request, int(pk))[0], "csv")

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path="export-json")
    def export_json(self, request: Request, pk: str) -> HttpResponse:
        """The roster in the musterhall-list format, version 1."""
        return files.download(open_roster(request, int(pk))[0], "json")
