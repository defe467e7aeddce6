"""A stand-in for a game system that plays on places."""

from campaigns.hexmap.hooks import MapUser
from campaigns.places import plans
from campaigns.places.rules.generator import generated
from tests import maps

LANDS = {
    "fields": ("Fields", "plains"),
    "woods": ("Old woods", "forest"),
    "peaks": ("Peaks", "mountains"),
    "town": ("Town", "city"),
}
RED, BLUE = ("red", "gold", "chevron"), ("blue", "white", "cross")


class Marches(MapUser):
    def __init__(self, monkeypatch):
        self.in_use = set()
        maps.played_on_by(monkeypatch, self)

    def lands(self, campaign):
        return LANDS

    def places_in_use(self, campaign):
        return self.in_use


def adopt(club, plan=None, *, picture=False):
    maps.stored_by(plans.adopt, club, plan or generated("regions", 12, list(LANDS), 1), picture)
    return plans.latest(club.campaign).plan
