from django.apps import AppConfig
from django.db.models import Exists, OuterRef


class ChallengesConfig(AppConfig):
    name = "chronicle.challenges"
    label = "challenges"

    def ready(self) -> None:
        from chronicle.challenges.models import Entry
        from rosters import paint

        paint.register(Exists(Entry.objects.filter(unit=OuterRef("pk"), post__hidden=False)))
