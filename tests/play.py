"""A club to play in, so that a test reads like a battle report."""

from decimal import Decimal
from io import BytesIO
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from rest_framework.test import APIClient

from campaigns.battles.table import load_table
from campaigns.models import Waiting
from campaigns.systems.conquest.actions.groups import on_roster, on_side
from campaigns.systems.conquest.side import load_side
from campaigns.systems.conquest.state import load_holding
from ledger import reading, verify
from ledger.actions import REGISTRY
from ledger.models import Entry, Roll
from ledger.submit import Actor, Submit, TableRoll
from rosters import intake
from rosters.army import unmasked_list
from rosters.lists import reader
from tests.factories import ClubFactory, MemberFactory

BHURALI_DWAR = (Path(__file__).parent / "data" / "bhurali-dwar.txt").read_text()
AXE = {"name": "Axe of Grudges", "kind": "weapon", "points": Decimal(25)}


def unit(entry, category="core", points=100, models=1, **more):
    return {"entry": entry, "category": category, "points": Decimal(points), "models": models, **more}


def picture(size=(60, 40), kind="PNG", **options):
    Image.new("RGB", size, "green").save(out := BytesIO(), kind, **options)
    return SimpleUploadedFile("<b>map</b>.png", out.getvalue())


def table_dice(dice):
    """[1, 3] is one roll's faces; [[6, 6], [2, 3]] is two rolls; a bare number in a list of rolls is its hits."""
    if dice is None:
        return None
    rolls = [dice] if dice and all(isinstance(face, int) for face in dice) else dice
    return tuple(TableRoll(hits=roll["hits"]) if isinstance(roll, dict) else TableRoll(tuple(roll)) for roll in rolls)


class Player:
    def __init__(self, club, name, role="player", account=True):
        self.club = club
        self.member = MemberFactory(club=club.row, name=name, role=role, **({} if account else {"user": None}))
        self.actor = Actor.of(self.member)
        self.roster = self.battle = self.army = self.list = None

    def do(self, name, /, *, on=None, dice=None, key="", seen=None, **given):
        """Take an action on one's own roster, army or battle. Units and territories may be given by name."""
        action = REGISTRY[name]
        if name in ("paste_list", "import_list", "update_list"):
            given["brought"] = intake.bring(reader.read(given.pop("text")))
        for field in ("unit", "favoured"):
            if isinstance(given.get(field), str):
                given[field] = (self.listed if action.group.at.prefix == "lists" else self.unit)(given[field]).pk
        for field in ("territory", "replace"):
            if isinstance(given.get(field), str):
                given[field] = next(row.pk for row in self.holding.territories if row.kind == given[field])
        return action(Submit(self.actor, key, seen, table_dice(dice)), on or self._own(action), **given)

    def _own(self, action):
        own = {"lists": self.list, "clubs": self.club.row.pk, "rosters": self.roster, "armies": self.army}
        return (own | {"battles": self.battle}).get(action.group.at.prefix, getattr(self.club, "campaign", None))

    def muster(self, name, faction, units, size="vanguard", lands=("mine",), quest="defend", **seeks):
        self.roster = self.do("create_roster", name=name, faction=faction, size=size).result
        self.do("choose_territories", kinds=list(lands))
        if isinstance(units, str):
            self.do("paste_list", text=units)
        else:
            for typed in units:
                self.do("add_unit", **typed)
        self.do("choose_quest", quest=quest, **seeks)
        self.do("muster")
        return self

    def bring(self, text=BHURALI_DWAR, **details):
        self.list = self.do("import_list", text=text, **{"points_limit": 500, **details}).result
        return self

    @property
    def army_list(self):
        return unmasked_list(self.list)

    def listed(self, name):
        return next(row for row in self.army_list.units if name in (row.title, row.entry))

    def start(self, *others, points=500, scenario="breakthrough", **terms):
        """Each other is a player, on a side of their own, or an army's fields."""
        forces = [other if isinstance(other, dict) else {"roster": other.roster} for other in (self, *others)]
        armies = [{"side": side, **force} for side, force in enumerate(forces, 1)]
        battle = self.do("start_battle", armies=armies, points_limit=points, scenario=scenario, **terms).result
        for player in self.club.players:
            if army := load_table(battle).army_of(player.actor):
                player.battle, player.army = battle, army.pk
        return battle

    def pick(self, *names):
        units = [self.unit(name).pk for name in names] or [each.id for each in self.realm.units]
        return self.do("pick_units", units=units)

    def report(self, quest_points=None, **fates):
        """A fate, a number slain, or a report's fields, by the unit's name with _ for a space."""
        reports = []
        for name, told in fates.items():
            fields = told if isinstance(told, dict) else {"slain" if isinstance(told, int) else "fate": told}
            reports.append({"unit": self.unit(name.replace("_", " ")).pk, **fields})
        return self.do("report_units", units=reports, quest_points=quest_points)

    def fight(self, other, *, winner=2, margin="minor", units=(), points=500, scenario="breakthrough", **fates):
        self.start(other, points=points, scenario=scenario)
        self.pick(*units)
        self.do("state_result", winner=winner, margin=margin if winner else "")
        self.report(**fates)

    def lose_at_breakthrough(self, other):
        self.fight(other, Thane="fled", Longbeards="fled", Thunderers="destroyed", Gyrocopters="destroyed", Rangers=1)

    def skip_to(self, step):
        """Take the least eventful way through the aftermath."""
        while self.step < step:
            can = self.open_actions()
            if "collect_gold" in can:
                self.do("collect_gold")
            elif "roll_injury" in can:
                self.do("roll_injury", unit=can["roll_injury"][0], dice=[4, 4])
            elif "roll_soul_bind" in can:
                self.do("roll_soul_bind", unit=can["roll_soul_bind"][0], dice=[3, 3])
            elif "roll_casualties" in can:
                self.do("roll_casualties", unit=can["roll_casualties"][0], dice=[{"hits": 0}])
            elif "award_renown" in can:
                self.do("award_renown", favoured=can["award_renown"][-1], dice=[1])
            elif "explore" in can:
                self.do("explore", dice=[1, 1])
            else:
                onward = ("record_quest", "finish_building", "leave_find", "finish_territories", "finish_aftermath")
                self.do(next(name for name in onward if name in can))

    def adjust(self, name="adjust_roster", /, **values):
        if isinstance(values.get("unit"), str):
            values["unit"] = self.unit(values["unit"]).pk
        return self.club.organiser.do(name, on=self.roster, reason="For the test", **values)

    def open_actions(self):
        offers = on_roster.open_to(self.holding, self.actor)
        if self.army:
            offers |= on_side.open_to(load_side(self.army), self.actor)
        return {name: offer.choices for name, offer in offers.items()}

    def unit(self, name):
        return next(row for row in reversed(self.holding.units) if name in (row.title, row.entry))

    def career(self, name):
        return self.unit(name).career

    @property
    def holding(self):
        return load_holding(self.roster)

    @property
    def realm(self):
        return self.holding.realm

    @property
    def gold(self):
        return self.holding.domain.gold

    @property
    def step(self):
        return load_side(self.army).step

    @property
    def rolls(self):
        return list(Roll.objects.filter(owner=self.member).order_by("id"))

    @property
    def waiting(self):
        return sorted(Waiting.objects.filter(member=self.member).values_list("title", flat=True))

    @property
    def web(self):
        client = Client()
        client.force_login(self.member.user, "django.contrib.auth.backends.ModelBackend")
        return client

    @property
    def api(self):
        client = APIClient()
        client.force_login(self.member.user, "django.contrib.auth.backends.ModelBackend")
        return client


class Club:
    def __init__(self, name="The Crooked Lance", preset="april-2024"):
        self.row = ClubFactory(name=name)
        self.players = []
        self.organiser = self.player("Olive", "admin")
        started = self.organiser.do(
            "start_campaign", on=self.row.pk, name="Border Wars", system="conquest", preset=preset
        )
        self.campaign = started.result

    def player(self, name, role="player", account=True):
        self.players.append(Player(self, name, role, account))
        return self.players[-1]

    def dwarfs(self, player=None):
        player = player or self.player("Peter")
        return player.muster("Bhurali-Dwar", "Dwarfen Mountain Holds", BHURALI_DWAR, quest="artefact", item=AXE)

    def tomb_kings(self, quest="rebels"):
        units = [
            unit("Tomb Prince", "characters", 90),
            unit("Mortuary Priest", "characters", 55),
            unit("Skeleton Warriors", "core", 100, 20),
            unit("Tomb Guard", "special", 110, 10),
        ]
        return self.player("Khalida").muster(
            "The Third Dawn", "Tomb Kings of Khemri", units, lands=["tower"], quest=quest
        )

    def goblins(self, name="Gail", account=True):
        units = [
            unit("Boss", "characters", 60),
            unit("Night Goblins", "core", 120, 30),
            unit("Squigs", "special", 90, 10),
        ]
        return self.player(name, account=account).muster(f"{name}'s Moonclan", "Orc & Goblin Tribes", units)

    def trust_table_dice(self):
        """So that a test can choose the faces of a roll made away from any table."""
        self.organiser.do("change_campaign", table_dice="always")

    def house_rules(self, **values):
        return self.organiser.do("change_rules", values={path.replace("__", "."): v for path, v in values.items()})

    @property
    def revision(self):
        self.row.refresh_from_db()
        return self.row.revision

    @property
    def said(self):
        """The newest entry's sentence."""
        return reading.lines(Entry.objects.filter(club=self.row).order_by("-seq")[:1])[0].said

    def verify(self):
        return verify.verify_club(self.row.pk)
