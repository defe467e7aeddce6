"""Setting a challenge and its months. The caller has checked that an admin is asking."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import IntegrityError, transaction

from chronicle import publications
from chronicle.challenges import preset as presets
from chronicle.challenges.models import Challenge, Entry, Stage
from clubs.errors import Refusal, require

MOST_STAGES = 24


@contextmanager
def _own_name() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Refusal("The club already has a challenge of that name. Choose another.") from None


def start(club_id: int, *, name: str, starts_on: date, preset: bool = False) -> Challenge:
    with _own_name():
        challenge = Challenge.objects.create(club_id=club_id, name=name, starts_on=starts_on.replace(day=1))
        if preset:
            Stage.objects.bulk_create(presets.stages(challenge))
    return challenge


def change(challenge: Challenge, *, name: str = "", starts_on: date | None = None) -> Challenge:
    challenge.name = name or challenge.name
    challenge.starts_on = (starts_on or challenge.starts_on).replace(day=1)
    with _own_name():
        challenge.save()
    return challenge


@transaction.atomic
def delete(challenge: Challenge) -> None:
    challenge.lock()
    require(not challenge.stages.filter(entries__isnull=False).exists(), "A challenge with entries cannot be deleted.")
    for stage in challenge.stages.all():
        publications.withdraw(stage.subject)
    challenge.delete()


@transaction.atomic
def add_stage(challenge: Challenge, **fields: Any) -> Stage:
    """After the last. Sending the same month twice running adds it once."""
    challenge.lock()
    last = challenge.stages.last()
    if last and all(getattr(last, name) == value for name, value in fields.items()):
        return last
    number = last.number + 1 if last else 1
    require(number <= MOST_STAGES, f"A challenge has {MOST_STAGES} months at most. Start another.")
    return Stage.objects.create(challenge=challenge, number=number, **fields)


def change_stage(stage: Stage, **fields: Any) -> Stage:
    """A rewritten brief is the club's own, so nobody else is credited with it."""
    if fields.get("brief", stage.brief) != stage.brief:
        stage.origin = Stage.Origin.CLUB
    for name, value in fields.items():
        setattr(stage, name, value)
    stage.save()
    return stage


@transaction.atomic
def delete_stage(stage: Stage) -> None:
    stage.challenge.lock()
    require(not stage.entries.exists(), "A month with entries cannot be removed.")
    require(stage == stage.challenge.stages.last(), "Only the last month can be removed. Rewrite this one instead.")
    publications.withdraw(stage.subject)
    stage.delete()


def accept(entry: Entry, *, accepted: bool) -> Entry:
    entry.accepted = accepted
    entry.save(update_fields=["accepted"])
    return entry
