from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_through_others():
    """import-linter sees to folders. This also counts imports in functions, and for types."""
    graph = grimp.build_graph("parlour", "parlour_tui", "parlour_themes", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
