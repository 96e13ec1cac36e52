"""No other module touches Textual's private names.

Ruff sees `widget._name`. It does not see an import, `self._name` in a subclass, or an override.
"""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import parlour_tui

PACKAGE = "parlour_tui.textual_private"


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@cache
def source_of(module):
    return inspect.getsource(import_module(module))


@cache
def names_of(base):
    """Return what one of Textual's classes defines, or sets on its instances."""
    after = re.split(rf"\nclass {base.__name__}\b", source_of(base.__module__))[-1]
    body = re.split(r"\n(?:class|def) ", after)[0]
    return {*vars(base), *re.findall(r"self\.(_\w+)", body)}


def private_uses(name):
    for node in ast.walk(ast.parse(source_of(name))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                if path[0] == "textual" and any(map(is_private, path)):
                    yield ".".join(path)
        elif isinstance(node, ast.ClassDef):
            bases = getattr(getattr(import_module(name), node.name, None), "__mro__", ())
            theirs = [names_of(base) for base in bases if base.__module__.startswith("textual.")]
            used = set(re.findall(r"(?:self\.|super\(\)\.|def |\n    )(_\w+)", ast.unparse(node)))
            yield from filter(is_private, used & set().union(*theirs))


def test_only_one_package_uses_private_names_of_textual():
    names = (each.name for each in walk_packages(parlour_tui.__path__, "parlour_tui."))
    uses = {name: set(private_uses(name)) for name in names if not name.endswith("__main__")}
    assert {name: used for name, used in uses.items() if used and PACKAGE not in name} == {}
    # An attribute, an override and an import are each noticed.
    assert {"_driver", "_handle_exception"} <= uses[f"{PACKAGE}.app"]
    assert "textual._time.get_time" in uses[f"{PACKAGE}.messages"]
