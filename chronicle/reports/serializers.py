from rest_framework import serializers

from chronicle import prose
from chronicle.reports.drafts import Report
from chronicle.reports.models import LAST_TURN, Telling
from chronicle.serializers import PhotoSerializer, Writing
from clubs import links
from clubs.api.fields import Count, Flag, Points


class TellingInput(Writing):
    turn = Count(0, LAST_TURN, label="Which part", required=False, help_text="0, the default, is the whole battle.")
    club_only = Flag(
        help_text="For all your tellings of this battle. They leave the club only if you send false, or publish."
    )


class TellingSerializer(serializers.ModelSerializer[Telling]):
    club = serializers.IntegerField(source="post.club_id")
    report = serializers.IntegerField(source="battle_id")
    text = serializers.CharField(source="post.text")
    html = serializers.SerializerMethodField()
    photos = PhotoSerializer(source="post.photos", many=True)
    hidden = serializers.BooleanField(source="post.hidden")
    club_only = serializers.BooleanField(source="stays_in_club")

    class Meta:
        model = Telling
        fields = ["id", "club", "report", "post", "author", "turn", "club_only", "hidden", "text", "html", "photos"]

    def get_html(self, telling: Telling) -> str:
        return prose.html(telling.post.text)


class BattleReportSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="battle.pk", help_text="The same as its battle's.")
    club = serializers.IntegerField(source="battle.club_id")
    campaign = serializers.IntegerField(source="battle.campaign_id")
    title = serializers.CharField(source="table.title")
    result = serializers.CharField()
    played_on = serializers.DateField(source="battle.played_on")
    public_url = serializers.SerializerMethodField(help_text="Null unless it is published.")

    def get_public_url(self, report: Report) -> str | None:
        return links.absolute(self.context["request"], report.public_path) if report.publication else None


class BattleReportUnitSerializer(serializers.Serializer):
    name = serializers.CharField()
    models = serializers.IntegerField()
    points = Points()
    after = serializers.CharField(help_text="Empty until its player has reported.")


class BattleReportArmySerializer(serializers.Serializer):
    id = serializers.IntegerField(source="army.pk")
    side = serializers.IntegerField(source="army.side")
    name = serializers.CharField(source="army.title")
    player_name = serializers.CharField(source="army.player")
    faction = serializers.CharField(source="army.faction")
    role = serializers.CharField(source="showing.role")
    units = BattleReportUnitSerializer(source="showing.units", many=True)
    after = serializers.CharField(source="showing.after")


class WholeBattleReportSerializer(BattleReportSerializer):
    setting = serializers.CharField(source="recount.setting", help_text="The battleplan, or the campaign's turn.")
    briefing = serializers.CharField(source="recount.briefing")
    armies = BattleReportArmySerializer(source="forces", many=True)
    rounds = serializers.ListField(source="recount.rounds", child=serializers.CharField(), help_text="Each score.")
    turning_points = serializers.ListField(source="recount.turning_points", child=serializers.CharField())
    tellings = TellingSerializer(many=True)


class BattleReportCopySerializer(serializers.Serializer):
    markdown = serializers.CharField()
    html = serializers.CharField()
