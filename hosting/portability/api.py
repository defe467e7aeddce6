from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from clubs.access import admin_of, signed_in_user
from clubs.api.fields import Id, Name
from clubs.api.resources import ClubResource, Resource, beneath, resource, route
from clubs.api.serializers import MemberSerializer
from clubs.models import Club, Member
from hosting.portability import departures, merges, views

ZIP = {(200, "application/zip"): OpenApiTypes.BINARY}


class ConfirmedSerializer(serializers.Serializer):
    confirm = serializers.BooleanField(help_text="It must be true, since this cannot be undone.")

    def validate_confirm(self, confirm: bool) -> bool:
        if not confirm:
            raise serializers.ValidationError("This cannot be undone. Send true to go ahead.")
        return confirm


class ForGoodSerializer(ConfirmedSerializer):
    nicknames = serializers.ListField(child=Name(), max_length=20, required=False, help_text="Other names to take out.")


class MergeMembersSerializer(ConfirmedSerializer):
    into = Id(help_text="The member to keep.")


@resource("account", "account")
class OwnDataViewSet(Resource):
    @route(ZIP)
    def export(self, request: Request) -> StreamingHttpResponse:
        """Your own data from all of your clubs, with your own secrets, as a zip."""
        return views.own_file(request._request, signed_in_user(request))


@beneath(Club)
class ClubDataViewSet(ClubResource):
    @route(ZIP)
    def export(self, request: Request, pk: int) -> StreamingHttpResponse:
        """As an admin, the club's data less any secrets still in play, as a zip that `verify_ledger` can check."""
        return views.club_file(request._request, admin_of(request, pk).club)

    @route(MemberSerializer, takes=ForGoodSerializer)
    def leave(self, request: Request, pk: int) -> object:
        """Leave and be anonymised. Your posts and photos are deleted, and so is an account with no other club."""
        member = departures.place_of(signed_in_user(request), pk)
        return departures.anonymise(member, by=member, nicknames=self.sent.get("nicknames", ()))


@beneath(Member)
class MemberDataViewSet(ClubResource):
    @route(MemberSerializer, takes=ForGoodSerializer)
    def anonymise(self, request: Request, pk: int) -> object:
        """As an admin, anonymise a player who has no account, or who has been removed."""
        member = self.get_object()
        return departures.anonymise(
            member, by=admin_of(request, member.club_id), nicknames=self.sent.get("nicknames", ())
        )

    @route(MemberSerializer, takes=MergeMembersSerializer)
    def merge(self, request: Request, pk: int) -> object:
        """As an admin, give all that this member has, with their secrets and account, to another."""
        going = self.get_object()
        me = admin_of(request, going.club_id)
        return merges.merge(going, get_object_or_404(me.club.members, pk=self.sent["into"]), by=me)
