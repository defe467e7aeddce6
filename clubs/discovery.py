"""Finding the parts of every installed app, so that a new one needs only its line in the settings."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from django.apps import apps
from django.conf import settings


def modules_named(name: str) -> list[ModuleType]:
    """Imports each of our modules that has this name, or is in a package that has."""
    found: dict[str, None] = {}
    for app in (each for each in apps.get_app_configs() if each.name in settings.OWN_APPS):
        for file in sorted(Path(app.path).rglob("*.py")):
            if name in (parts := file.relative_to(app.path).with_suffix("").parts) and parts[-1] != "__init__":
                found[".".join([app.name, *parts])] = None
    return [import_module(each) for each in found]
