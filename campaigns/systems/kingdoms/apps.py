from django.apps import AppConfig


class KingdomsConfig(AppConfig):
    name = "campaigns.systems.kingdoms"
    label = "kingdoms"

    def ready(self) -> None:
        from campaigns import contract
        from campaigns.hexmap import atlas
        from campaigns.notices import diary
        from campaigns.systems.kingdoms import following, mapping
        from campaigns.systems.kingdoms.system import Kingdoms
        from ledger.actions import acted

        contract.register(Kingdoms())
        atlas.USERS[Kingdoms.key] = mapping.KingdomsMap()
        diary.SOURCES.append(following.appointments)
        acted.connect(following.rewrite)
