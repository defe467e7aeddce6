from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.systems.epic import sheets
from campaigns.systems.epic.api import serializers as shapes
from campaigns.systems.epic.models import Epic, General
from campaigns.systems.epic.state import load_command, load_field
from clubs.access import opened
from clubs.api.resources import Readable, by_ids, resource
from ledger.api import reader


@resource("epics", "epic")
class EpicViewSet(Readable):
    """An epic battle. Start one with a club's `start-campaign`, and the system `epic`."""

    queryset = Epic.objects.select_related("campaign")
    serializer_class = shapes.EpicSerializer
    filterset_class = by_ids("campaign")

    @reader("table", shapes.EpicTableSerializer)
    def table(self, request: Request, pk: str) -> Response:
        """Every unit, marker and card, and the score."""
        return Response(shapes.EpicTableSerializer(opened(request, load_field, int(pk))[0]).data)

    @reader("seals", shapes.SealSerializer(many=True))
    def seals(self, request: Request, pk: str) -> Response:
        """Who has locked in, and whether what was revealed is what they sealed."""
        field, _ = opened(request, load_field, int(pk))
        return Response(shapes.SealSerializer(sheets.seals(field), many=True).data)

    @reader("account", shapes.ChapterSerializer(many=True))
    def account(self, request: Request, pk: str) -> Response:
        """The log, turn by turn."""
        field, _ = opened(request, load_field, int(pk))
        return Response(shapes.ChapterSerializer(sheets.account(field), many=True).data)


@resource("generals", "general")
class GeneralViewSet(Readable):
    """The players of an epic battle."""

    queryset = General.objects.all()
    serializer_class = shapes.GeneralSerializer
    filterset_class = by_ids("epic", "member")

    @reader("plan", shapes.GeneralsPlanSerializer)
    def plan(self, request: Request, pk: str) -> Response:
        """The march, each unit's arrival and the personal objective, as far as you may know them."""
        return Response(shapes.GeneralsPlanSerializer(sheets.plan(*opened(request, load_command, int(pk)))).data)
