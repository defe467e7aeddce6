"""Claims to be another member: who is waited for, and what passes to a player once they have an account."""

from django.db.models import Q
from django.urls import reverse

from campaigns.battles import waits
from campaigns.models import FRIENDLY, Entrant, Waiting
from campaigns.notices import announcements
from campaigns.turns import inbox
from campaigns.turns.seats import Ruler
from clubs.models import Member
from ledger.recorder import Act
from ledger.values import recorded_models
from rosters.models import Roster


def rewrite(act: Act) -> None:
    """Each claim waits on every admin's home page, and its claimant's."""
    club_id = act.actor.club_id
    members = Member.objects.filter(Q(role=Member.Role.ADMIN) | ~Q(claims=None), club=club_id, active=True)
    people = list(members.select_related("claims"))
    shared = {"source": f"claims:{club_id}", "path": reverse("club-members", args=[club_id])}
    wanted = []
    for claimant in (each for each in people if each.claims):
        for reader in (each for each in people if each.is_admin or each == claimant):
            if reader.is_admin:
                title, detail = f"Confirm who {claimant} is", f"They say that they are the member {claimant.claims}"
            else:
                title, detail = "Ask an admin to confirm who you are", f"{claimant.claims}'s armies are then yours"
            wanted.append(Waiting(member=reader, kind=f"claim-{claimant.pk}", title=title, detail=detail, **shared))
    _, fresh = inbox.store(act, [shared["source"]], wanted)
    others = [row for row in fresh if row.member_id != act.actor.member_id]
    announcements.to_members(
        act, "reminders", [(row.member_id, row.title, f"{row.detail}.", row.path) for row in others]
    )


def take_place(act: Act, member: Member) -> None:
    """Organisers who played for them stop keeping their secrets, and stop being asked to act for them."""
    for model in (each for each in recorded_models().values() if issubclass(each, Ruler)):
        for ruler in model.objects.filter(member=member).select_related("secret"):
            act.set(ruler.secret, lasting=True, keepers=sorted(ruler.commanders))
    for roster in Roster.unmasked.filter(owner=member, governed_by="").select_related("secret"):
        if roster.secret:
            act.set(roster.secret, lasting=True, keepers=[member.pk])
    name_tasks(act, member)


def name_tasks(act: Act, member: Member) -> None:
    """Have the inbox draw again whatever may wait for them, or for the organisers in their place."""
    for turns in inbox.every_systems_turns():
        inbox.redraw(act, (row.tag for row in turns.root.objects.filter(club=member.club_id, campaign__finished=False)))
    rosters = Entrant.objects.filter(roster__owner=member).values_list("roster", flat=True)
    inbox.redraw(act, (f"roster:{pk}" for pk in rosters))
    theirs = Q(member=member) | Q(battle__campaign__system=FRIENDLY)  # which admins rule on
    inbox.redraw(act, waits.unsettled(member.club_id, theirs))
    rows = Waiting.objects.filter(member=member, source__regex=r"^(battle|roll|roster):")  # as an organiser
    inbox.redraw(act, rows.values_list("source", flat=True))
