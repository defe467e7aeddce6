"""Two members who are one person become one. The log's old entries stay as they are, and name whom they named."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel, Q
from django.utils import timezone

from campaigns.hexmap.models import HeldLand
from campaigns.models import Campaign, Waiting
from campaigns.nights import members as nights
from campaigns.notices.models import Message
from campaigns.turns import claims
from campaigns.turns.seats import Ruler
from campaigns.turns.waiting import tell
from chronicle.sagas import obituaries
from clubs import membership
from clubs.errors import Forbidden, Refusal, require
from clubs.models import Link, Member
from ledger import chain, stream
from ledger.actions import acted
from ledger.models import Entry, Recorded, Secret
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention, recorded_models
from rosters.models import Roster

NOT_MOVED = (Entry, Member, Link, Message, Waiting)


@transaction.atomic
def merge(going: Member, kept: Member, *, by: Member) -> Member:
    """`kept` keeps its name, and gets all that `going` had."""
    with chain.noting(Actor.of(by), "merge_members", member=going.pk, into=kept.pk) as act:
        going, kept, by = (Member.objects.get(pk=each.pk, club=by.club_id) for each in (going, kept, by))
        _check(going, kept, by)
        was_played_for = bool(going.user_id) != bool(kept.user_id)
        account = kept.user or going.user
        act.about(f"member:{going.pk}", f"member:{kept.pk}")
        act.say(f"{act.who} merged {mention(going.pk)} into {mention(kept.pk)}, with their armies, games and secrets.")
        if account:
            act.say(f"They sign in as “{account.username}”.")
        act.own_game = by in (going, kept)
        claims.name_tasks(act, going)
        _join_lands(act, going, kept)
        nights.merge(act, going, kept)
        for link in Member._meta.get_fields(include_hidden=True):
            if isinstance(link, ForeignObjectRel) and link.related_model not in NOT_MOVED:
                _move(act, link, going, kept)
        _move_roles(act, going, kept)
        _become(going, kept)
        (claims.take_place if was_played_for else claims.name_tasks)(act, kept)
        tell(act, [kept.pk])
        acted.send(Act, act=act)
        claims.rewrite(act)
    return kept


def _check(going: Member, kept: Member, by: Member) -> None:
    if not (by.is_admin and by.active):
        raise Forbidden("Only a club admin can do that.")
    require(going != kept, "Choose two different members.")
    for member in (going, kept):
        require(not member.merged_into, f"{member} has been merged into {member.merged_into} already.")
        require(member.active, f"{member} is no longer in the club.")
    require(
        not (going.user_id and kept.user_id) or going.claims_id == kept.pk,
        f"Both have an account, so {going} must ask for this first, under Members, “Are you on this list twice?”",
    )
    for model in (each for each in recorded_models().values() if each.one_each):
        sides, (game, who) = model.objects, model.one_each
        for side in sides.filter(**{who: going, f"{game}__in": sides.filter(**{who: kept}).values(game)})[:1]:
            name = getattr(side, game).campaign.name
            raise Refusal(
                f"{going} and {kept} each have a side in {'one battle of ' if game == 'battle' else ''}{name}. "
                "Take one back in the log, or hand it to another player, and then merge them."
            )


def _join_lands(act: Act, going: Member, kept: Member) -> None:
    for land in HeldLand.objects.filter(member=going):
        if own := HeldLand.objects.filter(member=kept, campaign=land.campaign_id).first():
            act.set(own, lasting=True, hexes=sorted({*own.hexes, *land.hexes}))
            act.set(land, lasting=True, removed=True)


def _move(act: Act, link: ForeignObjectRel, going: Member, kept: Member) -> None:
    """Game state changes lastingly, so that steps taken before the merge can still be taken back after it."""
    model, field = link.field.model, link.field
    rows: Any = model._base_manager.filter(**{field.name: going}).order_by("pk")
    try:
        if not issubclass(model, Recorded):
            rows.update(**{field.name: kept})
            return
        for row in rows if model is Roster else rows.filter(removed=False):  # a removed list can be brought back
            with act.sealing(row.secret_id if isinstance(row, Roster) else None):
                act.set(row, lasting=True, **{field.attname: kept.pk})
            if isinstance(row, Ruler) and row.stand_in_id == row.member_id:
                act.set(row, lasting=True, stand_in_id=None)
    except IntegrityError:
        clash = f"{going} and {kept} each have the same {model._meta.verbose_name}."
        raise Refusal(f"{clash} One must be removed before they can be merged.") from None


def _move_roles(act: Act, going: Member, kept: Member) -> None:
    for model, field in ((Secret, "keepers"), (Campaign, "organiser_ids")):
        for row in model.everything.filter(club=going.club_id, **{f"{field}__contains": [going.pk]}).order_by("pk"):
            act.set(row, lasting=True, **{field: sorted({*getattr(row, field), kept.pk} - {going.pk})})


def _become(going: Member, kept: Member) -> None:
    for member in (going, kept):
        membership.end_claims(member)
    Link.objects.filter(member__in=[going, kept]).delete()
    Message.objects.filter(member=going).delete()
    # The inbox draws the others again.
    tasks = Waiting.objects.filter(Q(source__startswith="roster:") | Q(kind=obituaries.KIND), member=going)
    tasks.exclude(source__in=Waiting.objects.filter(member=kept).values("source")).update(member=kept)
    tasks.delete()
    if not kept.user_id:
        kept.user, kept.role, kept.reset_at = going.user, going.role, going.reset_at
    kept.visitor, kept.contact, going.contact = kept.visitor and going.visitor, kept.contact or going.contact, ""
    kept.former_names = sorted({*kept.former_names, *going.former_names, going.name} - {kept.name})
    going.user, going.role, going.active, going.anonymous = None, Member.Role.PLAYER, False, True
    going.merged_into, going.left_at, going.former_names = kept, timezone.now(), []
    going.save()
    kept.save()
    Member.objects.filter(merged_into=going).update(merged_into=kept)
    membership.require_an_admin(kept.club_id)
    stream.set_seat(going.pk, active=False)
