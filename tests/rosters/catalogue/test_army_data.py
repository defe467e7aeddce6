"""What the data tells of a pasted or typed unit, and how it prices a change."""

import io
import json
from decimal import Decimal

import pytest
from django.core.management import call_command

from clubs.errors import Refusal
from rosters import intake, terms
from rosters.catalogue import data_files, outfits, recognition
from rosters.catalogue.lookup import merged
from rosters.lists import reader
from rosters.lists.owb_json import MAGIC
from rosters.models import Unit
from tests.play import unit
from tests.rosters.catalogue.army_data import EMPIRE, draft, repository, stock, stock_all


def library_of(files):
    library = data_files.Library()
    for name, path in data_files.among(files).items():
        library.add(name, files[path])
    data_files.profile(library.entries, library.stat_lines)
    return library


def knowledge(library, faction):
    return recognition.Knowledge(faction, library.entries, library.items, library.item_lists)


def pasted(known, *lines):
    brought = intake.bring(reader.read("++ Characters [999 pts] ++\n" + "\n".join(lines)))
    return [Unit(**fields) for fields in known.informed(brought)["units"]]


def magic(row):
    return {option["name"]: option.get("points") for option in row.options if option["magic"]}


@pytest.fixture(scope="module")
def empire():
    return knowledge(library_of(repository()), EMPIRE)


@pytest.fixture(scope="module")
def real(samples):
    return library_of({str(path): path.read_bytes() for path in (samples / "catalogue").rglob("*.json")})


def test_a_rider_has_its_mounts_wounds_and_kind_in_any_language(empire):
    walks, rides, stranger = pasted(empire, "Marshal [70 pts]", "Marshal [270 pts]\n- Lindwurm", "Baron [9 pts]")
    assert [(each.wounds, each.traits, each.guessed) for each in (walks, rides, stranger)] == [
        (3, [], False),
        (8, ["behemoth"], False),
        (2, [], True),
    ]


def test_an_items_price_comes_out_of_the_lists_own_total(empire):
    (marshal,) = pasted(empire, "Marshal [171 pts]\n(Light armour, Beißer, Doom, the Last Word, General [Old Rag])")
    assert magic(marshal) == {"Beißer": "20.00", "Doom, the Last Word": "75.00", "Old Rag": "25.00"}
    assert marshal.listed_points == 171


def test_every_real_magic_item_is_recognised_in_every_language(real, samples):
    lists = json.loads((samples / "catalogue/public/games/the-old-world/magic-items.json").read_bytes())
    names = {
        name
        for each in lists.values()
        for item in each
        if MAGIC.search(item["type"])
        for name in outfits.names_of(item)
    }
    known = knowledge(real, EMPIRE)
    missed, waiting = [], sorted(names)
    for start in range(0, len(waiting), 100):
        some = waiting[start : start + 100]
        heroes = pasted(known, *(f"Hero [300 pts]\n(Hand weapon, {name})\n" for name in some))
        missed += [name for name, hero in zip(some, heroes, strict=True) if not magic(hero)]
    assert len(names) > 2000 and missed == []


def test_real_war_machines_are_known_in_every_language(real):
    machines = [entry for entry in real.entries if "war_machine" in entry.traits]
    for entry in machines:
        known = knowledge(real, entry.faction)
        for name in outfits.names_of(entry.node):
            assert "war_machine" in known.nature(name, entry.category, [])["traits"], name
    assert len(machines) > 25


def test_a_real_unit_costs_the_same_when_its_options_are_picked_by_name(samples):
    """Each unit of players' real lists, rebuilt from its options' names alone. A detachment is not an option."""
    checked = 0
    for path in (samples / "lists").glob("*.owb.json"):
        root = json.loads(path.read_bytes())
        nodes = [node for category in terms.CATEGORIES for node in root.get(category, [])]
        for node, listed in zip(nodes, reader.read(path.read_bytes()).units, strict=True):
            allowances = [*node.get("items", []), *(each.get("magic", {}) for each in node.get("command", []))]
            held = [item for allowance in allowances for item in allowance.get("selected", [])]
            items = [item | {"keys": outfits.keys_of(item)} for item in held]
            if not node.get("detachments"):
                node["army"] = root.get("armyComposition", root["army"])
                rebuilt = outfits.Outfit(node, listed.category, listed.models, listed.options, items)
                assert rebuilt.points == listed.points, (listed, rebuilt.unit)
                checked += 1
    assert checked > 90


def test_every_real_unit_is_unchanged_by_naming_what_it_comes_with(real):
    for entry in real.entries:
        known, (found,) = knowledge(real, entry.faction), merged([entry])
        assert known.outfit(found, entry.min_models, entry.options).points == found.points, entry.name


def test_check_list_looks_up_wounds_in_a_folder(tmp_path):
    for path, data in repository().items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    (listing := tmp_path / "list.txt").write_text("110 - Donnerbüchse\n70 - Marshal, Shield\n", "utf-8")

    def wounds(*more):
        call_command("check_list", str(listing), "--json", *more, stdout=(out := io.StringIO()))
        return [each["wounds"] for each in json.loads(out.getvalue())["units"]]

    assert (wounds(), wounds("--data", str(tmp_path))) == ([1, 1], [5, 3])
    listing.write_text(f"Army Faction: {EMPIRE}\nGeneral's Regiment\nMarshal (70)\n")  # Age of Sigmar's app
    assert wounds("--data", str(tmp_path)) == wounds() == [2]


def test_the_api_prices_only_the_difference(club, django_assert_max_num_queries):
    stock_all(club)

    api = club.organiser.api

    def ask(**asked):
        return api.get(f"/api/v1/clubs/{club.row.pk}/catalogue/options/", {"faction": EMPIRE, **asked})

    had = ["Hand weapons", "Pikes", "Lucky socks"]
    pikes = ask(entry="Pikemen", had=had, had_models=10, models=12, has=[*had, "Shields", "Corporal"]).json()
    assert [Decimal(pikes[name]) for name in ("points", "adds", "adds_each", "adds_flat")] == [97, 32, 1, 7]
    assert pikes["options"] == [*had, "Shields", "Corporal"]

    marshal = ask(entry="Marshal", has=["Full plate", "Wyrm", "Biter"]).json()
    assert (marshal["adds"], marshal["wounds"], marshal["mount"]) == (226, 8, "behemoth")
    assert marshal["options"] == ["Full plate", "Wyrm", "Biter"]
    offered = [offer["name"] for group in marshal["groups"] for offer in group["offers"]]
    assert offered == ["Light armour", "Full plate", "On foot", "Wyrm", "Biter"]  # not too dear, nor Skaven
    with django_assert_max_num_queries(12):
        ask(entry="Marshal")
    assert ask(entry="Hussars").status_code == 404
    found = club.organiser.api.get(f"/api/v1/clubs/{club.row.pk}/catalogue/items/?q=beisser").json()["results"]
    assert [(each["name"], each["kind"], each["points"]) for each in found] == [("Biter", "weapon", 20)]


def test_a_typed_unit_is_looked_up_and_a_stat_line_beats_what_was_remembered(club):
    ann = draft(club)
    ann.do("add_unit", **unit("Marshal", "characters", 70, wounds=2))
    stock_all(club)
    bob = draft(club, "Bob")
    bob.do("add_unit", **unit("Marshal", "characters", 90, options=["Biter"]))
    row = bob.unit("Marshal")
    assert (row.wounds, row.guessed, magic(row), row.listed_points) == (3, False, {"Biter": "20.00"}, 90)


def test_a_guess_is_asked_about_before_it_decides_a_roll(club, dwarfs, goblins):
    dwarfs.fight(goblins)
    guessed = Unit.objects.filter(roster=dwarfs.roster, guessed=True, category="core").first()
    assert f"Wounds of {guessed.title}" in dwarfs.web.get(f"/battles/{dwarfs.battle}/").text

    dwarfs.do("report_units", units=[{"unit": guessed.pk, "slain": 1, "wounds": 3}])
    guessed.refresh_from_db()
    assert (guessed.wounds, guessed.guessed) == (3, False)


def test_an_aftermath_recruits_no_magic(club, dwarfs, goblins):
    stock_all(club)
    dwarfs.fight(goblins)
    dwarfs.skip_to(7)
    with pytest.raises(Refusal, match="Take off Old Rag"):
        dwarfs.do("recruit_unit", **unit("Miners", points=90, options=["Old Rag"]))


@pytest.mark.parametrize(("models", "points"), [(200, 1305), (400, 2605)])
def test_the_largest_unit_is_priced(club, models, points):
    stock_all(club)
    asked = {"faction": EMPIRE, "entry": "Pikemen", "models": models}
    assert club.organiser.api.get(f"/api/v1/clubs/{club.row.pk}/catalogue/options/", asked).json()["points"] == points


def test_a_unit_keeps_its_own_cost_however_dear_the_data_makes_it(club):
    stock(club, {"rare": [{"name_en": "Titan", "points": 600}]})
    ann = club.player("Ann").bring("Unit,Models,Points,Category\nTitan,200,50,rare", faction=EMPIRE)
    assert ann.army_list.points == 50
