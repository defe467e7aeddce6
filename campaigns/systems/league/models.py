from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaigns.models import Battle, Campaign, Verdict
from campaigns.systems.league.rules import knockout, scores
from campaigns.systems.league.rules import scoring as rules
from clubs.models import Member
from clubs.text import NAME_LENGTH
from ledger.models import Recorded, Secret, numbers_field
from rosters.models import Roster

MOST_PLAYERS = 256
MOST_IN_A_ROUND_ROBIN = 32


def _score(default: int | None, *, null: bool = False) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(max_digits=8, decimal_places=2, null=null, default=default and Decimal(default))


def usual_bands() -> list[int]:
    return list(rules.DEFAULT_BANDS)


def usual_tie_breaks() -> list[str]:
    return ["score", "schedule", "victory_points", "head_to_head"]


def usual_paired_by() -> list[str]:
    return [scores.BATTLE]


def usual_table_scores() -> list[str]:
    return list(scores.BUILT_IN)


class League(Recorded):
    """One season's settings. Its campaign holds its name, last day and organisers, and the campaign that it sits on."""

    class Format(models.TextChoices):
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round_robin", "Round robin"
        OPEN = "open", "Open play"

    class Scoring(models.TextChoices):
        RESULTS = "results", "Win, draw or loss"
        MARGINS = "margins", "Major and minor wins"
        TWENTY = "twenty", "20–0, by victory points"

    class Overdue(models.TextChoices):
        BOTH = "both", "Neither player scores"
        DRAWN = "drawn", "It is a draw"

    class Lists(models.TextChoices):
        NONE = "none", "No lists are handed in"
        CHECKED = "checked", "Handed in, and approved if they have no breach"
        APPROVED = "approved", "Handed in, and approved by an organiser"

    ledger_name = "league"

    campaign = models.OneToOneField(Campaign, models.PROTECT)
    format = models.CharField(max_length=16, choices=Format, default=Format.SWISS)
    starts_on = models.DateField(null=True)
    rounds_planned = models.PositiveSmallIntegerField(default=5, help_text="For Swiss.")
    round_days = models.PositiveSmallIntegerField(default=14, help_text="0 for no deadlines, as at a one-day event.")
    round_minutes = models.PositiveSmallIntegerField(default=150, help_text="On the hall screen's clock.")
    automatic = models.BooleanField(default=False, help_text="Rounds are paired and published with no draft.")
    check_in = models.BooleanField(default=False, help_text="Only those who say that they are in are paired.")
    has_teams = models.BooleanField(default=False)
    points_limit = models.PositiveIntegerField(default=2000)
    points_step = models.PositiveIntegerField(default=0, help_text="Added to the limit in each later round.")
    profile = models.SlugField(blank=True, db_index=False)
    lists = models.CharField(max_length=16, choices=Lists, default=Lists.NONE)
    lists_due = models.DateTimeField(null=True)
    show_lists = models.BooleanField(default=True, help_text="The club sees them once the first round is published.")
    lists_reminded = models.BooleanField(default=False)
    scoring = models.CharField(max_length=16, choices=Scoring, default=Scoring.RESULTS)
    win = _score(3)
    draw = _score(1)
    loss = _score(0)
    major_win = _score(4)
    major_loss = _score(0)
    free_win = _score(None, null=True)
    draw_within = models.PositiveIntegerField(default=0, help_text="The largest victory-point difference in a draw.")
    major_from = models.PositiveIntegerField(default=0, help_text="The least difference in a major win; 0 for none.")
    bands = ArrayField(models.PositiveIntegerField(), default=usual_bands, help_text="For 11–9, 12–8, up to 20–0.")
    tie_breaks = ArrayField(models.SlugField(), default=usual_tie_breaks)
    confirm_hours = models.PositiveSmallIntegerField(default=48, help_text="Until an unanswered report stands.")
    remind_hours = models.PositiveSmallIntegerField(default=48, help_text="Before a deadline.")
    overdue = models.CharField(max_length=16, choices=Overdue, default=Overdue.BOTH)
    rises = models.JSONField(default=list, help_text="The points limit from each day on, earliest first.")
    games_counted = models.PositiveSmallIntegerField(default=0, help_text="Each player's best so many; 0 for all.")
    games_against_one = models.PositiveSmallIntegerField(
        default=0, help_text="Only the first so many between two players count; 0 for all."
    )
    fresh_tables = models.BooleanField(default=True, help_text="Players are kept off tables that they have played on.")
    cut = models.PositiveSmallIntegerField(default=0, help_text="How many play a knockout afterwards; 0 for none.")
    doubles = models.BooleanField(default=False, help_text="Two members enter as one side.")
    team_size = models.PositiveSmallIntegerField(default=0, help_text="3 to 8 for a team event, and otherwise 0.")
    team_margin = models.PositiveSmallIntegerField(default=10, help_text="The least lead that wins a team's match.")
    unique_factions = models.BooleanField(default=False, help_text="No team has a faction twice.")
    named_scores = models.JSONField(default=list, help_text="Each has the fields of a NamedScore.")
    paired_by = ArrayField(models.SlugField(), default=usual_paired_by, help_text="Scores' keys.")
    table_scores = ArrayField(models.SlugField(), default=usual_table_scores, help_text="Scores' keys.")
    awards = models.JSONField(default=list, help_text="Each has a name, and its scores' keys.")
    votes = models.JSONField(default=dict, help_text="For each score that has been counted, votes by competitor.")

    def scope(self, field: str) -> str:
        return f"counted:{self.pk}" if field == "votes" else self.tag

    @property
    def most_players(self) -> int:
        return MOST_IN_A_ROUND_ROBIN if self.format == self.Format.ROUND_ROBIN else MOST_PLAYERS

    @property
    def named(self) -> list[scores.NamedScore]:
        return [scores.NamedScore(**each) for each in self.named_scores]

    @property
    def score_names(self) -> dict[str, str]:
        return scores.BUILT_IN | {each.key: each.name for each in self.named}

    @property
    def game_scores(self) -> list[scores.NamedScore]:
        return [each for each in self.named if each.source == "result"]

    @property
    def open_votes(self) -> list[scores.NamedScore]:
        return [each for each in self.named if each.by_vote and each.key not in self.votes]

    @property
    def limits(self) -> list[tuple[date, int]]:
        return [(date.fromisoformat(each["day"]), each["points_limit"]) for each in self.rises]

    @property
    def rules(self) -> rules.Scoring:
        names = ("win", "draw", "loss", "major_win", "major_loss", "free_win", "draw_within", "major_from")
        return rules.Scoring(
            kind=self.scoring, bands=tuple(self.bands), **{name: getattr(self, name) for name in names}
        )

    def limit_in(self, round_number: int, day: date) -> int:
        risen = [limit for start, limit in self.limits if start <= day]
        return max([self.points_limit + self.points_step * (round_number - 1), *risen])


class Competitor(Recorded):
    """A place in the table. A replacement takes it over, with its record.

    In doubles each member has one, for their own faction and list. The side is the one that has a `partner`.
    """

    class ListState(models.TextChoices):
        SUBMITTED = "submitted"
        APPROVED = "approved"
        DECLINED = "declined"

    ledger_name = "competitor"
    one_each = ("league", "member")

    league = models.ForeignKey(League, models.PROTECT, related_name="+", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    faction = models.CharField(max_length=NAME_LENGTH, blank=True)
    team = models.CharField(max_length=NAME_LENGTH, blank=True)
    dropped = models.BooleanField(default=False)
    present = models.BooleanField(default=False)
    roster = models.ForeignKey(Roster, models.PROTECT, null=True, related_name="+", help_text="The list handed in.")
    list_state = models.CharField(max_length=16, choices=ListState, blank=True)
    list_note = models.TextField(blank=True)
    partner = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    captain = models.BooleanField(default=False, help_text="With none named, a team's first player is.")
    claims = models.JSONField(default=dict, help_text="Points, by a score's key.")
    marks = models.JSONField(default=dict, help_text="As given by an organiser. One overrules a claim.")
    voted = ArrayField(models.SlugField(), default=list, help_text="The scores that they have voted on.")

    class Meta:
        verbose_name = "place in the league"
        ordering = ["id"]
        indexes = [models.Index(fields=["league"], name="competitors_of_a_league")]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "member"], condition=models.Q(removed=False), name="one_place_each"
            )
        ]

    def scope(self, field: str) -> str:
        apart = {"present": "present", "claims": "marks", "marks": "marks", "voted": "voted"}
        return f"{'handed' if field.startswith(('roster', 'list_')) else apart.get(field, 'competitor')}:{self.pk}"

    @property
    def active(self) -> bool:
        return not self.dropped and self.member.active

    @property
    def crew(self) -> list["Competitor"]:
        return [self, self.partner] if self.partner else [self]

    @property
    def name(self) -> str:
        return f"{self.member.name} & {self.partner.member.name}" if self.partner else self.member.name

    @property
    def factions(self) -> str:
        return " & ".join(each.faction for each in self.crew if each.faction)


class Round(Recorded):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    ledger_name = "round"

    league = models.ForeignKey(League, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT)
    draft = ArrayField(models.BigIntegerField(), default=list, help_text="Competitors, two to a table; 0 is nobody.")
    points_limit = models.PositiveIntegerField()
    scenario = models.CharField(max_length=NAME_LENGTH, blank=True)
    deadline = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False)
    clock_ends = models.DateTimeField(null=True, help_text="While the clock runs.")
    clock_left = models.PositiveIntegerField(null=True, help_text="Seconds, while it is paused.")
    bracket = numbers_field(help_text="For a stage of the cut: its competitors, from the top of the bracket down.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "number"], condition=models.Q(removed=False), name="one_round_each"
            )
        ]

    @property
    def urgent(self) -> bool:
        return self.state != self.State.DRAFT

    def scope(self, field: str) -> str:
        return f"clock:{self.league_id}" if field.startswith("clock_") else f"rounds:{self.league_id}"

    @property
    def drafted(self) -> list[tuple[int, int]]:
        return list(zip(self.draft[::2], self.draft[1::2], strict=True))

    @property
    def title(self) -> str:
        return knockout.STAGES.get(len(self.bracket), f"Round {self.number}")


class Match(Recorded):
    """Two teams in a round, or one that has a bye. Its games are made once the captains have set the match-ups."""

    ledger_name = "match"

    league = models.ForeignKey(League, models.PROTECT, related_name="+")
    round = models.ForeignKey(Round, models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Its block of tables.")
    first = numbers_field(help_text="Competitors.")
    second = numbers_field()
    revealed = models.JSONField(default=list, help_text="For each step that is over, both teams' choices.")
    sealed_by = models.PositiveSmallIntegerField(default=0, help_text="The side that has sealed this step, or 0.")
    proposal = numbers_field(help_text="Typed match-ups: an opponent for each of `first`.")
    proposed_by = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    @property
    def urgent(self) -> bool:
        return bool(self.revealed) and not self.sealed_by


class Ballot(Recorded):
    """A vote, or a captain's sealed choice. No `Season` holds one, since a league's pages share theirs."""

    ledger_name = "ballot"

    league = models.ForeignKey(League, models.PROTECT, related_name="+")
    question = models.SlugField(db_index=False, help_text="A score's key, or a step of a match.")
    voter = models.BigIntegerField(help_text="A competitor, or a match's side.")
    choice = numbers_field(help_text="Competitors. Not keys, or an undo's refusal could tell who was chosen.")
    secret = models.ForeignKey(Secret, models.PROTECT, related_name="+", db_index=False)


class Seat(NamedTuple):
    side: int
    place: Competitor
    player: Member


class Pairing(Recorded):
    """A game to be played. Its result is its battle's, or a forfeit, and never both."""

    class Forfeit(models.TextChoices):
        FIRST = "first"
        SECOND = "second"
        BOTH = "both"
        DRAWN = "drawn"  # not played, and counted as a draw

    ledger_name = "pairing"
    PEOPLE = (  # for select_related
        *("first__member", "second__member", "first_stand_in", "second_stand_in"),
        *("first__partner__member", "second__partner__member"),
    )

    league = models.ForeignKey(League, models.PROTECT, related_name="+")
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True)
    first = models.ForeignKey(Competitor, models.PROTECT, related_name="+")
    second = models.ForeignKey(Competitor, models.PROTECT, null=True, related_name="+", help_text="Null for a bye.")
    first_stand_in = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    second_stand_in = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    first_ready = models.BooleanField(default=False)
    second_ready = models.BooleanField(default=False)
    accepted = models.BooleanField(default=True, help_text="False for a challenge that has not been answered.")
    battle = models.OneToOneField(Battle, models.PROTECT, null=True, related_name="+")
    swapped = models.BooleanField(default=False, help_text="`first` is side 2 of its battle.")
    forfeit = models.CharField(max_length=16, choices=Forfeit, blank=True)
    marks = models.JSONField(default=dict, help_text="By a named score's key, the points of `first` and `second`.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=~models.Q(first=models.F("second")), name="nobody_plays_themselves"),
            models.CheckConstraint(condition=models.Q(forfeit="") | models.Q(battle=None), name="one_result_per_game"),
        ]

    @property
    def sides(self) -> list[Competitor]:
        return [self.first, *([self.second] if self.second else [])]

    @property
    def seats(self) -> list[Seat]:
        """Who is at the table, stand-ins included: one for each side, and then any partners."""
        stand_ins, sides = (self.first_stand_in, self.second_stand_in), list(enumerate(self.sides, 1))
        own = [Seat(side, place, stand_ins[side - 1] or place.member) for side, place in sides]
        return own + [Seat(side, place.partner, place.partner.member) for side, place in sides if place.partner]

    @property
    def players(self) -> list[Member]:
        return [seat.player for seat in self.seats]

    @property
    def facing(self) -> list[str]:
        """Each side's name at the table."""
        return [
            " & ".join(seat.player.name for seat in self.seats if seat.side == n) for n in (1, 2)[: len(self.sides)]
        ]

    def side_of(self, member_id: int | None) -> int | None:
        return next((seat.side for seat in self.seats if seat.player.pk == member_id), None)

    def opponents_of(self, member_id: int | None) -> list[Member]:
        side = self.side_of(member_id)
        return [seat.player for seat in self.seats if seat.side != side]

    @property
    def answerers(self) -> list[Member]:
        """Who can confirm its result."""
        return self.opponents_of(self.played.stated_by_id) if self.played else []

    @property
    def title(self) -> str:
        return " v ".join(side.name for side in self.sides)

    @property
    def played(self) -> Battle | None:
        return battle if (battle := self.battle) and battle.margin else None

    @property
    def hosted(self) -> bool:
        """Its battle belongs to the campaign that the league sits on."""
        return self.battle is not None and self.battle.campaign_id != self.league.campaign_id

    @property
    def closed(self) -> bool:
        """Its round is over, or its season."""
        return self.league.campaign.finished or (self.round is not None and self.round.state == Round.State.CLOSED)

    @property
    def decided(self) -> bool:
        return bool(self.second_id is None or self.forfeit or self.played)

    @property
    def verdict(self) -> str:
        return battle.verdict if (battle := self.played) else ""

    @property
    def stands_at(self) -> datetime | None:
        """When a report that nobody has answered will stand."""
        if (battle := self.played) and battle.stated_at and battle.verdict == Verdict.AWAITING:
            return battle.stated_at + timedelta(hours=self.league.confirm_hours)
        return None

    @property
    def final(self) -> bool:
        return self.decided and self.verdict not in (Verdict.AWAITING, Verdict.DISPUTED)

    @property
    def game(self) -> rules.Game:
        battle = self.played
        winner, scores = (battle.winner, battle.scores) if battle else (None, [])
        if self.swapped:
            winner, scores = winner and 3 - winner, scores[::-1]
        return rules.Game(
            first=self.first_id,
            second=self.second_id,
            round=self.round.number if self.round else None,
            winner=winner,
            margin=battle.margin if battle else "",
            scores=(scores[0], scores[1]) if scores else None,
            forfeit=self.forfeit,
            final=self.final,
            marks=tuple((key, tuple(both)) for key, both in self.marks.items()) if battle else (),
        )


class Adjustment(Recorded):
    """Bonus points or, below zero, a penalty."""

    ledger_name = "adjustment"

    league = models.ForeignKey(League, models.PROTECT, related_name="+")
    competitor = models.ForeignKey(Competitor, models.PROTECT, related_name="+")
    points = models.DecimalField(max_digits=8, decimal_places=2)
    reason = models.TextField()

    class Meta:
        ordering = ["id"]
