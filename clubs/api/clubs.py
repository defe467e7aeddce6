from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import links, membership
from clubs.access import admin_of, helper_of, signed_in_user
from clubs.api import serializers as shapes
from clubs.api.resources import ClubResource, InClub, resource
from clubs.api.serializers import read
from clubs.models import Club, Member


def link_response(request: Request, path: str) -> Response:
    return Response({"url": links.absolute(request, path), "code": path.rstrip("/").rpartition("/")[2]})


@resource("clubs", "club")
class ClubViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """The clubs that you belong to."""

    queryset = Club.objects.all()
    serializer_class = shapes.ClubSerializer
    club_field = "pk"

    def create(self, request: Request) -> Response:
        """Found a club, as its admin."""
        admin = membership.found_club(signed_in_user(request), **read(shapes.ClubSerializer, request))
        return Response(shapes.ClubSerializer(admin.club).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """As an admin, change its name or time zone."""
        club = admin_of(request, int(pk)).club
        given = read(shapes.ClubSerializer, request, partial=True)
        membership.describe_club(club, **{"name": club.name, "time_zone": club.time_zone, **given})
        return Response(shapes.ClubSerializer(club).data)

    @extend_schema(request=shapes.CodeSerializer, responses={201: shapes.MemberSerializer})
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Join another club with this account."""
        club = links.inviting_club(request, read(shapes.CodeSerializer, request)["code"])
        return Response(shapes.MemberSerializer(membership.join(club, signed_in_user(request))).data, status=201)

    @extend_schema(request=None, responses=shapes.LinkSerializer)
    @action(detail=True, methods=["get", "post"])
    def invitation(self, request: Request, pk: str) -> Response:
        """The club's invitation. A POST replaces it, and the old one stops working."""
        club = admin_of(request, int(pk)).club
        if request.method == "POST":
            membership.replace_invitation(club)
        return link_response(request, links.invitation_path(club))


@resource("members", "member")
class MemberViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """A club's people, with or without an account."""

    queryset = Member.objects.all()
    serializer_class = shapes.MemberSerializer
    filterset_class = InClub

    @extend_schema(request=shapes.NewPlayerSerializer)
    def create(self, request: Request) -> Response:
        """Add a player who has no account."""
        given = read(shapes.NewPlayerSerializer, request)
        player = membership.add_player(helper_of(request, given["club"]).club, given["name"])
        return Response(shapes.MemberSerializer(player).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """As an admin, change a name or role, or whether they are active."""
        member = self.get_object()
        me = admin_of(request, member.club_id)
        given = read(shapes.MemberSerializer, request, partial=True)
        wanted = {"name": member.name, "role": member.role, "active": member.active, **given}
        membership.change_member(member, by=me, **wanted)
        return Response(shapes.MemberSerializer(member).data)

    @extend_schema(request=None, responses=shapes.LinkSerializer)
    @action(detail=True, methods=["post"])
    def link(self, request: Request, pk: str) -> Response:
        """A link that resets this member's password, or lets a player with no account claim their place."""
        member = self.get_object()
        return link_response(request, links.path_for_member(admin_of(request, member.club_id), member))
