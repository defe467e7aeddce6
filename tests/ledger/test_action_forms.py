"""An action's form, and the fields that take their labels and limits from its declaration."""

from collections import defaultdict

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.template import Context, Template, TemplateSyntaxError
from django.template.library import InclusionNode
from django.template.loader import get_template
from django.template.loader_tags import IncludeNode
from django.urls import reverse
from django.utils.safestring import mark_safe

from ledger.templatetags import action_forms

TYPED = '"><img src=x>'


def drawn(source, **context):
    ticket = mark_safe('<meta name="ticket">')
    return BeautifulSoup(Template(source).render(Context({"ticket": ticket, **context})), "html.parser")


def inside(action, source, **context):
    return drawn("{% form action 7 %}" + source + "{% endform %}", action=action, **context)


def test_a_form_posts_to_its_action_with_the_ticket():
    form = drawn('{% form "paste_list" 7 files=True hx_confirm=typed %}{% endform %}', typed=TYPED).form

    assert form["action"] == form["hx-post"] == reverse("paste_list", args=[7])
    assert form["enctype"] == form["hx-encoding"] == "multipart/form-data"
    assert form["hx-confirm"] == TYPED
    assert form.meta["name"] == "ticket"


@pytest.mark.parametrize("tag", ['form "muster"', 'form "muster" 7 "card"', 'folded "muster" 7'])
def test_a_form_with_the_wrong_arguments_does_not_compile(tag):
    with pytest.raises(TemplateSyntaxError, match="arguments"):
        Template("{% " + tag + " %}{% end" + tag.split()[0] + " %}")


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("", {"class": ["card"]}),
        ('open="yes" name="start"', {"class": ["card"], "name": "start", "open": ""}),
        ("until=missing", {"class": ["card", "lead"], "open": ""}),
        ("until=1", {"class": ["card"]}),
    ],
)
def test_a_folded_form_is_open_when_it_is_the_next_step(given, wanted):
    page = drawn(
        '{% folded "muster" 7 typed class="card" hx_confirm="Sure?" ' + given + " %}{% endfolded %}", typed=TYPED
    )

    assert page.details.attrs == wanted
    assert page.summary.text == TYPED
    assert page.details.form["hx-confirm"] == "Sure?"


def test_a_button_is_a_whole_form():
    form = drawn(
        '{% button "drop_unit" 7 typed name="unit" value=3 icon="dice" hx_confirm="Sure?" %}', typed=TYPED
    ).form

    assert (form["action"], form["hx-confirm"]) == (reverse("drop_unit", args=[7]), "Sure?")
    assert (form.button.attrs, form.button.text) == ({"name": "unit", "value": "3"}, TYPED)
    assert form.meta
    assert form.button.svg


@pytest.mark.parametrize(
    ("action", "name", "wanted"),
    [
        ("dispute_roll", "reason", {"required": "", "maxlength": "2000", "autocomplete": "off"}),
        ("change_terms", "played_on", {"type": "date"}),
        ("choose_quest", "item.name", {"required": "", "maxlength": "200", "autocomplete": "off"}),
        ("open_balance", "items[12]number", {"type": "number", "inputmode": "numeric", "min": "1", "max": "6"}),
        (
            "open_balance",
            "units[0]points",
            {"type": "number", "inputmode": "decimal", "min": "0", "max": "99999", "step": "0.01"},
        ),
        (
            "report_clash",
            "possible",
            {"required": "", "type": "number", "inputmode": "numeric", "min": "1", "max": "99999"},
        ),
        ("mark_hexes", "hexes", {"required": ""}),  # its limit counts hexes, not letters
        ("paste_list", "text", {"autocomplete": "off"}),
    ],
)
def test_a_field_has_its_declared_limits(action, name, wanted):
    assert inside(action, "{% field name %}", name=name).input.attrs == {"name": name, **wanted}


def test_what_a_page_gives_takes_the_place_of_what_is_declared():
    declared = inside("add_unit", '{% field "wounds" %}')
    given = inside("add_unit", '{% field "wounds" "Lives" "Of one" max=3 value=0 required=True %}')

    assert (declared.label.text, declared.input["max"]) == ("Wounds of one model", "99")
    assert list(given.label.strings) == ["Lives", "Of one"]
    assert [given.input[each] for each in ("min", "max", "value", "required")] == ["1", "3", "0", ""]


def test_declared_choices_make_a_menu():
    menu = inside("upgrade_unit", '{% field "mount" blank="On foot" value="monster" %}').select_one("select")

    assert [each.text for each in menu("option")] == ["On foot", "Cavalry", "Monster", "Behemoth", "Chariot"]
    assert menu.select_one("[selected]")["value"] == "monster"
    assert menu.attrs == {"name": "mount"}


def test_a_menu_that_starts_blank_must_be_answered_if_its_input_must():
    page = inside("hand_over_roster", '{% field "member" options=people blank="Choose" %}', people={3: "Gail"})

    assert page.select_one("select").attrs == {"name": "member", "required": ""}


@pytest.mark.parametrize(
    ("source", "around", "wanted"),
    [
        ('{% count "renown" "Renown" 1200 %}', ".field > ", ["1200", "0", "99999", "renown"]),
        ('{% count "models" typed 5 typed look="row" max=9 spoken="Orcs" %}', ".row > ", ["5", "1", "9", "Orcs"]),
        ('{% count "wounds" "Wounds of Orcs" 2 look="bare" %}', "form > ", ["2", "1", "99", "Wounds of Orcs"]),
    ],
)
def test_a_stepper_has_its_declared_limits_unless_the_game_narrows_them(source, around, wanted):
    page = inside("adjust_unit", source, typed=TYPED)

    assert [
        page.select_one(f"{around}.stepper input")[each] for each in ("value", "min", "max", "aria-label")
    ] == wanted
    assert not page.img


def literal(expression):
    plain = isinstance(expression.var, str) and all(each.__name__ == "nth" for each, _ in expression.filters)
    return expression.var if plain else None


def fields_under(nodes, action=None):
    """Each field whose name and action are written out, with that action."""
    for node in nodes:
        if getattr(node, "func", None) in (action_forms.field, action_forms.count):
            if action and (name := literal(node.args[0])):
                yield (node.origin.template_name, name), action
        elif isinstance(node, IncludeNode | InclusionNode):
            part = literal(node.template) if isinstance(node, IncludeNode) else node.filename
            if part and action and part != node.origin.template_name:
                yield from fields_under(get_template(part).template.nodelist, action)
        else:
            within = literal(node.arguments[0]) if isinstance(node, action_forms.Form) else action
            for children in node.child_nodelists:
                yield from fields_under(getattr(node, children, ()), within)


def declares(action, name):
    try:
        return bool(inside(action, "{% field name %}", name=name))
    except KeyError:
        return False


def test_every_field_is_declared_even_in_a_form_that_shows_only_in_play():
    (root,) = settings.TEMPLATES[0]["DIRS"]
    forms = defaultdict(set)
    for path in root.rglob("*.html"):
        for place, action in fields_under(get_template(str(path.relative_to(root))).template.nodelist):
            forms[place].add(action)

    assert len(forms) > 150
    assert [place for place, actions in forms.items() if not any(declares(each, place[1]) for each in actions)] == []
