"""Rows as they stood earlier, worked out by reading the ledger backwards. They are not to be saved."""

from collections.abc import Iterable

from django.db.models import QuerySet

from ledger import secrecy, values
from ledger.models import Entry, Recorded, Subject


def changes_to(scope: str) -> QuerySet[Entry]:
    """Newest first."""
    mentions = Subject.objects.filter(tag=scope, role=Subject.Role.CHANGED)
    return Entry.objects.filter(pk__in=mentions.values("entry")).order_by("-seq")


def step_back(rows: Iterable[Recorded], parts: Iterable[secrecy.Part]) -> None:
    """Through one entry. A row that it made is then `removed`."""
    by_tag = {row.tag: row for row in rows}
    for part in parts:
        for change in reversed(part.body["changes"]):
            if row := by_tag.get(change["row"]):
                # Text that was erased keeps its later value.
                written = part.asides.get_all(change["before"])
                known = {name: was for name, was in written.items() if was is not values.MISSING}
                before = values.typed(row, known) if change["before"] else {"removed": True}
                for name, value in before.items():
                    setattr(row, name, value)
