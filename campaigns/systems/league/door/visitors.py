"""How a visitor gets a pass, and all that it opens. `clubs.access` turns them away from everything else."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework import serializers

from campaigns.actions.battle import on_battle
from campaigns.battles.table import load_table
from campaigns.systems.league.actions.groups import on_fight, on_league, on_place
from campaigns.systems.league.door import actions
from campaigns.systems.league.door.models import Door, SignUp
from campaigns.systems.league.door.state import Comer, Entrance, entrance_of
from campaigns.systems.league.models import Competitor, Pairing
from campaigns.systems.league.state import Fight, Place, Season, load_season
from clubs import attempts, audit, links
from clubs.access import member_of, memberships, visitor_at
from clubs.api.fields import Id, Name
from clubs.errors import require
from clubs.models import Club, Link, Member
from ledger import shared
from ledger.actions import Offer
from ledger.submit import Actor, Submit
from ledger.values import canonical
from rosters import sight
from rosters.army import ArmyList, as_seen

SHORTEST_KEY = 16
LONGEST_NAME = 60


def _signed_up_for(model: type[Competitor | Pairing] | None = None, field: str = "pk") -> Callable[[Member, int], bool]:
    def is_theirs(visitor: Member, pk: int) -> bool:
        leagues = model.objects.filter(**{field: pk}).values("league") if model else [pk]
        return SignUp.objects.filter(member=visitor, league__in=leagues).exists()

    return is_theirs


# Routes, by what their address names. Each action's own rules then keep a visitor to their own place and games.
_ROUTES = {
    _signed_up_for(): "league-event league-event-hall league-visitors league-visit withdraw_sign_up challenge",
    _signed_up_for(Competitor): "competitor-handed-in submit_list describe_competitor check_in drop_out",
    _signed_up_for(Competitor): "claim_score vote_for_score",
    _signed_up_for(Pairing): "report_game offer_to_play forfeit_game accept_challenge call_off_game",
    _signed_up_for(Pairing, "battle"): "confirm_result dispute_result",
}
OPEN = {name: is_theirs for is_theirs, names in _ROUTES.items() for name in names.split()}


@dataclass(frozen=True)
class Viewing:
    """An event, and who is looking: a member of its club, one of its visitors, or anyone."""

    shared: shared.Shared[Season]
    entrance: Entrance
    club: Club
    person: Member | None

    @property
    def season(self) -> Season:
        return self.entrance.season

    @property
    def comer(self) -> Comer | None:
        return self.entrance.find(self.person.pk) if self.person else None

    @property
    def sees_play(self) -> bool:
        return bool(self.person or self.entrance.door.public_play)


def viewing(request: HttpRequest, pk: int) -> Viewing:
    door = get_object_or_404(Door.objects.select_related("club").only("public", "club"), league=pk)
    belongs = any(each.club_id == door.club_id for each in memberships(request))
    person = member_of(request, door.club_id) if belongs else visitor_at(request)
    if not (person or door.public):
        raise Http404
    timezone.activate(door.club.time_zone)
    kept = shared.latest(load_season, pk, [door.club_id])
    return Viewing(kept, kept.once("entrance", lambda: entrance_of(kept.state)), door.club, person)


class VisitorSerializer(serializers.Serializer):
    name = Name(max_length=LONGEST_NAME)
    contact = Name(optional=True, default="", help_text="Only the event's organisers see it.")
    faction = Name(optional=True, default="")
    team = Name(optional=True, default="")


class WhichVisitorSerializer(serializers.Serializer):
    member = Id()


def sign_up(request: HttpRequest, seen: Viewing, key: str, *, name: str, contact: str, faction: str, team: str) -> str:
    """Returns their pass's code. So does a repeat under the same long `key`, whose first reply was lost."""
    require(not seen.person, "You are in this club or this event already, so there is no need to come as a visitor.")
    attempts.check(request, "sign_up")
    attempts.count(request, "sign_up")
    pk, key = seen.season.league.pk, key if len(key) >= SHORTEST_KEY else secrets.token_urlsafe()
    code = salted_hmac("visitor", canonical([pk, key, name]), algorithm="sha256").hexdigest()[:40]
    with transaction.atomic():
        audit.hold(seen.club.pk)
        if not Link.objects.filter(digest=links.digest(code)).exists():
            visitor = Member.objects.create(club=seen.club, name=name, contact=contact, visitor=True)
            actions.sign_up(Submit(Actor.of(visitor)), pk, faction=faction, team=team)
            links.issue(Link.Kind.VISIT, token=code, member=visitor)
    return code


def path_of(code: str) -> str:
    return reverse("visit", args=[code])


@transaction.atomic
def new_link(season: Season, member_id: int | None, by: Member) -> tuple[Member, str]:
    """The old one stops working, on every phone."""
    audit.hold(season.club_id)
    visitor = Member.objects.get(pk=entrance_of(season).comer(member_id).member.pk)
    require(visitor.visitor, f"{visitor} is a member of the club. An admin can let them in, under Members.")
    require(visitor.active, f"{visitor} has been removed. An admin can restore them, under Members.")
    signed = SignUp.objects.filter(member=visitor)
    require(
        signed.filter(league=season.league), f"{visitor} signed up for another event. Sign them up here as a visitor."
    )
    others = signed.select_related("league__campaign")
    require(
        all(each.league.campaign.is_run_by(Actor.of(by)) for each in others),
        f"{visitor}'s link also opens an event that you do not run. Ask a club admin.",
    )
    Link.objects.filter(kind=Link.Kind.VISIT, member=visitor).delete()
    audit.note("issue_visitor_link", visitor, by, "{by} made a new link for the visitor {member}, and ended any other.")
    return visitor, links.issue(Link.Kind.VISIT, member=visitor)


def games_of(season: Season, comer: Comer) -> list[Pairing]:
    return season.games_of(comer.competitor) if comer.competitor else []


def own_offers(entrance: Entrance, comer: Comer) -> list[tuple[int, dict[str, Offer]]]:
    """What is open on the league and on their place in it, by that row's id."""
    season, actor = entrance.season, Actor.of(comer.member)
    found = [(season.league.pk, on_league.open_to(season, actor))]
    if place := comer.competitor:
        found.append((place.pk, on_place.open_to(Place(season, place), actor)))
    paired = comer.competitor and not comer.in_line and season.is_settled(season.side(comer.competitor))
    shut = {"withdraw_sign_up" if paired else "drop_out", "check_in" if entrance.too_early else ""}
    return [(pk, {name: offers[name] for name in offers if name in OPEN.keys() - shut}) for pk, offers in found]


def game_offers(season: Season, comer: Comer, game: Pairing) -> list[tuple[int, dict[str, Offer]]]:
    """The same for one of their games, and its result."""
    actor = Actor.of(comer.member)
    found = [(game.pk, on_fight.open_to(Fight(season, game), actor))]
    if game.played and not game.hosted and game.verdict not in ("confirmed", "ruled"):
        found.append((game.played.pk, on_battle.open_to(load_table(game.played.pk), actor)))
    return [(pk, {name: offers[name] for name in offers if name in OPEN}) for pk, offers in found]


def handed_list(request: HttpRequest, pk: int) -> tuple[Competitor, ArmyList]:
    """For a visitor: their own, or one in their event that is no longer secret."""
    if (visitor := visitor_at(request)) is None:
        raise Http404
    competitor = get_object_or_404(Competitor.objects.select_related("member", "roster__secret"), pk=pk)
    if not (competitor.roster and sight.of(competitor.roster, visitor) == sight.Sight.WHOLE):
        raise Http404
    return competitor, as_seen([competitor.roster], [visitor])[0]
