"""A Kingdoms campaign to play in, on an open plain with the island at D4 and ruins at C1."""

from campaigns.hexmap.rules.maps import Hex, Map
from campaigns.systems.kingdoms.models import Contest, Encounter
from campaigns.systems.kingdoms.state import load_world
from campaigns.systems.kingdoms.waits import waits
from ledger.actions import REGISTRY
from tests.war import at

CAPITALS = {"A1": 1, "G1": 2, "G7": 3}
FEATURES = {"D4": "island", "C1": "ruin", "A4": "town"}
RULERS = ["Ada", "Bob", "Cy"]


def plain():
    labels = [f"{column}{row}" for row in range(1, 8) for column in "ABCDEFG"]
    hexes = [Hex(start=CAPITALS.get(label, 0), feature=FEATURES.get(label, "")) for label in labels]
    return Map(name="The Plain", columns=7, rows=7, hexes=hexes)


class Isle:
    """Everyone is a Dwarf, whose advantage touches no battle. The first is lawful and the second chaotic."""

    def __init__(self, club, players=2, name="The Isle", **rules):
        self.club, self.olive = club, club.organiser
        self.players = [club.player(name) for name in RULERS[:players]] if isinstance(players, int) else players
        self.campaign = self.olive.do("start_campaign", on=club.row.pk, name=name, system="kingdoms").result
        self.pk = Contest.objects.get(campaign=self.campaign).pk
        self.olive.do("save_map", on=self.campaign, map=plain().model_dump(mode="json"))
        if rules:
            self.olive.do("change_rules", on=self.campaign, values={k.replace("__", "."): v for k, v in rules.items()})
        for player, alignment in zip(self.players, ("lawful", "chaotic", "neither"), strict=False):
            names = {"name": f"{player.member.name}land", "monarch": f"{player.member.name} I"}
            self.do("found_kingdom", player, race="dwarfs", alignment=alignment, faction="Skaven", **names)
        self.do("begin_contest")

    @classmethod
    def under_way(cls, club, player, rival, **named):
        isle = cls(club, [player, rival], **named)
        isle.do(
            "buy_relic", player, character=isle.monarch(player).pk, name=isle.world.campaign.name, points=5, kind="book"
        )
        isle.do("offer_deal", rival, to=isle.kingdom(player).pk, give_gold=5)
        isle.attack(player, rival)
        isle.fight(player, rival)
        isle.settle()
        return isle

    def ids(self, player):
        battle = Encounter.objects.filter(contest=self.pk).last()
        return {"contests": self.pk, "kingdoms": self.kingdom(player).pk, "encounters": battle.pk}

    @property
    def world(self):
        return load_world(self.pk)

    def kingdom(self, player):
        return self.world.commanded_by(player.member.pk)

    def army(self, player, number):
        found = (each for each in self.world.hosts if (each.kingdom.member, each.number) == (player.member, number))
        return next(found, None)

    def armies(self, player):
        world = self.world
        theirs = [each for each in world.hosts if each.kingdom.member == player.member]
        return {each.number: (world.map.label(each.hex), world.size(each)) for each in theirs}

    def character(self, name):
        return next((each for each in self.world.characters if each.name == name), None)

    def monarch(self, player):
        return self.character(f"{player.member.name} I")

    @property
    def battle(self):
        return self.world.unfinished[0]

    @property
    def waiting(self):
        return [(wait.player.name, wait.what) for wait in waits(self.world)]

    def do(self, action_name, by=None, /, *, about=None, **given):
        """By the organiser, unless someone is named. Armies are given by number, and hexes by label."""
        action, by = REGISTRY[action_name], by or self.olive
        for field in {"host", "into"} & given.keys():
            given[field] = self.army(about or by, given[field]).pk
        if "hex" in given and action.group.at.prefix != "contests":
            given["hex"] = at(given["hex"])
        if action.group.at.prefix == "encounters":
            return by.do(action_name, on=self.battle.pk, **given)
        return by.do(
            action_name, on=self.pk if action.group.at.prefix == "contests" else self.kingdom(about or by).pk, **given
        )

    def put(self, player, number, label="", troops=None):
        self.do("adjust_host", about=player, host=number, hex=label, troops=troops, reason="For the test")

    def reveal(self, *orders):
        for player, number, label in orders:
            self.do("order_host", player, host=number, hex=label)
        for player in [each for each in self.players if not self.kingdom(each).out]:
            done = self.do("seal_orders", player)
        return done

    def attack(self, attacker, defender, number=1, against=1):
        """At D6, from the north."""
        self.put(defender, against, "D6")
        self.put(attacker, number, "D5")
        self.reveal((attacker, number, "D6"))

    def fight(self, reporter, other, winner=2, margin="minor", slain=()):
        self.do("report_encounter", reporter, winner=winner, margin=margin, slain=[each.pk for each in slain])
        return self.do("agree_encounter", other)

    def settle(self):
        """Each beaten army takes the first way out."""
        while self.world.unfinished and self.battle.retreating:
            (first, *_) = self.olive.api.get(f"/api/v1/encounters/{self.battle.pk}/sheet/").json()["retreats"]
            self.olive.do("choose_retreat", on=self.battle.pk, host=first["host"], hex=first["hexes"][0])
