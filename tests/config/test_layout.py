"""The shape of the code, where no linter holds it."""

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
