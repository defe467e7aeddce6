from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import admin_of, signed_in_user
from clubs.api.fields import Name
from clubs.api.resources import ClubResource, resource
from clubs.api.serializers import MemberSerializer, read
from clubs.models import Club, Member
from hosting.portability import leaving, views
from ledger.api import reader

ZIP = {(200, "application/zip"): OpenApiTypes.BINARY}


class ForGoodSerializer(serializers.Serializer):
    nicknames = serializers.ListField(child=Name(), max_length=20, required=False, help_text="Other names to take out.")
    confirm = serializers.BooleanField(help_text="It must be true, since this cannot be undone.")

    def validate_confirm(self, confirm: bool) -> bool:
        if not confirm:
            raise serializers.ValidationError("This cannot be undone. Send true to go ahead.")
        return confirm


def _anonymised(request: Request, member: Member, *, by: Member) -> Response:
    nicknames = read(ForGoodSerializer, request).get("nicknames", ())
    return Response(MemberSerializer(leaving.anonymise(member, by=by, nicknames=nicknames)).data)


@resource("account", "account")
class OwnDataViewSet(viewsets.ViewSet):
    @extend_schema(responses=ZIP)
    @action(detail=False)
    def export(self, request: Request) -> StreamingHttpResponse:
        """Your own data from all of your clubs, with your own secrets, as a zip."""
        return views.own_file(request._request, signed_in_user(request))


@resource("clubs", "club")
class ClubDataViewSet(ClubResource):
    queryset = Club.objects.all()
    club_field = "pk"

    @reader("export", ZIP)
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        """As an admin, the club's data less any secrets still in play, as a zip that `verify_ledger` can check."""
        return views.club_file(request._request, admin_of(request, int(pk)).club)

    @extend_schema(request=ForGoodSerializer, responses=MemberSerializer)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        """Leave and be anonymised. Your posts and photos are deleted, and so is an account with no other club."""
        member = leaving.place_of(signed_in_user(request), int(pk))
        return _anonymised(request, member, by=member)


@resource("members", "member")
class MemberDataViewSet(ClubResource):
    queryset = Member.objects.all()

    @extend_schema(request=ForGoodSerializer, responses=MemberSerializer)
    @action(detail=True, methods=["post"])
    def anonymise(self, request: Request, pk: str) -> Response:
        """As an admin, anonymise a player who has no account, or who has been removed."""
        member = self.get_object()
        return _anonymised(request, member, by=admin_of(request, member.club_id))
