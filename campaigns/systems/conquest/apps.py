from django.apps import AppConfig


class ConquestConfig(AppConfig):
    name = "campaigns.systems.conquest"
    label = "conquest"

    def ready(self) -> None:
        from campaigns import contract
        from campaigns.systems.conquest.system import Conquest

        contract.register(Conquest())
