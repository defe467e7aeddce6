from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.notices import mail, preferences, webhooks
from campaigns.notices.models import TOPICS
from clubs.access import admin_of, signed_in_user
from clubs.api.resources import ClubResource, resource
from clubs.api.serializers import read
from clubs.models import Club


class WebhookSerializer(serializers.Serializer):
    number = serializers.CharField(help_text="Discord's id for it. Its token is never given back.")
    thread = serializers.CharField()
    topics = serializers.ListField(child=serializers.CharField())
    fault = serializers.CharField(help_text="Why it is no longer used, if it is not.")


class NoticeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    member_name = serializers.CharField(source="to", allow_null=True, help_text="Null for a Discord post.")
    topic = serializers.CharField()
    title = serializers.CharField()
    created_at = serializers.DateTimeField()
    due_at = serializers.DateTimeField()
    attempts = serializers.IntegerField()
    error = serializers.CharField()


class NoticePileSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    messages = NoticeSerializer(many=True, help_text=f"At most {webhooks.SHOWN}.")


class ClubNoticesSerializer(serializers.Serializer):
    webhook = WebhookSerializer(allow_null=True)
    mail_is_set_up = serializers.BooleanField()
    queued = NoticePileSerializer()
    failed = NoticePileSerializer()
    sent = NoticePileSerializer()


class WebhookChange(serializers.Serializer):
    address = serializers.CharField(required=False, allow_blank=True, max_length=500, help_text="Omit it to keep it.")
    topics = serializers.ListField(child=serializers.ChoiceField(list(TOPICS)), required=False, max_length=len(TOPICS))


class OwnNoticesSerializer(serializers.Serializer):
    wants_mail = serializers.BooleanField()
    mail_is_set_up = serializers.BooleanField(read_only=True)
    calendar_url = serializers.CharField(read_only=True, allow_null=True)
    webcal_url = serializers.CharField(read_only=True, allow_null=True)


def _overview(club: Club) -> Response:
    return Response(ClubNoticesSerializer(webhooks.overview(club)).data)


@resource("clubs", "club")
class ClubNoticesViewSet(ClubResource):
    queryset = Club.objects.all()
    club_field = "pk"

    @extend_schema(responses=ClubNoticesSerializer)
    @action(detail=True)
    def notices(self, request: Request, pk: str) -> Response:
        """The club's Discord webhook, and the posts and e-mails that are queued, failed or sent."""
        return _overview(admin_of(request, int(pk)).club)

    @extend_schema(request=WebhookChange, responses=ClubNoticesSerializer)
    @action(detail=True, methods=["post"], url_path="notices/webhook")
    def notices_webhook(self, request: Request, pk: str) -> Response:
        """Set the webhook's address, its topics, or both."""
        webhooks.save(request, club := admin_of(request, int(pk)).club, **read(WebhookChange, request))
        return _overview(club)

    @extend_schema(request=None, responses=ClubNoticesSerializer)
    @action(detail=True, methods=["post"], url_path="notices/test")
    def notices_test(self, request: Request, pk: str) -> Response:
        """Queue a test post, and retry now any posts that are waiting."""
        webhooks.send_test(club := admin_of(request, int(pk)).club)
        return _overview(club)

    @extend_schema(request=None, responses=ClubNoticesSerializer)
    @action(detail=True, methods=["post"], url_path="notices/remove")
    def notices_remove(self, request: Request, pk: str) -> Response:
        """Remove the webhook, and the posts that are queued for it."""
        webhooks.remove(club := admin_of(request, int(pk)).club)
        return _overview(club)


def _own(request: Request) -> Response:
    chosen = preferences.of(signed_in_user(request))
    facts = {"wants_mail": chosen.wants_mail, "mail_is_set_up": mail.is_set_up()}
    return Response(OwnNoticesSerializer({**facts, **preferences.calendar_links(request, chosen)}).data)


@resource("account", "account")
class OwnNoticesViewSet(viewsets.ViewSet):
    serializer_class = OwnNoticesSerializer

    @action(detail=False)
    def notices(self, request: Request) -> Response:
        """Whether you get e-mail, and your calendar's address."""
        return _own(request)

    @action(detail=False, methods=["post"], url_path="notices/mail")
    def notices_mail(self, request: Request) -> Response:
        """Switch your e-mail on or off."""
        preferences.set_mail(signed_in_user(request), wanted=read(OwnNoticesSerializer, request)["wants_mail"])
        return _own(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def calendar(self, request: Request) -> Response:
        """Make a private address for your calendar. Any older one stops working."""
        preferences.set_calendar(signed_in_user(request), wanted=True)
        return _own(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"], url_path="calendar/revoke")
    def calendar_revoke(self, request: Request) -> Response:
        """Stop your calendar's address from working."""
        preferences.set_calendar(signed_in_user(request), wanted=False)
        return _own(request)
