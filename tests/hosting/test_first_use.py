"""In a club where nothing has happened yet, no link leads anywhere but to a page."""

import re
from html import unescape
from types import SimpleNamespace

import pytest

from campaigns import contract
from tests.factories import ClubFactory
from tests.play import Player
from tests.walks import signed_in_once


@signed_in_once()
def dead_ends(player):
    web, found, waiting, dead = player.web, {"/"}, ["/"], {}
    while waiting:
        reply = web.get(address := waiting.pop(), follow=True)
        if reply.status_code != 200:
            dead[address] = reply.status_code
        elif not reply.streaming and "html" in reply["Content-Type"]:
            links = {unescape(each) for each in re.findall(r'<a [^>]*href="(/[^"#?]*)', reply.text)} - found
            found |= links
            waiting += [each for each in links if not each.startswith("/api/")]
    return dead, len(found)


@pytest.mark.parametrize("role", ["player", "admin"])
def test_every_link_works_in_an_empty_club(db, role):
    club = SimpleNamespace(row=ClubFactory())
    dead, reached = dead_ends(Player(club, "Ann", role))
    assert dead == {} and reached > 15


def test_every_link_works_for_a_player_in_campaigns_that_nobody_has_joined(club):
    for key, system in contract.SYSTEMS.items():
        if system.rules.presets() and key != "conquest":
            club.organiser.do("start_campaign", on=club.row.pk, name=system.name, system=key)
    club.organiser.do("start_league", on=club.row.pk, name="League")
    dead, reached = dead_ends(club.player("Ann"))
    assert dead == {} and reached > 60
