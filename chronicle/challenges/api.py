from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from chronicle import publications
from chronicle.api import Administered, Written
from chronicle.challenges import entries, plans, progress, round_ups, serializers
from chronicle.challenges.models import Army, Challenge, Entry, Stage
from clubs.access import admin_of, member_of
from clubs.api.fields import checked
from clubs.api.resources import Readable, by_ids, resource, route


@resource("challenges", "challenge")
class ChallengeViewSet(Administered):
    """Slow-grow challenges. Admins set them."""

    queryset = Challenge.objects.all()
    serializer_class = serializers.ChallengeSerializer

    @route(serializers.ChallengeSerializer, takes=serializers.NewChallengeInput)
    def create(self, request: Request) -> object:
        """As an admin, set a challenge."""
        return plans.start(admin_of(request, self.sent.pop("club")).club_id, **self.sent)

    @route(serializers.ChallengeSerializer, takes=serializers.ChallengeInput)
    def partial_update(self, request: Request, pk: int) -> object:
        """As an admin, change its name or start."""
        return plans.change(self.as_admin(), **self.sent)

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """Only while it has no entries."""
        plans.delete(self.as_admin())

    @route(serializers.ChallengeGrowthSerializer(many=True))
    def grid(self, request: Request, pk: int) -> object:
        """Each army's standing and growth, month by month."""
        challenge = self.get_object()
        return progress.grid(challenge, list(challenge.stages.all()), member_of(request, challenge.club_id))


@resource("challenge-stages", "challenge-stage")
class StageViewSet(Administered):
    """A challenge's months."""

    queryset = Stage.objects.select_related("challenge")
    serializer_class = serializers.ChallengeStageSerializer
    filterset_class = by_ids("challenge", club="challenge__club")
    club_field = "challenge__club"

    @route(serializers.ChallengeStageSerializer, takes=serializers.NewChallengeStageInput)
    def create(self, request: Request) -> object:
        """Add a month after the last."""
        admin_of(request, (challenge := get_object_or_404(Challenge, pk=self.sent.pop("challenge"))).club_id)
        return plans.add_stage(challenge, **self.sent)

    @route(serializers.ChallengeStageSerializer, takes=serializers.ChallengeStageInput)
    def partial_update(self, request: Request, pk: int) -> object:
        """As an admin, change what the month asks for."""
        return plans.change_stage(self.as_admin(), **self.sent)

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """Only the last month, while it has no entries."""
        plans.delete_stage(self.as_admin())

    @route(serializers.ChallengeRoundUpSerializer)
    def round_up(self, request: Request, pk: int) -> object:
        """The month's entries, written up for a blog."""
        return round_ups.of(self.get_object(), request)

    @route(serializers.ChallengeRoundUpSerializer, post=True)
    def publish_round_up(self, request: Request, pk: int) -> object:
        """As an admin, give it a link that needs no account."""
        stage = self.get_object()
        publications.publish(admin_of(request, stage.club_id), stage.subject)
        return round_ups.of(stage, request)

    @route(serializers.ChallengeRoundUpSerializer, post=True)
    def withdraw_round_up(self, request: Request, pk: int) -> object:
        """As an admin, end its link and those of its photos."""
        publications.withdraw((stage := self.as_admin()).subject)
        return round_ups.of(stage, request)


@resource("challenge-armies", "challenge-army")
class ArmyViewSet(Readable):
    """The armies entered in challenges. One needs no roster."""

    queryset = Army.objects.select_related("challenge")
    serializer_class = serializers.ChallengeArmySerializer
    filterset_class = by_ids("challenge", "member", club="challenge__club")
    club_field = "challenge__club"

    @route(serializers.ChallengeArmySerializer, takes=serializers.NewChallengeArmyInput)
    def create(self, request: Request) -> object:
        """Enter an army in a challenge."""
        challenge = get_object_or_404(Challenge, pk=self.sent.pop("challenge"))
        return entries.enter(member_of(request, challenge.club_id), challenge, **self.sent)

    @route(serializers.ChallengeArmySerializer, takes=serializers.ChallengeArmyInput)
    def partial_update(self, request: Request, pk: int) -> object:
        """Change its name or game."""
        return entries.describe(entries.own_army(request, pk), **self.sent)

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """Only while it has no entries."""
        entries.withdraw(entries.own_army(request, pk))


@resource("challenge-entries", "challenge-entry")
class EntryViewSet(Written):
    """What members have painted. An admin hides one through `posts/`."""

    queryset = Entry.objects.select_related("stage", "unit__roster__secret")
    serializer_class = serializers.ChallengeEntrySerializer
    filterset_class = by_ids("stage", "army", club="post__club", challenge="stage__challenge")

    @route(
        serializers.ChallengeEntrySerializer,
        takes=serializers.ChallengeEntryInput,
        parameters=[
            OpenApiParameter("Idempotency-Key", str, "header", description="A repeat returns the first entry.")
        ],
    )
    def create(self, request: Request) -> object:
        """Post what you have painted."""
        self.sent |= checked(serializers.Keyed, {"key": request.headers.get("Idempotency-Key", "")})
        challenge = get_object_or_404(Challenge, stages=self.sent["stage"])
        return entries.post(member_of(request, challenge.club_id), challenge, **self.sent)

    @route(serializers.ChallengeEntrySerializer, takes=serializers.ChallengeEntryInput)
    def partial_update(self, request: Request, pk: int) -> object:
        """As its author. What is left out stays."""
        entries.change(self.as_author(), **self.sent)
        return self.get_object()

    @route()
    def destroy(self, request: Request, pk: int) -> None:
        """With its post and photos."""
        self.delete_post()

    @route(serializers.ChallengeEntrySerializer, takes=serializers.AcceptChallengeEntryInput, path="accept")
    def accept_entry(self, request: Request, pk: int) -> object:
        """As an admin, let it complete its month under the minimum, or take that back."""
        return plans.accept(self.as_admin(), **self.sent)
