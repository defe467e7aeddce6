"""A file sent again may correct a game, or hold a rematch. Neither is counted wrongly, or dropped unasked."""

import json

import pytest

from stats.models import Event
from tests.stats.importing.results import HEAD, OPEN, bring, games, records, send, tell

NO_ROUNDS = "Event,Player,Opponent,Faction,Opponent faction,Score,Opponent score\nCup,Ann,Bob,Skaven,Lizardmen,15,5\n"
UNDATED = "Player,Opponent,Faction,Opponent faction,Result\nAnn,Bob,Skaven,Lizardmen,Win\n"


@pytest.fixture
def olive(club):
    return club.organiser


@pytest.mark.parametrize("text", [OPEN, NO_ROUNDS], ids=["with rounds", "without"])
def test_a_corrected_score_is_offered_as_a_replacement_and_undo_brings_the_first_back(club, olive, text):
    bring(olive, text)
    before, count = records(club), games(club).count()
    upload = send(olive, text.replace("15,5", "5,15"))
    (change,) = upload["preview"]["changes"]
    assert ("beat" in change["was"], "lost to" in change["now"], "replace" in change["choices"]) == (True, True, True)

    tell(olive, upload, "correct", changes={change["key"]: "replace"})
    done = tell(olive, upload, "publish-results")

    assert (games(club).count(), records(club)["Skaven"][0], records(club)["Lizardmen"][0]) == (count, 0, 1)
    assert olive.web.get(f"/clubs/{club.row.pk}/stats/", follow=True).status_code == 200
    olive.do("take_back", on=done["entry"], reason="It was right")
    assert (records(club), games(club).count()) == (before, count)


def test_an_undated_rematch_is_asked_about_and_counted(club, olive):
    bring(olive, UNDATED, "march.csv")
    upload = send(olive, UNDATED + "Cat,Dan,Skaven,Lizardmen,Draw\n", "april.csv")
    assert "or another" in tell(olive, upload, "publish-results")["error"]["message"]

    tell(olive, upload, "correct", changes={"*": "add"})
    tell(olive, upload, "publish-results")
    assert records(club) == {"Skaven": (2, 1, 0), "Lizardmen": (0, 1, 2)}


def test_an_unplayed_game_is_not_a_draw(club, olive):
    bring(
        olive, HEAD + "Cup,2026-04-25,1,Ann,Bob,Skaven,Lizardmen,15,5\nCup,2026-04-25,2,Ann,Bob,Skaven,Lizardmen,0,0\n"
    )
    game = {"faction": "Skaven", "opponent faction": "Dark Elves", "score": 7, "opponent score": 7}
    bring(olive, json.dumps([{**game, "isDone": False}, {**game, "score": 9, "isDone": True}]), "other.json")

    assert records(club)["Skaven"] == (2, 0, 0)


def test_a_game_is_not_dropped_for_a_faction_that_nobody_was_asked_about(club, olive):
    upload = send(olive, OPEN.replace("Lizardmen", "Newts"))
    assert "“Newts”" in tell(olive, upload, "publish-results")["error"]["message"]
    assert not Event.objects.exists()


def test_the_columns_of_a_preview_that_was_thrown_away_are_forgotten(olive):
    def roles(upload):
        return [column["role"] for column in upload["preview"]["columns"]]

    read = roles(first := send(olive, NO_ROUNDS))
    swapped = [*read[:-2], read[-1], read[-2]]
    assert roles(tell(olive, first, "correct", layout="games", columns=[{"role": role} for role in swapped])) == swapped

    assert roles(send(olive, NO_ROUNDS.replace("15,5", "16,4"))) == read
