"""Bots play a season of Conquest: battles of every shape, each with its witnessed aftermath."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from campaigns import contract
from campaigns.actions import battle, campaign, new_battle, take_backs, witnessing
from campaigns.battles.table import load_table
from campaigns.bots import Hands, Stuck
from campaigns.contract import Played
from campaigns.models import Campaign
from campaigns.seasons import standings
from campaigns.systems.conquest.actions import battleplan
from campaigns.systems.conquest.actions.battles import report_units
from campaigns.systems.conquest.bots.armies import HOSTS
from campaigns.systems.conquest.bots.player import Bot
from campaigns.systems.conquest.models import Step
from campaigns.systems.conquest.play import load_play
from campaigns.systems.conquest.rules.battleplans import Question
from campaigns.systems.conquest.side import load_side
from clubs.errors import Refusal
from clubs.models import Member
from ledger.submit import Actor


class Season:
    def __init__(self, members: list[Member], seed: int, name: str = "The Border Princes") -> None:
        self.hands = Hands(seed)
        self.random = self.hands.random
        self.admin = members[0]
        rules = {"system": "conquest", "preset": "april-2024"}  # the bots' armies are written to its limits
        self.pk = self.hands.make(self.admin, campaign.start_campaign, self.admin.club_id, name=name, **rules)
        self.bots = [Bot(self.hands, member, HOSTS[place % len(HOSTS)]) for place, member in enumerate(members)]
        for place, bot in enumerate(self.bots):
            bot.create(self.pk, bot.host.name + (f" {place // len(HOSTS) + 1}" if place >= len(HOSTS) else ""))

    def _line_up(self) -> tuple[list[Bot], list[dict[str, Any]]]:
        shapes = [(1, 2), (1,), (1, 2, 3), (1, 1, 2, 2)]
        (sides,) = self.random.choices(shapes, [16, 2, len(self.bots) >= 3, len(self.bots) >= 4])
        bots = self.random.sample(self.bots, len(sides))
        armies: list[dict[str, Any]] = [
            {"side": side, "roster": bot.roster} for side, bot in zip(sides, bots, strict=True)
        ]
        if len(sides) == 1:
            armies.append({"side": 2, "guest_name": "A passing warband", "campaign_army": self.hands.chance(0.5)})
        return bots, armies

    def fight(self, day: date | None = None, bots: list[Bot] | None = None) -> tuple[int, dict[Bot, int]]:
        """A battle, as far as the reports. Gives its id, and each bot's army."""
        bots, armies = (
            (bots, [{"side": n, "roster": bot.roster} for n, bot in enumerate(bots, 1)]) if bots else self._line_up()
        )
        row = Campaign.objects.get(pk=self.pk)
        scenario = self.random.choice(list(contract.of(row).rosters.scenarios(row)))
        pk = self.hands.make(
            bots[0].member, new_battle.start_battle, self.pk, armies=armies, scenario=scenario, played_on=day
        )
        table = load_table(pk)
        army_of = {bot: army.pk for bot in bots for army in table.armies if army.roster_id == bot.roster}
        if min(army.allowance for army in table.armies) < 600:
            bots[0].do(battle.change_terms, pk, points_limit=600 * len(table.sides[1]))
        for bot, army in army_of.items():
            bot.pick_army(load_side(army))
            bot.use_the_sheet(load_side(army))
        if not (self.hands.chance(0.3) and self._keep_score(pk, bots[0].member)):
            winner = self.random.choice([None, *table.sides, *table.sides, *table.sides])
            margin = self.random.choice(["minor", "major"]) if winner else ""
            bots[0].do(battle.state_result, pk, winner=winner, margin=margin)
        for bot, army in army_of.items():
            bot.do(report_units, army, **bot.report(load_side(army)))
        return pk, army_of

    def _keep_score(self, pk: int, member: Member) -> bool:
        """Play the battleplan out round by round, if it can be."""

        def answers(questions: list[Question]) -> dict[str, int]:
            return {q.key: q.usual or self.random.choice(q.allowed[:3]) for q in questions}

        play = load_play(pk)
        offer = battleplan.on_play.open_to(play, Actor.of(member)).get("choose_roles")
        if offer is None or (scorer := play.scorer) is None:
            return False
        self.hands.do(member, battleplan.choose_roles, pk, first_side=self.random.choice(offer.choices))
        for _ in range(play.pack.fighting.rounds):
            self.hands.do(member, battleplan.score_round, pk, answers=answers(scorer.each_round()))
        play = load_play(pk)
        closing = answers(play.closing_questions())
        if "out_of" in closing:
            closing["out_of"] = max(closing["out_of"], play.totals[0])
        self.hands.do(member, battleplan.finish_battle, pk, answers=closing)
        return True

    def quarrel(self, pk: int, army_of: dict[Bot, int]) -> None:
        """Someone disputes a roll. The organiser lets it stand, or takes it back and has the rest played again."""
        table = load_table(pk)
        cases = [
            (bot, roll)
            for bot in army_of
            for roll in table.to_confirm(Actor.of(bot.member))
            if roll.target != table.battle.tag
        ]
        if not cases:
            return
        bot, roll = self.random.choice(cases)
        bot.do(witnessing.dispute_roll, roll.pk, reason="That die was cocked.")
        if self.hands.chance(0.5):
            self.hands.do(self.admin, witnessing.uphold_roll, roll.pk, reason="It lay flat enough.")
            return
        entry = witnessing.load_case(roll.pk).plan().entry
        self.hands.do(self.admin, take_backs.take_back, entry.pk, reason="Do that step again, with a witness.")
        for each, army in army_of.items():
            each.work_through(army)
        if witnessing.load_case(roll.pk).roll.unsettled:
            self.hands.do(self.admin, witnessing.uphold_roll, roll.pk, reason="I watched it this time.")

    def witness(self, pk: int, bots: list[Bot]) -> None:
        for bot in bots:
            offers = battle.on_battle.open_to(load_table(pk), Actor.of(bot.member))
            for action in (battle.confirm_result, witnessing.confirm_rolls):
                if action.name in offers:
                    bot.do(action, pk)

    def play(self, day: date | None = None) -> None:
        pk, army_of = self.fight(day)
        for bot, army in army_of.items():
            bot.work_through(army)
        if self.hands.chance(0.15):
            self.quarrel(pk, army_of)
        self.witness(pk, list(army_of))

    @property
    def leader(self) -> str:
        return standings.ranked(standings.entrants_of(Campaign.objects.get(pk=self.pk)))[0].entrant.roster.name


def simulate(members: list[Member], seed: int, battles: int | None, progress: Callable[[str], None]) -> Played:
    battles = battles or 200
    season = Season(members, seed)
    for fought in range(battles):
        try:
            season.play()
        except (Stuck, Refusal) as problem:
            progress(f"Battle {fought + 1} could not be finished: {problem}")
            return Played(False, fought, season.hands.actions, None)
        if (fought + 1) % 25 == 0:
            progress(f"{fought + 1} of {battles} battles fought")
    return Played(True, battles, season.hands.actions, season.leader)


def demonstrate(members: list[Member]) -> None:
    """Eight club nights, then a battle whose aftermath the first two players are in the middle of."""
    season, today = Season(members, seed=7), timezone.localdate()
    for weeks_ago in range(8, 0, -1):
        for _ in range(3):
            season.play(today - timedelta(weeks=weeks_ago))
    _, army_of = season.fight(today, season.bots[:2])
    season.bots[0].work_through(army_of[season.bots[0]], until=Step.INJURIES)
    season.bots[1].work_through(army_of[season.bots[1]], until=Step.QUEST)
