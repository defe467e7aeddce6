from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.systems.league import desk, inputs, sheets
from campaigns.systems.league.api import serializers as shapes
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.state import load_season
from campaigns.systems.league.views.organising import open_as_organiser
from clubs.access import opened
from clubs.api.resources import IdFilter, InClub, Readable, by_ids, resource
from clubs.api.serializers import read
from ledger.api import reader
from ledger.submit import Actor

CSV = {(200, "text/csv"): OpenApiTypes.STR}


@resource("leagues", "league")
class LeagueViewSet(Readable):
    """Leagues and tournaments. Start one with a club's `start-league`."""

    queryset = League.objects.select_related("campaign")
    serializer_class = shapes.LeagueSerializer
    filterset_class = by_ids("campaign")

    @reader("standings", shapes.LeagueStandingsSerializer)
    def standings(self, request: Request, pk: str) -> Response:
        """The tables of players and teams."""
        season, _ = opened(request, load_season, int(pk))
        found = sheets.placings(season)
        table = {"players": found, "teams": sheets.teams(season, found), "adjustments": season.adjustments}
        return Response(shapes.LeagueStandingsSerializer(table).data)

    @reader("rounds", shapes.RoundSerializer(many=True))
    def rounds(self, request: Request, pk: str) -> Response:
        """Drafts are listed only for an organiser."""
        season, me = opened(request, load_season, int(pk))
        shown = season.rounds if season.campaign.is_run_by(Actor.of(me)) else season.published
        return Response(shapes.RoundSerializer(shown, many=True).data)

    @reader("desk", shapes.LeagueDeskSerializer)
    def desk(self, request: Request, pk: str) -> Response:
        """Disputes, lists to approve, and who is late."""
        return Response(shapes.LeagueDeskSerializer(desk.gather(open_as_organiser(request, int(pk))[0])).data)

    @reader("standings-csv", CSV)
    def standings_csv(self, request: Request, pk: str) -> HttpResponse:
        """The standings as a file."""
        return sheets.standings_file(opened(request, load_season, int(pk))[0])

    @reader("results-csv", CSV)
    def results_csv(self, request: Request, pk: str) -> HttpResponse:
        """Every result as a file."""
        return sheets.results_file(opened(request, load_season, int(pk))[0])

    @extend_schema(request=inputs.PastedResults, responses=shapes.PastePreviewSerializer)
    @action(detail=True, methods=["post"], url_path="preview-results")
    def preview_results(self, request: Request, pk: str) -> Response:
        """What `paste-results` would do. Nothing is stored."""
        season, me = open_as_organiser(request, int(pk))
        preview = desk.preview_paste(season, Actor.of(me), read(inputs.PastedResults, request)["text"])
        return Response(shapes.PastePreviewSerializer(preview).data)


@resource("competitors", "competitor")
class CompetitorViewSet(Readable):
    """A member's place in a league."""

    queryset = Competitor.objects.select_related("member")
    serializer_class = shapes.CompetitorSerializer
    filterset_class = by_ids("league", "member")


class PairingFilter(InClub):
    league = IdFilter()
    round = IdFilter(field_name="round__number")


@resource("pairings", "pairing")
class PairingViewSet(Readable):
    """A league's games and byes."""

    queryset = Pairing.objects.select_related(
        "round", "battle", "league__campaign", "first__member", "second__member", "first_stand_in", "second_stand_in"
    )
    serializer_class = shapes.PairingSerializer
    filterset_class = PairingFilter
