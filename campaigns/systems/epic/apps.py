from django.apps import AppConfig


class EpicConfig(AppConfig):
    name = "campaigns.systems.epic"
    label = "epic"

    def ready(self) -> None:
        from campaigns import contract
        from campaigns.systems.epic import following
        from campaigns.systems.epic.system import EpicBattles
        from ledger.actions import acted

        contract.register(EpicBattles())
        acted.connect(following.rewrite)
