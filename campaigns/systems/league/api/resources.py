from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from campaigns.systems.league import desk, matchups, sheets
from campaigns.systems.league.actions import pastes
from campaigns.systems.league.actions.ballots import kept_by
from campaigns.systems.league.api import serializers as shapes
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.state import load_season
from campaigns.systems.league.views.organisers import open_as_organiser
from clubs.access import opened
from clubs.api.resources import Readable, by_ids, resource, route
from ledger.submit import Actor

CSV = {(200, "text/csv"): OpenApiTypes.STR}


@resource("leagues", "league")
class LeagueViewSet(Readable):
    """Leagues and tournaments. Start one with a club's `start-league`."""

    queryset = League.objects.select_related("campaign")
    serializer_class = shapes.LeagueSerializer
    filterset_class = by_ids("campaign")

    @route(shapes.LeagueStandingsSerializer, exported=True)
    def standings(self, request: Request, pk: int) -> object:
        """The tables of players and teams, every score, the awards and the cut's bracket."""
        season, _ = opened(request, load_season, pk)
        totals = [{"competitor": player, "scores": own} for player, own in season.totals().items()]
        return {**sheets.tables(season), "adjustments": season.adjustments, "totals": totals}

    @route(shapes.TeamMatchSerializer(many=True))
    def matches(self, request: Request, pk: int) -> object:
        """A team event's matches, and where the captains are in each."""
        season, _ = opened(request, load_season, pk)
        return [sheet for round in season.published for sheet in matchups.sheets(season, round)]

    @route(shapes.BallotSerializer(many=True))
    def ballots(self, request: Request, pk: int) -> object:
        """Your own votes, and your team's choices that are still sealed."""
        season, me = opened(request, load_season, pk)
        return kept_by(season.league, me)

    @route(shapes.RoundSerializer(many=True), exported=True)
    def rounds(self, request: Request, pk: int) -> object:
        """Drafts are listed only for an organiser."""
        season, me = opened(request, load_season, pk)
        return season.rounds if season.campaign.is_run_by(Actor.of(me)) else season.published

    @route(shapes.LeagueDeskSerializer)
    def desk(self, request: Request, pk: int) -> object:
        """Disputes, lists to approve, and who is late."""
        return desk.gather(open_as_organiser(request, pk)[0])

    @route(CSV)
    def standings_csv(self, request: Request, pk: int) -> HttpResponse:
        """The standings as a file."""
        return sheets.standings_file(opened(request, load_season, pk)[0])

    @route(CSV)
    def results_csv(self, request: Request, pk: int) -> HttpResponse:
        """Every result as a file."""
        return sheets.results_file(opened(request, load_season, pk)[0])

    @route(shapes.PastePreviewSerializer, takes=pastes.PastedResults)
    def preview_results(self, request: Request, pk: int) -> object:
        """What `paste-results` would do. Nothing is stored."""
        season, me = open_as_organiser(request, pk)
        return pastes.preview(season, Actor.of(me), self.sent["text"])


@resource("competitors", "competitor")
class CompetitorViewSet(Readable):
    """A member's place in a league."""

    queryset = Competitor.objects.select_related("member", "partner__member")
    serializer_class = shapes.CompetitorSerializer
    filterset_class = by_ids("league", "member")


@resource("pairings", "pairing")
class PairingViewSet(Readable):
    """A league's games and byes."""

    queryset = Pairing.objects.select_related("round", "battle", "league__campaign", *Pairing.PEOPLE)
    serializer_class = shapes.PairingSerializer
    filterset_class = by_ids("league", round="round__number")
