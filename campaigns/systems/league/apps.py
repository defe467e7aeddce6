from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "campaigns.systems.league"
    label = "league"

    def ready(self) -> None:
        from campaigns import contract
        from campaigns.notices import diary
        from campaigns.systems.league import calendar, following
        from campaigns.systems.league.system import Leagues
        from ledger.actions import acted

        contract.register(Leagues())
        diary.SOURCES.append(calendar.appointments)
        acted.connect(following.rewrite)
