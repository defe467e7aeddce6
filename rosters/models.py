from collections.abc import Iterable
from decimal import Decimal

from django.contrib.postgres.fields import ArrayField
from django.db import models as db
from django.urls import reverse
from django.utils.safestring import SafeString

from clubs.models import Member
from clubs.text import NAME_LENGTH
from ledger.models import Recorded
from rosters import factions, heraldry, terms

_TINCTURES = [(name, name) for name in heraldry.TINCTURES]


def points_field() -> "db.DecimalField[Decimal, Decimal]":
    return db.DecimalField(max_digits=10, decimal_places=2, default=Decimal(0))


class Roster(Recorded):
    ledger_name = "roster"

    owner = db.ForeignKey(Member, db.PROTECT, related_name="+")
    name = db.CharField(max_length=NAME_LENGTH)
    game = db.SlugField(default=factions.OLD_WORLD, db_index=False)
    faction = db.CharField(max_length=NAME_LENGTH)
    colour = db.CharField(max_length=16, choices=_TINCTURES, default="red")
    trim = db.CharField(max_length=16, choices=_TINCTURES, default="gold")
    pattern = db.CharField(max_length=16, choices=[(name, name) for name in heraldry.PATTERNS], default="chevron")
    governed_by = db.SlugField(blank=True, db_index=False, help_text="The game system through which it is edited.")

    def get_absolute_url(self) -> str:
        return reverse(f"{self.governed_by}-roster", args=[self.pk])

    @property
    def shield(self) -> SafeString:
        return heraldry.shield(self.colour, self.trim, self.pattern)


class PartOfRoster(Recorded):
    roster = db.ForeignKey(Roster, db.PROTECT, related_name="%(class)s_set")

    class Meta:
        abstract = True

    def scope(self, field: str) -> str:
        return f"roster:{self.roster_id}"


class Unit(PartOfRoster):
    class State(db.TextChoices):
        ACTIVE = "active"
        LOST = "lost"
        RETIRED = "retired"
        RESERVE = "reserve"  # on its player's list, and not recruited yet

    ledger_name = "unit"

    entry = db.CharField(max_length=NAME_LENGTH, help_text="What the army list calls it.")
    name = db.CharField(max_length=NAME_LENGTH, blank=True, help_text="What its player calls it.")
    category = db.CharField(max_length=16, choices=terms.CATEGORIES.items())
    models = db.PositiveSmallIntegerField(default=1)
    min_models = db.PositiveSmallIntegerField(default=1)
    wounds = db.PositiveSmallIntegerField(default=1, help_text="Of one model.")
    points = points_field()
    traits = ArrayField(db.CharField(max_length=16, choices=terms.TRAITS.items()), default=list, blank=True)
    options = db.JSONField(
        default=list, blank=True, help_text='[{"name", "magic"}], and "points" where a list gave them.'
    )
    is_general = db.BooleanField(default=False)
    wizard_level = db.PositiveSmallIntegerField(default=0)
    max_wizard_level = db.PositiveSmallIntegerField(default=0)
    level_points = points_field()
    state = db.CharField(max_length=16, choices=State, default=State.ACTIVE)

    class Meta:
        ordering = ["id"]
        constraints = [
            db.CheckConstraint(condition=db.Q(points__gte=0, models__gte=1, wounds__gte=1), name="unit_has_substance"),
            db.UniqueConstraint(
                fields=["roster"], condition=db.Q(is_general=True, state="active", removed=False), name="one_general"
            ),
        ]

    @property
    def title(self) -> str:
        return self.name or self.entry

    @property
    def active(self) -> bool:
        return self.state == self.State.ACTIVE and not self.removed

    @property
    def trait_names(self) -> dict[str, str]:
        return terms.TRAITS

    @property
    def listed_points(self) -> Decimal:
        return self.total(())

    def total(self, items: Iterable["Item"]) -> Decimal:
        held = sum((item.points for item in items if item.holder_id == self.pk), Decimal(0))
        return terms.total_points(self.points, self.wizard_level, self.level_points, held)


class Item(PartOfRoster):
    """A magic item or spell gained in play. One with no holder, or whose holder is gone, is in the vault."""

    ledger_name = "item"

    holder = db.ForeignKey(Unit, db.PROTECT, null=True, related_name="items")
    kind = db.CharField(max_length=16, choices=[*terms.ITEM_KINDS.items(), (terms.SPELL, "Spell")])
    name = db.CharField(max_length=NAME_LENGTH, blank=True)
    points = points_field()
    lore = db.CharField(max_length=NAME_LENGTH, blank=True)
    number = db.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["id"]

    @property
    def title(self) -> str:
        if self.kind != terms.SPELL:
            return self.name
        return f"{self.name} ({self.lore} {self.number})" if self.name else f"{self.lore} {self.number}"
