"""Before the day: taking an army, entering its list, and locking in its secret choices."""

from typing import Annotated

from campaigns.models import Campaign
from campaigns.systems.epic.actions.groups import at_step, during, on_epic, on_general
from campaigns.systems.epic.models import UNDER_WAY, Aim, General, Orders, Step, Troop
from campaigns.systems.epic.rules import marches
from campaigns.systems.epic.rules.marches import MARCHES
from campaigns.systems.epic.state import Command, Fight
from campaigns.turns import seats
from campaigns.turns.seats import organiser
from clubs.api.fields import Count, OneOf
from clubs.errors import Refusal, refuse_if, require
from clubs.models import Member
from clubs.text import figure, listed
from ledger.actions import Choice
from ledger.inputs import Ref, Refs, Slug
from ledger.models import Entry, Secret, Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters import army as lists
from rosters import heraldry, sight
from rosters.models import Roster
from rosters.roles import any_member


@on_epic(who=organiser, goes_stale=False)
def attach_epic(act: Act, fight: Fight, *, campaign: Ref | None = None) -> None:
    """Make the battle part of a campaign or a league. Without `campaign`, it stands alone."""
    host = Campaign.objects.filter(pk=campaign, club=fight.club_id).exclude(system="epic").first() if campaign else None
    require(host or not campaign, "Choose one of this club's campaigns or leagues.")
    require(not host or host.is_run_by(act.actor), "Only an organiser of that campaign can add a battle to it.")
    act.set(fight.campaign, host_id=campaign)
    act.about(*([host.tag] if host else []))
    act.say(f"{fight.campaign.name} {f'is part of {host.name}' if host else 'stands alone'}.")


def _vacant(fight: Fight, actor: Actor) -> Choice:
    at_step(fight, Step.SETUP)
    taken = {each.seat.key: f"{each.general.member.name} commands {each.name}." for each in fight.commands}
    return Choice("army", {seat.key: taken.get(seat.key) for seat in fight.pack.armies}, "Every army has a general.")


@on_epic(_vacant, who=any_member, goes_stale=False, then="general")
def take_command(
    act: Act,
    fight: Fight,
    *,
    army: Annotated[Slug, "A key of the rules' armies."],
    member: Annotated[Ref, "For an organiser: whom it is for."] | None = None,
) -> int:
    """Take an army. An organiser can give one to any member, with or without an account."""
    player = Member.objects.filter(pk=member or act.actor.member_id or 0, club=fight.club_id, active=True).first()
    if not (player and (act.actor.is_member(player.pk) or fight.campaign.is_run_by(act.actor))):
        raise Refusal("Only an organiser can give an army to another member.")
    place, seat = next(each for each in enumerate(fight.pack.armies) if each[1].key == army)
    same_side = fight.side_of(player.pk) in (None, fight.pack.side_of(seat))
    require(same_side, f"{player.name} is on the other side. One player can command several armies only on one side.")
    general = act.add(General(epic=fight.epic, army=army, member=player, **heraldry.suggested(place)))
    fight.generals.append(general)
    act.about(f"member:{player.pk}")
    act.say(f"{mention(player.pk)} took command of {seat.name}.")
    return general.pk


@on_general(during(Step.SETUP, *UNDER_WAY, Step.RECKONING), who=organiser, goes_stale=False)
def hand_over_command(act: Act, command: Command, *, member: Ref) -> None:
    """Give an army, with its sealed march and objective, to a member who is not on the other side."""
    general, rivals = command.general, [each.general.member_id for each in command.fight.of_side(3 - command.side)]
    new = seats.member(command.club_id, member, besides=[general.member_id, *rivals])
    seats.hand_over(act, command, general, new, [each.secret for each in (general.orders, general.aim) if each])


@on_general(during(Step.SETUP))
def give_up_command(act: Act, command: Command) -> None:
    """Leave the army free for someone else, or to start again. What was locked in is never revealed."""
    for troop in command.troops:
        act.remove(troop)
    act.say(f"{mention(command.general.member_id)} gave up {command.name}.")
    act.remove(command.general)
    command.fight.generals.remove(command.general)


def _unlocked(command: Command, actor: Actor) -> None:
    at_step(command, Step.SETUP)
    require(not command.general.orders_id, "Your choices are locked in. Undo that in the log to change anything.")


@on_general(_unlocked)
def enter_epic_list(
    act: Act, command: Command, *, roster: Ref, leadership: Annotated[int, Count(2, 12, help_text="The general's.")]
) -> None:
    """Copy a list or a roster in. The whole club then sees its units and their points, though not its items."""
    fight, general = command.fight, command.general
    found = Roster.unmasked.filter(pk=roster, club=fight.club_id, owner__in=[general.member_id, act.actor.member_id])
    chosen = found.select_related("secret").first()
    if not (chosen and sight.of(chosen, act.actor.member) == sight.Sight.WHOLE):
        raise Refusal(f"Choose a list of {general.member.name}'s that you can see whole, or one of your own.")
    (army,) = lists.gather_unmasked([chosen])
    act.about(chosen.tag, role=Subject.Role.RELIED_ON)
    troops = [
        Troop(
            general=general,
            name=unit.title,
            points=army.cost(unit),
            is_character=unit.is_character,
            is_general=unit.is_general,
            traits=sorted({*unit.traits, *(["wizard"] if unit.wizard_level else [])}),
        )
        for unit in army.units
    ]
    units = [each.unit for each in troops]
    refuse_if(marches.objection_to_list(units, command.seat, fight.pack))
    for old in command.troops:
        act.remove(old)
    fight.troops = [each for each in fight.troops if not each.removed] + [act.add(each) for each in troops]
    act.set(general, roster_id=roster, name=next(each.name for each in troops if each.is_general))
    act.set(general, leadership=leadership)
    points = f"{figure(marches.charged(units, fight.pack))} of {figure(command.seat.allowance)} points"
    act.say(f"{command.name} mustered {points}, under {general.name} with Leadership {leadership}.")


def _may_lock(command: Command, actor: Actor) -> Choice:
    _unlocked(command, actor)
    require(command.general.roster_id, "Enter a list first.")
    return Choice("objective", {each.key: None for each in command.fight.pack.sheet(command.general.army)}, "")


@on_general(_may_lock)
def lock_in(
    act: Act,
    command: Command,
    *,
    march: Annotated[str, OneOf(MARCHES)],
    objective: Annotated[Slug, "A key of the rules' objectives."],
    detached: Annotated[Refs, "Troops that arrive before turn 1 (forced), scout (disciplined) or flank."] | None = None,
    garrison: Refs | None = None,
) -> None:
    """Seal a march, the units that go first, scout or flank on it, and a personal objective."""
    general, apart, inside = command.general, sorted(set(detached or ())), sorted(set(garrison or ()))
    refuse_if(marches.objection_to_orders(march, command.units, apart, inside, command.seat, command.fight.pack))
    keepers = sorted({general.member_id, act.actor.member_id or general.member_id})
    orders = Orders(secret=act.add(Secret(keepers=keepers)), march=march, detached=apart, garrison=inside)
    aim = Aim(secret=act.add(Secret(keepers=keepers)), objective=objective)
    act.set(general, locked_at=act.seq)
    act.say(f"{command.name} locked in its march and its personal objective.")
    with act.sealing(orders.secret_id):
        act.add(orders)
        act.say(f"{command.name} locked in a {marches.MARCHES[march]}.")
    with act.sealing(aim.secret_id):
        act.add(aim)
    act.set(general, orders_id=orders.pk, aim_id=aim.pk)
    general.orders, general.aim = orders, aim
    # The inputs name the objective, so they go under the secret that is opened last.
    act.secret = aim.secret_id
    act.say(f"Its personal objective is {command.objective.name if command.objective else objective}.")


def allies_in_the_dark(command: Command) -> list[int]:
    orders = command.general.orders
    allies = {each.general.member_id for each in command.fight.of_side(command.side)}
    return sorted(allies - set(orders.secret.keepers)) if orders and not orders.secret.open else []


def _its_keeper(command: Command, actor: Actor) -> None:
    aim = command.general.aim
    require(aim, "Lock in a march first.")
    require(aim and actor.member_id in aim.secret.keepers, "Only whoever locked in the march can show it.")
    require(allies_in_the_dark(command), "Your allies know your march already.")


@on_general(_its_keeper)
def show_march(act: Act, command: Command) -> None:
    """Let your allies see your march and how the army is divided. That cannot be undone."""
    assert command.general.orders
    secret, allies = command.general.orders.secret, allies_in_the_dark(command)
    act.set(secret, keepers=sorted([*secret.keepers, *allies]))
    act.about(command.general.tag, role=Subject.Role.RELIED_ON)
    act.kind = Entry.Kind.FINAL
    act.say(f"{command.name} showed its march to {listed(map(mention, allies))}.")
