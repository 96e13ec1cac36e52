"""The hall's way in: all that a client may use.

A client opens a `Hall`, proves who somebody is, and enters. From then on it sends commands to
their `Session`, and gets back views, which hold only what that player may know.

`__init__.pyi` lists the names. Each is imported on first use, since the login screen has no use for
the games.
"""

import ast
from importlib import import_module
from pathlib import Path

_MODULES = {
    alias.name: statement.module
    for statement in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    for alias in statement.names
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
