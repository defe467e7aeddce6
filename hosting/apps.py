from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from hosting.backups import folder

        pre_migrate.connect(folder.before_migrating)
