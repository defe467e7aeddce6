from rest_framework.request import Request

from campaigns.systems.warlords import sheets
from campaigns.systems.warlords.actions import setup
from campaigns.systems.warlords.api import serializers as shapes
from campaigns.systems.warlords.models import Clash, War, Warlord
from campaigns.systems.warlords.state import load_command, load_fight, load_theatre
from campaigns.systems.warlords.waits import waits
from clubs.access import opened
from clubs.api.resources import Readable, by_ids, resource, route


@resource("wars", "war")
class WarViewSet(Readable):
    """Start one with a club's `start-campaign`, and the system `warlords`."""

    queryset = War.objects.select_related("campaign")
    serializer_class = shapes.WarSerializer
    filterset_class = by_ids("campaign")

    @route(shapes.BoardSerializer)
    def board(self, request: Request, pk: int) -> object:
        """The flags, this turn's battles, and who is being waited for."""
        theatre, _ = opened(request, load_theatre, pk)
        return {"forces": theatre.forces, "clashes": theatre.clashes, "waiting_for": waits(theatre)}


@resource("warlords", "warlord")
class WarlordViewSet(Readable):
    """The players of a Warlords campaign."""

    queryset = Warlord.objects.select_related("member")
    serializer_class = shapes.WarlordSerializer
    filterset_class = by_ids("war")

    @route(shapes.ArmiesSerializer)
    def armies(self, request: Request, pk: int) -> object:
        """For those who may see this player's lists: each army's size, savings and legal moves."""
        command, me = opened(request, load_command, pk)
        found = sheets.armies(command, me)
        problems = setup.start_problems(command) if command.theatre.war.phase == War.Phase.SETUP else []
        return {"armies": found, "lost": sheets.lost_armies(command.warlord), "problems": problems}


@resource("clashes", "clash")
class ClashViewSet(Readable):
    """The battles of a Warlords campaign."""

    queryset = Clash.objects.select_related("battle")
    serializer_class = shapes.ClashSerializer
    filterset_class = by_ids("war")

    @route(shapes.CombatantSerializer(many=True))
    def combatants(self, request: Request, pk: int) -> object:
        """In order of deployment."""
        return sheets.combatants(*opened(request, load_fight, pk))
