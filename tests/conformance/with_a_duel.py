"""The settings, with the one line that a new game system needs."""

from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS, OWN_APPS

OWN_APPS = [*OWN_APPS, "tests.conformance.duel"]
INSTALLED_APPS = [OWN_APPS[-1], *INSTALLED_APPS]
