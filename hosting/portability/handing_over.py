"""Freeing a club's games from a member who is leaving, so that nothing waits for them."""

from contextlib import suppress
from typing import Any

from campaigns.models import Campaign, Entrant
from campaigns.systems.epic.models import Epic
from campaigns.systems.kingdoms.actions.founding import mark_ruler_away
from campaigns.systems.kingdoms.models import Contest, Kingdom
from campaigns.systems.league.actions.entering import drop_out
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.warlords.actions.setting_up import mark_away
from campaigns.systems.warlords.models import War, Warlord
from clubs.errors import Refusal
from clubs.models import Member
from clubs.text import listed
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor, Submit
from ledger.values import mention


def withdraw(member: Member, actor: Actor) -> None:
    """By each system's own action, which also plays on if this member was the last one waited for."""
    seats: list[tuple[Any, Any]] = [(Competitor, drop_out), (Warlord, mark_away), (Kingdom, mark_ruler_away)]
    for model, action in seats:
        for pk in model.objects.filter(member=member).order_by("pk").values_list("pk", flat=True):
            with suppress(Refusal):  # it is over, or they are out of it already
                action(Submit(actor), pk)


def end_standing_in(act: Act, member: Member) -> None:
    for warlord in Warlord.objects.filter(stand_in=member):
        act.set(warlord, stand_in_id=None)
        act.about(f"war:{warlord.war_id}")
    for kingdom in Kingdom.objects.filter(stand_in=member):
        act.set(kingdom, stand_in_id=None)
        act.about(f"contest:{kingdom.contest_id}")
    for side in ("first_stand_in_id", "second_stand_in_id"):
        for game in Pairing.objects.filter(battle=None, forfeit="", **{side: member.pk}):
            nobody: dict[str, Any] = {side: None}
            act.set(game, **nobody)
            act.about(f"league:{game.league_id}")


def pass_on_campaigns(act: Act, member: Member) -> None:
    """One that they organised alone goes to the club's admins."""
    others = Member.objects.filter(club=member.club_id, active=True).exclude(pk=member.pk)
    admins = sorted(others.filter(role=Member.Role.ADMIN).values_list("pk", flat=True))
    for campaign in Campaign.objects.filter(club=member.club_id, organiser_ids__contains=[member.pk]).order_by("pk"):
        heirs = sorted(others.filter(pk__in=campaign.organiser_ids).values_list("pk", flat=True)) or admins
        act.set(campaign, organiser_ids=heirs)
        if heirs:
            act.say(f"{campaign.name} is organised by {listed(map(mention, heirs))}.")
        # Naming these has their inbox rows drawn again, for the new organisers.
        for model in (League, War, Contest, Epic):
            act.about(*(row.tag for row in model.objects.filter(campaign=campaign)))
        submitted = Entrant.objects.filter(campaign=campaign, state=Entrant.State.SUBMITTED)
        act.about(*(f"roster:{each.roster_id}" for each in submitted), role=Subject.Role.CHANGED)
