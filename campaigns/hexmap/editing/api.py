from typing import Any, get_args

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.serializers import ImageSerializer, ImageUpload
from campaigns.hexmap.editing.views import open_as_organiser, saved_map
from campaigns.hexmap.rules import checking, files, movement
from campaigns.hexmap.rules.maps import MOST_HEXES, Map
from campaigns.models import Campaign
from clubs import images
from clubs.api.fields import Count
from clubs.api.resources import ClubResource, resource
from clubs.api.serializers import read
from clubs.errors import require
from ledger.api import reader


class DraftMap(serializers.Serializer):
    map = serializers.JSONField(required=False, help_text="An unsaved map. Without it, the campaign's own.")


class TrialMove(DraftMap):
    hex = Count(0, MOST_HEXES - 1, help_text="Its place in `hexes`, from 0.")
    roll = Count(min(checking.ROLLS), max(checking.ROLLS))


class MapProblem(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(get_args(checking.Kind))}.")
    hexes = serializers.ListField(child=serializers.IntegerField())
    message = serializers.CharField()


class MapCheck(serializers.Serializer):
    players = serializers.IntegerField(help_text="How many have a starting hex.")
    problems = MapProblem(many=True)


class TrialEnd(serializers.Serializer):
    hex = serializers.IntegerField()
    title = serializers.CharField()
    trail = serializers.ListField(child=serializers.IntegerField(), help_text="One way there, from the start.")


class TrialEnds(serializers.Serializer):
    moves = TrialEnd(many=True)


@resource("campaigns", "campaign")
class MapEditingViewSet(ClubResource):
    queryset = Campaign.objects.all()

    @reader("map-file", OpenApiTypes.OBJECT)
    def map_file(self, request: Request, pk: str) -> Response:
        """The campaign's map as a file, which `import-map` and `save-map` take."""
        download = {"Content-Disposition": 'attachment; filename="map.json"'}
        return Response(files.as_data(saved_map(self.get_object())), headers=download)

    @extend_schema(request=DraftMap, responses=MapCheck)
    @action(detail=True, methods=["post"], url_path="check-map")
    def check_map(self, request: Request, pk: str) -> Response:
        """A map's dead ends, unreachable hexes and wrong starts. Nothing is stored."""
        map, _ = _asked(request, pk, DraftMap)
        return Response(MapCheck({"players": len(map.starts), "problems": checking.problems(map)}).data)

    @extend_schema(request=TrialMove, responses=TrialEnds)
    @action(detail=True, methods=["post"], url_path="try-move")
    def try_move(self, request: Request, pk: str) -> Response:
        """Where a move could end, with no armies in the way. Nothing is stored."""
        map, given = _asked(request, pk, TrialMove)
        require(map.is_land(given["hex"]), "Armies stand only on land. Choose a land hex.")
        ends = sorted(movement.moves(map, given["hex"], given["roll"]).items())
        found = [{"hex": end, "title": map.title(end), "trail": path} for end, path in ends]
        return Response(TrialEnds({"moves": found}).data)

    @extend_schema(request=ImageUpload, responses={201: ImageSerializer})
    @action(detail=True, methods=["post"], url_path="map-pictures", parser_classes=[MultiPartParser])
    def map_pictures(self, request: Request, pk: str) -> Response:
        """Upload a picture, for `save-map`."""
        _, me = open_as_organiser(request, int(pk))
        return Response(ImageSerializer(images.store(me, request.FILES.get("file"))).data, status=201)


def _asked(request: Request, pk: str, shape: type[DraftMap]) -> tuple[Map, dict[str, Any]]:
    campaign, _ = open_as_organiser(request, int(pk))
    given = read(shape, request)
    return files.from_data(given["map"]) if "map" in given else saved_map(campaign), given
