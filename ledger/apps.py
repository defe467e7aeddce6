from django.apps import AppConfig

from clubs.discovery import modules_named


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        modules_named("actions")
