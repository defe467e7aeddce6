import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.actions import REGISTRY
from ledger.models import Secret
from ledger.recorder import Act
from rosters import intake
from rosters.catalogue import memory, recognition
from rosters.catalogue.lookup import search
from rosters.lists import reader
from rosters.models import Roster, Unit
from tests.play import unit
from tests.rosters.catalogue.army_data import EMPIRE, draft, stock, stock_all

LEVY = "++ Characters [70 pts] ++\nMarshal [70 pts]\n++ Core Units [100 pts] ++\n5 Hussars [100 pts]\n"


def known(club):
    return {found.entry: found for found in search(club.row.pk)}


def informed(club, text, faction=EMPIRE):
    brought = intake.bring(reader.read(text)) | {"faction": faction}
    mended = recognition.informed(club.row.pk, brought)
    assert [Unit(**each).listed_points for each in mended["units"]] == [
        Unit(**each).listed_points for each in brought["units"]
    ]
    return [fields | {"guessed": guessed} for fields, guessed in zip(mended["units"], mended["guessed"], strict=True)]


def test_a_guess_is_remembered_only_once_corrected_or_mustered(club):
    ann = draft(club)
    ann.do("choose_territories", kinds=["mine"])
    ann.do("paste_list", text=LEVY)
    assert known(club) == {}

    ann.do("set_trait", unit="Hussars", trait="cavalry", applies=True)
    assert {name: found.traits for name, found in known(club).items()} == {"Hussars": ["cavalry"]}

    ann.do("choose_quest", quest="defend")
    ann.do("muster")
    assert set(known(club)) == {"Hussars", "Marshal"}


def test_the_next_paste_starts_from_what_was_confirmed(club):
    draft(club).do("add_unit", **unit("hussars", "special", models=8, min_models=4, wounds=2, traits=["cavalry"]))
    bob, rat = draft(club, "Bob"), draft(club, "Rat", "Skaven")
    for player in (bob, rat):
        player.do("paste_list", text=LEVY)

    hussars = bob.unit("Hussars")
    assert (hussars.traits, hussars.wounds, hussars.min_models, hussars.category) == (["cavalry"], 2, 4, "core")
    assert rat.unit("Hussars").traits == []


def test_a_units_size_is_not_taken_for_its_minimum(club):
    ann = draft(club)
    ann.do("add_unit", **unit("Pikemen", models=30))
    ann.do("edit_unit", unit="Pikemen", models=20)
    assert known(club)["Pikemen"].min_models is None

    ann.do("edit_unit", unit="Pikemen", min_models=8)
    ann.do("add_unit", **unit("Pikemen", models=25))
    stock(club)
    assert known(club)["Pikemen"].min_models == 8


def test_a_mount_belongs_to_the_rider_and_not_to_the_entry(club):
    draft(club).do("add_unit", **unit("Marshal", "characters", options=["Dragon"]))
    walks, rides = informed(club, "70 - Marshal, Shield\n200 - Marshal, Griffon\n")

    assert (walks["traits"], walks["wounds"], rides["traits"], rides["wounds"]) == ([], 2, ["monster"], 3)


def test_a_wizards_level_follows_the_trait_unless_the_list_states_it(club):
    ann = draft(club)
    ann.do("add_unit", **unit("Butcher", "characters", traits=[]))
    ann.do("add_unit", **unit("Hedge Witch", "characters", traits=["wizard"], max_wizard_level=3))
    found = informed(club, "50 - Butcher, Shield\n50 - Hedge Witch, Broom\n110 - Butcher, Level 2 Wizard\n")

    assert [(each["traits"], each["wizard_level"], each["max_wizard_level"]) for each in found] == [
        ([], 0, 0),
        (["wizard"], 1, 3),
        (["wizard"], 2, 2),
    ]


def test_memory_beats_the_file_and_the_file_beats_a_guess(club, django_assert_num_queries):
    stock(club)
    draft(club).do("add_unit", **unit("Pikemen", "special", models=10, traits=["swarm"]))
    with django_assert_num_queries(2):
        pikes, gun, other = informed(club, "140 - 20 Pikenträger, Piken\n110 - Donnerbüchse\n50 - 5 Hussars\n")

    assert (pikes["category"], pikes["traits"], pikes["min_models"]) == ("special", ["swarm"], 10)
    assert (gun["category"], gun["traits"], gun["wounds"]) == ("rare", ["war_machine"], 3)
    assert [{"category", "traits"} & set(each["guessed"]) for each in (pikes, gun, other)] == [
        set(),
        {"traits"},
        {"category", "traits"},
    ]


def test_a_list_with_no_faction_is_mended_only_where_there_is_no_doubt(club):
    stock(club)
    stock(club, {"rare": [{"name_en": "Pikemen", "points": 4}]}, "skaven.json")
    pikes, gun = informed(club, "140 - 20 Pikemen, Pikes\n110 - Siege Cannon\n", faction=None)

    assert ("category" in pikes["guessed"], "category" in gun["guessed"]) == (True, False)


@pytest.mark.parametrize("is_open", [False, True])
def test_nothing_is_learnt_from_a_secret(club, monkeypatch, is_open):
    ann = draft(club)
    secret = Secret.objects.create(club=club.row, keepers=[ann.member.pk], open=is_open)
    Roster.unmasked.update(secret=secret)
    add = Act.add

    def add_sealed(act, row, **how):
        with act.sealing(secret.pk):
            return add(act, row, **how)

    monkeypatch.setattr(Act, "add", add_sealed)
    ann.do("choose_territories", kinds=["mine"])
    ann.do("add_unit", **unit("Marshal", "characters", 70))
    ann.do("add_unit", **unit("Hussars", models=5))
    assert bool(known(club)) == is_open

    ann.do("choose_quest", quest="defend")
    ann.do("muster")
    assert bool(known(club)) == is_open


def test_other_changes_cost_no_query(club):
    ann = draft(club)
    ann.do("add_unit", **unit("Hussars", models=5))
    hussars = ann.unit("Hussars").pk

    def queries(name):
        with CaptureQueriesContext(connection) as made:
            ann.do("edit_unit", unit=hussars, name=name)
        return len(made)

    listening = queries("The Red")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(memory, "TYPING", set())
        assert queries("The Blue") == listening


def test_the_actions_that_confirm_exist():
    assert set(REGISTRY) >= memory.TYPING | memory.MUSTERING


@pytest.mark.parametrize("game", ["age-of-sigmar", "Kings of War"])
def test_another_games_army_of_the_same_name_neither_uses_the_catalogue_nor_teaches_it(club, game):
    stock_all(club)
    club.organiser.do("add_club_game", on=club.row.pk, name="Kings of War")
    ann, before = club.player("Ann"), known(club)
    assert ann.bring(LEVY, faction=EMPIRE).listed("Marshal").wounds == 3

    assert ann.bring(LEVY, faction=EMPIRE, game=game).listed("Marshal").wounds == 2
    ann.do("update_list", text=LEVY + "Marshal [70 pts]\n")
    assert [each.guessed for each in ann.army_list.units] == [True] * 3
    ann.do("change_list_unit", unit="Hussars", wounds=9)
    assert known(club) == before
