"""When two names are the same, when they only look it, and which are held back."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from parlour.store.backend import Transaction

# Case is ignored, and a capital I looks like l, so at first a small i must count as one too.
_ASCII = str.maketrans({"0": "o", "1": "l", "i": "l", "m": "rn"})
_TOLD_APART = ({"I", "L"}, {"i", "L"}, {"i", "l"})
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not part these into a letter and an accent.
_JOINED = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o"}
)


def fold(name: str) -> str:
    """Return what all spellings of a name share, whatever their case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def unaccented(name: str) -> str:
    """Return a folded name as it is typed on a keyboard that has no accents.

    >>> unaccented("Zoë.Łęcka"), unaccented("Æsa")
    ('zoe.lecka', 'aesa')
    """
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", fold(name)))
    return unicodedata.normalize("NFC", bare).translate(_JOINED)


def unaccented_key(name: str) -> str:
    """Return that in ASCII, which any database can hold."""
    return unaccented(name).encode("unicode_escape").decode()


def spelt_as(tx: Transaction, typed: str) -> list[str]:
    """Return the names that are `typed` once some or all of their accents are left out."""
    sql = "SELECT name FROM users WHERE unaccented = ? ORDER BY folded_name"

    def fits(name: str) -> bool:
        ways = ({char, unaccented(char)} for char in fold(name))
        pattern = "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in ways)
        return bool(re.fullmatch(pattern, fold(typed)))

    return [name for (name,) in tx.rows(sql, unaccented_key(typed)) if fits(name)]


def likeness(name: str) -> str:
    """Return what names that may look alike share: the skeleton of UTS 39, in any case."""
    if not name.isascii():  # The table takes a twentieth of a second to load.
        # Capitals go first, since Cyrillic В looks like B though в does not look like b.
        for form in ("NFD", "NFKD"):
            name = unicodedata.normalize(form, name).translate(_prototypes())
        name = unicodedata.normalize("NFD", fold(name)).translate(_prototypes())
    return name.casefold().translate(_ASCII).strip("._-")


def are_alike(one: str, other: str) -> bool:
    """Whether two names, as they are shown, could be taken for each other.

    >>> are_alike("Ian", "lan"), are_alike("Ian", "Lan")
    (True, False)
    """
    if fold(one) == fold(other):
        return True
    pairs = zip(_strokes(one), _strokes(other), strict=False)
    return likeness(one) == likeness(other) and all({*pair} not in _TOLD_APART for pair in pairs)


def _strokes(name: str) -> list[str]:
    """Return the character behind each "l" of a name's likeness."""
    chars = unicodedata.normalize("NFKD", name)
    return [char for char in chars for _ in range(likeness(char).count("l"))]


def likeness_key(name: str) -> str:
    """Return a likeness in ASCII, since an old database's encoding may hold ë but not its dots."""
    return likeness(name).encode("unicode_escape").decode()


def like(tx: Transaction, name: str, besides: str = "") -> str | None:
    """Return an account's name that is this one or looks like it, `besides` one by its id."""
    sql = """SELECT name FROM users WHERE (folded_name = ? OR likeness = ?) AND id != ?
             ORDER BY folded_name = ? DESC"""
    rows = tx.rows(sql, fold(name), likeness_key(name), besides, fold(name))
    return next((str(other) for (other,) in rows if are_alike(name, other)), None)


def look_alikes(tx: Transaction, wanted: Iterable[str]) -> dict[str, str]:
    """Map each new name that looks like an account's, or like an earlier one of these, to that."""
    found, earlier = {}, defaultdict[str, list[str]](list)
    for name in wanted:
        near = earlier[likeness(name)]
        other = like(tx, name) or next((each for each in near if are_alike(name, each)), None)
        if other and fold(other) != fold(name):
            found[name] = other
        near.append(name)
    return found


def hold(tx: Transaction, name: str) -> None:
    """Hold back a name that its account has given up."""
    sql = """INSERT INTO held_names VALUES (?, ?, ?)
             ON CONFLICT (folded_name) DO UPDATE SET since = excluded.since"""
    tx.run(sql, fold(name), likeness_key(name), tx.now())


def is_held(tx: Transaction, name: str) -> bool:
    """Whether a name is, or looks like, one that is held back or that a report or sanction has."""
    sql = "SELECT 1 FROM {} WHERE folded_name = ? OR likeness = ?"
    keys = fold(name), likeness_key(name)
    return any(tx.row(sql.format(table), *keys) for table in ("held_names", "removed_users"))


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
