from django.apps import AppConfig


class SagasConfig(AppConfig):
    name = "chronicle.sagas"
    label = "sagas"

    def ready(self) -> None:
        from chronicle.sagas import obituaries
        from ledger.actions import acted

        acted.connect(obituaries.prompt)
