"""A club's data as one zip, less the secrets still in play. docs/formats.md describes the format."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.db.models import Q

from chronicle.models import Post, Publication
from clubs.models import Club, Image, Member
from hosting.portability import archive, resources
from hosting.portability.tables import rows_of
from ledger import download
from ledger.values import recorded_models
from stats.models import Result, counting

FORMAT = "musterhall-export"
# Copied whole, so none of these may ever hold a secret.
TABLES = {
    "rule-packs": "campaigns.RulePack",
    "maps": "hexmap.MapVersion",
    "held-land": "hexmap.HeldLand",
    "places": "places.PlanVersion",
    "club-games": "rosters.ClubGame",
    "profiles": "rosters.ClubProfile",
    "catalogue-files": "catalogue.DataFile",
    "catalogue-shared": "catalogue.ArmyData",
    "catalogue-entries": "catalogue.UnitEntry",
    "factions": "stats.Faction",
    "results-players": "stats.Player",
    "results-totals": "stats.Total",
    "results-markers": "stats.Marker",
    "ruling-comments": "rulings.Comment",
    "ruling-citations": "rulings.Citation",
    **{model.exported_as: model._meta.label for model in recorded_models().values() if model.exported_as},
}


def write_club_export(club: Club, target: Path | IO[bytes]) -> None:
    with archive.writing(target) as out:
        club = Club.objects.get(pk=club.pk)  # as the snapshot has it
        viewer = resources.stand_in(club)
        out.text(download.NAME_IN_EXPORT, download.chunks(club.pk, viewer))
        tokens = set(Publication.objects.filter(club=club).values_list("token", flat=True))
        for prefix, viewset in resources.lists().items():
            _write_resource(out, viewer, prefix, viewset, tokens)
        for name, label in TABLES.items():
            rows = rows_of(model := apps.get_model(label), club.pk)
            standing = rows.filter(counting(club.pk)) if issubclass(model, Result) else rows
            out.rows(f"tables/{name}.json", standing.values().iterator())
        # A photo that no post shows yet is its uploader's alone, and so is one in a private list's lore.
        shown = Q(photo=None) | Q(photo__post__in=Post.objects.seen_by(viewer))
        out.pictures("", Image.objects.filter(shown, club=club))
        out.manifest(FORMAT, club={"id": club.pk, "name": club.name, "time_zone": club.time_zone})


def _write_resource(out: archive.Archive, viewer: Member, prefix: str, viewset: Any, tokens: set[str]) -> None:
    readers, ids = resources.readers(prefix), []

    def listed() -> Iterator[dict[str, Any]]:
        for row in resources.rows(viewer, viewset):
            if readers:
                ids.append(row["id"])
            yield {name: None if _is_link(value, tokens) else value for name, value in row.items()}

    out.rows(f"api/{prefix}.json", listed())
    for owner, reader in readers:
        out.rows(f"api/{prefix}/{reader.url_path}.json", resources.worked_out(viewer, owner, reader, ids))


def _is_link(value: Any, tokens: set[str]) -> bool:
    """The address of a published page, which lets in anyone who holds it."""
    return isinstance(value, str) and " " not in value and not tokens.isdisjoint(value.split("/"))
