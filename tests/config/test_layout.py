"""The shape of the code, where no linter holds it."""

import re
from pathlib import Path

import grimp
import rustworkx

ROOT = Path(__file__).parents[2]
PACKAGES = ["config", "hosting", "chronicle", "campaigns", "stats", "rosters", "ledger", "clubs"]


def test_no_modules_import_each_other_in_a_circle():
    imports, graph = grimp.build_graph(*PACKAGES, cache_dir=None), rustworkx.PyDiGraph()
    nodes = {module: graph.add_node(module) for module in imports.modules}
    for module, node in nodes.items():
        graph.add_edges_from_no_data(
            [(node, nodes[each]) for each in imports.find_modules_directly_imported_by(module)]
        )

    assert graph.num_edges() > 2000
    assert [[graph[node] for node in each] for each in rustworkx.strongly_connected_components(graph) if each[1:]] == []


def test_no_template_has_a_line_that_a_diff_cannot_show():
    templates = list((ROOT / "templates").rglob("*.html"))
    assert len(templates) > 200
    assert [str(each) for each in templates if max(map(len, each.read_text().splitlines())) > 200] == []


def test_nothing_outside_a_game_system_names_its_routes_templates_or_tables():
    sources = [each for package in PACKAGES for each in (ROOT / package).rglob("*.py")]
    sources += (ROOT / "templates").rglob("*.html")
    texts = {str(each.relative_to(ROOT)): each.read_text() for each in sources if each.parent.name != "migrations"}
    systems, named = [each.parent for each in ROOT.glob("campaigns/systems/*/system.py")], []
    for system in systems:
        routes = "|".join(re.findall(r'name="([\w-]+)"', "".join(each.read_text() for each in system.rglob("urls.py"))))
        name, route = system.name, rf"""(link:|url |reverse\(|then=)["']({routes})["']"""
        mention = rf'systems/{name}/|"{name}\.[A-Z]|system [!=]= "{name}"|{route}'
        outside = (path for path in texts if f"systems/{name}/" not in path)
        named += [(path, found[0]) for path in outside if (found := re.search(mention, texts[path]))]

    assert len(systems) > 6
    assert named == []
