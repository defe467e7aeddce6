from rest_framework import serializers

from campaigns.systems.epic.models import Epic, General, Marker, Reward, Troop
from ledger.api import EntrySerializer


class EpicSerializer(serializers.ModelSerializer[Epic]):
    name = serializers.CharField(source="campaign.name")

    class Meta:
        model = Epic
        fields = [
            *("id", "club", "campaign", "name", "step", "turn", "chooser", "first_side", "side", "queue", "unordered"),
            *("clock_ends", "clock_left", "out_of_time", "honour", "power_dice", "dispel_dice"),
            *("counted_by", "count_verdict", "count_objection"),
        ]


class GeneralSerializer(serializers.ModelSerializer[General]):
    locked_seq = serializers.IntegerField(
        source="locked_at", allow_null=True, help_text="Of the entry that sealed their choices."
    )

    class Meta:
        model = General
        fields = [
            *("id", "club", "epic", "army", "member", "roster", "name", "leadership", "colour", "trim", "pattern"),
            *("locked_seq", "number", "honours", "slain", "council", "penalised", "achieved", "verdict", "objection"),
        ]


class TroopSerializer(serializers.ModelSerializer[Troop]):
    class Meta:
        model = Troop
        fields = ["id", "general", "name", "points", "is_character", "is_general", "traits", "state", "left_over"]


class EpicMarkerSerializer(serializers.ModelSerializer[Marker]):
    letter = serializers.CharField()

    class Meta:
        model = Marker
        fields = ["id", "letter", "number", "holder", "contested"]


class RewardSerializer(serializers.ModelSerializer[Reward]):
    class Meta:
        model = Reward
        fields = ["id", "general", "name", "text", "house", "played_in"]


class TallySerializer(serializers.Serializer):
    general = serializers.IntegerField(source="pk")
    side = serializers.IntegerField()
    holds_own_marker = serializers.BooleanField()
    score = serializers.IntegerField()


class EpicTableSerializer(serializers.Serializer):
    troops = TroopSerializer(many=True)
    markers = EpicMarkerSerializer(many=True)
    rewards = RewardSerializer(many=True)
    tallies = TallySerializer(many=True, source="commands")
    scores = serializers.ListField(child=serializers.IntegerField(), help_text="Of sides 1 and 2.")
    winner = serializers.IntegerField(allow_null=True, help_text="A side. Null for a draw, and until the end.")


class ArrivalSerializer(serializers.Serializer):
    troop = serializers.IntegerField(source="troop.pk")
    role = serializers.CharField()
    turn = serializers.IntegerField(
        source="arrival.turn", help_text="The first in which it can come; 0 is before turn 1."
    )
    needs = serializers.IntegerField(source="arrival.needs", allow_null=True, help_text="On a D6, if it has to roll.")
    may = serializers.CharField(source="arrival.may")


class GeneralsPlanSerializer(serializers.Serializer):
    march = serializers.CharField(allow_null=True, help_text="Null unless you may know it.")
    arrivals = ArrivalSerializer(many=True)
    objective = serializers.CharField(source="objective.key", default=None, allow_null=True)


class SealSerializer(serializers.Serializer):
    general = serializers.IntegerField(source="command.pk")
    entry = serializers.IntegerField(source="entry.pk")
    hash = serializers.CharField(source="entry.hash")
    march_holds = serializers.BooleanField(allow_null=True, help_text="It is as sealed. Null until it is revealed.")
    objective_holds = serializers.BooleanField(allow_null=True)


class ChapterSerializer(serializers.Serializer):
    title = serializers.CharField()
    lines = EntrySerializer(many=True)
