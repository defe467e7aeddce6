from typing import Any

from django.db import migrations

from ledger.migrating import fill_in_events


def out(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "out" if after.get("state") == "out" else None


def destroyed(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "destroyed" if after.get("removed") and " destroyed." in entry.aside.said else None


class Migration(migrations.Migration):
    dependencies = [("warlords", "0002_trust"), ("ledger", "0003_engine")]
    operations = [fill_in_events("warlord", out), fill_in_events("force", destroyed)]
