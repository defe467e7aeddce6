from rest_framework import serializers

from chronicle.challenges.models import Army, Challenge, Entry, Stage
from chronicle.challenges.progress import State
from chronicle.serializers import PostSerializer
from clubs.access import member_of


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    class Meta:
        model = Challenge
        fields = ["id", "club", "name", "starts_on"]


class ChallengeStageSerializer(serializers.ModelSerializer[Stage]):
    club = serializers.IntegerField(source="club_id")
    month = serializers.DateField(help_text="Its first day.")

    class Meta:
        model = Stage
        fields = ["id", "club", "challenge", "number", "month", "title", "brief", "minimum", "prompt", "origin"]


class ChallengeArmySerializer(serializers.ModelSerializer[Army]):
    club = serializers.IntegerField(source="club_id")

    class Meta:
        model = Army
        fields = ["id", "club", "challenge", "member", "name", "game"]


class ChallengeEntrySerializer(serializers.ModelSerializer[Entry]):
    club = serializers.IntegerField(source="club_id")
    challenge = serializers.IntegerField(source="stage.challenge_id")
    unit = serializers.SerializerMethodField(help_text="Null also if you may not see its roster.")
    post = PostSerializer()

    class Meta:
        model = Entry
        fields = ["id", "club", "challenge", "army", "stage", "title", "models", "extra", "accepted", "unit", "post"]

    def get_unit(self, entry: Entry) -> int | None:
        unit = entry.unit_seen_by(member_of(self.context["request"], entry.club_id))
        return unit.pk if unit else None


class ChallengeMonthSerializer(serializers.Serializer):
    stage = serializers.IntegerField(source="stage.pk")
    state = serializers.ChoiceField(State.values)
    models = serializers.IntegerField(help_text="Painted for this month, extras included.")
    total = serializers.IntegerField(help_text="With the months before.")


class ChallengeGrowthSerializer(serializers.Serializer):
    army = ChallengeArmySerializer()
    models = serializers.IntegerField()
    completed = serializers.IntegerField(help_text="Months done or accepted.")
    months = ChallengeMonthSerializer(many=True)


class ChallengeRoundUpSerializer(serializers.Serializer):
    title = serializers.CharField()
    summary = serializers.CharField()
    public_url = serializers.URLField(source="url", allow_null=True, help_text="Null until it is published.")
    markdown = serializers.CharField(help_text="With photos, once it is published.")
    html = serializers.CharField()
