from django.apps import AppConfig


class WarlordsConfig(AppConfig):
    name = "campaigns.systems.warlords"
    label = "warlords"

    def ready(self) -> None:
        from campaigns import contract
        from campaigns.hexmap import atlas
        from campaigns.notices import diary
        from campaigns.systems.warlords import following, mapping
        from campaigns.systems.warlords.system import Warlords
        from ledger.actions import acted

        contract.register(Warlords())
        atlas.USERS[Warlords.key] = mapping.WarMap()
        diary.SOURCES.append(following.appointments)
        acted.connect(following.rewrite)
