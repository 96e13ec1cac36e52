"""When two names are the same, when they only look it, and which are held back."""

import unicodedata
from functools import cache

from parlour.store.backend import Transaction

# Case is ignored, and a capital I looks like l, so a small i must count as one too.
_ASCII = str.maketrans({"0": "o", "1": "l", "i": "l", "m": "rn"})


def fold(name: str) -> str:
    """Return what all spellings of a name share, whatever their case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def likeness(name: str) -> str:
    """Return what look-alike names share: the skeleton of Unicode's UTS 39, in any case."""
    if not name.isascii():  # The table takes a twentieth of a second to load.
        # Capitals go first, since Cyrillic В looks like B though в does not look like b.
        for form in ("NFD", "NFKD"):
            name = unicodedata.normalize(form, name).translate(_prototypes())
        name = unicodedata.normalize("NFD", fold(name)).translate(_prototypes())
    return name.casefold().translate(_ASCII).strip("._-")


def likeness_key(name: str) -> str:
    """Return a likeness in ASCII, since an old database's encoding may hold ë but not its dots."""
    return likeness(name).encode("unicode_escape").decode()


def like(tx: Transaction, name: str, besides: str = "") -> str | None:
    """Return an account's name that is this one or looks like it, `besides` one by its id."""
    sql = """SELECT name FROM users WHERE (folded_name = ? OR likeness = ?) AND id != ?
             ORDER BY folded_name = ? DESC LIMIT 1"""
    found: str | None = tx.value(sql, fold(name), likeness_key(name), besides, fold(name))
    return found


def hold(tx: Transaction, name: str) -> None:
    """Hold back a name that its account has given up."""
    sql = """INSERT INTO held_names VALUES (?, ?, ?)
             ON CONFLICT (folded_name) DO UPDATE SET since = excluded.since"""
    tx.run(sql, fold(name), likeness_key(name), tx.now())


def is_held(tx: Transaction, name: str) -> bool:
    """Whether a name is one that is held back, or looks like one."""
    sql = "SELECT 1 FROM held_names WHERE folded_name = ? OR likeness = ?"
    return tx.row(sql, fold(name), likeness_key(name)) is not None


@cache
def _prototypes() -> dict[int, str]:
    from confusable_homoglyphs.utils import load

    # It lists each pair both ways, so a prototype is known by having more partners.
    partners = load("confusables.json")
    found = {}
    for marked, (first, *others) in partners.items():
        char, other = (each.strip("\u200e") for each in (marked, first["c"]))
        is_lesser = len(other) > 1 or len(partners[first["c"]]) > 1 or other < char
        if len(char) == 1 and not others and is_lesser:
            found[ord(char)] = other
    return found
