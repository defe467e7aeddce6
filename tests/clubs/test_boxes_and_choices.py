"""The tags that draw boxes, menus, radios, ticks and rows."""

from decimal import Decimal
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from django.utils import translation

TYPED = """"><img src=x onerror='x'>&amp;{{7*7}}</textarea>"""
PEOPLE = [SimpleNamespace(pk=1, name="Olive"), SimpleNamespace(pk=12, name="Gail")]


def drawn(source, **context):
    return BeautifulSoup(Template(source).render(Context(context)), "html.parser")


def values(page, selector):
    return [each["value"] for each in page.select(selector)]


@pytest.mark.parametrize(
    "source",
    [
        "{% radio typed typed aria_label=typed %}{{ typed }}{% endradio %}",
        "{% tick typed typed data_name=typed %}{{ typed }}{% endtick %}",
        "{% radios typed typed options typed %}",
        "{% ticks typed typed options typed %}",
        "{% box typed typed typed value=typed placeholder=typed %}",
        "{% box typed typed rows=2 value=typed %}",
        "{% box typed typed options=options blank=typed value=typed %}",
        "{% words as hint %}{{ typed }}{% endwords %}{% box typed hint hint value=hint %}",
        "{% stepper typed typed typed leaps=True %}",
        "{% hidden typed typed %}",
        "{% link_row typed typed typed %}",
        "{% link_row typed typed %}",
        '{{ people|each:"name"|join:", " }}',
    ],
)
def test_what_someone_typed_stays_text(source):
    def page(text):
        return drawn(source, typed=text, options={text: text}, people=[{"name": text}])

    def parts(page):
        return [(each.name, each.attrs, each.find_all(string=True, recursive=False)) for each in [page, *page()]]

    assert repr(parts(page(TYPED))) == repr(parts(page("'\"plain"))).replace(repr("'\"plain")[1:-1], repr(TYPED)[1:-1])


def test_numbers_are_written_as_a_browser_reads_them(settings):
    settings.USE_THOUSAND_SEPARATOR = True
    source = """{% radio "a" n %}{% endradio %}{% tick "b" n %}{% endtick %}{% hidden "c" n %}{% stepper "d" n "" 0 n %}
        {% box "e" "" options=menu %}{% box "f" "" value=half max=n %}"""
    with translation.override("de"):
        page = drawn(source, n=12345, half=Decimal("1234.5"), menu={12345: "Many"})

    assert values(page, "[value]") == ["12345"] * 5 + ["1234.5"]
    assert [each["max"] for each in page.select("[max]")] == ["12345"] * 2


@pytest.mark.parametrize(
    ("source", "checked"),
    [
        ('{% radio "a" 0 chosen=0 %}{% endradio %}{% radio "a" 1 chosen=0 %}{% endradio %}', ["0"]),
        ('{% radio "a" 12 chosen="12" %}{% endradio %}', ["12"]),
        ('{% radio "a" 0 chosen=missing %}{% endradio %}{% radio "a" 0 chosen=None %}{% endradio %}', []),
        ('{% radio "a" 1 checked=people %}{% endradio %}{% radio "a" 2 checked=0 %}{% endradio %}', ["1"]),
        ('{% tick "a" checked=True %}{% endtick %}{% tick "b" checked=missing %}{% endtick %}', ["true"]),
        ('{% tick "a" 1 among=ids %}{% endtick %}{% tick "a" 12 among=ids %}{% endtick %}', ["12"]),
        ('{% tick "a" 1 among=missing %}{% endtick %}{% tick "a" 1 among=None %}{% endtick %}', []),
        ('{% radios "a" "Who" people chosen=1 %}', ["1"]),
        ('{% ticks "a" "Who" people among=ids %}', ["12"]),
    ],
)
def test_only_what_was_chosen_is_checked(source, checked):
    assert values(drawn(source, people=PEOPLE, ids=[12]), "[checked]") == checked


def test_a_choice_is_inside_its_label_with_the_attributes_that_it_was_given():
    page = drawn(
        '{% tick "units" 3 look="chip" disabled="Too dear" required=False data_points=0 %} Thane {% endtick %}'
    )

    assert (page.label["class"], page.label.text) == (["chip"], "Thane")
    assert page.label.input.attrs == {
        "type": "checkbox",
        "name": "units",
        "value": "3",
        "disabled": "",
        "data-points": "0",
    }


@pytest.mark.parametrize(
    ("look", "each"), [("chip", ".chips:not(.even) > .chip"), ("even", ".chips.even > .chip"), ("pick", ".pick")]
)
def test_a_group_has_a_legend_and_one_of_three_looks(look, each):
    page = drawn('{% radios "who" "Who won?" people "Pick one." look=look %}', people=PEOPLE, look=look)

    assert (page.legend.text, page.small.text) == ("Who won?", "Pick one.")
    assert [label.text for label in page.select(f"fieldset > {each}")] == ["Olive", "Gail"]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"items": "Magic items"}, ("items", "Magic items")),
        ([("core", "Core units", "#fff")], ("core", "Core units")),
        (["small"], ("small", "Small")),
        ([SimpleNamespace(pk=7, name="Olive")], ("7", "Olive")),
        ([SimpleNamespace(key="mine", name="A mine")], ("mine", "A mine")),
    ],
)
def test_a_menu_is_made_from_whatever_the_page_has(options, wanted):
    page = drawn('{% box "a" "A" options=options %}', options=options)

    assert [(each["value"], each.text) for each in page("option")] == [wanted]


@pytest.mark.parametrize(("value", "selected"), [(1, ["1"]), (12, ["12"]), (0, ["0"]), (None, []), (99, [])])
def test_a_menu_selects_exactly_its_value(value, selected):
    options = '<option value="12">a</option><option value="1">b</option><option value="0">c</option>'
    page = drawn('{% select "a" "A" blank="Nobody" value=value %}' + options + "{% endselect %}", value=value)

    assert values(page, "option") == ["", "12", "1", "0"]
    assert values(page, "[selected]") == selected


def test_a_text_area_keeps_a_first_blank_line_and_takes_a_list_as_lines():
    source = '{% box "a" "A" rows=3 value=value longest="note" %}'

    assert drawn(source, value="\nCore").textarea.text == "\n\nCore"
    assert drawn(source, value=["Axe", "Shield"]).textarea.text == "Axe\nShield"
    assert drawn(source, value=None).textarea.text == ""
    assert drawn(source).textarea["maxlength"] == "2000"


def test_a_row_leads_somewhere_only_if_it_has_an_address():
    assert drawn('{% row "/log/" %}Log{% endrow %}').select("li > a.row[href='/log/'] > svg")
    assert not drawn('{% row "/log/" onward=False %}Log{% endrow %}').svg
    assert not drawn('{% row "/log/" linked=missing %}Log{% endrow %}').a
    assert str(drawn("{% row missing %}Log{% endrow %}")) == '<li><div class="row">Log</div></li>'
