"""The scripts, styles and icons that pages load. All come from this server."""

from functools import cache
from importlib.resources import files

from parlour_tui.web.pages import Page

_KINDS = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "png": "image/png"}

# textual-serve bundles xterm.js with a page of its own, and exports nothing. So its last part,
# which is that page, gives way to a line that hands out xterm.js and three add-ons by their
# numbers in the bundle. That is why its version is pinned.
_ITS_PAGE = b"i.nc=void 0,"
_EXPORTS = b"window.xterm={...i(856),...i(616),...i(880),...i(544)}})();"


@cache
def assets() -> dict[str, Page]:
    """Return each file under its name in `/static/`."""
    borrowed = files("textual_serve") / "static"
    library, _ = (borrowed / "js" / "textual.js").read_bytes().split(_ITS_PAGE)
    bodies = {
        "xterm.js": library + _EXPORTS,
        "xterm.css": (borrowed / "css" / "xterm.css").read_bytes(),
        **{each.name: each.read_bytes() for each in (files(__package__) / "static").iterdir()},
    }
    kinds = {name: _KINDS.get(name.rpartition(".")[2]) for name in bodies}
    return {name: Page(bodies[name], kind) for name, kind in kinds.items() if kind}
