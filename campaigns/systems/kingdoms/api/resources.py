from rest_framework import mixins
from rest_framework.request import Request

from campaigns.systems.kingdoms import outcomes, sheets
from campaigns.systems.kingdoms.api import serializers as shapes
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom, Payment, Tiding
from campaigns.systems.kingdoms.state import load_court, load_fight, load_world
from campaigns.systems.kingdoms.waits import waits
from clubs.access import opened
from clubs.api.resources import ClubResource, Readable, by_ids, resource, route


@resource("contests", "contest")
class ContestViewSet(Readable):
    """A Kingdoms campaign. Start one with a club's `start-campaign`, and the system `kingdoms`."""

    queryset = Contest.objects.select_related("campaign")
    serializer_class = shapes.ContestSerializer
    filterset_class = by_ids("campaign")

    @route(shapes.CountrySerializer)
    def country(self, request: Request, pk: int) -> object:
        """Every army, character, item and open offer, and who is being waited for."""
        world, _ = opened(request, load_world, pk)
        found = {name: getattr(world, name) for name in ("hosts", "characters", "relics", "deals")}
        return {**found, "waiting_for": waits(world)}


@resource("kingdoms", "kingdom")
class KingdomViewSet(Readable):
    """The players of a Kingdoms campaign."""

    queryset = Kingdom.objects.all()
    serializer_class = shapes.KingdomSerializer
    filterset_class = by_ids("contest")

    @route(shapes.OrderSheetSerializer(many=True))
    def orders(self, request: Request, pk: int) -> object:
        """For its own player: where each army can go, and where it has been ordered."""
        return sheets.orders(*opened(request, load_court, pk))

    @route(shapes.PaymentSerializer(many=True))
    def payments(self, request: Request, pk: int) -> object:
        """The treasury's history, newest first."""
        return Payment.objects.filter(kingdom=self.get_object())


@resource("encounters", "encounter")
class EncounterViewSet(Readable):
    """The battles of a Kingdoms campaign."""

    queryset = Encounter.objects.all()
    serializer_class = shapes.EncounterSerializer
    filterset_class = by_ids("contest", "turn")

    @route(shapes.EncounterSheetSerializer)
    def sheet(self, request: Request, pk: int) -> object:
        """Each side's characters, experience actions and effects, and where beaten armies can go."""
        fight, _ = opened(request, load_fight, pk)
        retreats = [{"host": each.pk, "hexes": outcomes.retreats(fight, each)} for each in fight.beaten]
        return {"sides": sheets.sides(fight), "retreats": retreats}


@resource("tidings", "tiding")
class TidingViewSet(mixins.ListModelMixin, ClubResource):
    """The lines of each turn's report."""

    queryset = Tiding.objects.all()
    serializer_class = shapes.TidingSerializer
    filterset_class = by_ids("contest", "turn")
