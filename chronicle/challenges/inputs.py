"""The shape of what people type. Pages and the API check it with the same serializers."""

from datetime import date

from rest_framework import serializers

from chronicle.challenges.models import KEY_LENGTH
from chronicle.inputs import Writing
from clubs.api.fields import Count, Flag, Id, Name, Note


class ChallengeInput(serializers.Serializer):
    name = Name()
    starts_on = serializers.DateField(help_text="Any day in its first month.")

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
    prompt = Note(optional=True, help_text="A story to tell.")


class NewChallengeStageInput(ChallengeStageInput):
    challenge = Id()


class ChallengeArmyInput(serializers.Serializer):
    name = Name()
    game = Name(optional=True)


class NewChallengeArmyInput(ChallengeArmyInput):
    challenge = Id()


class ChallengeEntryInput(Writing):
    army = Id(help_text="One of your own, from `challenge-armies/`.")
    stage = Id()
    title = Name(help_text="What was painted.")
    models = Count(required=False, help_text="1, if left out. 0 for a story alone.")
    extra = Flag(help_text="It grows the army, but is not for the month's brief.")
    unit = Id(required=False, allow_null=True, help_text="On one of your own rosters. It then shows as painted.")


class Keyed(serializers.Serializer):
    key = Name(optional=True, max_length=KEY_LENGTH)


class AcceptChallengeEntryInput(serializers.Serializer):
    accepted = serializers.BooleanField(default=True)
