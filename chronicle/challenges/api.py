from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from chronicle import posts, publishing
from chronicle.api import readable
from chronicle.challenges import entering, inputs, planning, progress, round_ups, serializers
from chronicle.challenges.models import Army, Challenge, Entry, Stage
from chronicle.inputs import checked
from clubs import links
from clubs.access import admin_of, member_of
from clubs.api.paging import NewestFirst
from clubs.api.resources import IdFilter, Readable, resource
from clubs.api.serializers import read


class Replying(Readable):
    def reply(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status=status)


class ChallengeFilter(FilterSet):
    club = IdFilter()


@resource("challenges", "challenge")
class ChallengeViewSet(Replying):
    """Slow-grow challenges. Admins set them."""

    queryset = Challenge.objects.all()
    serializer_class = serializers.ChallengeSerializer
    filterset_class = ChallengeFilter

    @extend_schema(request=inputs.NewChallengeInput)
    def create(self, request: Request) -> Response:
        """As an admin, set a challenge."""
        given = read(inputs.NewChallengeInput, request)
        return self.reply(planning.start(admin_of(request, given.pop("club")).club_id, **given), 201)

    @extend_schema(request=inputs.ChallengeInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """As an admin, change its name or start."""
        admin_of(request, (challenge := self.get_object()).club_id)
        planning.change(challenge, **read(inputs.ChallengeInput, request, partial=True))
        return self.reply(challenge)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only while it has no entries."""
        admin_of(request, (challenge := self.get_object()).club_id)
        planning.delete(challenge)
        return Response(status=204)

    @extend_schema(responses=serializers.ChallengeGrowthSerializer(many=True))
    @action(detail=True, pagination_class=None, filterset_class=None)
    def grid(self, request: Request, pk: str) -> Response:
        """Each army's standing and growth, month by month."""
        challenge = self.get_object()
        rows = progress.grid(challenge, list(challenge.stages.all()), member_of(request, challenge.club_id))
        return Response(serializers.ChallengeGrowthSerializer(rows, many=True).data)


class StageFilter(FilterSet):
    club = IdFilter("challenge__club")
    challenge = IdFilter()


@resource("challenge-stages", "challenge-stage")
class StageViewSet(Replying):
    """A challenge's months."""

    queryset = Stage.objects.select_related("challenge")
    serializer_class = serializers.ChallengeStageSerializer
    filterset_class = StageFilter
    club_field = "challenge__club"

    @extend_schema(request=inputs.NewChallengeStageInput)
    def create(self, request: Request) -> Response:
        """Add a month after the last."""
        given = read(inputs.NewChallengeStageInput, request)
        admin_of(request, (challenge := get_object_or_404(Challenge, pk=given.pop("challenge"))).club_id)
        return self.reply(planning.add_stage(challenge, **given), 201)

    @extend_schema(request=inputs.ChallengeStageInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """As an admin, change what the month asks for."""
        admin_of(request, (stage := self.get_object()).club_id)
        planning.change_stage(stage, **read(inputs.ChallengeStageInput, request, partial=True))
        return self.reply(stage)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only the last month, while it has no entries."""
        admin_of(request, (stage := self.get_object()).club_id)
        planning.delete_stage(stage)
        return Response(status=204)

    def _round_up(self, stage: Stage) -> Response:
        found = round_ups.of(stage, partial(links.absolute, self.request))
        return Response(serializers.ChallengeRoundUpSerializer(found).data)

    @extend_schema(responses=serializers.ChallengeRoundUpSerializer)
    @action(detail=True, url_path="round-up")
    def round_up(self, request: Request, pk: str) -> Response:
        """The month's entries, written up for a blog."""
        return self._round_up(self.get_object())

    @extend_schema(request=None, responses=serializers.ChallengeRoundUpSerializer)
    @action(detail=True, methods=["post"], url_path="publish-round-up")
    def publish_round_up(self, request: Request, pk: str) -> Response:
        """As an admin, give it a link that needs no account."""
        stage = self.get_object()
        publishing.publish(admin_of(request, stage.club_id), stage.subject)
        return self._round_up(stage)

    @extend_schema(request=None, responses=serializers.ChallengeRoundUpSerializer)
    @action(detail=True, methods=["post"], url_path="withdraw-round-up")
    def withdraw_round_up(self, request: Request, pk: str) -> Response:
        """As an admin, end its link and those of its photos."""
        admin_of(request, (stage := self.get_object()).club_id)
        publishing.withdraw(stage.subject)
        return self._round_up(stage)


class ArmyFilter(StageFilter):
    member = IdFilter()


@resource("challenge-armies", "challenge-army")
class ArmyViewSet(Replying):
    """The armies entered in challenges. One needs no roster."""

    queryset = Army.objects.select_related("challenge")
    serializer_class = serializers.ChallengeArmySerializer
    filterset_class = ArmyFilter
    club_field = "challenge__club"

    @extend_schema(request=inputs.NewChallengeArmyInput)
    def create(self, request: Request) -> Response:
        """Enter an army in a challenge."""
        given = read(inputs.NewChallengeArmyInput, request)
        challenge = get_object_or_404(Challenge, pk=given.pop("challenge"))
        return self.reply(entering.enter(member_of(request, challenge.club_id), challenge, **given), 201)

    @extend_schema(request=inputs.ChallengeArmyInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change its name or game."""
        army = self.get_object()
        entering.may_keep(member_of(request, army.club_id), army)
        entering.describe(army, **read(inputs.ChallengeArmyInput, request, partial=True))
        return self.reply(army)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only while it has no entries."""
        army = self.get_object()
        entering.may_keep(member_of(request, army.club_id), army)
        entering.withdraw(army)
        return Response(status=204)


class EntryFilter(FilterSet):
    club = IdFilter("post__club")
    challenge = IdFilter("stage__challenge")
    stage = IdFilter()
    army = IdFilter()


@resource("challenge-entries", "challenge-entry")
class EntryViewSet(Replying):
    """What members have painted. An admin hides one through `posts/`."""

    queryset = Entry.objects.select_related("post", "stage", "unit__roster__secret").prefetch_related(
        posts.with_photos("post__")
    )
    serializer_class = serializers.ChallengeEntrySerializer
    filterset_class = EntryFilter
    pagination_class = NewestFirst
    club_field = "post__club"

    def get_queryset(self) -> QuerySet[Entry]:
        return super().get_queryset().filter(readable(self.request, "post__"))

    @extend_schema(
        request=inputs.ChallengeEntryInput,
        parameters=[
            OpenApiParameter("Idempotency-Key", str, "header", description="A repeat returns the first entry.")
        ],
    )
    def create(self, request: Request) -> Response:
        """Post what you have painted."""
        given = read(inputs.ChallengeEntryInput, request)
        given |= checked(inputs.Keyed, {"key": request.headers.get("Idempotency-Key", "")})
        challenge = get_object_or_404(Challenge, stages=given["stage"])
        return self.reply(entering.post(member_of(request, challenge.club_id), challenge, **given), 201)

    @extend_schema(request=inputs.ChallengeEntryInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """As its author. What is left out stays."""
        entry = self.get_object()
        posts.may_change(me := member_of(request, entry.club_id), entry.post)
        entering.change(me, entry, **read(inputs.ChallengeEntryInput, request, partial=True))
        return self.reply(self.get_object())

    def destroy(self, request: Request, pk: str) -> Response:
        """With its post and photos."""
        entry = self.get_object()
        posts.delete(member_of(request, entry.club_id), entry.post)
        return Response(status=204)

    @extend_schema(request=inputs.AcceptChallengeEntryInput)
    @action(detail=True, methods=["post"], url_path="accept")
    def accept_entry(self, request: Request, pk: str) -> Response:
        """As an admin, let it complete its month under the minimum, or take that back."""
        admin_of(request, (entry := self.get_object()).club_id)
        planning.accept(entry, **read(inputs.AcceptChallengeEntryInput, request))
        return self.reply(entry)
