"""A league's front door, and visitors who come through it."""

from django.test import Client
from rest_framework.test import APIClient

from campaigns.systems.league.door import visitors
from campaigns.systems.league.door.state import entrance_of
from campaigns.systems.league.state import load_season
from clubs.access import PASS_COOKIE
from clubs.models import Member
from ledger.submit import Actor
from tests.league import League
from tests.play import Player


class Visitor(Player):
    def __init__(self, club, league, member, code):
        self.club, self.league, self.member, self.code = club, league, member, code
        self.actor = Actor.of(member)

    @classmethod
    def added(cls, club, league, name):
        member = club.organiser.do("add_visitor", on=league, name=name, faction=name).result
        member, path = visitors.new_link(load_season(league), member, club.organiser.member)
        return cls(club, league, member, path.split("/")[2])

    def own_ids(self):
        """They report their game first, so that it has a battle."""
        season = load_season(self.league)
        place = season.place_of(self.member.pk)
        game = season.games_of(place)[0]
        self.do("report_game", on=game.pk, winner=1)
        game.refresh_from_db()
        army = game.battle.armies.get(member=self.member).pk
        own = {"competitors": place.pk, "pairings": game.pk, "battles": game.battle_id, "armies": army}
        lists = dict.fromkeys(("rosters", "lists", "handed-lists"), place.roster_id)
        return {"leagues": self.league, "members": self.member.pk, **own, **lists}

    @property
    def web(self):
        client = Client(headers={"Authorization": f"Visitor {self.code}"})
        client.cookies[f"{PASS_COOKIE}{self.league}"] = self.code
        return client

    @property
    def api(self):
        return APIClient(headers={"Authorization": f"Visitor {self.code}"})


class Event(League):
    """A one-day event with a public page."""

    def __init__(self, club, players=0, door=None, **settings):
        super().__init__(club, players, **{"name": "The Open", "round_days": 0, "rounds_planned": 2, **settings})
        self.do("change_door", **{"public": True, "capacity": 4, **(door or {})})
        self.page, self.api = f"/leagues/{self.pk}/event/", f"/api/v1/leagues/{self.pk}/"

    def arrives(self, name, **more):
        reply = APIClient().post(f"{self.api}visitors/", {"name": name, **more})
        assert reply.status_code == 201, reply.json()
        return Visitor(self.club, self.pk, Member.objects.filter(visitor=True).latest("id"), reply.json()["code"])

    @property
    def door_list(self):
        return {each.member.name: each.in_line or each.state for each in entrance_of(self.season).comers}


def ids(club, league, player, text="Vera"):
    """Gives a league a door that is not public, a visitor with a list and a game, and someone who waits."""
    olive, places = club.organiser, len(load_season(league).playing) + 2
    words = dict.fromkeys(("place", "fee", "pack", "timetable", "missions"), text)
    olive.do("change_door", on=league, capacity=places, **words)
    club.visitor, other, _ = (Visitor.added(club, league, f"{text} {number}") for number in (1, 2, 3))
    first, second = (load_season(league).place_of(each.member.pk).pk for each in (club.visitor, other))
    olive.do("add_game", on=league, first=first, second=second)
    olive.do("mark_fee_paid", on=league, member=player.member.pk)
    club.visitor.do("submit_list", on=first, text=text)
    return {"competitor-handed-in": first, "api:competitor-handed-in": first}


def text(reply):
    assert reply.status_code == 200
    return " ".join(reply.content.decode().split())
