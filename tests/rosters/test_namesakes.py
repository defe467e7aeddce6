from decimal import Decimal

from campaigns.battles.table import load_table
from campaigns.systems.conquest.report import recount
from rosters import sight, versions
from rosters.models import Unit
from rosters.namesakes import tell_apart
from tests.play import unit


def test_later_units_of_one_name_are_numbered_and_still_fit():
    names = [("Rangers", ""), ("Rangers", "Old Guard"), ("Miners", "Rangers"), ("x" * 500, ""), ("x" * 500, "")]
    units = [Unit(pk=pk, entry=entry, name=name) for pk, (entry, name) in enumerate(names)]
    tell_apart(reversed(units))
    assert [each.title for each in units[:3]] == ["Rangers", "Old Guard", "Rangers (2)"]
    assert (units[4].title[-5:], len(units[4].title)) == ("x (2)", Unit._meta.get_field("name").max_length)


def test_namesakes_differ_in_forms_rolls_the_log_and_reports(club, goblins):
    spears = unit("Spearmen", models=10)
    ada = club.player("Ada").muster("Twins", "Empire of Man", [unit("Captain", "characters", 50), spears, spears])
    second = ada.holding.units[-1].pk
    battle = ada.start(goblins)
    assert "Spearmen (2)" in ada.web.get(f"/battles/{battle}/").text
    assert sight.units([ada.member]).get(pk=second).title == "Spearmen (2)"

    ada.pick()
    ada.do("state_result", winner=1, margin="minor")
    ada.report(**{"Spearmen (2)": 3})
    ada.do("collect_gold")
    (roll,) = ada.do("roll_casualties", unit=second).rolls
    assert "Spearmen (2)" in roll.purpose and "Spearmen (2)" in club.said
    troops = recount(load_table(battle)).armies[ada.army].units
    assert {each.name for each in troops} == {"Captain", "Spearmen", "Spearmen (2)"}


def test_namesakes_differ_in_a_past_version(club):
    ada = club.player("Ada").bring()
    first = ada.do("copy_list_unit", unit="Rangers")
    ada.do("change_list_unit", unit=first.result, models=20, model_points=Decimal(1))
    then, changed = versions.compare(ada.army_list, first.entry.seq, club.revision)
    assert [each.title for each in then.units if each.entry == "Rangers"] == ["Rangers", "Rangers (2)"]
    assert [each.unit.title for each in changed if each.changes] == ["Rangers (2)"]
