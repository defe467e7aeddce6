from rest_framework import serializers

from chronicle.rulings.models import QUESTION_LENGTH, Ruling
from chronicle.serializers import Story
from clubs.api.fields import Id, Name


class RulingWording(serializers.Serializer):
    question = Name(max_length=QUESTION_LENGTH)
    answer = Story()
    reasoning = Story()
    pages = Name(label="Rulebook pages", optional=True, help_text="Rulebook page references.")


class AskRuling(RulingWording):
    dispute = Id(required=False, help_text="The log entry of the dispute that it comes from.")


class AdoptRuling(RulingWording):
    question = Name(max_length=QUESTION_LENGTH, required=False)
    supersedes = Id(label="It supersedes", required=False, help_text="The adopted ruling that it replaces.")
    wording = serializers.CharField(required=False, help_text="As you read it. Refused if it has been reworded since.")


class CiteRuling(serializers.Serializer):
    entry = Id(help_text="The log entry that raised the dispute.")


class RulingSerializer(serializers.ModelSerializer[Ruling]):
    cited_in = serializers.SerializerMethodField(help_text="The log entries of disputes.")

    class Meta:
        model = Ruling
        fields = [
            *("id", "club", "asked_by", "question", "answer", "reasoning", "pages", "state", "adopted_by"),
            *("adopted_at", "superseded_by", "cited_in", "created_at", "wording"),
        ]

    def get_cited_in(self, ruling: Ruling) -> list[int]:
        return [each.entry_id for each in ruling.citations.all()]


class NewRuling(AskRuling):
    club = Id()
