"""Games and their summaries. Only `Import` is in the ledger: the rest is hidden until one points at its batch."""

from django.db import models

from clubs.models import Club, Member
from clubs.text import NAME_LENGTH
from ledger.models import Recorded


def _plain_key(model: type[models.Model], *, null: bool = False, index: bool = False) -> models.ForeignKey:
    """With no constraint, since checking five on each of 500,000 rows would take most of an import's time."""
    return models.ForeignKey(model, models.DO_NOTHING, null=null, related_name="+", db_index=index, db_constraint=False)


class Batch(models.Model):
    """Rows that were stored together, outside the club's lock."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class Import(Recorded):
    """Makes a batch count. Undoing its entry hides the batch again, however large."""

    ledger_name = "import"

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch"], condition=models.Q(removed=False), name="one_import_per_batch")
        ]


def counting(club_id: int) -> models.Q:
    """For any row with a `batch`: those of the club's own games, and of imports that stand."""
    # A batch outlives its rows. Few are hidden, and usually none, so this is the quicker way round.
    hidden = Batch.objects.filter(club=club_id).exclude(pk__in=Import.objects.filter(club=club_id).values("batch"))
    return models.Q(club=club_id) & ~models.Q(batch__in=hidden)


class Faction(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    game = models.CharField(
        max_length=NAME_LENGTH, help_text="A key of rosters.factions.GAMES, or another game's name."
    )
    name = models.CharField(max_length=NAME_LENGTH)
    code = models.CharField(max_length=16, blank=True, help_text="Where its players know it by one, such as BH.")
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", help_text="Of an Army of Infamy.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "game", "name"], name="one_faction_per_name")]


class Player(models.Model):
    """A name in the results. Several can be the same member."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=NAME_LENGTH, help_text="The name folded, or member:7 for the club's own games.")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_player_per_key")]


class Event(models.Model):
    class Kind(models.TextChoices):
        ONE_DAY = "one_day", "One-day event"
        GRAND = "grand", "Grand tournament"
        LEAGUE = "league", "League or campaign"

    OWN_SOURCE = "The club's own"

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="+", help_text="The one that brought it.")
    campaign = models.BigIntegerField(null=True, unique=True, help_text="For the club's own games.")
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=NAME_LENGTH)
    starts_on = models.DateField(null=True)
    narrative = models.BooleanField(default=False)
    kind = models.CharField(max_length=16, choices=Kind, blank=True)
    source = models.CharField(max_length=NAME_LENGTH, blank=True)
    country = models.CharField(max_length=NAME_LENGTH, blank=True)
    points_limit = models.PositiveIntegerField(null=True)
    rounds = models.PositiveSmallIntegerField(null=True)
    players = models.PositiveIntegerField(null=True)
    totals_only = models.BooleanField(default=False, help_text="It has standings and no games, so mirrors are counted.")


class Result(models.Model):
    """What every game and summary row has."""

    club = _plain_key(Club)
    batch = _plain_key(Batch, null=True, index=True)
    event = _plain_key(Event, index=True)
    day = models.DateField(null=True)

    class Meta:
        abstract = True


class Dropped(models.TextChoices):
    MIRROR = "mirror", "mirror matches"
    BYE = "bye", "byes"
    UNKNOWN = "unknown", "games with an unknown faction"
    CONFLICT = "conflict", "games whose two rows disagree"
    UNPLAYED = "unplayed", "games that were agreed, or left out by their source"
    TEAMS = "teams", "games of more than two armies"


class Game(Result):
    class Outcome(models.IntegerChoices):
        LOSS = 0
        DRAW = 1
        WIN = 2

    round = models.PositiveSmallIntegerField(null=True)
    first_player = _plain_key(Player, null=True, index=True)
    second_player = _plain_key(Player, null=True, index=True)
    first_faction = _plain_key(Faction, null=True)
    second_faction = _plain_key(Faction, null=True)
    outcome = models.SmallIntegerField(choices=Outcome, null=True, help_text="For the first player.")
    first_score = models.FloatField(null=True)
    second_score = models.FloatField(null=True)
    dropped = models.CharField(max_length=16, choices=Dropped, blank=True, help_text="Why win rates leave it out.")
    fingerprint = models.BigIntegerField(null=True, help_text="Equal for the same game in another file.")
    battle = models.BigIntegerField(null=True, help_text="For the club's own games.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle"], condition=~models.Q(battle=None), name="one_game_per_battle"),
            models.CheckConstraint(
                condition=~models.Q(dropped="")
                | models.Q(outcome__isnull=False, first_faction__isnull=False, second_faction__isnull=False)
                & ~models.Q(first_faction=models.F("second_faction")),
                name="a_counted_game_is_whole",
            ),
        ]


class Counted(Result):
    faction = _plain_key(Faction)
    wins = models.IntegerField()
    draws = models.IntegerField()
    losses = models.IntegerField()

    class Meta:
        abstract = True


class Total(Counted):
    """A player's row in standings that hold no games."""

    player = _plain_key(Player, null=True)
    fingerprint = models.BigIntegerField(null=True)


# The tables below are drawn from the two above, by stats.summary.


class Tally(Counted):
    kin = models.BooleanField(help_text="Against another army of the same faction: a mirror, unless they are apart.")
    entries = models.IntegerField(help_text="Players whose first game with this faction at the event was this day.")
    scored = models.IntegerField(help_text="Games that have a score.")
    score = models.FloatField(help_text="Their sum.")


class Matchup(Counted):
    """Each pair is stored once, with the lower id as `faction`."""

    opponent = _plain_key(Faction)


class Omission(Result):
    dropped = models.CharField(max_length=16, choices=Dropped)
    games = models.IntegerField()


class Marker(models.Model):
    """A rules update, shown on the trend."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.CharField(max_length=NAME_LENGTH)
    day = models.DateField()
    name = models.CharField(max_length=NAME_LENGTH)


class Publication(models.Model):
    """While this row exists, anyone with its address can read the club's dashboard, with no player's name."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32, unique=True)
