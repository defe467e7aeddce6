from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.notices import chat_text
from campaigns.systems.league import wording
from campaigns.systems.league.models import Adjustment, Ballot, Competitor, League, Pairing, Round
from clubs import links


def _figure(source: str | None = None, **options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=None, decimal_places=2, source=source, **options)


def _ids(source: str | None = None, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), source=source, **options)


class NamedScoreSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    given = serializers.CharField(source="source", help_text="result, claimed, judged, voted or favourite.")
    most = serializers.IntegerField(allow_null=True)
    cap = serializers.IntegerField(allow_null=True)


class LimitRiseSerializer(serializers.Serializer):
    day = serializers.DateField()
    points_limit = serializers.IntegerField()


class LeagueSerializer(serializers.ModelSerializer[League]):
    name = serializers.CharField(source="campaign.name")
    game = serializers.CharField(source="campaign.game")
    ends_on = serializers.DateField(source="campaign.ends_on", allow_null=True)
    finished = serializers.BooleanField(source="campaign.finished")
    host = serializers.IntegerField(source="campaign.host_id", allow_null=True)
    organisers = _ids("campaign.organiser_ids")
    named_scores = NamedScoreSerializer(source="named", many=True)
    rises = LimitRiseSerializer(many=True)

    class Meta:
        model = League
        fields = [
            *("id", "club", "campaign", "name", "host", "organisers", "finished", "format", "starts_on", "ends_on"),
            *("rounds_planned", "round_days", "round_minutes", "automatic", "check_in", "has_teams", "points_limit"),
            *("points_step", "profile", "lists", "lists_due", "show_lists", "scoring", "win", "draw", "loss"),
            *("major_win", "major_loss", "free_win", "draw_within", "major_from", "bands", "tie_breaks"),
            *("confirm_hours", "remind_hours", "overdue", "game", "rises", "games_counted", "games_against_one"),
            *("fresh_tables", "cut", "doubles", "team_size", "team_margin", "unique_factions", "named_scores"),
            *("paired_by", "table_scores"),
        ]


class CompetitorSerializer(serializers.ModelSerializer[Competitor]):
    name = serializers.CharField()
    claims = serializers.DictField(child=serializers.IntegerField(), help_text="By a named score's key.")
    marks = serializers.DictField(child=serializers.IntegerField(), help_text="As given by an organiser.")

    class Meta:
        model = Competitor
        fields = [
            *("id", "club", "league", "member", "name", "faction", "team", "dropped", "present", "roster"),
            *("list_state", "list_note", "partner", "claims", "marks", "voted"),
        ]


class PairingSerializer(serializers.ModelSerializer[Pairing]):
    """`winner` and `scores` are in the order of `first` and `second`. Confirm or dispute a result on its `battle`."""

    round = serializers.IntegerField(source="game.round", allow_null=True, help_text="Its number.")
    winner = serializers.IntegerField(source="game.winner", allow_null=True)
    margin = serializers.CharField(source="game.margin")
    scores = _ids("game.scores", allow_null=True)
    verdict = serializers.CharField(help_text="awaiting, confirmed, lapsed (confirmed by time), disputed or ruled.")
    decided = serializers.BooleanField()
    marks = serializers.DictField(child=_ids(), help_text="By a named score's key, both sides' points.")
    share = serializers.SerializerMethodField(help_text="Text for a chat post.")

    class Meta:
        model = Pairing
        fields = [
            *("id", "club", "league", "battle", "round", "table", "first", "second", "first_stand_in"),
            *("second_stand_in", "first_ready", "second_ready", "accepted", "forfeit", "winner", "margin", "scores"),
            *("verdict", "decided", "share", "marks"),
        ]

    def get_share(self, game: Pairing) -> str:
        return chat_text.text(
            wording.invitation(game), links.absolute(self.context["request"], game.get_absolute_url())
        )


class RoundSerializer(serializers.ModelSerializer[Round]):
    draft = serializers.SerializerMethodField(help_text="Pairs of competitors, while it is a draft. Null is a bye.")

    class Meta:
        model = Round
        fields = [
            *("number", "state", "draft", "points_limit", "scenario", "deadline", "clock_ends", "clock_left"),
            "bracket",
        ]

    @extend_schema_field(
        serializers.ListField(child=serializers.ListField(child=serializers.IntegerField(allow_null=True)))
    )
    def get_draft(self, round: Round) -> Any:
        return [[first, second or None] for first, second in round.drafted]


class PlacingSerializer(serializers.Serializer):
    place = serializers.IntegerField(source="row.place")
    competitor = serializers.IntegerField(source="row.player")
    name = serializers.CharField(source="competitor.name")
    score = _figure("row.score")
    played = serializers.IntegerField(source="row.played")
    wins = serializers.IntegerField(source="row.wins")
    draws = serializers.IntegerField(source="row.draws")
    losses = serializers.IntegerField(source="row.losses")
    byes = serializers.IntegerField(source="row.byes")
    adjustment = _figure("row.adjustment")
    schedule = _figure("row.schedule")
    victory_points = serializers.IntegerField(source="row.victory_points")
    difference = serializers.IntegerField(source="row.difference")
    provisional = serializers.IntegerField(source="row.provisional", help_text="Results that are not yet confirmed.")
    uncounted = serializers.IntegerField(source="row.uncounted", help_text="Games that a cap leaves out.")
    why = serializers.CharField(source="row.why")


class TeamSerializer(serializers.Serializer):
    place = serializers.IntegerField()
    name = serializers.CharField()
    score = _figure()
    victory_points = serializers.IntegerField()
    competitors = _ids("players")
    match_points = _figure(help_text="In a team event.")
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class AdjustmentSerializer(serializers.ModelSerializer[Adjustment]):
    class Meta:
        model = Adjustment
        fields = ["competitor", "points", "reason"]


class ScoreTotalsSerializer(serializers.Serializer):
    competitor = serializers.IntegerField()
    scores = serializers.DictField(child=_figure())


class AwardPlaceSerializer(serializers.Serializer):
    place = serializers.IntegerField()
    competitor = serializers.IntegerField(source="competitor.pk")
    score = _figure()


class LeagueAwardSerializer(serializers.Serializer):
    name = serializers.CharField()
    scores = serializers.ListField(child=serializers.CharField())
    contenders = AwardPlaceSerializer(many=True)


class BracketSlotSerializer(serializers.Serializer):
    competitor = serializers.IntegerField(source="competitor.pk")
    seed = serializers.IntegerField()
    through = serializers.BooleanField()


class BracketTieSerializer(serializers.Serializer):
    slots = serializers.ListField(child=BracketSlotSerializer(allow_null=True), help_text="Null until it is decided.")
    pairing = serializers.IntegerField(source="pairing.pk", allow_null=True)


class BracketStageSerializer(serializers.Serializer):
    name = serializers.CharField()
    ties = BracketTieSerializer(many=True)


class BenchSerializer(serializers.Serializer):
    name = serializers.CharField()
    captain = serializers.IntegerField(source="captain.pk", help_text="The competitor to act on.")
    step = serializers.IntegerField()
    question = serializers.CharField(help_text="As in `ballots`.")
    task = serializers.CharField()
    options = _ids("option_ids")
    sealed = serializers.BooleanField()


class TeamMatchSerializer(serializers.Serializer):
    round = serializers.IntegerField(source="round.number")
    teams = serializers.ListField(source="result.teams", child=serializers.CharField())
    first = _ids("match.first", help_text="The first team's line-up.")
    second = _ids("match.second", help_text="Empty for a bye.")
    scores = serializers.ListField(source="result.scores", child=_figure())
    decided = serializers.BooleanField(source="result.decided")
    winner = serializers.IntegerField(source="result.winner", allow_null=True)
    revealed = serializers.ListField(
        source="match.revealed", child=serializers.ListField(child=_ids()), help_text="Both choices at each step."
    )
    proposal = _ids(
        "match.proposal", help_text="Typed match-ups that await agreement: an opponent for each of `first`."
    )
    choosing = BenchSerializer(many=True, help_text="Both teams, until the match has its games.")


class BallotSerializer(serializers.ModelSerializer[Ballot]):
    class Meta:
        model = Ballot
        fields = ["question", "voter", "choice"]


class LeagueStandingsSerializer(serializers.Serializer):
    players = PlacingSerializer(source="placings", many=True)
    teams = TeamSerializer(many=True)
    adjustments = AdjustmentSerializer(many=True)
    totals = ScoreTotalsSerializer(many=True)
    awards = LeagueAwardSerializer(many=True)
    bracket = BracketStageSerializer(many=True)


class LeagueMatterSerializer(serializers.Serializer):
    title = serializers.CharField()
    text = serializers.CharField()
    path = serializers.CharField()


class LeagueDeskSerializer(serializers.Serializer):
    disputes = LeagueMatterSerializer(many=True)
    lists = LeagueMatterSerializer(many=True)
    late = LeagueMatterSerializer(many=True)
    warning = serializers.CharField(help_text="Empty, unless the rounds do not fit before the last day.")


class PastedLineSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    kind = serializers.ChoiceField(["added", "changed", "same"])
    round = serializers.IntegerField(allow_null=True)
    result = serializers.CharField()


class PastePreviewSerializer(serializers.Serializer):
    lines = PastedLineSerializer(many=True)
    problems = serializers.ListField(child=serializers.CharField())
    unknown = serializers.ListField(child=serializers.CharField(), help_text="Names that need `add_players`.")
    suggestions = serializers.DictField(child=serializers.CharField())
    unused = serializers.ListField(child=serializers.CharField())
