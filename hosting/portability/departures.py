"""Leaving a club for good: the member becomes "Former member N", their games stand, and nothing waits for them."""

from collections.abc import Iterable
from contextlib import suppress

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Waiting
from campaigns.nights import members as nights
from campaigns.notices.models import Channel, Message, Webhook
from campaigns.notices.push.models import Push
from campaigns.turns import claims
from campaigns.turns.inbox import every_systems_turns
from campaigns.turns.seats import Ruler
from chronicle.challenges import models as challenges
from chronicle.models import Post, Publication
from clubs import images, membership
from clubs.errors import Forbidden, Refusal, refuse_if
from clubs.models import Club, Image, Link, Member, User
from clubs.text import listed
from hosting.portability import erasure
from hosting.portability.names import FORMER
from ledger import chain, stream
from ledger.actions import acted
from ledger.recorder import Act
from ledger.submit import Actor, Submit
from ledger.values import mention, recorded_models
from stats import models as stats


def place_of(user: User, club_id: int) -> Member:
    """Someone who was removed from a club can still take their name out of it."""
    return get_object_or_404(user.memberships.select_related("club"), club=club_id)


def other_accounts(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(club=member.club_id, active=True).exclude(user=None).exclude(pk=member.pk)


def loses_account(member: Member) -> bool:
    return member.user_id is not None and not Member.objects.filter(user=member.user_id).exclude(pk=member.pk).exists()


def objection(member: Member, by: Member) -> str | None:
    if member.pk == by.pk:
        others = other_accounts(member)
        needed = member.active and member.is_admin and others and not others.filter(role=Member.Role.ADMIN)
        return "You are the club's only admin. Make someone else an admin first." if needed else None
    if member.active and member.user_id:
        return f"{member} has an account, and can leave by themselves. To do it for them, remove them first."
    return f"{member} is anonymous already." if member.anonymous else None


@transaction.atomic
def anonymise(member: Member, *, by: Member, nicknames: Iterable[str] = ()) -> Member:
    """`by` is the member, or an admin of their club."""
    chain.lock(member.club_id)
    club = Club.objects.select_for_update(no_key=True).get(pk=member.club_id)  # the lock that a change of role takes
    member, by = club.members.get(pk=member.pk), club.members.get(pk=by.pk)
    if by.pk != member.pk and not (by.is_admin and by.active):
        raise Forbidden("Only a club admin can do that.")
    refuse_if(objection(member, by))
    user, actor, last_club = member.user, Actor.of(by), loses_account(member)

    _withdraw(member, actor)
    _delete_posts(member)
    membership.end_claims(member)
    _record(member, actor)
    name = _next_name(club)
    club.members.filter(merged_into=member).update(name=name)
    erasure.scrub(member, name, nicknames)
    member.name, member.user, member.role, member.active = name, None, Member.Role.PLAYER, False
    member.anonymous, member.former_names, member.contact = True, [], ""
    member.save()
    for model in (Waiting, Message, Push, Link):
        model.objects.filter(member=member).delete()
    if not other_accounts(member).exists():
        _close(club)
    if user and last_club:
        _delete_account(user)
    return member


def _next_name(club: Club) -> str:
    taken = [int(found[1]) for each in club.members.all() if (found := FORMER.fullmatch(each.name))]
    return f"Former member {max(taken, default=0) + 1}"


def _record(member: Member, actor: Actor) -> None:
    with chain.noting(actor, "anonymise_member", member=member.pk) as act:
        stream.set_seat(member.pk, active=False)
        act.about(f"member:{member.pk}")
        own = actor.is_member(member.pk)
        act.say(f"{act.who} left the club." if own else f"{act.who} anonymised {mention(member.pk)}.")
        _end_standing_in(act, member)
        _pass_on_campaigns(act, member)
        nights.release(act, member)
        Member.objects.filter(pk=member.pk).update(active=False)  # so that what they owe waits for the organisers
        claims.name_tasks(act, member)
        acted.send(Act, act=act)
        claims.rewrite(act)


def _delete_posts(member: Member) -> None:
    """Maps and diagrams that they uploaded are the campaign's, and stay."""
    images.discard(Image.objects.filter(Q(photo__post__author=member) | Q(uploader=member, photo__isnull=False)))
    Post.objects.filter(author=member).delete()
    challenges.Army.objects.filter(member=member, entries=None).delete()


def _close(club: Club) -> None:
    """Nobody is left to run it, so nobody may come in, and nothing more goes out."""
    membership.replace_invitation(club)
    Link.objects.filter(member__club=club).delete()
    for model in (Webhook, Channel, Message, Publication, stats.Publication):
        model.objects.filter(club=club).delete()


def _delete_account(user: User) -> None:
    """Its tokens, links and notice settings go with its row."""
    sessions = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=sessions).delete()
    for model in (AccessAttempt, AccessFailureLog, AccessLog):
        model.objects.filter(username__in=[user.username, user.username.casefold()]).delete()
    user.delete()


def _withdraw(member: Member, actor: Actor) -> None:
    """By each system's own action, which also plays on if this member was the last one waited for."""
    for model, action in (turns.on_leaving for turns in every_systems_turns() if turns.on_leaving):
        for pk in model.objects.filter(member=member).order_by("pk").values_list("pk", flat=True):
            with suppress(Refusal):  # it is over, or they are out of it already
                action(Submit(actor), pk)


def _end_standing_in(act: Act, member: Member) -> None:
    for model in (each for each in recorded_models().values() if issubclass(each, Ruler)):
        for ruler in model.objects.filter(stand_in=member):
            act.set(ruler, stand_in_id=None)
    for turns in every_systems_turns():
        turns.end_standing_in(act, member)


def _pass_on_campaigns(act: Act, member: Member) -> None:
    """One that they organised alone goes to the club's admins."""
    others = Member.objects.filter(club=member.club_id, active=True).exclude(pk=member.pk)
    admins = sorted(others.filter(role=Member.Role.ADMIN).values_list("pk", flat=True))
    for campaign in Campaign.objects.filter(club=member.club_id, organiser_ids__contains=[member.pk]).order_by("pk"):
        heirs = sorted(others.filter(pk__in=campaign.organiser_ids).values_list("pk", flat=True)) or admins
        act.set(campaign, organiser_ids=heirs)
        if heirs:
            act.say(f"{campaign.name} is organised by {listed(map(mention, heirs))}.")
