"""No roster points at these rows: a unit copies what it needs, so changing them never changes an army."""

from django.contrib.postgres.fields import ArrayField
from django.db import models as db

from clubs.models import Club
from clubs.text import NAME_LENGTH
from rosters import factions, terms


def is_elsewhere(game: str, faction: str) -> bool:
    """Entries are filed by faction alone, and another game's Skaven, say, are not the catalogue's."""
    if game in factions.GAMES:
        return game in (factions.AGE_OF_SIGMAR, factions.FORTY_K)
    return faction in factions.NAMES[factions.OLD_WORLD]


def key_of(name: str) -> str:
    return (factions.bare(name) or name)[:NAME_LENGTH]


class DataFile(db.Model):
    club = db.ForeignKey(Club, db.CASCADE, related_name="+", db_index=False)
    faction = db.CharField(max_length=NAME_LENGTH)
    name = db.CharField(max_length=NAME_LENGTH)
    uploaded_at = db.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [db.UniqueConstraint(fields=["club", "faction"], name="one_data_file_per_faction")]


class ArmyData(db.Model):
    """What all of a club's armies share, and how fetching it is going."""

    club = db.OneToOneField(Club, db.CASCADE, related_name="+")
    items = db.JSONField(default=list, help_text="Magic items and the like, each with its `list` and `keys`.")
    item_lists = db.JSONField(default=dict, help_text="By faction, the lists of items that it chooses from.")
    stat_lines = db.JSONField(default=dict, help_text="See stat_lines.trimmed.")
    fetching = db.BooleanField(default=False)
    worked_at = db.DateTimeField(null=True, help_text="When a server process last got on with the fetch.")
    files_done = db.PositiveSmallIntegerField(default=0)
    files = db.PositiveSmallIntegerField(default=0)
    fetched_at = db.DateTimeField(null=True)
    failure = db.TextField(blank=True)


class UnitEntry(db.Model):
    """From a data file or, with none, remembered from a player. What is not known is null."""

    club = db.ForeignKey(Club, db.CASCADE, related_name="+", db_index=False)
    file = db.ForeignKey(DataFile, db.CASCADE, null=True, related_name="entries")
    place = db.PositiveSmallIntegerField(default=0, help_text="In its file, from 1. A file can list a name twice.")
    faction = db.CharField(max_length=NAME_LENGTH)
    name = db.CharField(max_length=NAME_LENGTH)
    key = db.CharField(max_length=NAME_LENGTH)
    keys = ArrayField(db.CharField(max_length=NAME_LENGTH), help_text="The key of its name in each language.")
    category = db.CharField(max_length=16, choices=terms.CATEGORIES.items())
    traits = ArrayField(db.CharField(max_length=16, choices=terms.TRAITS.items()), default=list)
    wounds = db.PositiveSmallIntegerField(null=True)
    min_models = db.PositiveSmallIntegerField(null=True)
    max_wizard_level = db.PositiveSmallIntegerField(default=0)
    model_points = db.DecimalField(max_digits=10, decimal_places=2, null=True)
    flat_points = db.DecimalField(max_digits=10, decimal_places=2, null=True)
    options = ArrayField(db.CharField(max_length=NAME_LENGTH), default=list)
    node = db.JSONField(null=True, help_text="The unit as its file has it, with all that it may choose.")
    profiled = db.BooleanField(default=False, help_text="Its Wounds and kind are from a stat line, and not guessed.")

    class Meta:
        constraints = [
            db.UniqueConstraint(fields=["club", "faction", "key", "place"], name="one_unit_entry_per_place"),
            db.CheckConstraint(
                condition=db.Q(file=None, place=0) | db.Q(file__isnull=False, place__gt=0), name="placed_in_its_file"
            ),
        ]
