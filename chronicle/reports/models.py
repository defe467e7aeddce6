"""A report is drafted from its battle whenever it is read. Only what the players add is stored."""

from django.db import models

from campaigns.models import Battle
from chronicle.models import Post
from clubs.models import Member

LAST_TURN = 12


class Telling(models.Model):
    """One player's story of a battle, or of one turn of it."""

    post = models.OneToOneField(Post, models.CASCADE, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", db_index=False)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    turn = models.PositiveSmallIntegerField(default=0, help_text="0 for the whole battle.")
    club_only = models.BooleanField(
        null=True, help_text="It leaves the club only if false. Null until its author says."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "author", "turn"], name="one_telling_per_turn")]

    @property
    def stays_in_club(self) -> bool:
        return self.club_only is not False
