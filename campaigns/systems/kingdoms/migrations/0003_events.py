from typing import Any

from django.db import migrations

from ledger.migrating import fill_in_events


def out(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "out" if after.get("out") else None


def died(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return ("monarch-died" if before.get("monarch") else "died") if after.get("removed") else None


class Migration(migrations.Migration):
    dependencies = [("kingdoms", "0002_trust"), ("ledger", "0003_engine")]
    operations = [fill_in_events("kingdom", out), fill_in_events("character", died)]
