from datetime import date

import pytest

from chronicle.challenges.serializers import ChallengeStageInput
from stats.selection import SelectionSerializer
from stats.templatetags.boxes import box

FILTERS = SelectionSerializer()


@pytest.mark.parametrize(
    ("drawn", "holds"),
    [
        (box(FILTERS, "min_games", 0), 'max="999999" min="0" name="min_games" type="number" value="0">'),
        (box(FILTERS, "since", date(2026, 1, 2)), 'From<input name="since" type="date" value="2026-01-02">'),
        (box(FILTERS, "until"), 'To<input name="until" type="date">'),
        (box(FILTERS, "draws", "loss"), '<option value="loss" selected>A loss</option>'),
        (box(FILTERS, "points", 0, options={0: "<b>"}, blank="Any"), '</option><option value="0" selected>&lt;b&gt;'),
        (
            box(ChallengeStageInput(), "brief", "</textarea>", rows=3),
            'rows="3" required>\n&lt;/textarea&gt;</textarea>',
        ),
    ],
)
def test_a_box_takes_its_label_kind_and_limits_from_its_serializer(drawn, holds):
    assert holds in drawn
