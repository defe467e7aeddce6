from rest_framework.request import Request

from campaigns.systems.epic import sheets
from campaigns.systems.epic.api import serializers as shapes
from campaigns.systems.epic.models import Epic, General
from campaigns.systems.epic.state import load_command, load_fight
from clubs.access import opened
from clubs.api.resources import Readable, by_ids, resource, route


@resource("epics", "epic")
class EpicViewSet(Readable):
    """An epic battle. Start one with a club's `start-campaign`, and the system `epic`."""

    queryset = Epic.objects.select_related("campaign")
    serializer_class = shapes.EpicSerializer
    filterset_class = by_ids("campaign")

    @route(shapes.EpicTableSerializer)
    def table(self, request: Request, pk: int) -> object:
        """Every unit, marker and card, and the score."""
        return opened(request, load_fight, pk)[0]

    @route(shapes.SealSerializer(many=True))
    def seals(self, request: Request, pk: int) -> object:
        """Who has locked in, and whether what was revealed is what they sealed."""
        return sheets.seals(opened(request, load_fight, pk)[0])

    @route(shapes.ChapterSerializer(many=True))
    def account(self, request: Request, pk: int) -> object:
        """The log, turn by turn."""
        return sheets.account(opened(request, load_fight, pk)[0])


@resource("generals", "general")
class GeneralViewSet(Readable):
    """The players of an epic battle."""

    queryset = General.objects.all()
    serializer_class = shapes.GeneralSerializer
    filterset_class = by_ids("epic", "member")

    @route(shapes.GeneralsPlanSerializer)
    def plan(self, request: Request, pk: int) -> object:
        """The march, each unit's arrival and the personal objective, as far as you may know them."""
        return sheets.plan(*opened(request, load_command, pk))
