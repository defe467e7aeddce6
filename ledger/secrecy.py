"""The one filter that decides who reads the secret part of an entry: for pages, the API and downloads alike.

An entry's own body and sentence are always fit for the whole club, so streams and notifications need no filter.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from clubs.models import Member
from ledger import values
from ledger.models import Entry, Sealed


@dataclass(frozen=True)
class Part:
    """An entry's `inputs`, `result` and `changes` under one secret or, for None, in the open."""

    secret: int | None
    body: dict[str, Any]
    said: str
    asides: values.Asides


def known_to(viewers: Iterable[Member], path: str = "secret") -> Q:
    """`Secret.known_to` as a filter. The viewers are one person's places in their clubs."""
    places = list(viewers)
    opened = Q(**{f"{path}__open": True, f"{path}__club__in": [place.club_id for place in places if place.active]})
    return opened | Q(**{f"{path}__keepers__overlap": [place.pk for place in places]})


def readable(viewers: Iterable[Member]) -> QuerySet[Sealed]:
    places = list(viewers)
    return Sealed.objects.filter(known_to(places)) if places else Sealed.objects.none()


def by_entry(entries: Iterable[Entry], among: QuerySet[Sealed]) -> dict[int, list[Sealed]]:
    found = defaultdict(list)
    for part in among.filter(entry__in=[entry.pk for entry in entries if entry.has_secret]).order_by("secret"):
        found[part.entry_id].append(part)
    return found


def sentences(entry_ids: Sequence[int], viewers: Iterable[Member]) -> dict[int, str]:
    """What these viewers read in place of an entry's open sentence."""
    found: dict[int, str] = {}
    if entry_ids:
        parts = readable(viewers).filter(entry__in=entry_ids).exclude(said="").order_by("secret")
        for pk, said in parts.values_list("entry", "said"):
            found[pk] = f"{found[pk]} {said}" if pk in found else said
    return found


def parts_of(entry: Entry, sealed: Iterable[Sealed]) -> list[Part]:
    aside = getattr(entry, "aside", None)
    opened = Part(None, json.loads(entry.body), aside.said if aside else "", values.Asides(aside and aside.parts))
    return [opened, *(Part(p.secret_id, json.loads(p.body), p.said, values.Asides(p.parts)) for p in sealed)]


def parts_for(entry: Entry, viewer: Member | None) -> list[Part]:
    return parts_of(entry, by_entry([entry], readable([viewer] if viewer else []))[entry.pk])


def every_part(entry: Entry) -> list[Part]:
    """For the ledger's own work. What is drawn from a part must stay under that part's secret."""
    return parts_of(entry, by_entry([entry], Sealed.objects.all())[entry.pk])
