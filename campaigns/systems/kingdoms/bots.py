"""Bots that play Kingdoms through the real actions. They ally, march on the nearest gem, and sail when they can."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import Sum

from campaigns.actions.campaign import start_campaign
from campaigns.bots import Hands, Stuck, own_clock, skip_to_deadline
from campaigns.contract import Played
from campaigns.hexmap.actions import import_map
from campaigns.hexmap.rules.generator import spread
from campaigns.hexmap.rules.maps import MOST_PLAYERS
from campaigns.rulebook.actions import change_rules
from campaigns.systems.kingdoms import outcomes
from campaigns.systems.kingdoms.actions import aftermath, battles, deals, orders, retinue, setup, treasury
from campaigns.systems.kingdoms.actions.groups import on_court, on_fight
from campaigns.systems.kingdoms.models import Contest, Encounter, Host, Kingdom, Payment
from campaigns.systems.kingdoms.rules import geography
from campaigns.systems.kingdoms.rules.marches import steps_from
from campaigns.systems.kingdoms.rules.pack import shipped
from campaigns.systems.kingdoms.state import Court, Fight, World, load_court, load_world
from campaigns.systems.kingdoms.waits import for_an_organiser, waits
from clubs.errors import Refusal
from clubs.models import Member
from clubs.text import listed
from ledger.submit import Actor

Phase = Contest.Phase


def set_up(hands: Hands, members: list[Member], name: str) -> int:
    admin, members, pick = members[0], members[:MOST_PLAYERS], hands.random.choice
    campaign = hands.make(admin, start_campaign, admin.club_id, name=name, system="kingdoms")
    contest = Contest.objects.get(campaign=campaign).pk
    for member in members:
        traits = {"race": pick(shipped().races).key, "alignment": pick(Kingdom.Alignment.values)}
        names = {"name": f"{member.name}land", "monarch": f"{member.name} the First"}
        hands.do(member, setup.found_kingdom, contest, **names, **traits)
    map = geography.generated(len(members), hands.random.randrange(10**6))
    hands.do(admin, import_map, campaign, map=map.model_dump(mode="json"))
    hands.do(admin, setup.begin_contest, contest)
    return contest


class Ruler:
    def __init__(self, hands: Hands, court: Court) -> None:
        self.hands, self.court = hands, court

    def do(self, action: Any, **inputs: Any) -> None:
        """A refusal only means that this idea is no good now."""
        kingdom = self.court.kingdom
        with suppress(Refusal):
            done = self.hands.do(kingdom.member, action, kingdom.pk, **inputs)
            world = done.loaded.get(f"contest:{kingdom.contest_id}")
            self.court = Court(world, world.kingdom(kingdom.pk)) if world else load_court(kingdom.pk)

    def treat(self) -> None:
        world, kingdom, chance = self.court.world, self.court.kingdom, self.hands.chance
        others = [each for each in world.living if each.side != kingdom.side]
        for deal in [each for each in world.deals if each.taker_id == kingdom.pk]:
            wanted = chance(0.6) and (not deal.alliance or len({each.side for each in world.living}) > 2)
            self.do(deals.accept_deal if wanted and deal.ask_gold <= kingdom.gold else deals.decline_deal, deal=deal.pk)
        if others[1:] and chance(0.1):
            self.do(deals.offer_deal, to=self.hands.random.choice(others).pk, alliance=True)
        for captive in [each for each in world.characters if each.captor_id == kingdom.pk and chance(0.4)]:
            if chance(0.5):
                self.do(deals.offer_deal, to=captive.kingdom_id, give_captives=[captive.pk], ask_gold=150)
            elif kingdom.alignment == Kingdom.Alignment.CHAOTIC:
                self.do(retinue.sacrifice_captive, character=captive.pk, boon="frenzy")
            else:
                self.do(retinue.execute_captive, character=captive.pk)

    def spend(self) -> None:
        for at in self.court.kingdom.undecided:
            self.do(treasury.sack_settlement if self.hands.chance(0.5) else treasury.convert_settlement, hex=at)
        kingdom, world = self.court.kingdom, self.court.world
        most, home = world.pack.armies.most, [each for each in self.court.hosts if each.hex in kingdom.seats]
        if kingdom.gold > 600 and self.hands.chance(0.1):
            self.do(treasury.build_settlement, hex=self.hands.random.choice(kingdom.provinces), kind="town")
        if home and self.hands.chance(0.15):
            captain = f"Captain {kingdom.pk}.{world.contest.turn}"
            self.do(retinue.hire_character, host=home[0].pk, name=captain, points=80)
            for hero in self.court.world.led_by(home[0])[-1:]:
                self.do(retinue.buy_relic, character=hero.pk, name="A charm", points=20, kind="common")
        gold = self.court.kingdom.gold
        if roomy := [each for each in home if self.court.world.size(each) < most - 200 and gold > 200]:
            self.do(treasury.raise_troops, host=roomy[0].pk, points=min(gold, most - self.court.world.size(roomy[0])))
        elif gold > 1200:
            self.do(treasury.raise_troops, hex=kingdom.seats[0], points=min(gold, most))

    def _goal(self, host: Host) -> int | None:
        """A step towards the nearest town or monarch of an enemy who has a gem."""
        world, kingdom = self.court.world, self.court.kingdom
        rich = [each for each in world.living if each.side != kingdom.side and each.gems]
        royal = {each.host_id for each in world.characters if each.monarch}
        goals = {at for each in rich for at in each.settlements}
        goals |= {each.hex for each in world.hosts if each.kingdom in rich and each.pk in royal}
        far = spread(goals, lambda at: steps_from(world.map, at))
        steps = world.steps(host)
        self.hands.random.shuffle(steps)
        best = min(steps, key=lambda at: far.get(at, 99) + 0.5 * world.bars(at, kingdom), default=None)
        return best if goals else None

    def order(self) -> None:
        world, kingdom = self.court.world, self.court.kingdom
        if "sail_for_the_island" in on_court.open_to(self.court, Actor.of(kingdom.member)):
            going: list[Host] = []
            for host in sorted(self.court.hosts, key=world.size, reverse=True):
                going += [host] * (sum(map(world.size, [*going, host])) <= world.pack.ending.island_points)
            self.do(orders.sail_for_the_island, hosts=[each.pk for each in going])
        for host in self.court.hosts:
            if not self.hands.chance(0.15) and (to := self._goal(host)) is not None:
                self.do(orders.order_host, host=host.pk, hex=to)

    def take_turn(self) -> None:
        if self.court.kingdom.needs_heir:
            self.do(retinue.name_heir, name=f"The heir of turn {self.court.world.contest.turn}")
        self.treat()
        self.spend()
        self.order()
        self.hands.do(self.court.kingdom.member, orders.seal_orders, self.court.kingdom.pk)


def _result(hands: Hands, fight: Fight) -> dict[str, Any]:
    """The odds go by the square of each side's points. A general is slain in about half of all defeats."""
    encounter = fight.encounter
    attack, defence = (sum(encounter.points_of(side).values()) ** 2 for side in (2, 1))
    winner = 2 if hands.chance(attack / (attack + defence) if defence else 0.6) else 1
    if defence and hands.chance(0.15):
        winner = 0
    fighters = fight.fighters
    slain = [each.pk for each in fighters if hands.chance(0.2 if encounter.side_of(each.kingdom_id) == winner else 0.5)]
    return {"winner": winner, "margin": hands.random.choice(["minor", "major"]), "slain": slain}


def _fight(hands: Hands, fight: Fight, member: Member) -> None:
    can, pk = on_fight.open_to(fight, Actor.of(member)), fight.encounter.pk
    own = fight.world.commanded_by(member.pk)
    rolls = (aftermath.roll_character_fate, aftermath.roll_relic_fate, aftermath.roll_for_treasure)
    if offer := can.get("choose_retreat"):
        host = next(each for each in fight.world.hosts if each.pk in offer.choices)
        hands.do(member, offer.action, pk, host=host.pk, hex=hands.random.choice(outcomes.retreats(fight, host)))
    elif offer := next((can[each.name] for each in rolls if each.name in can), None):
        hands.do(member, offer.action, pk, **({offer.choice.name: offer.choices[0]} if offer.choice else {}))
    elif "agree_encounter" in can:
        hands.do(member, battles.agree_encounter, pk)
    elif "send_detachment" in can:
        hands.do(member, battles.send_detachment, pk, points=fight.world.pack.spoils.detachment)
    elif "roll_scenery" in can and hands.chance(0.1):
        hands.do(member, battles.roll_scenery, pk)
    elif "withdraw_from_encounter" in can and hands.chance(0.03):
        hands.do(member, battles.withdraw_from_encounter, pk)
    elif "report_encounter" in can:
        hands.do(member, battles.report_encounter, pk, **_result(hands, fight))
    else:
        raise Stuck(f"{own and own.name} is waited for at {fight.place}, and can do nothing.")


def check(world: World) -> None:
    paid = dict(Payment.objects.filter(kingdom__contest=world.contest).values_list("kingdom").annotate(Sum("amount")))
    if any(paid.get(each.pk, 0) != each.gold for each in world.kingdoms):
        raise Stuck("A treasury is not the sum of its payments.")
    if sum(each.gems for each in world.living) != len(world.kingdoms):
        raise Stuck("A gem has been made or lost.")
    held = [at for each in world.kingdoms for at in each.provinces]
    if len(set(held)) < len(held) or any(not each.seats for each in world.living):
        raise Stuck("A province has two holders, or a kingdom has no town.")


def play(hands: Hands, contest: int, awake: set[int], until: Callable[[World], bool]) -> World:
    while not until(world := load_world(contest)) and world.contest.phase != Phase.OVER:
        check(world)
        wait = next((each for each in waits(world) if each.player.member_id in awake), None)
        if wait and world.contest.phase == Phase.ORDERS:
            Ruler(hands, Court(world, wait.player)).take_turn()
        elif wait:
            encounter = next(each for each in world.unfinished if each.get_absolute_url() == wait.path)
            _fight(hands, Fight(world, encounter), wait.player.member)
        elif for_an_organiser(world) and hands.chance(0.5):
            encounter, admin = for_an_organiser(world)[0], Member.objects.get(pk=world.campaign.organiser_ids[0])
            result = {"winner": encounter.winner or 0, "margin": encounter.margin, "slain": encounter.slain}
            hands.do(admin, battles.rule_on_encounter, encounter.pk, **result)
        else:
            skip_to_deadline(hands, world.contest.tag)
    check(world)
    return world


def simulate(members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
    hands = Hands(seed)
    with own_clock():
        world = load_world(contest := set_up(hands, members, "The Simulated Kingdoms"))
        if turns:
            hands.do(members[0], change_rules, world.campaign.pk, values={"ending.last_turn": turns})
        asleep = hands.random.sample(world.kingdoms, hands.random.randint(0, len(world.kingdoms) // 4))
        progress(f"{len(world.kingdoms)} kingdoms begin, of which {len(asleep)} will never answer.")
        world = play(hands, contest, {each.member_id for each in world.kingdoms if each not in asleep}, lambda _: False)
    landing = Encounter.objects.filter(contest=contest, kind=Encounter.Kind.FINAL).first()
    progress(f"The island was reached in turn {landing.turn}." if landing else "The island was never reached.")
    winners = listed(world.kingdom(pk).name for pk in world.contest.winners)
    return Played(True, world.contest.turn, hands.actions, winners)


def demonstrate(members: list[Member]) -> None:
    """Three turns played."""
    hands = Hands(3)
    with own_clock():
        contest = set_up(hands, members[:4], "The Four Crowns")
        play(hands, contest, {each.pk for each in members}, lambda world: world.contest.turn > 3)
