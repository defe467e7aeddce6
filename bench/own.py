"""A club's own campaign: Path to Glory at the size of the measured Conquest, a large map in fog, and a playtest."""

import secrets
import time
from decimal import Decimal
from statistics import median

from bench.client import Browser, say, server
from campaigns import bots
from campaigns.actions import battle, new_battle
from campaigns.places import actions as places
from campaigns.systems.own.actions import armies, desk, sequences
from campaigns.systems.own.bots import Season
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.rules.playtest import Figures
from campaigns.systems.own.state import load_enterprise, load_way
from clubs.models import Club, Member

PLAYERS, UNITS, PLACES, FORCES, SAMPLES, BATTLES = 24, 16, 400, 40, 60, 10
BUDGETS = {"own_page": 3, "own_action": 3.5, "own_map_page": 3, "playtest": 10}


def _aftermath(season: Season, player: Member) -> tuple[int, int]:
    """A new battle, and the player's passage through it, at the point where each unit may roll."""
    game, do = load_enterprise(season.pk), season.hands.do
    sides = [{"side": side, "roster": each.roster_id} for side, each in enumerate(game.contenders[1:3], 1)]
    pk = season.hands.make(player, new_battle.start_battle, season.campaign, armies=sides)
    passage = load_enterprise(season.pk).passages[-2].pk
    do(player, battle.state_result, pk, winner=1, margin="minor")
    do(player, sequences.begin_aftermath, passage)
    do(player, sequences.answer_questions, passage)
    return pk, passage


def _glory(members: list[Member], port: int) -> dict[str, float]:
    season, player = Season(members, 1, presets()["path-to-glory"]), members[1]
    contender, browser = load_enterprise(season.pk).contenders[1], Browser(port, player)
    for number in range(4, UNITS):
        unit = {"entry": f"Regiment {number}", "category": "core", "models": 20, "points": Decimal(110)}
        season.hands.do(player, armies.enlist_unit, contender.pk, **unit)
    season.take_a_turn()
    rolls, floors = [], []
    for _ in range(BATTLES):
        pk, passage = _aftermath(season, player)
        browser.wake()
        for _ in range(8):
            choice = load_way(passage).prompt.choices[0]  # now and then, between two abilities
            form = {
                "option": choice.key,
                "key": secrets.token_hex(8),
                "seen": Club.objects.get(pk=player.club_id).revision,
            }
            floors.append(browser.send("/floor/")[0])
            rolls.append(browser.send(f"/passages/{passage}/take-option/", form, f"/battles/{pk}/")[0])
    paths = (f"/ventures/{season.pk}/", f"/own/rosters/{contender.roster_id}/", f"/battles/{pk}/")
    pages = [browser.floors_for(path, SAMPLES) for path in paths]
    say("An own campaign's page, roster and battle: " + ", ".join(f"{each:.2f}" for each in pages))
    return {"own_page": max(pages), "own_action": median(rolls) / median(floors)}


def _fog(members: list[Member], port: int) -> float:
    larger = {"first_places": 4, "forces": [{"number": FORCES // len(members)}]}
    design = Design.model_validate(presets()["island"].model_dump() | larger)
    season = Season(members, 1, design, begin=False)
    season.hands.do(members[0], places.generate_places, season.campaign, shape="hexes", count=PLACES, seed=1)
    season.hands.do(members[0], desk.begin_venture, season.pk)
    world = load_enterprise(season.pk).world
    assert (len(world.places), sum(len(army.forces) for army in world.armies.values())) == (PLACES, FORCES)
    return Browser(port, members[1]).floors_for(f"/ventures/{season.pk}/", SAMPLES)


def _playtest(name: str) -> float:
    began, figures = time.perf_counter(), Figures()
    for seed in range(100):
        figures.play(presets()[name], seed, players=8, games=10)
    say(f"The playtest of {name} took {(took := time.perf_counter() - began):.1f} s.")
    return took


def measure() -> dict[str, float]:
    members = bots.make_club("The Designers", PLAYERS)
    with server() as port:
        values = {**_glory(members, port), "own_map_page": _fog(members[:20], port)}
    return values | {"playtest": max(_playtest(name) for name in presets())}
