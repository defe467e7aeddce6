"""Pages and the API check what people type with the same serializers."""

from datetime import date

from rest_framework import serializers

from chronicle.challenges.models import KEY_LENGTH, Army, Challenge, Entry, Stage
from chronicle.challenges.progress import State
from chronicle.serializers import PostSerializer, Writing
from clubs.access import member_of
from clubs.api.fields import Count, Flag, Id, Name, Note


class ChallengeInput(serializers.Serializer):
    name = Name()
    starts_on = serializers.DateField(label="First month", help_text="Any day in its first month.")

    def validate_starts_on(self, day: date) -> date:
        if not 2000 <= day.year <= 2100:
            raise serializers.ValidationError("Choose a year from 2000 to 2100.")
        return day


class NewChallengeInput(ChallengeInput):
    club = Id()
    preset = Flag(help_text="Start with the six ready-made months.")


class ChallengeStageInput(serializers.Serializer):
    title = Name()
    brief = Note()
    minimum = Count(required=False, help_text="Models. 1, if left out.")
    prompt = Note(label="Story prompt", optional=True, help_text="A story to tell.")


class NewChallengeStageInput(ChallengeStageInput):
    challenge = Id()


class ChallengeArmyInput(serializers.Serializer):
    name = Name(label="Army's name")
    game = Name(optional=True)


class NewChallengeArmyInput(ChallengeArmyInput):
    challenge = Id()


class ChallengeEntryInput(Writing):
    army = Id(help_text="One of your own, from `challenge-armies/`.")
    stage = Id()
    title = Name(label="What did you paint?", help_text="What was painted.")
    models = Count(required=False, help_text="1, if left out. 0 for a story alone.")
    extra = Flag(help_text="It grows the army, but is not for the month's brief.")
    unit = Id(required=False, allow_null=True, help_text="On one of your own rosters. It then shows as painted.")


class Keyed(serializers.Serializer):
    key = Name(optional=True, max_length=KEY_LENGTH)


class AcceptChallengeEntryInput(serializers.Serializer):
    accepted = serializers.BooleanField(default=True)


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
