from html.parser import HTMLParser

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from campaigns.models import Campaign
from campaigns.rulebook import house_rules, packs
from campaigns.rulebook.schema import sections
from campaigns.systems.conquest.rules.pack import Pack
from campaigns.systems.conquest.rules.presets import presets
from clubs.errors import Refusal
from ledger.models import Entry
from tests.play import Club, unit

MARKUP = '<img src=x onerror="x">{{7*7}}'


def rules(club):
    return house_rules.rules_of(Campaign.objects.get(pk=club.campaign))


def rows(club, section):
    return rules(club).pack.model_dump(mode="json")[section]


def add(club, section, **row):
    done = club.organiser.do("change_section", section=section, rows=[*rows(club, section), row])
    return done, next(each["key"] for each in rows(club, section) if each["name"] == row["name"])


def add_brewery(club):
    brewery = {"name": "Brewery", "low": 11, "high": 12, "effect": "income", "amount": 7, "starting": True}
    return add(club, "territories", faction="Brewers", **brewery)


class Form(HTMLParser):
    """What a browser would send from a page, untouched."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.select, self.area = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.sent.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and (self.select not in self.sent or "selected" in attrs):
            self.sent[self.select] = [attrs["value"]]
        elif tag == "textarea":
            self.area = attrs["name"]

    def handle_data(self, data):
        if self.area:
            self.sent[self.area] = [data.replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.area = None


def form(club, section):
    return Form(club.organiser.web.get(f"/campaigns/{club.campaign}/rules/{section}/edit/").text).sent


def save(club, sent):
    return club.organiser.web.post(f"/campaigns/{club.campaign}/change-section/", sent)


@pytest.mark.parametrize("preset", list(presets()))
def test_every_section_reads_and_saving_it_untouched_changes_nothing(db, preset):
    club = Club(preset=preset)
    for section in sections(Pack):
        assert club.organiser.web.get(f"/campaigns/{club.campaign}/rules/{section}/").status_code == 200
        assert (save(club, form(club, section)).status_code, rules(club).version) == (302, 1), section


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"row1-high": "4"}, "there is a gap at 5, after row 2 (Critical, 4)"),
        ({"row1-high": "6"}, "row 2 (Critical, 4–6) and row 3 (Major, 6–7) overlap at 6"),
        ({"row1-remove": "on"}, "there is a gap at 4, after row 1 (Killed, 2–3)"),
        ({"row1-low": ""}, "Injuries, row 2 (Critical), From: give a whole number"),
    ],
)
def test_a_broken_chart_is_refused_naming_the_row(club, typed, why):
    reply = save(club, form(club, "injuries") | typed)
    assert (reply.status_code, rules(club).version) == (400, 1)
    assert why in reply.text


def test_a_change_is_logged_marked_as_house_and_can_be_reset(club):
    first = rules(club).pack
    save(club, form(club, "injuries") | {"row0-high": "2", "row1-low": "3"})
    assert "Injuries (Killed: 2–3 → 2; Critical: 4–5 → 3–5). This is version 2." in club.said
    killed = rules(club).pack.injuries[0]
    assert (killed.origin_of("high"), killed.origin_of("effect")) == ("house", "published")

    club.organiser.do("reset_section", section="injuries")
    assert rules(club).pack == first


def test_a_form_from_before_another_change_is_stale(club):
    sent = form(club, "renown")
    club.house_rules(renown__bonus=3)
    assert (save(club, sent).status_code, rules(club).pack.renown.bonus) == (409, 3)


def test_an_aftermath_in_progress_keeps_its_rules(club, aftermath):
    club.organiser.do("change_section", section="injuries", rows=[{"name": "Doom", "low": 2, "effect": "killed"}])
    aftermath.do("roll_injury", unit="Thane", dice=[4, 4])
    assert club.said == "Thane rolled 8 for injury: minor, no effect."


def test_an_added_territory_and_quest_are_played(club, goblins):
    _, brewery = add_brewery(club)
    _, quest = add(club, "quests", name="Win", text="Win.", progress="victories", minor_points=1, goal=5)
    units = [unit("Boss", "characters"), unit("Lads", models=10)]
    brewer = club.player("Bea").muster("Hops", "Brewers", units, lands=[brewery], quest=quest)
    brewer.fight(goblins)
    before = brewer.gold
    brewer.do("collect_gold")
    assert (brewer.gold - before, brewer.holding.domain.quest) == (5 + 1 + 7, quest)


def test_an_added_ability_can_be_chosen(club, dwarfs):
    _, key = add(club, "abilities", name="Stubborn as Stone", text="Never flees.")
    dwarfs.adjust("adjust_unit", unit="Longbeards", renown=20)
    dwarfs.do("choose_ability", unit="Longbeards", ability=key)
    assert dwarfs.career("Longbeards").abilities == [key]


def test_a_change_can_be_undone_until_a_roster_uses_its_row(club):
    club.organiser.do("undo", on=add_brewery(club)[0].entry.pk)
    assert rules(club).version == 1

    done, brewery = add_brewery(club)
    club.player("Bea").muster("Hops", "Brewers", [unit("Boss", "characters")], lands=[brewery])
    with pytest.raises(Refusal, match="Brewery cannot go"):
        club.organiser.do("undo", on=done.entry.pk)


def test_the_start_of_a_campaign_can_still_be_undone(club):
    club.organiser.do("undo", on=Entry.objects.get(action="start_campaign").pk)
    assert not Campaign.objects.exists()


def test_typed_text_stays_text(club):
    add(club, "abilities", name=MARKUP, text="</textarea>" + MARKUP)
    for page in ("", "abilities/", "abilities/edit/"):
        html = club.organiser.web.get(f"/campaigns/{club.campaign}/rules/{page}").text
        assert "<img src=x" not in html
        assert "&lt;img src=x onerror=&quot;x&quot;&gt;{{7*7}}" in html


@seed(1)
@given(st.lists(st.tuples(st.integers(0, 7), st.none() | st.integers(0, 7)), max_size=4))
def test_a_chart_passes_exactly_when_each_result_has_one_row(spans):
    chart = [packs.Band(low=low, high=high) for low, high in spans]
    hits = [[row.holds(face) for row in chart] for face in range(1, 7)]
    sound = all(sum(each) == 1 for each in hits) and all(map(any, zip(*hits, strict=True)))
    try:
        packs.check_chart(list(enumerate(chart, 1)), range(1, 7))
    except ValueError as why:
        assert not sound and "row" in str(why)
    else:
        assert sound
