"""Export, import, carried history and opening balances in the API."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.systems.conquest.models import Past
from campaigns.systems.conquest.travel import views
from campaigns.systems.conquest.views.roster import open_roster
from clubs.api.resources import ClubResource, resource
from ledger.api import reader
from rosters.models import Roster


class PastLineSerializer(serializers.Serializer):
    day = serializers.DateField(source="on")
    said = serializers.CharField()
    change = serializers.IntegerField(allow_null=True, help_text="To its gold.")
    balance = serializers.IntegerField(allow_null=True)


class PastSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    lines = PastLineSerializer(many=True)


@resource("rosters", "roster")
class RosterViewSet(ClubResource):
    queryset = Roster.objects.all()

    @reader("conquest-export", OpenApiTypes.OBJECT)
    def conquest_export(self, request: Request, pk: str) -> HttpResponse:
        """The roster and its history, as the file that `import_roster` takes."""
        return views.exported(request, int(pk))

    @reader("conquest-past", PastSerializer(many=True))
    def conquest_past(self, request: Request, pk: str) -> Response:
        """The history that the roster brought with it, oldest first. This club's log does not vouch for it."""
        holding, _ = open_roster(request, int(pk))
        return Response(PastSerializer(Past.objects.filter(roster=holding.roster), many=True).data)
