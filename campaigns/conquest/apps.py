from django.apps import AppConfig


class ConquestConfig(AppConfig):
    name = "campaigns.conquest"
    label = "conquest"

    def ready(self) -> None:
        from campaigns import systems
        from campaigns.conquest.system import Conquest

        systems.register(Conquest())
