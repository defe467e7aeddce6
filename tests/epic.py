"""An epic battle to play in. Every list is 1,000 points and a general of 200, so half an army is 600."""

from campaigns.systems.epic.models import Epic
from campaigns.systems.epic.state import load_fight
from ledger.actions import REGISTRY

LIST = """name,category,models,points,options
Lord,characters,1,200,General
Wizard,characters,1,100,
Spearmen,core,20,200,
Archers,core,10,100,
Knights,special,5,400,
Cannon,rare,1,200,
"""
PLAYERS = ["Ada", "Bob", "Cy", "Di"]
DETACHED = {"forced": ["Lord", "Knights"], "disciplined": [], "flank": ["Knights", "Archers"]}


class Day:
    """Of four players, Ada and Bob are the Northerners. Of two, only Ada is."""

    def __init__(self, club, players=4, name="The Stand", **rules):
        self.club, self.olive = club, club.organiser
        self.players = [club.player(each) for each in PLAYERS[:players]] if isinstance(players, int) else players
        made = self.olive.do("start_campaign", on=club.row.pk, name=name, system="epic", preset="your-own")
        self.campaign, self.pk = made.result, Epic.objects.get(campaign=made.result).pk
        if len(self.players) == 2:
            rows = [each.model_dump(mode="json") for each in self.fight.pack.armies[::2]]
            self.olive.do("change_section", on=self.campaign, section="armies", rows=rows)
        if rules:
            self.olive.do("change_rules", on=self.campaign, values={k.replace("__", "."): v for k, v in rules.items()})
        for player, seat in zip(self.players, self.fight.pack.armies, strict=True):
            self.do("take_command", player, army=seat.key)
            self.do("enter_epic_list", player, roster=bring_list(player), leadership=8)

    @classmethod
    def under_way(cls, club, player, rival, **named):
        day = cls(club, [player, rival], **named).open("forced", "flank")
        day.do("choose_first_side", player, side=1)
        day.do("award_card", about=player, card="true-aim")
        return day

    def ids(self, player):
        return {"epics": self.pk, "generals": self.command(player).pk}

    @property
    def fight(self):
        return load_fight(self.pk)

    @property
    def epic(self):
        return Epic.objects.get(pk=self.pk)

    @property
    def now(self):
        """The turn, the side whose player turn it is, the step, and who is deploying."""
        fight = self.fight
        return (
            fight.epic.turn,
            fight.epic.side,
            fight.epic.step,
            fight.deploying and fight.deploying.general.member.name,
        )

    def command(self, player):
        return next(each for each in self.fight.commands if each.general.member == player.member)

    def troops(self, player, state):
        return [each.name for each in self.command(player).in_state(state)]

    def do(self, action_name, by=None, /, *, about=None, **given):
        """By the organiser, unless someone is named. Units are given by name."""
        by = by or self.olive
        if REGISTRY[action_name].group.at.prefix == "epics":
            return by.do(action_name, on=self.pk, **given)
        command = self.command(about or by)
        ids = {each.name: each.pk for each in command.troops}
        given |= {
            name: [ids[unit] for unit in given[name]] for name in {"detached", "garrison", "left_over"} & {*given}
        }
        return by.do(action_name, on=command.pk, **given)

    def lock(self, player, march, objective="my-ground", **given):
        return self.do("lock_in", player, march=march, objective=objective, **{"detached": DETACHED[march], **given})

    def open(self, *marches):
        """Up to the choosing of edges."""
        for player, march in zip(self.players, marches, strict=False):
            self.lock(player, march)
        self.do("begin_epic")
        self.do("draw_numbers", numbers=list(range(1, len(self.players) + 1)))
        self.do("choose_edges")
        return self

    def step(self):
        """The organiser does what is next, with app dice."""
        fight = self.fight
        if command := fight.deploying:
            return self.olive.do("roll_reserves" if command.in_state("rolling") else "finish_deploying", on=command.pk)
        name, given = {
            "roll_off": ("roll_off", {}),
            "choice": ("choose_first_side", {"side": 1}),
            "deploying": ("roll_deployment_order", {}),
            "honour": ("roll_honour", {}),
            "fighting": ("end_player_turn", {}),
            "holding": ("hold_markers", {"holders": [each.holder_id or 0 for each in fight.markers]}),
        }[fight.epic.step]
        return self.do(name, **given)

    def until(self, turn, side, step):
        while self.now[:3] != (turn, side, step):
            self.step()
        return self


def bring_list(player, text=LIST):
    return player.do("import_list", on=player.club.row.pk, text=text, name="Host", faction="Empire of Man").result
