"""What a name may be, and which names a newcomer may have."""

import re
import unicodedata
from collections.abc import Iterable

from parlour.core.text import listed, quoted
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import NAME_LENGTH
from parlour.store import names, users
from parlour.store.backend import Transaction
from parlour.store.names import fold, likeness
from parlour.store.users import User

RESERVED = (
    "admin administrator host mod moderator official operator owner parlour root staff support"
    " sysop system teacher"
)

# Letters and marks that draw nothing, with which one name could pass for another.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def check_name(name: str) -> str:
    """Return a name in the form in which it is shown, or raise `Refused`."""
    name = unicodedata.normalize("NFC", name.strip())
    if len(name) not in NAME_LENGTH:
        raise Refused(f"A name has {NAME_LENGTH[0]} to {NAME_LENGTH[-1]} characters.", "name")
    for place, char in enumerate(name):
        kind = unicodedata.category(char)
        is_letter = kind[0] == "L" or kind == "Nd" or (kind in ("Mn", "Mc") and place > 0)
        is_hidden = any(word in unicodedata.name(char, "") for word in _INVISIBLE)
        if is_hidden or not (is_letter or char in "_-."):
            shown = "a hidden character" if is_hidden or not char.isprintable() else quoted(char)
            advice = f" Try {quoted('.'.join(name.split()))}." if char == " " else ""
            raise Refused(f"Use letters, digits, _ - or . and not {shown}.{advice}", "name")
    return name


def named(tx: Transaction, name: str) -> User:
    """Return the user called `name`, or raise `Refused`."""
    if user := users.find(tx, name := check_name(name)):
        return user
    raise nobody_called(name)


def at_login(tx: Transaction, typed: str) -> str:
    """Return the name that somebody who logs in means. Their keyboard may lack its accents."""
    if users.find(tx, typed) or not (meant := names.spelt_as(tx, typed)):
        return typed
    if len(meant) > 1:
        raise Refused(f"That could be {listed(meant, 'or')}. Type the accents too.", "name")
    return meant[0]


def nobody_called(name: str) -> Refused:
    """Return the refusal of a name that no account has."""
    return Refused(f"Nobody here is called {name}.", "name", Cause.NOT_FOUND)


def require_unlike(
    tx: Transaction, name: str, besides: str = "", *, is_alike_allowed: bool = False
) -> None:
    """Refuse a name that is another account's or, unless the host allows it, looks like one."""
    other = names.like(tx, name, besides)
    if other and fold(other) == fold(name):
        raise Refused(f"The name {name} is taken. Choose another.", "name")
    if other and not is_alike_allowed:
        raise Refused(f"The name {name} looks too like {other}. Choose another.", "name")


def require_free(tx: Transaction, name: str, reserved: Iterable[str]) -> None:
    """Refuse that, and also a name that only the host may give out."""
    require_unlike(tx, name)
    if meant := names.spelt_as(tx, name):
        raise Refused(f"{meant[0]} logs in as {name} too. Choose another name.", "name")
    if names.is_held(tx, name):
        raise Refused(f"The name {name} was in use lately. Choose another.", "name")
    bare = {_bare(name), _bare(re.sub(r"[\d._-]+$", "", name))}
    if not bare.isdisjoint(map(_bare, (*RESERVED.split(), *reserved))):
        raise Refused(f"The name {name} is reserved. Choose another.", "name")


def _bare(name: str) -> str:
    """Drop the accents and dots with which a reserved name could be dressed up."""
    return "".join(filter(str.isalnum, likeness(name)))
