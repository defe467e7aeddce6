"""Who may act for a side: its player, a stand-in, or an organiser for a player who has no account."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import models
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from clubs.errors import Forbidden, Refusal, require
from clubs.models import Member
from clubs.text import listed
from ledger.models import Entry, Recorded, Secret
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters import heraldry


def organiser(state: Any, actor: Actor) -> None:
    if not state.campaign.is_run_by(actor):
        raise Forbidden("Only an organiser of this campaign can do that.")


def call_in_admins(act: Act, removed: Member) -> None:
    """A campaign that has lost its last organiser would wait for nobody."""
    here = Member.objects.filter(club=removed.club_id, active=True)
    for campaign in Campaign.objects.filter(club=removed.club_id, organiser_ids__contains=[removed.pk]).order_by("pk"):
        if not here.filter(pk__in=campaign.organiser_ids).exists():
            act.set(campaign, lasting=True, organiser_ids=sorted([*campaign.organiser_ids, *campaign.admin_ids]))
            act.say(f"{campaign.name} is organised by {listed(map(mention, sorted(campaign.admin_ids)))}.")


def mark_ruling(act: Act, *, own_game: bool) -> None:
    """No player can undo it, and it is marked if the organiser gains or loses by it."""
    act.kind = Entry.Kind.REVERSAL if act.undoes else Entry.Kind.RULING
    act.own_game = own_game


def as_ruling(act: Act, reason: str, *, own_game: bool) -> None:
    mark_ruling(act, own_game=own_game)
    act.say(f"Reason: {reason}")


def ruling(act: Act, state: Any) -> None:
    mark_ruling(act, own_game=state.is_player(act.actor))


class Ruler(Recorded):
    """A player's side that keeps secrets."""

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

    def is_played_by(self, member_id: int | None) -> bool:
        """An organiser plays a side that has no account once they keep its secrets, which everyone can see."""
        return member_id in self.commanders or (self.member.user_id is None and member_id in self.secret.keepers)


def member(club_id: int, pk: int | None, *, besides: Collection[int] = ()) -> Member:
    found = Member.objects.filter(pk=pk or 0, club=club_id, active=True).first()
    if found is None:
        raise Refusal("That player is not in this club.")
    require(found.pk not in besides, f"{found} plays in this already.")
    return found


def joining(act: Act, campaign: Campaign, pk: int | None, playing: Iterable[Ruler]) -> tuple[Member, Secret]:
    """The asker or, for an organiser, a player who has no account; and a new secret, which both of them keep."""
    me = act.actor.member_id or 0
    player = member(campaign.club_id, pk or me, besides=_commanders(playing))
    for_them = player.user_id is None and campaign.is_run_by(act.actor)
    require(player.pk == me or for_them, "Players with an account join for themselves.")
    act.about(f"member:{player.pk}")
    return player, act.add(Secret(keepers=sorted({player.pk, me})))


def _commanders(playing: Iterable[Ruler]) -> set[int]:
    return {pk for each in playing for pk in each.commanders}


def appoint(act: Act, ruler: Ruler, pk: int | None, playing: Iterable[Ruler]) -> None:
    """The stand-in keeps the ruler's secrets, and the one before stops keeping them."""
    found = member(ruler.club_id, pk, besides=_commanders(playing) - {ruler.stand_in_id}) if pk else None
    require(found is None or found.user_id, "Choose a member who has an account.")
    kept = {*ruler.secret.keepers} - {ruler.stand_in_id}
    act.set(ruler.secret, keepers=sorted(kept | ({pk} if pk else set())))
    act.set(ruler, stand_in_id=pk)
    ruler.stand_in = found
    act.about(*(f"member:{each}" for each in ruler.commanders))
    act.say(f"{mention(pk) if pk else 'Nobody'} stands in for {mention(ruler.member_id)}.")


def mark_away(act: Act, ruler: Ruler, away: bool) -> None:
    act.set(ruler, away=away)
    act.say(f"{mention(ruler.member_id)} is {'away' if away else 'back'}.")


def hand_over(
    act: Act, state: Any, side: Any, new: Member, secrets: Iterable[Secret] = (), holder: str = "member"
) -> None:
    """An organiser gives a side to another member, who keeps its secrets in the old player's place."""
    old = getattr(side, f"{holder}_id")
    keepers = {new.pk} if new.user_id else {new.pk, act.actor.member_id or 0}
    for secret in secrets:
        act.set(secret, keepers=sorted({*secret.keepers} - {old} | keepers))
    act.set(side, **{f"{holder}_id": new.pk})  # type: ignore[arg-type]
    setattr(side, holder, new)
    act.about(f"member:{old}", f"member:{new.pk}")
    act.say(f"{mention(new.pk)} took the place of {mention(old)} in {state.campaign.name}.")
    mark_ruling(act, own_game=act.actor.member_id in (old, new.pk))


def hand_over_rule(act: Act, state: Any, ruler: Ruler, pk: int, playing: Iterable[Ruler]) -> None:
    """To anyone who is not playing, or to its own stand-in."""
    new = member(ruler.club_id, pk, besides=_commanders(playing) - {ruler.stand_in_id})
    act.set(ruler.secret, keepers=[ruler.member_id])  # not their stand-in, nor an organiser who played for them
    act.set(ruler, away=False, stand_in_id=None)
    hand_over(act, state, ruler, new, [ruler.secret])
