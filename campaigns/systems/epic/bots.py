"""Bots that play an epic battle through the real actions, picking from those that are open."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from campaigns.actions.campaign import start_campaign
from campaigns.bots import Hands, Stuck, own_clock, skip_to_deadline
from campaigns.contract import Played
from campaigns.rulebook.actions import change_rules, change_section
from campaigns.systems.epic import sheets
from campaigns.systems.epic.actions import battles, opening, reckoning, setup
from campaigns.systems.epic.actions.groups import on_epic, on_general
from campaigns.systems.epic.models import Epic, Step
from campaigns.systems.epic.rules import marches
from campaigns.systems.epic.rules.pack import MOST_ARMIES
from campaigns.systems.epic.state import Command, Fight, load_command, load_fight
from clubs.models import Member
from ledger.actions import Offer
from ledger.submit import Actor
from rosters import intake
from rosters.actions.imports import import_list
from rosters.lists import reader

MOST_STEPS = 5000
# Entry, category, models, and percent of the allowance. The general comes on top of it.
HOST = [
    ("Captain", "characters", 1, 5),
    ("Spearmen", "core", 30, 20),
    ("Archers", "core", 20, 15),
    ("Knights", "special", 10, 25),
    ("Greatswords", "special", 20, 25),
    ("Cannon", "rare", 1, 10),
]
GENERALS = ("Aldous", "Brunhild", "Casimir", "Grubb", "Vorrak", "Ysolde")
# How likely a bot is to take an action that play does not wait for, each time that it is looked at.
WHIMS = {
    **{"take_council_test": 0.05, "penalise_talk": 0.02, "mark_general_slain": 0.01, "award_card": 0.01},
    **{"play_card": 0.2, "throw_epic_dice": 0.03, "confirm_epic_rolls": 0.0, "pause_epic_clock": 0.1},
    **{"show_march": 0.1, "dispute_objective": 0.3, "rule_on_objective": 0.2},
    **{"hold_markers": 0.3, "dispute_markers": 0.3, "rule_on_markers": 0.1},
    **dict.fromkeys(["attach_epic", "end_epic_early", "adjust_troop", "hand_over_command"], 0.0),
}


def _bring_list(hands: Hands, command: Command) -> int:
    general = GENERALS[command.pk % len(GENERALS)]
    rows = [
        f"{entry},{kind},{models},{Decimal(command.seat.allowance) * share / 100},"
        for entry, kind, models, share in HOST
    ]
    text = "\n".join(["name,category,models,points,options", f"{general},characters,1,300,General", *rows])
    brought, member = intake.bring(reader.read(text)), command.general.member
    return hands.make(member, import_list, member.club_id, brought=brought, name=command.name, faction="Empire of Man")


def _lock_in(hands: Hands, command: Command) -> None:
    pack, march = command.fight.pack, hands.random.choice(list(marches.MARCHES))
    garrison = [next(each.id for each in command.units if each.infantry_regiment)] if command.seat.garrison else []
    free = [each.id for each in command.units if each.id not in garrison]
    detached = hands.random.sample(free, hands.random.randint(march == marches.FORCED, 3))
    while marches.objection_to_orders(march, command.units, detached, garrison, command.seat, pack):
        detached.pop()
    choices = {"march": march, "detached": detached, "garrison": garrison}
    objective = hands.random.choice(pack.sheet(command.general.army)).key
    hands.do(command.general.member, setup.lock_in, command.pk, objective=objective, **choices)


def set_up(hands: Hands, members: list[Member], name: str, turns: int | None = None) -> int:
    """Six players get the preset. Any other number get their own armies."""
    admin, preset = members[0], "test-of-heroes" if len(members) == 6 else "your-own"
    campaign = hands.make(admin, start_campaign, admin.club_id, name=name, system="epic", preset=preset)
    if len(members) != 6:
        sides = [("north", "south")[place % 2] for place in range(len(members))]
        rows = [{"name": f"Army {place}", "side": side, "allowance": 2000} for place, side in enumerate(sides, 1)]
        hands.do(admin, change_section, campaign, section="armies", rows=rows)
    if turns:
        hands.do(admin, change_rules, campaign, values={"game.turns": max(turns, 2)})
    fight = load_fight(Epic.objects.get(campaign=campaign).pk)
    for member, seat in zip(members, fight.pack.armies, strict=True):
        pk = hands.make(member, setup.take_command, fight.epic.pk, army=seat.key)
        roster = _bring_list(hands, load_command(pk))
        hands.do(member, setup.enter_epic_list, pk, roster=roster, leadership=hands.random.randint(7, 10))
        _lock_in(hands, load_command(pk))
    hands.do(admin, opening.begin_epic, fight.epic.pk)
    return fight.epic.pk


def _inputs(hands: Hands, fight: Fight, pk: int, offer: Offer) -> dict[str, Any]:
    pick, late = hands.random.choice, fight.epic.out_of_time
    holders = [reckoning.NOBODY, reckoning.CONTESTED, *(each.pk for each in fight.commands)]
    makers: dict[str, Callable[[], dict[str, Any]]] = {
        "choose_first_side": lambda: {"side": pick([1, 2])},
        "finish_deploying": lambda: {"left_over": [pk for pk in offer.choices if late and hands.chance(0.5)]},
        "resume_epic_clock": lambda: {"extra_minutes": int(late)},
        "hold_markers": lambda: {"holders": [pick(holders) for _ in fight.markers]},
        "dispute_markers": lambda: {"reason": "That unit was fleeing"},
        "rule_on_markers": lambda: {"holders": [pick(holders) for _ in fight.markers], "reason": "Measured"},
        "award_card": lambda: {"card": pick(offer.choices)},
        "play_card": lambda: {"reward": pick(offer.choices)},
        "throw_epic_dice": lambda: {"formula": "3D6+2", "label": "A duel"},
        "claim_objective": lambda: {"achieved": hands.chance(0.5) and not fight.command(pk).general.objection},
        "rule_on_objective": lambda: {"achieved": hands.chance(0.5)},
        "dispute_objective": lambda: {"reason": "It was an inch short"},
    }
    return makers.get(offer.action.name, dict)()


def _step(hands: Hands, fight: Fight) -> None:
    admin = next(each.member for each in fight.generals if each.member_id in fight.campaign.organiser_ids)
    for member in (hands.random.choice(fight.commands).general.member, admin):
        actor = Actor.of(member)
        offers = [(fight.epic.pk, offer) for offer in on_epic.open_to(fight, actor).values()]
        offers += [(each.pk, offer) for each in fight.commands for offer in on_general.open_to(each, actor).values()]
        if wanted := [each for each in offers if hands.chance(WHIMS.get(each[1].action.name, 1))]:
            pk, offer = hands.random.choice(wanted)
            hands.do(member, offer.action, pk, **_inputs(hands, fight, pk, offer))
            if hands.chance(0.1) and battles.rolls_to_confirm(fight, actor):
                hands.do(member, battles.confirm_epic_rolls, fight.epic.pk)
            return


def play(hands: Hands, pk: int, enough: Callable[[Fight], bool]) -> Fight:
    for _ in range(MOST_STEPS):
        if (fight := load_fight(pk)).epic.step == Step.OVER or enough(fight):
            return fight
        if fight.epic.clock_ends and hands.chance(0.1):
            skip_to_deadline(hands, fight.epic.tag)
        else:
            _step(hands, fight)
    raise Stuck(f"The battle is still at “{fight.epic.get_step_display()}” in turn {fight.epic.turn}.")


def simulate(members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
    hands = Hands(seed)
    with own_clock():
        fight = play(hands, set_up(hands, members[:MOST_ARMIES], "The Simulated Stand", turns), lambda _: False)
    if not all(seal.march_holds and seal.objective_holds for seal in sheets.seals(fight)):
        raise Stuck("A revealed choice is not the one that was sealed.")
    progress(f"{len(fight.generals)} armies fought, and the score was {' to '.join(map(str, fight.scores))}.")
    return Played(True, fight.epic.turn, hands.actions, fight.side_name(fight.winner) or None)


def demonstrate(members: list[Member]) -> None:
    """Left in turn 3."""
    hands = Hands(5)
    with own_clock():
        pk = set_up(hands, members[:6], "The Test of Heroes")
        play(hands, pk, lambda fight: fight.epic.turn >= 3 and fight.epic.step == Step.HONOUR)
