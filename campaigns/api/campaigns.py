from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import contract
from campaigns.actions.campaign import on_any_campaign, on_campaign
from campaigns.api import serializers as shapes
from campaigns.models import Campaign, Waiting
from campaigns.rulebook import house_rules
from campaigns.seasons import desk, standings
from campaigns.views.campaign import open_as_organiser
from clubs import images
from clubs.access import member_of, memberships
from clubs.api.resources import InClub, Readable, resource, route
from ledger.api import listed_offers, open_actions_route
from ledger.submit import Actor


@resource("campaigns", "campaign")
class CampaignViewSet(Readable):
    """Campaigns of every system. Start one with a club's `start-campaign`.

    A game's friendlies are filed under one whose `system` is `friendly`.
    """

    queryset = Campaign.everything.filter(removed=False)
    serializer_class = shapes.CampaignSerializer

    @route(shapes.StandingSerializer(many=True), exported=True)
    def standings(self, request: Request, pk: int) -> object:
        """Each roster's place and record."""
        return standings.ranked(standings.entrants_of(self.get_object()))

    @route(shapes.RulesSerializer)
    def rules(self, request: Request, pk: int) -> object:
        """The campaign's own rule pack, as it now stands."""
        rules = house_rules.rules_of(self.get_object())
        return {"version": rules.version, "pack": rules.pack.model_dump(mode="json")}

    @route(shapes.DeskSerializer)
    def desk(self, request: Request, pk: int) -> object:
        """What needs an organiser's attention."""
        return desk.gather(open_as_organiser(request, pk)[0])

    @route(shapes.ImageSerializer, takes=shapes.ImageUpload, status=201, parser_classes=[MultiPartParser])
    def images(self, request: Request, pk: int) -> object:
        """Upload a picture, for `set-diagram`."""
        _, me = open_as_organiser(request, pk)
        return images.store(me, request.FILES.get("file"))

    @open_actions_route
    def open_actions(self, request: Request, pk: int) -> object:
        season = on_any_campaign.load(pk)
        actor = Actor.of(member_of(request, season.club_id))
        with_rules = on_campaign.open_to(season, actor) if season.campaign.pack_id else {}
        return listed_offers(with_rules | on_any_campaign.open_to(season, actor), pk)


@resource("systems", "system")
class SystemViewSet(viewsets.ViewSet):
    @extend_schema(responses=shapes.SystemSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The game systems that a campaign can use, with their shipped rule packs."""
        return Response(
            [
                {
                    "key": key,
                    "name": system.name,
                    "summary": system.blurb.summary,
                    "players": system.blurb.players,
                    "length": system.blurb.length,
                    "presets": {name: pack.name for name, pack in system.rules.presets().items()},
                }
                for key, system in contract.SYSTEMS.items()
                if system.rules.presets()
            ]
        )

    @extend_schema(responses=shapes.ShippedPackSerializer(many=True))
    @action(detail=False)
    def packs(self, request: Request) -> Response:
        """Every shipped rule pack, in full."""
        return Response(
            [
                {"system": key, "preset": preset, "pack": pack.model_dump(mode="json")}
                for key, system in contract.SYSTEMS.items()
                for preset, pack in system.rules.presets().items()
            ]
        )


@resource("waiting", "waiting")
class WaitingViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """What is waiting for you."""

    queryset = Waiting.objects.all()
    serializer_class = shapes.WaitingSerializer
    filterset_class = InClub

    def get_queryset(self) -> QuerySet[Waiting]:
        return Waiting.objects.filter(member__in=memberships(self.request))
