from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, ClassVar, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models as db
from django.urls import reverse
from django.utils.safestring import SafeString

from clubs.models import Member
from clubs.text import NAME_LENGTH
from ledger.models import Recorded, Secret, Standing
from rosters import composition, factions, heraldry, terms

_TINCTURES = [(name, name) for name in heraldry.TINCTURES]


def points_field() -> "db.DecimalField[Decimal, Decimal]":
    return db.DecimalField(max_digits=10, decimal_places=2, default=Decimal(0))


def game_field() -> "db.CharField[str, str]":
    return db.CharField(
        max_length=NAME_LENGTH, default=factions.OLD_WORLD, help_text="A shipped game's key, or another game's name."
    )


class NotPrivate(Standing):
    """What a page gets if it forgets to say who is looking. `sight` finds more for a viewer."""

    def get_queryset(self) -> db.QuerySet[Any]:
        return super().get_queryset().exclude(visibility="private")


class NotHidden(Standing):
    """The parts of rosters that the whole club may read whole."""

    def get_queryset(self) -> db.QuerySet[Any]:
        return super().get_queryset().filter(roster__visibility__in=["club", "link"], roster__hide_items=False)


class Roster(Recorded):
    """One that no game system governs is a *list*, which its player edits freely."""

    class Visibility(db.TextChoices):
        PRIVATE = "private", "Only me"
        CLUB = "club", "The club"
        LINK = "link", "The club, and anyone with the link"

    ledger_name = "roster"

    owner = db.ForeignKey(Member, db.PROTECT, related_name="+")
    name = db.CharField(max_length=NAME_LENGTH)
    game = game_field()
    faction = db.CharField(max_length=NAME_LENGTH)
    colour = db.CharField(max_length=16, choices=_TINCTURES, default="red")
    trim = db.CharField(max_length=16, choices=_TINCTURES, default="gold")
    pattern = db.CharField(max_length=16, choices=[(name, name) for name in heraldry.PATTERNS], default="chevron")
    governed_by = db.SlugField(blank=True, db_index=False, help_text="The game system through which it is edited.")
    profile = db.SlugField(blank=True, db_index=False, help_text="The key of its composition profile.")
    points_limit = db.PositiveIntegerField(null=True)
    waivers = db.JSONField(default=dict, help_text="By a breach's key, the reason why an organiser allows it.")
    visibility = db.CharField(max_length=16, choices=Visibility, default=Visibility.CLUB)
    hide_items = db.BooleanField(default=False, help_text="Others see its units, and only the options revealed.")
    link_number = db.PositiveIntegerField(default=0, help_text="Signed into its link, so that an old link stays dead.")
    text = db.TextField(blank=True, help_text="In place of units, for a list that was handed in as text.")
    secret = db.ForeignKey(Secret, db.PROTECT, null=True, related_name="+", db_index=False)

    objects: ClassVar[db.Manager["Roster"]] = NotPrivate()
    unmasked: ClassVar[db.Manager["Roster"]] = Standing()  # for actions, and never for a page

    def get_absolute_url(self) -> str:
        return reverse(f"{self.governed_by}-roster" if self.governed_by else "list", args=[self.pk])

    def scope(self, field: str) -> str:
        """A waiver is kept apart, so that it never stops a player from undoing their own edits."""
        return f"waivers:{self.pk}" if field == "waivers" else self.tag

    @property
    def shield(self) -> SafeString:
        return heraldry.shield(self.colour, self.trim, self.pattern)


class PartOfRoster(Recorded):
    part_of = "roster"
    roster = db.ForeignKey(Roster, db.PROTECT, related_name="%(class)s_set")

    objects: ClassVar[db.Manager[Self]] = NotHidden()
    unmasked: ClassVar[db.Manager[Self]] = Standing()

    class Meta:
        abstract = True


class Unit(PartOfRoster):
    class State(db.TextChoices):
        ACTIVE = "active"
        LOST = "lost"
        RETIRED = "retired"
        RESERVE = "reserve"  # on its player's list, and not recruited yet

    ledger_name = "unit"
    same_again = ("roster",)

    entry = db.CharField(max_length=NAME_LENGTH, help_text="What the army list calls it.")
    name = db.CharField(max_length=NAME_LENGTH, blank=True, help_text="What its player calls it.")
    category = db.CharField(max_length=16, choices=terms.CATEGORIES.items())
    models = db.PositiveSmallIntegerField(default=1)
    min_models = db.PositiveSmallIntegerField(default=1)
    wounds = db.PositiveSmallIntegerField(default=1, help_text="Of one model.")
    guessed = db.BooleanField(default=False, db_default=False, help_text="Its Wounds are a guess from its name.")
    points = points_field()
    model_points = points_field()
    traits = ArrayField(db.CharField(max_length=16, choices=terms.TRAITS.items()), default=list, blank=True)
    options = db.JSONField(default=list, blank=True, help_text="See rosters.options.")
    is_general = db.BooleanField(default=False)
    wizard_level = db.PositiveSmallIntegerField(default=0)
    max_wizard_level = db.PositiveSmallIntegerField(default=0)
    level_points = points_field()
    state = db.CharField(max_length=16, choices=State, default=State.ACTIVE)
    mark = db.CharField(max_length=16, choices=terms.MARKS.items(), blank=True)
    zero_to = db.PositiveSmallIntegerField(null=True, help_text="The X of 0-X.")
    moved_from = db.CharField(max_length=16, choices=terms.CATEGORIES.items(), blank=True)
    position = db.PositiveSmallIntegerField(default=0)

    painted = False  # not stored here: see rosters.paint
    elders: Sequence[str] = ()  # nor this: see rosters.namesakes

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            db.CheckConstraint(condition=db.Q(points__gte=0, models__gte=1, wounds__gte=1), name="unit_has_substance"),
            db.UniqueConstraint(
                fields=["roster"], condition=db.Q(is_general=True, state="active", removed=False), name="one_general"
            ),
        ]

    @property
    def plain_title(self) -> str:
        return self.name or self.entry

    @property
    def title(self) -> str:
        """The second of one name in a roster is "Rangers (2)"."""
        name = self.plain_title
        number = f" ({before + 1})" if (before := self.elders.count(name)) else ""
        return name[: NAME_LENGTH - len(number)] + number

    @property
    def active(self) -> bool:
        return self.state == self.State.ACTIVE and not self.removed

    @property
    def is_character(self) -> bool:
        return self.category in terms.CHARACTERS

    @property
    def trait_names(self) -> dict[str, str]:
        return terms.TRAITS

    @property
    def listed_points(self) -> Decimal:
        return self.total(())

    def total(self, items: Iterable["Item"], *, round_up: bool = False) -> Decimal:
        """What it costs. Every page, print and API reply gets the figure from here."""
        return self.as_choice(items).cost(round_up=round_up) or Decimal(0)

    def as_choice(self, items: Iterable["Item"] = ()) -> composition.Choice:
        return composition.from_fields(vars(self), sum(item.points for item in items if item.holder_id == self.pk))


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


class ClubProfile(Recorded):
    """A composition profile as one club has it. With a shipped profile's key, it stands in for that one."""

    ledger_name = "profile"

    key = db.SlugField(db_index=False)
    data = db.JSONField()

    class Meta:
        verbose_name = "composition profile"
        constraints = [
            db.UniqueConstraint(fields=["club", "key"], condition=db.Q(removed=False), name="one_profile_per_key")
        ]

    def scope(self, field: str) -> str:
        """By key, since a shipped profile has a row only while it is edited."""
        return f"profiles-{self.key}:{self.club_id}"


class ClubGame(Recorded):
    """A game that a club added, or a shipped one that it has stopped playing at some time."""

    ledger_name = "clubgame"
    game = game_field()
    factions = ArrayField(db.CharField(max_length=NAME_LENGTH), default=list, help_text="Of a game that it added.")
    played = db.BooleanField(default=True)

    class Meta:
        verbose_name = "club's game"
        constraints = [
            db.UniqueConstraint(fields=["club", "game"], condition=db.Q(removed=False), name="one_row_per_club_game")
        ]
