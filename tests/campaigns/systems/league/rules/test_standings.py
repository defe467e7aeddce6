from decimal import Decimal

import pytest

from campaigns.systems.league.rules.scoring import Game, Scoring
from campaigns.systems.league.rules.standings import table, teams

NAMES = dict(enumerate(["Astrid", "Bram", "Cora", "Dag"], 1))
ASTRID, BRAM, CORA, DAG = NAMES


def beat(winner, loser, *scores, **more):
    return Game(winner, loser, winner=1, margin="minor", scores=scores or None, **more)


def ranked(games, *order, adjustments=None, names=NAMES):
    return {row.player: row for row in table(names, games, Scoring(), ["score", *order], adjustments or {})}


def places(rows):
    return [(player, row.place) for player, row in rows.items()]


def test_a_row_counts_every_kind_of_game():
    games = [
        beat(ASTRID, BRAM, 900, 400, final=False),
        Game(CORA, ASTRID, margin="draw", scores=(510, 500)),
        Game(ASTRID, None),
        Game(ASTRID, DAG, forfeit="both"),
        Game(ASTRID, DAG),
    ]
    row = ranked(games, adjustments={ASTRID: Decimal("-0.5"), BRAM: Decimal(2)})[ASTRID]

    assert (row.score, row.played, row.wins, row.draws, row.losses, row.byes) == (6.5, 4, 1, 1, 1, 1)
    assert (row.victory_points, row.difference, row.provisional, str(row.schedule)) == (1400, 490, 1, "0.50")
    assert row.why == "Ahead of Bram on score, 6.5 to 2."


def test_equal_rows_share_a_place():
    rows = ranked([beat(DAG, ASTRID), beat(CORA, BRAM)], "schedule", "head_to_head")

    assert places(rows) == [(CORA, 1), (DAG, 1), (ASTRID, 3), (BRAM, 3)]
    assert rows[DAG].why == "Level with Cora on every tie-break."
    assert ranked([])[DAG].why == "Level with Astrid, Bram and Cora on every tie-break."
    assert ranked([], names={}) == {}
    assert ranked([], names={1: "Astrid"})[1].place == 1


@pytest.mark.parametrize(
    ("key", "leader", "why"),
    [
        ("victory_points", ASTRID, "Level with Bram on score; ahead on victory points, 1,500 to 900."),
        ("difference", BRAM, "Level with Astrid on score; ahead on victory-point difference, 800 to 100."),
        ("schedule", BRAM, "Level with Astrid on score; ahead on strength of schedule, 1.50 to 0.00."),
    ],
)
def test_the_chosen_tie_break_decides(key, leader, why):
    games = [beat(ASTRID, CORA, 1500, 1400), beat(BRAM, DAG, 900, 100), Game(DAG, None)]
    rows = ranked(games, key, "victory_points", adjustments={DAG: Decimal(-1)})

    assert (rows[leader].place, rows[leader].why) == (1, why)
    assert "behind on" in rows[ASTRID + BRAM - leader].why


def test_a_win_outranks_a_bye_on_wins():
    assert places(ranked([Game(ASTRID, None), beat(BRAM, CORA)], "wins"))[:2] == [(BRAM, 1), (ASTRID, 2)]


def test_schedules_that_round_alike_are_still_told_apart():
    games = [beat(ASTRID, 8), beat(BRAM, 9), Game(8, None), Game(9, None)]
    games += [Game(8, 7, forfeit="both")] * 29 + [Game(9, 7, forfeit="both")] * 28
    rows = ranked(games, "schedule")

    assert rows[ASTRID].schedule == rows[BRAM].schedule
    assert rows[BRAM].why == "Level with Astrid on score; ahead on strength of schedule, 0.100 to 0.097."


def test_head_to_head_needs_all_the_tied_players_to_have_met():
    games = [beat(BRAM, ASTRID), Game(ASTRID, None)]
    assert places(ranked(games, "head_to_head"))[:2] == [(BRAM, 1), (ASTRID, 2)]

    games.append(Game(CORA, None))
    assert places(ranked(games, "head_to_head"))[:3] == [(ASTRID, 1), (BRAM, 1), (CORA, 1)]

    games[0] = beat(BRAM, ASTRID, 500, 500)
    assert places(ranked(games, "victory_points", "head_to_head"))[:3] == [(BRAM, 1), (ASTRID, 2), (CORA, 3)]


def test_teams_add_up_whatever_the_case():
    rows = ranked([beat(BRAM, CORA, 900, 100), beat(DAG, ASTRID, 700, 50)]).values()
    found = teams(rows, {ASTRID: "Order", BRAM: "ORDER ", CORA: "Ruin", DAG: ""})

    assert [(team.name, team.place, team.score, team.victory_points, team.players) for team in found] == [
        ("Order", 1, 3, 950, [BRAM, ASTRID]),
        ("Ruin", 2, 0, 100, [CORA]),
    ]
    assert [team.place for team in teams(ranked([]).values(), {ASTRID: "Order", BRAM: "Ruin"})] == [1, 1]
