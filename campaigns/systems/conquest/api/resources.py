"""What Conquest adds to the API's campaigns, rosters and battles."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaigns.models import Battle
from campaigns.systems.conquest.actions.groups import on_roster
from campaigns.systems.conquest.api import serializers
from campaigns.systems.conquest.inputs import NewerList
from campaigns.systems.conquest.models import Aftermath, Fielded, Past
from campaigns.systems.conquest.play import load_play
from campaigns.systems.conquest.sheets import Sheet, gold_history
from campaigns.systems.conquest.updates.preview import preview
from campaigns.systems.conquest.views import exported, open_own_roster, open_roster
from clubs.api.resources import ClubResource, beneath, route
from ledger.api import listed_offers, open_actions_route
from ledger.pages import query_id
from rosters.models import Roster

GOLD_PAGE = 200


@beneath(Roster)
class RosterViewSet(ClubResource):
    @route(serializers.SheetSerializer, exported=True)
    def conquest(self, request: Request, pk: int) -> object:
        """The roster's gold, ranks, territories, quest, vault and limits."""
        return Sheet(open_roster(request, pk)[0], {})

    @route(
        serializers.GoldSerializer(many=True),
        parameters=[OpenApiParameter("before", int, description="Go on from this `seq`.")],
    )
    def gold_history(self, request: Request, pk: int) -> object:
        """The last 200 changes to the roster's gold, newest first."""
        return gold_history(open_roster(request, pk)[0], limit=GOLD_PAGE, before=query_id(request, "before"))

    @open_actions_route
    def open_actions(self, request: Request, pk: int) -> object:
        return listed_offers(on_roster.open_to(*open_roster(request, pk)), pk)

    @route(OpenApiTypes.OBJECT)
    def conquest_export(self, request: Request, pk: int) -> HttpResponse:
        """The roster and its history, as the file that `import_roster` takes."""
        return exported(request, pk)

    @route(serializers.PastSerializer(many=True))
    def conquest_past(self, request: Request, pk: int) -> object:
        """The history that the roster brought with it, oldest first. This club's log does not vouch for it."""
        holding, _ = open_roster(request, pk)
        return Past.objects.filter(roster=holding.roster)

    @route(serializers.UpdatePreviewSerializer, takes=NewerList)
    def conquest_update(self, request: Request, pk: int) -> object:
        """What `apply_update` or `update_draft` would do with a newer list. Nothing is stored.

        Without `take` and `remove`, the likely changes are ticked.
        """
        return preview(*open_own_roster(request, pk), **self.sent)


@beneath(Battle)
class BattleViewSet(ClubResource):
    @route(serializers.PlaySerializer)
    def play(self, request: Request, pk: int) -> object:
        """The table, the battleplan, the roles, the score, and the questions that scoring asks."""
        return load_play(self.get_object().pk)

    @route(serializers.AftermathSerializer(many=True))
    def aftermaths(self, request: Request, pk: int) -> object:
        """Each roster's units in this battle, and how far its aftermath has got."""
        battle = self.get_object()
        fielded = list(Fielded.objects.filter(army__battle=battle))
        aftermaths: list[Any] = list(Aftermath.objects.filter(army__battle=battle).order_by("army"))
        for aftermath in aftermaths:
            aftermath.units = [row for row in fielded if row.army_id == aftermath.army_id]
        return aftermaths
