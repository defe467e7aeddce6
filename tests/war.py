"""A Warlords campaign to play in, on an open plain where every exit is blue."""

from campaigns.hexmap.rules.maps import Hex, Map
from campaigns.systems.warlords.models import War as Row
from campaigns.systems.warlords.state import load_theatre
from campaigns.systems.warlords.waits import waits
from ledger.actions import REGISTRY
from tests.play import unit

STARTS = [("A1", "A7"), ("D1", "G7"), ("G1", "D7")]
NAMES = ["Viktor", "Bob", "Fred"]


def plain(**features):
    labels = [f"{column}{row}" for row in range(1, 8) for column in "ABCDEFG"]
    seats = {label: seat for seat, pair in enumerate(STARTS, 1) for label in pair}
    hexes = [Hex(start=seats.get(label, 0), feature=features.get(label, "")) for label in labels]
    return Map(name="The Plain", columns=7, rows=7, hexes=hexes)


def at(label):
    return (int(label[1]) - 1) * 7 + "ABCDEFG".index(label[0])


def troops(entry="Spearmen", points=500, models=40, category="core", **more):
    return unit(entry, category, points, models, **{"options": ["Champion"], "min_models": min(10, models), **more})


class War:
    def __init__(self, club, players=2, name="The Long War", **rules):
        self.club, self.olive = club, club.organiser
        self.players = [club.player(name) for name in NAMES[:players]] if isinstance(players, int) else players
        self.campaign = self.olive.do("start_campaign", on=club.row.pk, name=name, system="warlords").result
        self.pk = Row.objects.get(campaign=self.campaign).pk
        self.olive.do("save_map", on=self.campaign, map=plain(B1="mine").model_dump(mode="json"))
        self.olive.do("change_campaign", on=self.campaign, table_dice="always")
        if rules:
            self.olive.do("change_rules", on=self.campaign, values={k.replace("__", "."): v for k, v in rules.items()})
        for player in self.players:
            self.do("join_war", player, faction="Empire of Man")

    def raise_armies(self, player, warlord_in=1, entry="Spearmen", points=500):
        self.do("raise_unit", player, force=warlord_in, **unit("Captain", "heroes", 80))
        for number in (1, 2):
            self.do("raise_unit", player, force=number, **troops(entry, points))
        self.do("submit_armies", player)
        self.do("approve_armies", about=player)

    def begin(self):
        """The order is that of `players`."""
        for player in self.players:
            if self.seat(player).state == "raising":
                self.raise_armies(player)
        self.do("begin_war")
        for place, player in enumerate(self.players):
            self.do("roll_for_order", player, dice=[6 - place])
        return self

    @classmethod
    def under_way(cls, club, player, rival, **named):
        war = cls(club, [player, rival], **named).begin()
        war.attack(player, rival)
        return war

    def ids(self, player):
        return {
            "wars": self.pk,
            "warlords": self.seat(player).pk,
            "clashes": self.theatre.clashes[0].pk,
            "war-lists": self.army(player, 2).roster_id,
        }

    @property
    def theatre(self):
        return load_theatre(self.pk)

    def seat(self, player):
        return self.theatre.seat_of(player.member.pk)

    def army(self, player, number):
        return next(
            (each for each in self.theatre.forces if (each.warlord.member, each.number) == (player.member, number)),
            None,
        )

    def units(self, player, number):
        theatre = self.theatre
        return {each.title: each for each in theatre.units(theatre.force(self.army(player, number).pk))}

    def flags(self, player):
        theatre = self.theatre
        return {
            each.number: theatre.map.label(each.hex) for each in theatre.forces if each.warlord.member == player.member
        }

    def savings(self, player, number):
        return self.army(player, number).coffer.at(self.theatre.war.turn).total

    @property
    def waiting(self):
        return [(wait.player.name, wait.what) for wait in waits(self.theatre)]

    def do(self, name, by=None, /, *, about=None, **given):
        """By the organiser, unless someone is named. Armies are given by number, and hexes by label."""
        action, by = REGISTRY[name], by or self.olive
        owner = about or by
        if "force" in given:
            given["force"] = self.army(owner, given["force"]).pk
        if isinstance(given.get("hex"), str) and name != "place_army":
            given["hex"] = at(given["hex"])
        if action.group.at.prefix == "clashes":
            theatre = self.theatre
            theirs = [
                each
                for each in theatre.waiting_clashes
                if owner.member in [f.warlord.member for f in theatre.engaged_in(each)]
            ]
            return by.do(name, on=(theirs or theatre.waiting_clashes)[0].pk, **given)
        return by.do(name, on=self.pk if action.group.at.prefix == "wars" else self.seat(owner).pk, **given)

    def put(self, player, number, label):
        if self.flags(player)[number] != label:
            self.do("place_army", about=player, force=number, hex=label, reason="For the test")

    def grow(self, player, number, *units):
        for each in units:
            self.do("spring_event", forces=[self.army(player, number).pk], text="Aid.", points=int(each["points"]))
            self.do("raise_unit", player, force=number, **each)

    def go(self, player, number, label, die=1):
        self.do("roll_movement", player, dice=[die])
        self.do("move_army", player, force=number, hex=label)
        if self.seat(player).task == "move" and self.theatre.war.mover == self.seat(player).pk:
            self.do("finish_moving", player)

    def shuffle(self):
        """Everyone yet to move takes one step with their last free army, away from trouble."""
        turn = self.theatre.war.turn
        while (theatre := self.theatre).war.phase == "moving" and theatre.war.turn == turn:
            mover = theatre.warlord(theatre.war.mover)
            army = [each for each in theatre.forces_of(mover) if not each.clash_id][-1]
            free = [to for _, to in theatre.map.around(army.hex) if all(each.hex != to for each in theatre.forces)]
            self.go(next(p for p in self.players if p.member == mover.member), army.number, theatre.map.label(free[-1]))

    def attack(self, attacker, defender, number=1, against=1):
        """At D4, from the north. The attacker must move first."""
        self.put(defender, against, "D4")
        self.put(attacker, number, "D3")
        self.go(attacker, number, "D4")
        self.shuffle()

    def fight(self, reporter, other, *percentages):
        self.do("report_clash", reporter, inflicted=list(percentages), possible=[100] * len(percentages))
        return self.do("agree_clash", other)

    def finish_turn(self):
        for player in self.players:
            if self.seat(player).task == "muster":
                for army in self.theatre.forces_of(self.seat(player)):
                    if army.owed:
                        self.do("muster_army", player, force=army.number, dice=[1] * army.owed.dice)
                self.do("end_turn", player)
