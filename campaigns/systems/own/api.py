from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.systems.own import board, drafts, sheets
from campaigns.systems.own.actions.groups import commands
from campaigns.systems.own.models import Alliance, Contender, Passage, Plot, Venture
from campaigns.systems.own.rules import check, sight, steps
from campaigns.systems.own.rules.playtest import Figures
from campaigns.systems.own.state import load_banner, load_enterprise, load_way, organised
from clubs.access import opened
from clubs.api.fields import Count, Name, Note, OneOf
from clubs.api.resources import Readable, by_ids, resource, route
from ledger.pages import query_id
from ledger.submit import Actor


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class VentureSerializer(serializers.ModelSerializer[Venture]):
    class Meta:
        model = Venture
        fields = ["id", "club", "campaign", "turn", "phase", "repeat", "scenario", "ends_at", "notice", "umpires"]


class ContenderSerializer(serializers.ModelSerializer[Contender]):
    class Meta:
        model = Contender
        fields = ["id", "club", "venture", "roster", "team", "ready_in"]


class PassageSerializer(serializers.ModelSerializer[Passage]):
    class Meta:
        model = Passage
        fields = ["id", "club", "contender", "army", "turn", "sequence", "done"]


class AllianceSerializer(serializers.ModelSerializer[Alliance]):
    class Meta:
        model = Alliance
        fields = ["id", "club", "venture", "key"]


class PlotSerializer(serializers.ModelSerializer[Plot]):
    text = Note()

    class Meta:
        model = Plot
        fields = ["id", "author", "text", "posted_at"]
        read_only_fields = ["author"]


class CountedSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    value = serializers.IntegerField()


class TaggedSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    count = serializers.IntegerField()


class HolderSerializer(serializers.Serializer):
    holder = serializers.CharField(source="id", help_text="As `set-value` takes it.")
    name = serializers.CharField()
    rank = serializers.CharField()
    counters = CountedSerializer(many=True)
    tags = TaggedSerializer(many=True)


class OwnArmySheetSerializer(HolderSerializer):
    units = HolderSerializer(many=True)


class PromptQuestionSerializer(serializers.Serializer):
    key = serializers.CharField()
    subject = serializers.CharField()
    text = serializers.CharField()
    kind = serializers.CharField(help_text="yes, number or pick.")
    options = _texts()


class PromptChoiceSerializer(serializers.Serializer):
    key = serializers.CharField()
    heading = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    detail = serializers.CharField()
    why_not = serializers.CharField()


class PromptSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="ask, choose, roll or go. `open-actions` says which action answers it.")
    title = serializers.CharField()
    questions = PromptQuestionSerializer(many=True)
    choices = PromptChoiceSerializer(many=True)
    may_pass = serializers.BooleanField()


class OwnRowSerializer(serializers.Serializer):
    place = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    figures = serializers.ListField(child=serializers.IntegerField())
    contenders = serializers.ListField(child=serializers.IntegerField())


class OwnTableSerializer(serializers.Serializer):
    name = serializers.CharField()
    hidden = serializers.BooleanField(help_text="It rests on a secret, so it is not ranked for you.")
    headings = _texts()
    rows = OwnRowSerializer(many=True)


class SeenForceSerializer(serializers.Serializer):
    roster = serializers.IntegerField()
    force = serializers.IntegerField()


class SeenPlaceSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="place.number")
    name = serializers.CharField(source="place.name")
    land = serializers.CharField(source="place.land")
    neighbours = serializers.ListField(child=serializers.IntegerField(), source="place.neighbours")
    known = serializers.BooleanField()
    last_seen = serializers.IntegerField(source="turn", allow_null=True, help_text="A turn, if it is out of sight now.")
    owner = serializers.IntegerField(source="owner.number", allow_null=True, default=None, help_text="A roster.")
    values = serializers.DictField(child=serializers.IntegerField())
    forces = SeenForceSerializer(many=True)


class OrderChoiceSerializer(serializers.Serializer):
    order = serializers.CharField()
    place = serializers.IntegerField()


class OwnForceSerializer(serializers.Serializer):
    force = serializers.IntegerField()
    place = serializers.IntegerField()
    given = OrderChoiceSerializer(allow_null=True)
    choices = OrderChoiceSerializer(many=True)


class OwnMatterSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    contender = serializers.IntegerField()
    text = serializers.CharField()


class Revision(serializers.Serializer):
    revision = Count(high=2**31 - 1, required=False)


class DraftChange(Revision):
    do = OneOf(drafts.CHANGES)
    path = Name(optional=True, help_text="Such as charts.0.bands.")
    value = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, max_length=2**20)


class DraftSerializer(serializers.Serializer):
    design = serializers.DictField(help_text="Shaped as its file is.")
    revision = serializers.IntegerField()
    problems = _texts()


class PlaytestTerms(serializers.Serializer):
    runs = Count(1, 100, default=20)
    players = Count(2, 32, default=8)
    battles = Count(1, 50, default=10)
    seed = Count(high=2**31 - 1, default=1)


def _draft(working: drafts.Working) -> object:
    problems = map(str, check.problems(working.design))
    return {"design": working.design.model_dump(mode="json"), "revision": working.revision, "problems": list(problems)}


@resource("ventures", "venture")
class VentureViewSet(Readable):
    """A campaign that runs by its own design. Start one with a club's `start-campaign`, and the system `own`."""

    queryset = Venture.objects.all()
    serializer_class = VentureSerializer
    filterset_class = by_ids("campaign")

    @route(OwnTableSerializer(many=True), exported=True)
    def standings(self, request: Request, pk: int) -> object:
        """Each of the design's tables."""
        game, me = opened(request, load_enterprise, pk)
        tables = sheets.standings(game, game.viewer(me))
        for row in (row for table in tables for row in table["rows"]):
            row["contenders"] = [each.pk for each in row["armies"]]
        return tables

    @route(
        SeenPlaceSerializer(many=True), parameters=[OpenApiParameter("turn", int, description="As that turn began.")]
    )
    def places(self, request: Request, pk: int) -> object:
        """The map, as far as you may see it."""
        game, me = opened(request, load_enterprise, pk)
        if turn := query_id(request, "turn"):
            game.turn_back(me, turn)
        return [
            vars(seen) | {"forces": [{"roster": army.number, "force": force} for army, force in seen.forces]}
            for seen in sight.survey(game.world, game.viewer(me))
        ]

    @route(OwnMatterSerializer(many=True))
    def matters(self, request: Request, pk: int) -> object:
        """What the design has left to the organisers."""
        game, me = organised(request, pk)
        withheld = {} if game.viewer(me).sees_all else {"text": ""}
        return [{"id": each.pk, "contender": each.contender_id, "text": each.text} | withheld for each in game.matters]

    @route(DraftSerializer)
    def draft(self, request: Request, pk: int) -> object:
        """The design as it is being edited, and whatever stops it being played."""
        return _draft(drafts.draft_of(organised(request, pk)[0].campaign))

    @route(DraftSerializer, takes=DraftChange)
    def change_draft(self, request: Request, pk: int) -> object:
        """Make one change to the draft. `adopt-design` puts it into play."""
        campaign, sent = organised(request, pk)[0].campaign, dict(self.sent)
        return _draft(drafts.change(campaign, sent.pop("revision", None), **sent))

    @route(OpenApiTypes.OBJECT, takes=PlaytestTerms)
    def playtest(self, request: Request, pk: int) -> Response:
        """Have bots play the draft. Nothing is stored."""
        (game, _), figures = organised(request, pk), Figures()
        design = drafts.draft_of(game.campaign).design
        drafts.playtest(game, design, figures, **self.sent)
        return Response(figures.report(design))


@resource("contenders", "contender")
class ContenderViewSet(Readable):
    """The armies of such a campaign."""

    queryset = Contender.objects.all()
    serializer_class = ContenderSerializer
    filterset_class = by_ids("venture", "roster")

    @route(OwnArmySheetSerializer)
    def sheet(self, request: Request, pk: int) -> object:
        """Its counters and tags, and its units', as far as you may see them."""
        banner, me = opened(request, load_banner, pk)
        return sheets.army_sheet(banner.enterprise.world, banner.army, banner.enterprise.viewer(me))

    @route(PromptSerializer)
    def menu(self, request: Request, pk: int) -> object:
        """For its own player: what `use-menu` can take."""
        banner, me = opened(request, load_banner, pk)
        commands(banner, Actor.of(me))
        return steps.menu(banner.enterprise.world, banner.army).prompt()

    @route(OwnForceSerializer(many=True))
    def forces(self, request: Request, pk: int) -> object:
        """For its own player: each force, its order, and the orders that it could have."""
        banner, me = opened(request, load_banner, pk)
        commands(banner, Actor.of(me))
        return [
            {
                "force": each.number,
                "place": each.place.number,
                "given": each.order and each.target and {"order": each.order.key, "place": each.target.number},
                "choices": [{"order": order.key, "place": place.number} for order, place in each.choices],
            }
            for each in sheets.forces(banner.enterprise.world, banner.army)
        ]


@resource("passages", "passage")
class PassageViewSet(Readable):
    """An army's way through a sequence, such as a battle's aftermath."""

    queryset = Passage.objects.all()
    serializer_class = PassageSerializer
    filterset_class = by_ids("contender", "army", battle="army__battle")

    @route(PromptSerializer)
    def prompt(self, request: Request, pk: int) -> object:
        """For its own player: what it asks next."""
        way, me = opened(request, load_way, pk)
        commands(way, Actor.of(me))
        return way.play.prompt()


@resource("alliances", "alliance")
class AllianceViewSet(Readable):
    """The teams of such a campaign."""

    queryset = Alliance.objects.all()
    serializer_class = AllianceSerializer
    filterset_class = by_ids("venture")

    @route(PlotSerializer(many=True))
    def plots(self, request: Request, pk: int) -> object:
        """The team's private board, newest first."""
        return board.latest(board.open_board(request, pk)[0])

    @route(PlotSerializer, takes=PlotSerializer, status=201)
    def post_plot(self, request: Request, pk: int) -> object:
        """Write on the team's board."""
        return board.post(*board.open_board(request, pk), self.sent["text"])
