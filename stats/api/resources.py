from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django_filters import CharFilter
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import admin_of, helper_of, member_of, memberships
from clubs.api.resources import ClubResource, InClub, Readable, by_ids, resource
from clubs.api.serializers import read
from clubs.models import Club
from ledger.api import reader
from stats import games, keeping, members, sheets
from stats.api import serializers as shapes
from stats.board import Board, mended
from stats.models import Event, Game, Marker, counting
from stats.selection import Selection, SelectionSerializer
from stats.views import pages
from stats.views.audience import Reader
from stats.views.keeping import address

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _table(path: str, reply: Any, *more: OpenApiParameter) -> Callable[[Any], Any]:
    return lambda method: extend_schema(parameters=[SelectionSerializer, *more])(reader(path, reply)(method))


def _board(request: Request, pk: str) -> Board:
    return Board(member_of(request, int(pk)).club_id, Selection.read(request.query_params))


def _career(career: members.Career) -> dict[str, Any]:
    by_faction = {
        name: [{"faction": faction, "record": record} for faction, record in getattr(career, name).items()]
        for name in ("playing", "facing")
    }
    rivals = [{"player": p.pk, "name": games.name_of(p), "record": record} for p, record in career.rivals.items()]
    history = [{"day": day, "rating": rating} for day, rating in career.history]
    return {**vars(career), **by_faction, "rivals": rivals, "history": history}


@resource("clubs", "club")
class ClubStatsViewSet(ClubResource):
    queryset = Club.objects.all()
    club_field = "pk"

    @_table("win-rates", shapes.WinRatesSerializer)
    def win_rates(self, request: Request, pk: str) -> Response:
        """Each faction's record and popularity, the ranked ones first."""
        board = _board(request, pk)
        rows = [{**vars(row), "skill_adjusted": board.adjusted.get(row.faction.pk)} for row in board.rates.rows]
        found = {"game": board.selection.game, "games": board.rates.games, "dropped": board.dropped, "factions": rows}
        return Response(shapes.WinRatesSerializer(found).data)

    @_table("match-ups", shapes.MatchupSerializer(many=True))
    def match_ups(self, request: Request, pk: str) -> Response:
        """Each faction's record against each other."""
        board = _board(request, pk)
        found = [
            {"faction": board.factions[one], "opponent": board.factions[other], "record": record}
            for (one, other), record in sorted(board.matchups.items())
        ]
        return Response(shapes.MatchupSerializer(found, many=True).data)

    @_table("trend", shapes.MonthSerializer(many=True))
    def trend(self, request: Request, pk: str) -> Response:
        """Each faction's record, month by month."""
        board = _board(request, pk)
        found = [
            {"faction": board.factions[faction], "month": month, "record": records[month]}
            for faction, records in sorted(board.by_month.items())
            for month in sorted(records)
        ]
        return Response(shapes.MonthSerializer(found, many=True).data)

    @_table("comparison", shapes.ComparedSerializer(many=True))
    def comparison(self, request: Request, pk: str) -> Response:
        """Each faction before the `split` day, and from it on."""
        return Response(shapes.ComparedSerializer(sheets.compared(_board(request, pk)), many=True).data)

    @_table("member-records", shapes.MemberRecordSerializer(many=True))
    def member_records(self, request: Request, pk: str) -> Response:
        """Each member's record, rating and rivals."""
        board = _board(request, pk)
        found = [_career(each) for each in members.careers(board) if board.selection.member in (None, each.member.pk)]
        return Response(shapes.MemberRecordSerializer(found, many=True).data)

    @extend_schema(parameters=[SelectionSerializer], responses=shapes.GameSerializer(many=True))
    @action(detail=True, url_path="selected-games", filter_backends=[])
    def selected_games(self, request: Request, pk: str) -> Response:
        """The games behind any figure."""
        page = self.paginate_queryset(games.behind(_board(request, pk)))
        return self.get_paginated_response(shapes.GameSerializer(page, many=True).data)

    @_table(
        "stats-file",
        {(200, kind): OpenApiTypes.BINARY for kind in ("text/csv", XLSX, "image/svg+xml")},
        OpenApiParameter("sheet", str, enum=list(sheets.TABLES), default="win-rates"),
        OpenApiParameter("ending", str, enum=["csv", "xlsx", "svg"], default="csv"),
    )
    def stats_file(self, request: Request, pk: str) -> HttpResponse:
        """A table as CSV or XLSX, or its chart as SVG."""
        me, asked = member_of(request, int(pk)), request.query_params
        opened = Reader(request, me.club, me, "", _board(request, pk))
        return pages.file(opened, asked.get("sheet", "win-rates"), asked.get("ending", "csv"))

    @reader("markers", keeping.MarkerSerializer(many=True))
    def markers(self, request: Request, pk: str) -> Response:
        """The rules updates that the trend shows."""
        found = Marker.objects.filter(club=self.get_object()).order_by("day")
        return Response(keeping.MarkerSerializer(found, many=True).data)

    @extend_schema(request=keeping.MarkerSerializer, responses={201: keeping.MarkerSerializer})
    @action(detail=True, methods=["post"], url_path="add-marker")
    def add_marker(self, request: Request, pk: str) -> Response:
        """Mark a rules update on the trend."""
        me = helper_of(request, int(pk))
        marker = Marker.objects.create(club=me.club, **read(keeping.MarkerSerializer, request))
        return Response(keeping.MarkerSerializer(marker).data, status=201)

    @extend_schema(request=keeping.OneMarkerSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="remove-marker")
    def remove_marker(self, request: Request, pk: str) -> Response:
        """Take a rules update off the trend."""
        me = helper_of(request, int(pk))
        get_object_or_404(Marker, club=me.club, pk=read(keeping.OneMarkerSerializer, request)["marker"]).delete()
        return Response(status=204)

    @reader("stats-publication", shapes.PublicationSerializer)
    def stats_publication(self, request: Request, pk: str) -> Response:
        """The dashboard's public address."""
        return Response({"public_url": address(request, self.get_object().pk)})

    @extend_schema(request=keeping.PublishSerializer, responses=shapes.PublicationSerializer)
    @action(detail=True, methods=["post"], url_path="publish-stats")
    def publish_stats(self, request: Request, pk: str) -> Response:
        """Let anyone with the address read the dashboard, with no player's name, or stop that."""
        club_id = admin_of(request, int(pk)).club_id
        keeping.publish(club_id, **read(keeping.PublishSerializer, request))
        return Response({"public_url": address(request, club_id)})


class Counting(Readable):
    def get_queryset(self) -> QuerySet[Any]:
        counts = Q(*(counting(place.club_id) for place in memberships(self.request)), _connector=Q.OR)
        found = super().get_queryset().filter(counts)
        return found.exclude(mended(counts)) if found.model is Game else found


class EventFilter(InClub):
    game = CharFilter()


@resource("events", "event")
class EventViewSet(Counting):
    """Imported events, and the club's own campaigns."""

    queryset = Event.objects.all()
    serializer_class = keeping.EventSerializer
    filterset_class = EventFilter

    def partial_update(self, request: Request, pk: str) -> Response:
        """As an admin or organiser, correct its details."""
        helper_of(request, (event := self.get_object()).club_id)
        shape = keeping.EventSerializer(event)
        shape.update(event, read(keeping.EventSerializer, request, partial=True))
        return Response(shape.data)


@resource("games", "game")
class GameViewSet(Counting):
    """Every game, with those that win rates leave out."""

    queryset = Game.objects.select_related(*games.RELATED)
    serializer_class = shapes.GameSerializer
    filterset_class = by_ids("event", "battle")
