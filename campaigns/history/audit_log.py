"""Writes what `clubs.audit` notes into the club's log, and tells the member concerned."""

from typing import Any

from django.urls import reverse

from campaigns.nights import members as nights
from campaigns.notices import announcements
from campaigns.turns import claims, seats
from clubs.models import Member
from ledger import chain, stream
from ledger.actions import acted
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention

CHANGES_WHO_IS_ASKED = ("claim_place", "remove_member", "restore_member", "change_role", "rename_member")


def hold(club_id: int, **_: Any) -> None:
    chain.lock(club_id)


def record(
    action: str, member: Member, by: Member | None, sentence: str, tell: bool, typed: dict[str, str], **_: Any
) -> None:
    with chain.noting(Actor(member.club_id, by), action, member=member.pk) as act:
        if action in ("remove_member", "restore_member"):
            stream.set_seat(member.pk, active=action == "restore_member")
        act.about(f"member:{member.pk}")
        act.topics.add(f"inbox:{member.pk}")
        who = act.who if by else "whoever runs the server"
        act.say(said := sentence.format(by=who, member=mention(member.pk), **typed))
        if tell:
            log = reverse("log", args=[member.club_id])
            announcements.to_members(act, "account", [(member.pk, "About your Musterhall account", said, log)])
        if action == "claim_place":
            claims.take_place(act, member)
        if action == "remove_member":
            nights.release(act, member)
            seats.call_in_admins(act, member)
        if action in CHANGES_WHO_IS_ASKED:
            claims.name_tasks(act, member)
            acted.send(Act, act=act)
        claims.rewrite(act)
