from django.apps import AppConfig


class NinthAgeConfig(AppConfig):
    name = "campaigns.systems.ninth_age"
    label = "ninth_age"

    def ready(self) -> None:
        from campaigns import contract
        from campaigns.systems.ninth_age.actions.groups import offers
        from rosters.factions import NINTH_AGE

        contract.GAME_OFFERS[NINTH_AGE] = offers
