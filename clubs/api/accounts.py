from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs import accounts, links, membership
from clubs.access import signed_in_user
from clubs.api import serializers as shapes
from clubs.api.resources import resource
from clubs.api.serializers import read
from clubs.models import ApiToken, Link, User

ISSUED = {201: shapes.IssuedTokenSerializer}


def _with_token(user: User | None, name: str = "API sign-in") -> Response:
    assert user is not None
    token, secret = accounts.issue_token(user, name)
    return Response(shapes.IssuedTokenSerializer({"id": token.pk, "token": secret, "account": user}).data, status=201)


@resource("auth", "auth")
class AuthViewSet(viewsets.ViewSet):
    """The ways in. Each gives a token."""

    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=shapes.SetupSerializer, responses=ISSUED)
    @action(detail=False, methods=["post"], url_path="setup", url_name="setup")
    def first_account(self, request: Request) -> Response:
        """Make the first account and its club, with the code that start-up printed."""
        given = read(shapes.SetupSerializer, request)
        link = links.find(request, Link.Kind.SETUP, given.pop("code"))
        return _with_token(membership.set_up(request, link, **given).user)

    @extend_schema(request=shapes.RegisterSerializer, responses=ISSUED)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Make an account and join a club, with its invitation's code."""
        given = read(shapes.RegisterSerializer, request)
        club = links.inviting_club(request, given.pop("code"))
        return _with_token(membership.join(club, accounts.register(request, **given)).user)

    @extend_schema(request=shapes.RegisterSerializer, responses=ISSUED)
    @action(detail=False, methods=["post"])
    def claim(self, request: Request) -> Response:
        """Make an account and take the place of a player whom an admin added."""
        given = read(shapes.RegisterSerializer, request)
        link = links.find(request, Link.Kind.CLAIM, given.pop("code"))
        with transaction.atomic():
            user = accounts.register(request, **given)
            membership.claim(link, user)
        return _with_token(user)

    @extend_schema(request=shapes.SignInSerializer, responses=ISSUED)
    @action(detail=False, methods=["post"], url_path="sign-in")
    def sign_in(self, request: Request) -> Response:
        """Trade a name and password for a token."""
        return _with_token(accounts.check_password(request._request, **read(shapes.SignInSerializer, request)))

    @extend_schema(request=shapes.ResetSerializer, responses=ISSUED)
    @action(detail=False, methods=["post"])
    def reset(self, request: Request) -> Response:
        """Choose a new password, with a reset link's code. Older tokens stop working."""
        given = read(shapes.ResetSerializer, request)
        link = links.find(request, Link.Kind.RESET, given["code"])
        return _with_token(accounts.reset_password(link, given["password"]))


class AccountView(APIView):
    serializer_class = shapes.AccountSerializer

    def get(self, request: Request) -> Response:
        """Your account, and your place in each club."""
        return Response(shapes.AccountSerializer(signed_in_user(request)).data)

    def patch(self, request: Request) -> Response:
        """Change your e-mail address. It gets nothing else until the link that is sent to it is opened."""
        user, given = signed_in_user(request), read(shapes.AccountSerializer, request, partial=True)
        if "email" in given:
            accounts.set_email(user, given["email"])
        return Response(shapes.AccountSerializer(user).data)


class PasswordView(APIView):
    @extend_schema(request=shapes.PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change your password."""
        given = read(shapes.PasswordChangeSerializer, request)
        accounts.change_password(
            request._request, signed_in_user(request), given["old_password"], given["new_password"]
        )
        return Response(status=204)


@resource("tokens", "token")
class TokenViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Your API tokens."""

    queryset = ApiToken.objects.all()
    serializer_class = shapes.TokenSerializer
    lookup_value_regex = r"\d{1,18}"

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user=self.request.user.pk)

    def destroy(self, request: Request, pk: str) -> Response:
        """Revoke it."""
        self.get_object().delete()
        return Response(status=204)

    @extend_schema(responses=ISSUED)
    def create(self, request: Request) -> Response:
        """Make a token. Its secret is shown once."""
        return _with_token(signed_in_user(request), read(shapes.TokenSerializer, request)["name"])
