from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaigns.models import Army, Campaign
from campaigns.systems.ninth_age.rules.pools import Pool
from campaigns.systems.ninth_age.rules.spells import SIGNATURE, Known
from clubs.text import NAME_LENGTH, listed
from ledger.models import Recorded
from rosters.models import Roster


class StepRules(Recorded):
    """One version of a campaign's numbers for the dice steps. The first is the shipped pack, as it was then."""

    ledger_name = "steprules"
    exported_as = "ninth-age-packs"
    game_words = ("data",)

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    version = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        verbose_name = "version of the dice steps"
        constraints = [models.UniqueConstraint(fields=["campaign", "version"], name="one_step_pack_per_version")]

    def scope(self, field: str) -> str:
        return f"step-rules:{self.campaign_id}"


class Sheet(Recorded):
    """A battle's steps. Undo leaves the row, so the battle keeps the rules that it began with."""

    ledger_name = "stepsheet"

    battle_pk = models.BigIntegerField(unique=True, help_text="Not a key, so that the battle can still be voided.")
    rules = models.ForeignKey(StepRules, models.PROTECT, related_name="+")
    deployment = models.PositiveSmallIntegerField(null=True, help_text="Its row's place in the chart, from 0.")
    objective = models.PositiveSmallIntegerField(null=True, help_text="Its row's place in the chart, from 0.")
    zone_side = models.PositiveSmallIntegerField(null=True, help_text="Who picks the zone.")
    choosing_side = models.PositiveSmallIntegerField(null=True, help_text="Who chooses, after a tied roll-off.")
    first_side = models.PositiveSmallIntegerField(null=True, help_text="Who has the first turn.")
    held = ArrayField(
        models.PositiveSmallIntegerField(), default=list, help_text="Each side's count for the objective."
    )
    magic = models.BooleanField(default=False, help_text="The players asked for the magic phase's steps.")
    items = models.BooleanField(default=False, help_text="The players asked to reveal hidden items here.")

    def scope(self, field: str) -> str:
        """Each step is taken back by itself."""
        step = {"choosing_side": "first_side", "held": "objective"}.get(field, field)
        return f"steps-{step}:{self.battle_pk}"


class Wizard(Recorded):
    ledger_name = "wizard"
    game_words = ("path",)

    army = models.ForeignKey(Army, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    level = models.PositiveSmallIntegerField()
    path = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Empty if its spells were not rolled here.")
    spells = ArrayField(models.PositiveSmallIntegerField(), default=list, help_text="0 is the signature spell.")
    picks = models.PositiveSmallIntegerField(default=0, help_text="Free picks still to make.")
    lost_slots = models.PositiveSmallIntegerField(default=0)
    dead = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def scope(self, field: str) -> str:
        return f"wizards:{self.army_id}"

    @property
    def known(self) -> Known:
        return Known(tuple(self.spells), self.picks, self.lost_slots)

    @property
    def spell_names(self) -> str:
        return listed("the signature spell" if spell == SIGNATURE else f"spell {spell}" for spell in self.spells)


class Phase(Recorded):
    """One magic phase. Each array has side 1's figure, then side 2's."""

    ledger_name = "magicphase"

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField(help_text="Who is casting.")
    dice = ArrayField(models.PositiveSmallIntegerField(), help_text="Left in each side's pool.")
    used = ArrayField(models.PositiveSmallIntegerField())
    extra = ArrayField(models.PositiveSmallIntegerField())
    channelled = ArrayField(models.PositiveSmallIntegerField(), default=list, help_text="The sides that have.")
    lost_focus = ArrayField(models.BigIntegerField(), default=list, help_text="The wizards that have.")
    late_dispels = models.PositiveSmallIntegerField(default=0, help_text="Attempts on spells that remain in play.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], condition=models.Q(removed=False), name="one_phase")
        ]

    def scope(self, field: str) -> str:
        return f"magic:{self.sheet_id}"

    def pool(self, side: int) -> Pool:
        return Pool(self.dice[side - 1], self.used[side - 1], self.extra[side - 1])


class Casting(Recorded):
    """One attempt to cast a spell, and what came of it."""

    class State(models.TextChoices):
        FAILED = "failed"
        UNANSWERED = "unanswered"  # cast, and it may yet be dispelled
        DISPELLED = "dispelled"
        STANDS = "stands"
        ENDED = "ended"  # it remained in play, until its caster ended it or died

    ledger_name = "casting"

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    phase = models.ForeignKey(Phase, models.PROTECT, related_name="+")
    wizard = models.ForeignKey(Wizard, models.PROTECT, null=True, related_name="+", help_text="Null if it is bound.")
    spell = models.CharField(max_length=NAME_LENGTH, blank=True)
    dice = models.PositiveSmallIntegerField()
    total = models.SmallIntegerField()
    overwhelming = models.BooleanField()
    state = models.CharField(max_length=16, choices=State)
    lasting_value = models.PositiveSmallIntegerField(null=True, help_text="Its casting value, if it remains in play.")
    miscast_due = models.BooleanField(default=False)
    lost = models.BooleanField(default=False, help_text="A bound spell that cannot be cast again.")
    aftermath = models.TextField(blank=True, help_text="What its Overwhelming Power did.")

    class Meta:
        ordering = ["id"]

    def scope(self, field: str) -> str:
        return f"magic:{self.sheet_id}"

    @property
    def title(self) -> str:
        return self.spell or ("a spell" if self.wizard_id else "a bound spell")


class FieldedList(Recorded):
    """The list, with hidden items, that an army is playing."""

    ledger_name = "fieldedlist"

    army = models.ForeignKey(Army, models.PROTECT, related_name="+")
    roster = models.ForeignKey(Roster, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["army"], condition=models.Q(removed=False), name="one_list_per_army")
        ]
