"""Starting a battle."""

from collections import Counter
from datetime import date
from decimal import Decimal
from typing import Annotated, Any

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from rest_framework import serializers

from campaigns import contract
from campaigns.actions.campaign import Season, on_campaign
from campaigns.battles.table import Table, load_tables
from campaigns.inputs import MOST_ARMIES, Limit, Scenario
from campaigns.models import Army, Battle, Campaign, Entrant
from clubs.api.fields import Count, Flag, Id, Name, Ticks
from clubs.errors import Refusal, require
from clubs.models import Member
from clubs.text import counted, figure, listed
from ledger.actions import Done
from ledger.inputs import Input
from ledger.models import Roll, Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.undo import objects_to_undo
from rosters.roles import any_member


def _free(season: Season, actor: Actor) -> None:
    require(contract.of(season.campaign).rosters.join_route, "This campaign's battles begin on its map.")


class Terms(Input):
    points_limit = Count(1, 99_999, required=False, help_text="For each side.")
    scenario = serializers.SlugField(required=False, allow_blank=True)
    played_on = serializers.DateField(required=False)


class NewArmy(serializers.Serializer):
    side = Count(1, MOST_ARMIES)
    roster = Id(required=False)
    member = Id(required=False, help_text="A member who brings no roster.")
    guest_name = Name(optional=True)
    faction = Name(optional=True)
    campaign_army = Flag(help_text="Without a roster here, it still plays by the campaign's rules.")
    allowance = Count(1, 99_999, required=False, help_text="Its own points. An even share of the limit, if left out.")


class Guest(serializers.Serializer):
    guest_name = Name(optional=True)
    faction = Name(optional=True)
    campaign_army = Flag()
    ally = Flag()


class StartBattleForm(Terms):
    """The page asks who is with you and who is against you, and works out the sides."""

    own = serializers.RegexField(r"^(roster|member):\d{1,18}$", error_messages={"required": "Choose your army."})
    allies = Ticks(serializers.RegexField(r"^(roster|member):\d{1,18}$"))
    opponents = Ticks(serializers.RegexField(r"^(roster|member):\d{1,18}$"))
    guests = serializers.ListField(child=Guest(), max_length=MOST_ARMIES, required=False)
    free_for_all = Flag()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        def forces(tags: list[str]) -> list[dict[str, Any]]:
            return [{kind: int(pk)} for kind, _, pk in (tag.partition(":") for tag in tags)]

        ours, theirs = forces([attrs.pop("own"), *attrs.pop("allies", [])]), forces(attrs.pop("opponents", []))
        for guest in attrs.pop("guests", []):
            if guest.get("guest_name"):
                (ours if guest.pop("ally", False) else theirs).append(dict(guest))
        apart = attrs.pop("free_for_all", False)
        armies = [{**force, "side": 1} for force in ours]
        armies += [{**force, "side": side if apart else 2} for side, force in enumerate(theirs, 2)]
        if len(armies) > MOST_ARMIES:
            raise serializers.ValidationError(f"A battle has {MOST_ARMIES} armies at most.")
        return {**attrs, "armies": armies}


def _its_page(done: Done) -> str:
    return reverse("battle", args=[done.result]) + ("" if done.entry else "?joined")


@on_campaign(_free, who=any_member, goes_stale=False, form=StartBattleForm, then=_its_page)
def start_battle(
    act: Act,
    season: Season,
    *,
    armies: Annotated[list[dict[str, Any]], serializers.ListField(child=NewArmy(), max_length=MOST_ARMIES)],
    points_limit: Limit = None,
    scenario: Scenario = "",
    played_on: Annotated[date | None, serializers.DateField()] = None,
) -> int:
    """Start a battle between two or more sides, each of one or more rosters, members or guests.

    If someone else has started the same battle for that day, and it has no result, the reply gives that one.
    """
    campaign, system = season.campaign, contract.of(season.campaign)
    playing = campaign.entrants.filter(state=Entrant.State.PLAYING, roster__in=[a.get("roster") for a in armies])
    entrants = {entrant.roster_id: entrant for entrant in playing.select_related("roster__owner", "standing")}
    forces = sorted((_army(campaign, wanted, entrants) for wanted in armies), key=lambda army: army.side)
    _check_players(act, campaign, forces)
    if started := _started_by_another(act, forces, checked_date(act, played_on)):
        return started
    _check_rolls_settled(campaign, forces)

    totals: dict[int, Decimal] = Counter()  # type: ignore[assignment]
    for army in forces:
        totals[army.side] += entrants[army.roster_id].standing.points if army.roster_id else Decimal("Infinity")
    known = [total for total in totals.values() if total.is_finite()]
    require(points_limit or known, "Give the points limit, since no side is made only of rosters.")
    battle = Battle(campaign=campaign, points_limit=points_limit or system.rosters.suggested_limit(campaign, known))
    battle.scenario, battle.played_on = checked_scenario(campaign, scenario), checked_date(act, played_on)
    ends = campaign.ends_on
    require(not ends or battle.played_on <= ends, f"This campaign ended on {ends:%-d %B %Y}." if ends else "")

    table = Table(act.add(battle), forces)
    for army in forces:
        army.battle = battle
        army.allowance = army.allowance or even_share(table, army)
        act.add(army)
        act.about(*(f"{kind}:{pk}" for kind, pk in (("roster", army.roster_id), ("member", army.member_id)) if pk))
    system.rosters.open_battle(act, battle, [army for army in forces if army.roster_id])
    act.say(f"{act.who} started a battle of {figure(battle.points_limit)} points: {table.title}.")
    return battle.pk


def even_share(table: Table, army: Army) -> int:
    return max(table.battle.points_limit // len(table.sides[army.side]), 1)


def checked_scenario(campaign: Campaign, scenario: str) -> str:
    known = contract.of(campaign).rosters.scenarios(campaign)
    require(not scenario or scenario in known, f"The battleplans are {listed(known)}.")
    return scenario


def checked_date(act: Act, played_on: date | None) -> date:
    today = timezone.localdate(act.now)
    require(played_on is None or played_on <= today, "A battle's date cannot be in the future.")
    require(played_on is None or played_on.year >= 2000, "Check the year of the battle's date.")
    return played_on or today


def _army(campaign: Campaign, wanted: dict[str, Any], entrants: dict[int, Entrant]) -> Army:
    given = [name for name in ("roster", "member", "guest_name") if wanted.get(name)]
    require(len(given) == 1, "Each army is one of these: a roster, a member without one, or a guest's name.")
    army = Army(side=wanted["side"], allowance=wanted.get("allowance", 0), faction=wanted.get("faction", ""), done=True)
    army.campaign_army, army.guest_name = wanted.get("campaign_army", False), wanted.get("guest_name", "")
    if "roster" in given:
        require(wanted["roster"] in entrants, "Only a finished roster in this campaign can fight.")
        roster = entrants[wanted["roster"]].roster
        army.roster, army.member, army.faction = roster, roster.owner, roster.faction
        army.campaign_army, army.done = True, False
    elif "member" in given:
        army.member = Member.objects.filter(pk=wanted["member"], club=campaign.club_id).first()
        require(army.member, "That player is not in this club.")
    if army.member and not army.member.active:
        raise Refusal(f"{army.member} has left the club.")
    return army


def _check_players(act: Act, campaign: Campaign, forces: list[Army]) -> None:
    sides = {army.side for army in forces}
    require(len(sides) >= 2, "A battle needs an opponent: choose one, or name a guest.")
    require(sides == set(range(1, len(sides) + 1)), "Number the sides from 1, leaving none out.")
    members = [army.member_id for army in forces if army.member_id]
    require(len(members) == len(set(members)), "A player can lead only one army in a battle.")
    require(any(army.roster_id for army in forces), "A battle needs at least one of this campaign's rosters.")
    takes_part = act.actor.member_id in members
    require(takes_part or campaign.is_run_by(act.actor), "Only an organiser can start a battle for other people.")


def _line_up(armies: list[Army]) -> set[frozenset[tuple[int | None, ...]]]:
    """Who is on whose side. Guests go unnamed, since two people may spell one differently."""
    sides = {army.side for army in armies}
    return {frozenset((army.member_id, army.roster_id) for army in armies if army.side == side) for side in sides}


def _started_by_another(act: Act, forces: list[Army], day: date) -> int | None:
    roster = next(army.roster_id for army in forces if army.roster_id)
    unfought = Army.objects.filter(roster=roster, battle__margin="", battle__played_on=day)
    for table in load_tables(Q(battle__in=unfought.values("battle"))):
        if len(table.armies) == len(forces) and _line_up(table.armies) == _line_up(forces):
            starts = Subject.objects.filter(tag=table.battle.tag, entry__action=act.name)
            if not starts.filter(entry__actor=act.actor.member_id).exists():
                return table.battle.pk
    return None


def _check_rolls_settled(campaign: Campaign, forces: list[Army]) -> None:
    if campaign.confirm_first:
        for army in forces:
            if army.roster_id and (unsettled := _unsettled_rolls(army)):
                raise Refusal(
                    f"This campaign wants rolls confirmed before the next battle, and {army.title} has "
                    f"{counted(unsettled, 'roll')} waiting. The opponent or an organiser can settle that."
                )


def _unsettled_rolls(army: Army) -> int:
    fought = Army.objects.filter(roster=army.roster_id).values_list("battle", flat=True)
    unsettled = Roll.objects.filter(owner=army.member_id, in_play=True, state__in=["unconfirmed", "disputed"])
    return unsettled.filter(place__in=[f"battle:{pk}" for pk in fought]).count()


@objects_to_undo(Entrant)
def _has_fought(entrant: Entrant) -> str | None:
    if entrant.state != entrant.State.PLAYING and Army.objects.filter(roster=entrant.roster_id).exists():
        return "That roster has been in a battle since."
    return None
