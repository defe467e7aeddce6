"""Bots that play Warlords through the real actions. Some never answer, and some are away."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import Any

from campaigns.actions.campaign import start_campaign
from campaigns.bots import Hands, Stuck, own_clock, skip_to_deadline
from campaigns.contract import Played
from campaigns.hexmap.actions import generate_map, import_map
from campaigns.hexmap.rules.maps import MOST_PLAYERS, Map
from campaigns.rulebook.actions import change_rules
from campaigns.systems.warlords import movement_phase, outcomes, turns
from campaigns.systems.warlords.actions import aftermath, armies, battles, musters, orders, rulings, setup
from campaigns.systems.warlords.actions.groups import in_secret, on_command, on_fight, on_war
from campaigns.systems.warlords.models import Clash, Force, War, Warlord
from campaigns.systems.warlords.state import Command, Fight, Theatre, load_theatre
from campaigns.systems.warlords.waits import waits
from clubs.errors import Refusal
from clubs.models import Member
from ledger.submit import Actor
from rosters import factions

Phase = War.Phase
SPEND_FROM = 200


def _unit(entry: str, category: str, points: int, models: int = 1) -> dict[str, Any]:
    champion = ["Champion"] if models > 1 else []
    return {"entry": entry, "category": category, "points": Decimal(points), "models": models, "options": champion}


def set_up(hands: Hands, members: list[Member], name: str, admin: Member | None = None, map: Map | None = None) -> int:
    admin = admin or members[0]
    campaign = hands.make(admin, start_campaign, admin.club_id, name=name, system="warlords")
    war = War.objects.get(campaign=campaign).pk
    for member in members[:MOST_PLAYERS]:
        pk = hands.make(member, setup.join_war, war, faction=hands.random.choice(factions.NAMES[factions.OLD_WORLD]))
        forces = list(Force.objects.filter(warlord=pk))
        hands.do(member, armies.raise_unit, pk, force=hands.random.choice(forces).pk, **_unit("Captain", "heroes", 80))
        for force in forces:
            hands.do(member, armies.raise_unit, pk, force=force.pk, **_unit("Spearmen", "core", 500, 40), min_models=10)
        hands.do(member, setup.submit_armies, pk)
        hands.do(admin, setup.approve_armies, pk)
    if map:
        hands.do(admin, import_map, campaign, map=map.model_dump(mode="json"))
    else:
        hands.do(admin, generate_map, campaign, players=len(members[:MOST_PLAYERS]), seed=hands.random.randrange(10**6))
    hands.do(admin, setup.begin_war, war)
    return war


class Bot:
    def __init__(self, hands: Hands, theatre: Theatre, warlord: Warlord) -> None:
        self.hands, self.theatre, self.warlord = hands, theatre, warlord
        self.command, self.actor = Command(theatre, warlord), Actor.of(warlord.member)

    def do(self, action: Any, **inputs: Any) -> None:
        self.hands.do(self.warlord.member, action, self.warlord.pk, **inputs)

    def _towards_a_rival(self, hexes: list[int]) -> int:
        rivals = [each.hex or 0 for each in self.theatre.forces if each.warlord is not self.warlord]
        if self.hands.chance(0.4):
            return self.hands.random.choice(hexes)
        return min(hexes, key=lambda at: min(self.theatre.map.distance(at, each) for each in rivals))

    def _split(self, force: Force) -> bool:
        held = self.theatre.units(force)
        ways = [[{"unit": unit.pk, "models": unit.models} for unit in held[start::2]] for start in (1, 0)]
        for parts in [*ways, *([{"unit": unit.pk, "models": unit.models}] for unit in held)]:
            with suppress(Refusal):
                self.do(armies.split_army, force=force.pk, parts=parts)
                return True
        return False

    def move(self) -> None:
        can, theatre = on_command.open_to(self.command, self.actor), self.theatre
        if split := in_secret.open_to(self.command, self.actor).get("split_army"):
            forced = [each for each in self.command.forces if movement_phase.must_split(theatre, each)]
            if (forced or self.hands.chance(0.15)) and self._split(next(iter(forced), theatre.force(split.choices[0]))):
                return None
        if "roll_movement" in can:
            return self.do(orders.roll_movement)
        if "finish_moving" in can and self.hands.chance(0.2):
            return self.do(orders.finish_moving)
        if "move_army" not in can:
            raise Stuck(f"{self.warlord.name} can do nothing on their go.")
        force = theatre.force(self.hands.random.choice(can["move_army"].choices))
        return self.do(orders.move_army, force=force.pk, hex=self._towards_a_rival(list(theatre.moves(force))))

    def queue(self) -> None:
        """Roll early, and plan one army's move."""
        if "roll_movement" in on_command.open_to(self.command, self.actor):
            self.do(orders.roll_movement)
            theatre = load_theatre(self.theatre.war.pk)
            free = [each for each in theatre.forces if each.warlord == self.warlord and theatre.moves(each)]
            if free:
                self.do(orders.queue_move, force=free[0].pk, hex=self._towards_a_rival(list(theatre.moves(free[0]))))
                self.do(orders.finish_moving)

    def fight(self, clash: Clash) -> bool:
        fight, member = Fight(self.theatre, clash), self.warlord.member
        can = on_fight.open_to(fight, self.actor)
        for name, action in (("agree_clash", battles.agree_clash), ("claim_battle", battles.claim_battle)):
            if name in can:
                self.hands.do(member, action, clash.pk)
                return True
        if clash.scores or "report_clash" not in can:
            return False
        if self.hands.chance(0.2):
            if "offer_battle" in can:
                self.hands.do(member, battles.offer_battle, clash.pk)
            return False
        for force in fight.forces[1:]:
            if force.warlord is self.warlord and not clash.steals[clash.forces.index(force.pk)]:
                self.do(battles.steal_initiative, force=force.pk)
        inflicted = [self.hands.random.randint(0, 1000) for _ in fight.forces]
        self.hands.do(member, battles.report_clash, clash.pk, inflicted=inflicted, possible=[1000] * len(inflicted))
        return True

    def choose(self) -> None:
        if self.warlord.task == Warlord.Task.FATE:
            self.do(aftermath.roll_fate)
        elif self.warlord.task == Warlord.Task.ESCAPE:
            self.do(aftermath.escape_to, force=self.hands.random.choice(self.command.forces).pk)
        else:
            free = outcomes.retreats(self.theatre, outcomes.drawn(self.theatre)[1])
            self.do(aftermath.push_back, hex=self.hands.random.choice(free))

    def muster(self) -> None:
        can, turn = on_command.open_to(self.command, self.actor), self.theatre.war.turn
        if "explore_feature" in can and self.hands.chance(0.6):
            return self.do(musters.explore_feature, force=can["explore_feature"].choices[0])
        if "muster_army" in can:
            return self.do(musters.muster_army, force=can["muster_army"].choices[0])
        for force in self.command.forces:
            if not force.clash_id and (points := force.coffer.at(turn).total) >= SPEND_FROM:
                with suppress(Refusal):
                    self.do(armies.raise_unit, force=force.pk, **_unit(f"Levy of turn {turn}", "core", int(points), 20))
        return self.do(musters.end_turn)


def _check(theatre: Theatre) -> None:
    for warlord in theatre.living:
        hexes = [each.hex for each in theatre.forces_of(warlord)]
        if warlord.task != Warlord.Task.MOVE and len(set(hexes)) < len(hexes):  # a split's parts part on their go
            raise Stuck(f"Two of {warlord.name}'s armies share a hex.")


def _step(hands: Hands, theatre: Theatre, awake: set[int]) -> bool:
    """One of those who are waited for acts. Says whether anyone did."""
    for wait in (each for each in waits(theatre) if each.player.member_id in awake):
        bot, phase = Bot(hands, theatre, wait.player), theatre.war.phase
        if phase == Phase.ORDER:
            bot.do(orders.roll_for_order)
        elif phase == Phase.MOVING:
            later = [each for each in theatre.living if each.task and each.member_id in awake and each != wait.player]
            if later and not wait.player.die and hands.chance(0.15):
                Bot(hands, theatre, later[0]).queue()
            bot.move()
        elif phase == Phase.RESULTS:
            bot.muster()
        elif turns.chooser(theatre) is wait.player:
            bot.choose()
        elif not bot.fight(next(each for each in theatre.clashes if each.get_absolute_url() == wait.path)):
            continue
        return True
    return False


def play(hands: Hands, war: int, awake: set[int], until: Callable[[Theatre], bool]) -> Theatre:
    while not until(theatre := load_theatre(war)) and theatre.war.phase != Phase.OVER:
        _check(theatre)
        admin = Member.objects.get(pk=theatre.campaign.organiser_ids[0]) if len(theatre.living) == 2 else None
        if admin and hands.chance(0.05) and "call_final_battle" in on_war.open_to(theatre, Actor.of(admin)):
            hands.do(admin, rulings.call_final_battle, war)
        elif not _step(hands, theatre, awake):
            skip_to_deadline(hands, theatre.war.tag)
    return theatre


def simulate(members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
    hands = Hands(seed)
    with own_clock():
        war = set_up(hands, members, "The Simulated War")
        theatre = load_theatre(war)
        if turns:
            hands.do(members[0], change_rules, theatre.campaign.pk, values={"clocks.last_turn": turns})
        players = len(theatre.warlords)
        absent = hands.random.sample(theatre.warlords, hands.random.randint(players // 4, players // 3))
        for warlord in absent[::2]:
            hands.do(warlord.member, setup.mark_away, warlord.pk)
        progress(f"{players} players begin, of whom {len(absent)} will never answer.")
        theatre = play(hands, war, {each.member_id for each in theatre.warlords if each not in absent}, lambda _: False)
    return Played(True, theatre.war.turn, hands.actions, theatre.warlord(theatre.war.winner or 0).name)


def demonstrate(members: list[Member]) -> None:
    """Three turns played."""
    hands = Hands(3)
    with own_clock():
        war = set_up(hands, members[:6], "The War of the Six Banners")
        play(hands, war, {each.pk for each in members}, lambda theatre: theatre.war.turn > 3)
