"""A campaign's table. Each row is recounted when its roster or one of its battles changes, so reading it is cheap."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q

from campaigns import systems
from campaigns.models import Army, Battle, Campaign, Entrant, Standing
from ledger.models import Subject
from ledger.recorder import Act
from rosters.models import Roster


def summary(act: Act, roster_id: int) -> systems.RosterSummary | None:
    """None for a roster that has been removed, or is in no campaign."""
    key = f"summary:{roster_id}"
    if key not in act.loaded:
        in_memory = act.loaded.get(f"roster:{roster_id}")
        roster = in_memory.roster if in_memory else Roster.everything.get(pk=roster_id)
        system = None if roster.removed else systems.SYSTEMS.get(roster.governed_by)
        act.loaded[key] = system.roster_summary(roster_id, act.loaded) if system else None
    return act.loaded[key]


def rewrite(act: Act, **_: Any) -> None:
    for roster_id in act.ids("roster", Subject.Role.CHANGED):
        if roster := summary(act, roster_id):
            act.topics |= {f"standings:{pk}" for pk in act.ids("campaign")}
            figures = {"points": roster.points, "figures": roster.figures}
            if not Standing.objects.filter(pk=roster.entrant_id).update(**figures):
                Standing.objects.create(pk=roster.entrant_id, **figures)
    decided = [
        change.row.pk
        for change in act.changes
        if isinstance(change.row, Battle) and change.before and {"margin", "winner", "removed"} & set(change.after)
    ]
    if any(isinstance(change.row, Battle) for change in act.changes):
        act.topics |= {f"standings:{pk}" for pk in act.ids("campaign")}
    if decided:
        for roster_id in set(
            Army.everything.filter(battle__in=decided).exclude(roster=None).values_list("roster", flat=True)
        ):
            _recount(roster_id)


def _recount(roster_id: int) -> None:
    won = Q(battle__winner=F("side"))
    record = (
        Army.objects.filter(roster=roster_id)
        .exclude(battle__margin="")
        .aggregate(
            played=Count("pk"),
            wins=Count("pk", filter=won),
            major_wins=Count("pk", filter=won & Q(battle__margin=Battle.Margin.MAJOR)),
            draws=Count("pk", filter=Q(battle__margin=Battle.Margin.DRAW)),
        )
    )
    losses = record.pop("played") - record["wins"] - record["draws"]
    Standing.objects.filter(entrant__roster=roster_id).update(losses=losses, **record)


@dataclass(frozen=True)
class Row:
    place: int
    entrant: Entrant
    standing: Standing
    roster: Roster
    figures: list[int]

    @property
    def record(self) -> str:
        return f"{self.standing.wins}–{self.standing.draws}–{self.standing.losses}"


def entrants_of(campaign: Campaign) -> list[Entrant]:
    return list(campaign.entrants.select_related("roster__owner", "standing").order_by("id"))


def ranked(entrants: list[Entrant]) -> list[Row]:
    """By wins, then major wins, then draws. Equal records share a place."""

    def merit(entrant: Entrant) -> tuple[int, ...]:
        return (entrant.standing.wins, entrant.standing.major_wins, entrant.standing.draws)

    rows: list[Row] = []
    mustered = [entrant for entrant in entrants if entrant.state != Entrant.State.DRAFT]
    for place, entrant in enumerate(sorted(mustered, key=merit, reverse=True), 1):
        figures = [entrant.standing.figures.get(key, 0) for key in systems.of(entrant.campaign).figures]
        tied = rows and merit(rows[-1].entrant) == merit(entrant)
        rows.append(Row(rows[-1].place if tied else place, entrant, entrant.standing, entrant.roster, figures))
    return rows
