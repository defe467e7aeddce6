from typing import Any

from django.db import migrations

from ledger.migrating import fill_in_events


def died(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "died" if after.get("state") == "lost" else None


def rose(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "rose" if "renown" in after and " rose to " in entry.aside.said else None


def quest(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "quest" if entry.action == "record_quest" and "The quest is finished" in entry.aside.said else None


class Migration(migrations.Migration):
    dependencies = [("conquest", "0001_initial"), ("ledger", "0003_engine")]
    operations = [fill_in_events("unit", died), fill_in_events("career", rose), fill_in_events("domain", quest)]
