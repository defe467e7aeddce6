from datetime import date

from bs4 import BeautifulSoup

from chronicle.challenges.serializers import ChallengeStageInput
from clubs.templatetags.fields import field_of
from clubs.text import NOTE_LENGTH
from stats.selection import SelectionSerializer

FILTERS = SelectionSerializer()


def drawn(*arguments, **given):
    return BeautifulSoup(field_of(*arguments, **given), "html.parser").label


def test_a_box_takes_its_label_kind_and_limits_from_its_serializer():
    least, since = drawn(FILTERS, "min_games", 0).input, drawn(FILTERS, "since", date(2026, 1, 2))
    assert [least[name] for name in ("type", "min", "max", "value")] == ["number", "0", "999999", "0"]
    assert (since.text, since.input.attrs) == ("From", {"name": "since", "type": "date", "value": "2026-01-02"})
    assert "value" not in drawn(FILTERS, "until").input.attrs


def test_a_menu_shows_what_is_chosen_and_none_of_a_boxs_limits():
    assert drawn(FILTERS, "draws", "loss").select_one("[selected]").text == "A loss"
    menu = drawn(FILTERS, "points", 0, options={0: "<b>"}, blank="Any").find("select")
    assert (menu.attrs, menu.text, menu.select_one("[selected]").text) == ({"name": "points"}, "Any<b>", "<b>")


def test_typed_text_stays_inside_its_text_area():
    area = drawn(ChallengeStageInput(), "brief", "</textarea><b>", rows=3).textarea
    assert (area.text.strip(), area["maxlength"], "required" in area.attrs) == (
        "</textarea><b>",
        str(NOTE_LENGTH),
        True,
    )
