"""What a player of either map campaign has: secrets, colours, and someone to stand in while they are away."""

from collections.abc import Iterable

from django.db import models
from django.utils.safestring import SafeString

from clubs.errors import require
from clubs.models import Member
from ledger.models import Recorded, Secret
from ledger.recorder import Act
from ledger.values import mention
from rosters import heraldry


class Ruler(Recorded):
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    stand_in = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    secret = models.ForeignKey(Secret, models.PROTECT, related_name="+", db_index=False)
    colour = models.SlugField(db_index=False)
    trim = models.SlugField(db_index=False)
    pattern = models.SlugField(db_index=False)
    away = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def shield(self) -> SafeString:
        return heraldry.shield(self.colour, self.trim, self.pattern)

    @property
    def absent(self) -> bool:
        return (self.away or not self.member.active) and self.stand_in_id is None

    @property
    def commanders(self) -> list[int]:
        return [self.member_id, *([self.stand_in_id] if self.stand_in_id else [])]


def appoint(act: Act, ruler: Ruler, member: int | None, playing: Iterable[Ruler]) -> None:
    """The stand-in keeps the ruler's secrets, and the one before stops keeping them."""
    found = Member.objects.filter(pk=member or 0, club=ruler.club_id, active=True).exclude(user=None).first()
    require(found or not member, "Choose a member who has an account.")
    rivals = [each for each in playing if member in each.commanders and each is not ruler]
    require(not rivals and member != ruler.member_id, f"{found} plays in this campaign already.")
    kept = {*ruler.secret.keepers} - {ruler.stand_in_id}
    act.set(ruler.secret, keepers=sorted(kept | ({member} if member else set())))
    act.set(ruler, stand_in_id=member)
    ruler.stand_in = found
    act.about(*(f"member:{pk}" for pk in ruler.commanders))
    act.say(f"{mention(member) if member else 'Nobody'} stands in for {mention(ruler.member_id)}.")
