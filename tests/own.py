"""A campaign of a club's own design to play in."""

from campaigns.places.rules.places import Plan
from campaigns.rulebook import files
from campaigns.systems.own.models import Passage, Venture
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.state import load_enterprise, load_way
from ledger.actions import REGISTRY
from tests.play import unit

UNITS = [unit("Captain", "characters"), unit("Spearmen", models=20), unit("Cannon", "rare", traits=["war_machine"])]
GOLD = {"key": "gold", "name": "Gold"}
LUCK = {"key": "luck", "effects": [{"counter": "gold", "of": "dice:D20"}]}


def sequence(occasion, *steps):
    return {"key": occasion, "name": f"The {occasion} steps", "occasion": occasion, "steps": steps}


def design(start="blank", /, **changes):
    return Design.model_validate(presets()[start].model_dump() | changes)


def road(places, land="plain"):
    """Places in a row, each next to the one before."""
    spots = [
        {"number": n, "name": f"Mile {n}", "land": land, "at": (100 * n, 50), "neighbours": beside}
        for n in range(1, places + 1)
        if (beside := [each for each in (n - 1, n + 1) if 1 <= each <= places])
    ]
    return Plan.model_validate({"shape": "nodes", "width": 100 * places + 100, "height": 100, "places": spots})


class Own:
    """Players join the design's teams by turns."""

    def __init__(self, club, rules, players, name="Our War", begin=True):
        self.club, self.olive, self.players = club, club.organiser, players
        rules = presets()[rules] if isinstance(rules, str) else rules
        self.campaign = self.olive.do("start_campaign", on=club.row.pk, name=name, system="own").result
        self.pk = Venture.objects.get(campaign=self.campaign).pk
        self.adopt(rules)
        for at, player in enumerate(players):
            team = rules.teams[at % len(rules.teams)].key if rules.teams else ""
            self.do("join_venture", player, name=f"{player.member.name}'s Host"[:80], team=team)
            for typed in UNITS if rules.units else ():
                self.do("enlist_unit", player, **typed)
        if begin:
            self.do("begin_venture")

    @classmethod
    def under_way(cls, club, player, rival, **named):
        """Every kind of block is in use, and the two are in a battle."""
        glory = presets()["path-to-glory"].model_dump(include={"counters", "tags", "charts", "sequences"})
        whole = {name: [*blocks, *presets()["island"].model_dump()[name]] for name, blocks in glory.items()}
        own = cls(club, design("island", units=True, sight=0, **whole), [player, rival], **named)
        own.start(player, rival)
        return own

    def ids_of(self, player):
        contender = self.contender(player)
        return {"ventures": self.pk, "contenders": contender.pk, "alliances": self.game.alliance_of(contender).pk}

    def ids(self, player):
        """Some are by the route's name, where its address has the id of a campaign or a roster."""
        named = {"own-roster": self.contender(player).roster_id, "own-join": self.campaign, "own-rules": self.campaign}
        return {**self.ids_of(player), "passages": self.passage(player).pk, **named}

    @property
    def game(self):
        return load_enterprise(self.pk)

    def contender(self, player):
        return self.game.contender_of(player.member.pk)

    def army(self, player):
        return self.game.world.armies[self.contender(player).roster_id]

    def unit(self, player, name):
        return next(each for each in self.army(player).all_units if each.name == name)

    def passage(self, player):
        return Passage.objects.filter(contender=self.contender(player), done=False).latest("pk")

    def prompt(self, player):
        return load_way(self.passage(player).pk).play.prompt()

    def do(self, action, player=None, /, **given):
        player, kind = player or self.olive, REGISTRY[action].group.at.prefix
        row = {"contenders": self.contender, "passages": self.passage}.get(kind)
        return player.do(action, on=row(player).pk if row else self.pk, **given)

    def adopt(self, rules):
        self.do("adopt_design", text=files.written(rules))

    def start(self, player, rival):
        sides = [
            {"side": side, "roster": self.contender(each).roster_id} for side, each in enumerate((player, rival), 1)
        ]
        self.battle = player.do("start_battle", on=self.campaign, armies=sides).result

    def fight(self, winner, loser):
        self.start(winner, loser)
        winner.do("state_result", on=self.battle, winner=1, margin="minor")
        loser.do("confirm_result", on=self.battle)

    def answer(self, player, **given):
        """Each by the start of its question's key and its subject's name, as in fate_Spearmen=2."""
        asked = {f"{each.key.partition('@')[0]}_{each.subject}": each.key for each in self.prompt(player).questions}
        self.do("answer_questions", player, answers=[{"question": asked[k], "answer": v} for k, v in given.items()])

    def take(self, player, label, **given):
        option = next(each.key for each in self.prompt(player).choices if each.label == label)
        return self.do("take_option", player, option=option, **given)


def in_fog(club, players, places=7):
    own = Own(club, "island", players, begin=False)
    club.organiser.do("save_places", on=own.campaign, plan=road(places).as_data())
    own.do("begin_venture")
    return own


def _row(low, high, text, *effects):
    return {"low": low, "high": high, "text": text, "effects": effects}


def _hurt(low, high, tag):
    return _row(low, high, tag.title(), {"do": "give", "tags": f"tag:{tag}"})


def _for_each(key, *when, **step):
    conditions = [{"what": each.lstrip("!"), "test": "no" if each[0] == "!" else "yes"} for each in when]
    return {"key": key, "who": "each_unit", "when": conditions, **step}


_WOUNDS = [
    _hurt(22, 26, "lame"),
    _hurt(31, 36, "shaken"),
    _row(41, 65, "Recovers"),
    _row(66, 66, "Wiser", {"counter": "xp"}),
]
_ADVANCE = {"effects": [{"do": "chart", "chart": "advances"}]}
# The outline of the post-battle sequence of Mordheim (Games Workshop), with shorter charts in our words.
WARBANDS = design(
    name="Warbands",
    counters=[
        {"key": "xp", "name": "XP", "whose": "unit", "thresholds": [{"at": at, **_ADVANCE} for at in (2, 4, 6)]},
        {"key": "crowns", "name": "Crowns"},
    ],
    tags=[{"key": key, "name": key.title(), "copies": "stacks"} for key in ("lame", "shaken", "skill", "stronger")],
    charts=[
        {
            "key": "injuries",
            "name": "Injuries",
            "dice": "D66",
            "bands": [
                _row(11, 15, "Dead", {"do": "retire"}),
                _row(16, 21, "Many wounds", {"do": "chart", "chart": "wounds", "of": "dice:D6"}),
                *_WOUNDS,
            ],
        },
        {
            "key": "wounds",
            "name": "Wounds",
            "dice": "D66",
            "bands": [_row(11, 21, "Again", {"do": "chart", "chart": "wounds"}), *_WOUNDS],
        },
        {"key": "hands", "name": "Henchmen", "bands": [_row(1, 2, "Gone", {"do": "retire"}), _row(3, 6, "Back")]},
        {
            "key": "advances",
            "name": "Advances",
            "dice": "2D6",
            "bands": [_hurt(2, 5, "skill"), _hurt(6, 12, "stronger")],
        },
    ],
    sequences=[
        {
            "key": "after",
            "name": "After the battle",
            "steps": [
                _for_each("out", kind="ask", name="Taken out of action"),
                _for_each("heroes", "answer:out", "unit:character", kind="roll", chart="injuries"),
                _for_each("others", "answer:out", "!unit:character", kind="roll", chart="hands"),
                _for_each("lived", effects=[{"counter": "xp"}]),
                _for_each(
                    "search",
                    "unit:character",
                    "!answer:out",
                    effects=[{"counter": "crowns", "of": "dice:D6", "number": 5}],
                ),
            ],
        }
    ],
)
