"""Bots that play any design through the real actions."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from campaigns import bots
from campaigns.actions import battle, new_battle
from campaigns.actions.campaign import start_campaign
from campaigns.battles.table import load_table
from campaigns.bots import Hands
from campaigns.contract import Played
from campaigns.rulebook import files
from campaigns.systems.own import drafts
from campaigns.systems.own.actions import armies, desk, sequences
from campaigns.systems.own.actions.groups import on_banner, on_way
from campaigns.systems.own.models import Contender, Passage, Venture
from campaigns.systems.own.rules import turns
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.rules.playtest import TROOPS, Luck
from campaigns.systems.own.state import Banner, load_enterprise, load_way
from clubs.models import Member
from clubs.text import listed
from ledger.submit import Actor
from rosters import factions

MOST_STEPS = 60  # of one passage, before a bot stops buying


class Season:
    def __init__(
        self, members: list[Member], seed: int, design: Design, name: str = "Our Own War", *, begin: bool = True
    ) -> None:
        self.hands, self.luck, self.organiser = Hands(seed), Luck(seed), members[0]
        self.campaign = self.hands.make(members[0], start_campaign, members[0].club_id, name=name, system="own")
        self.pk = Venture.objects.get(campaign=self.campaign).pk
        self.hands.do(members[0], desk.adopt_design, self.pk, text=files.written(design))
        for number, member in enumerate(members):
            team = design.teams[number % len(design.teams)].key if design.teams else ""
            faction = self.luck.choice(factions.NAMES[factions.OLD_WORLD])
            army = {"name": f"The Host of {member.name}", "faction": faction, "team": team}
            pk = Contender.objects.get(roster=self.hands.make(member, armies.join_venture, self.pk, **army)).pk
            for entry, kind, models, points in TROOPS[:4] if design.units else ():
                unit = {"entry": entry, "models": models, "points": Decimal(points)}
                category = "characters" if kind == "character" else "core"
                self.hands.do(member, armies.enlist_unit, pk, category=category, **unit)
        if begin:
            self.hands.do(members[0], desk.begin_venture, self.pk)

    def work_through(self, pk: int) -> None:
        for step in range(10 * MOST_STEPS):
            way = load_way(pk)
            member, inputs = way.contender.member, dict[str, Any]()
            can = on_way.open_to(way, Actor.of(member))
            if "stake_place" in can and not way.play.run.facts["place"]:
                name, inputs = "stake_place", {"place": self.luck.choice(can["stake_place"].choices)}
            elif "answer_questions" in can:
                answers = [{"question": q.key, "answer": self.luck.answer(q)} for q in way.prompt.questions]
                name, inputs = "answer_questions", {"answers": answers}
            elif (
                "take_option" in can
                and (key := self.luck.pick(way.prompt))
                and (step < MOST_STEPS or "pass_on" not in can)
            ):
                name, inputs = "take_option", {"option": key}
            elif not (name := next((each for each in ("begin_aftermath", "roll_next", "pass_on") if each in can), "")):
                return
            self.hands.do(member, can[name].action, pk, **inputs)

    def catch_up(self, **which: Any) -> None:
        passages = Passage.objects.filter(contender__venture=self.pk, done=False, **which)
        for pk in passages.order_by("rank", "pk").values_list("pk", flat=True):
            self.work_through(pk)

    def fight(self, pk: int) -> None:
        self.catch_up(army__battle=pk)
        table = load_table(pk)
        first, last, result = table.armies[0].member, table.armies[-1].member, self.luck.result(len(table.sides))
        assert first and last
        margin = "minor" if result.winner else "draw"
        self.hands.do(first, battle.state_result, pk, winner=result.winner or 0, margin=margin)
        self.hands.do(last, battle.confirm_result, pk)
        self.catch_up(army__battle=pk)

    def take_a_turn(self) -> None:
        """Now and then a player is silent, or a battle is left for the next turn."""
        self.catch_up(army=None)
        game = load_enterprise(self.pk)
        for pk in sorted({each.army.battle_id for each in game.passages if each.army}):
            if self.hands.chance(0.8):
                self.fight(pk)
        for one, other in () if game.pack.orders else self.luck.pairs(game.world.armies.values()):
            sides = [{"side": side, "roster": army.number} for side, army in enumerate((one, other), 1)]
            starter = game.contender(roster_id=one.number).member
            self.fight(self.hands.make(starter, new_battle.start_battle, self.campaign, armies=sides))
            if turns.goal_is_met(world := load_enterprise(self.pk).world, world.armies.values()):
                return
        for contender in (each for each in game.contenders if self.hands.chance(0.85)):
            self._between_battles(contender.pk)

    def _between_battles(self, pk: int) -> None:
        game = load_enterprise(self.pk)
        banner = Banner(game, contender := game.contender(pk=pk))
        for force in banner.army.forces:
            if order := self.luck.order(game.world, banner.army, force):
                self.hands.do(contender.member, armies.give_order, pk, force=force, order=order[0], place=order[1])
        if game.pack.orders:
            self.hands.do(contender.member, armies.finish_orders, pk)
        if (menu := on_banner.open_to(banner, Actor.of(contender.member)).get("use_menu")) and self.hands.chance(0.5):
            self.hands.do(contender.member, sequences.use_menu, pk, option=self.luck.choice(menu.choices))
            self.catch_up(contender=pk, army=None)

    def end_turn(self) -> None:
        game = load_enterprise(self.pk)
        if game.venture.ends_at or turns.goal_is_met(game.world, game.world.armies.values()):
            while Venture.objects.filter(pk=self.pk, turn=game.venture.turn, campaign__finished=False).exists():
                bots.skip_to_deadline(self.hands, game.venture.tag)
        else:
            self.hands.do(self.organiser, desk.close_turn, self.pk)


def simulate(
    members: list[Member], seed: int, turns_: int | None, progress: Callable[[str], None], /, design: str = ""
) -> Played:
    with bots.own_clock():
        season = Season(members, seed, drafts.named(design or "path-to-glory"))
        while not (game := load_enterprise(season.pk)).campaign.finished:
            if turns_ and game.venture.turn > turns_:
                season.hands.do(season.organiser, desk.finish_venture, season.pk)
            else:
                progress(f"Turn {game.venture.turn}.")
                season.take_a_turn()
                season.end_turn()
    winners = listed(each.name for each in turns.winners(game.world))
    return Played(True, game.venture.turn, season.hands.actions, winners)


def demonstrate(members: list[Member]) -> None:
    Season(members[:4], 1, presets()["path-to-glory"], "The Road to Glory").take_a_turn()
