from typing import Any

from django.db import migrations

from ledger.migrating import fill_in_events


def finished(entry: Any, before: dict[str, Any], after: dict[str, Any]) -> str | None:
    return "finished" if after.get("finished") else None


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_engine"), ("ledger", "0003_engine")]
    operations = [fill_in_events("campaign", finished)]
