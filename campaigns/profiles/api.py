from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.profiles import actions
from campaigns.profiles.shelf import Held, Shelf
from clubs.access import member_of
from clubs.api.resources import ClubResource, resource
from clubs.models import Club
from ledger.api import OfferSerializer, listed_offers, reader
from ledger.submit import Actor


class ClubProfileSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="row.pk", allow_null=True, help_text="Null while it is as shipped.")
    key = serializers.CharField(source="profile.key")
    name = serializers.CharField(source="profile.name")
    own = serializers.BooleanField(help_text="The club made it, by copying another.")
    edited = serializers.BooleanField(help_text="It is a shipped profile that the club has changed.")
    values = serializers.SerializerMethodField(help_text="Its credit and sections, with each value's origin.")

    def get_values(self, held: Held) -> dict[str, Any]:
        return held.profile.model_dump(mode="json")


@resource("clubs", "club")
class ProfilesViewSet(ClubResource):
    queryset = Club.objects.all()
    club_field = "pk"

    @reader("profiles", ClubProfileSerializer(many=True))
    def profiles(self, request: Request, pk: str) -> Response:
        """The club's composition profiles: the shipped ones as it has edited them, then its own."""
        shelf = Shelf(member_of(request, int(pk)).club_id)
        return Response(ClubProfileSerializer(list(shelf.held.values()), many=True).data)

    @reader("profile-actions", OfferSerializer(many=True))
    def profile_actions(self, request: Request, pk: str) -> Response:
        """The actions on composition profiles that are open to you now, and the profiles that each may take."""
        me = member_of(request, int(pk))
        return Response(listed_offers(actions.on_shelf.open_to(Shelf(me.club_id), Actor.of(me)), me.club_id))
