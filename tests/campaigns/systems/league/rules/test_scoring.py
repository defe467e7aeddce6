from decimal import Decimal
from itertools import product

import pytest

from campaigns.systems.league.rules.scoring import Game, Scoring, outcome, points

RESULTS = Scoring(loss=Decimal("0.5"))
MARGINS = Scoring("margins", draw=2, loss=1, major_win=5, draw_within=99, major_from=500)
TWENTY = Scoring("twenty")


@pytest.mark.parametrize(
    ("scoring", "gap", "margin"),
    [
        *[(RESULTS, 0, "draw"), (RESULTS, 1, "minor"), (RESULTS, 99_999, "minor")],
        *[(MARGINS, 99, "draw"), (MARGINS, 100, "minor"), (MARGINS, 499, "minor"), (MARGINS, 500, "major")],
        *[(TWENTY, 149, "draw"), (TWENTY, 150, "minor"), (TWENTY, 899, "minor"), (TWENTY, 900, "major")],
    ],
)
def test_victory_points_give_the_margin(scoring, gap, margin):
    assert outcome((10 + gap, 10), scoring) == (None if margin == "draw" else 1, margin)
    assert outcome((10, 10 + gap), scoring) == (None if margin == "draw" else 2, margin)


def test_each_band_of_the_twenty_table_starts_on_its_figure():
    def scored(gap):
        winner, margin = outcome((0, gap), TWENTY)
        return points(Game(1, 2, winner=winner, margin=margin, scores=(0, gap)), TWENTY)

    for step in range(1, 11):
        assert scored(150 * step - 1) == (11 - step, 9 + step)
        assert scored(150 * step) == (10 - step, 10 + step)
    assert scored(99_999) == (0, 20)


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ({}, [(0, 0), (0, 0), (0, 0)]),
        ({"margin": "draw"}, [(1, 1), (2, 2), (10, 10)]),
        ({"margin": "draw", "scores": (2000, 0)}, [(1, 1), (2, 2), (10, 10)]),
        ({"winner": 1, "margin": "minor"}, [(3, 0.5), (3, 1), (14, 6)]),
        ({"winner": 2, "margin": "major"}, [(0.5, 3), (0, 5), (2, 18)]),
        ({"winner": 1, "margin": "minor", "scores": (0, 2000)}, [(3, 0.5), (3, 1), (14, 6)]),
        ({"winner": 1, "margin": "minor", "scores": (50, 0)}, [(3, 0.5), (3, 1), (10, 10)]),
        ({"forfeit": "first"}, [(0, 3), (0, 3), (0, 15)]),
        ({"forfeit": "second"}, [(3, 0), (3, 0), (15, 0)]),
        ({"forfeit": "both"}, [(0, 0), (0, 0), (0, 0)]),
        ({"forfeit": "drawn"}, [(1, 1), (2, 2), (10, 10)]),
    ],
)
def test_every_result_scores_under_every_scoring(result, expected):
    scored = [points(Game(1, 2, **result), scoring) for scoring in (RESULTS, MARGINS, TWENTY)]

    assert scored == expected
    assert all(isinstance(each, Decimal) for pair in scored for each in pair)
    assert Game(1, 2, **result).decided == bool(result)


def test_a_bye_scores_a_win_unless_the_league_says_otherwise():
    assert [points(Game(1, None), scoring) for scoring in (MARGINS, TWENTY)] == [(3, 0), (15, 0)]
    for kind, free in product(["results", "margins", "twenty"], [0, 12]):
        assert points(Game(1, None), Scoring(kind, free_win=Decimal(free))) == (free, 0)


def test_the_scoring_explains_itself():
    assert RESULTS.text == "A win scores 3, a draw 1 and a loss 0.5. A bye or a win by forfeit scores 3."
    assert "A major win (by 500 victory points or more) scores 5" in MARGINS.text
    assert "10-10 below 150, rising to 20-0 from 1,500" in TWENTY.text
