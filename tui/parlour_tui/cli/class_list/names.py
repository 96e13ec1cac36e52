"""From a person's name as a list writes it to the name of an account."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from parlour.hall import NAME_LENGTH

_LONGEST = NAME_LENGTH[-1]
_BULLET = re.compile(r"^(?:[0-9]{1,4}[.)]|[-*•]) ")
_PATRONYMIC = re.compile("(ич|вна|чна)$")
_SIGNS = str.maketrans({**dict.fromkeys("'’‘`´ʼ\u200c\u200d"), **dict.fromkeys("‐‑–", "-")})


def is_namelike(text: str) -> bool:
    """Whether a text has letters, and nothing that a person's name lacks."""
    letters = re.sub("[ ,.-]", "", _BULLET.sub("", text).translate(_SIGNS))
    kinds = {unicodedata.category(char)[0] for char in letters}
    return "L" in kinds and kinds <= {"L", "M"}


def is_unspaced_script(text: str) -> bool:
    """Whether a name is Chinese, Japanese or Korean, and so is one word with the surname first."""
    return bool(text) and all(unicodedata.east_asian_width(char) == "W" for char in text)


def from_username(text: str) -> str:
    """Return a username without the "#" that some systems put before it, or its "@domain"."""
    return text.removeprefix("#").partition("@")[0]


def spellings(parts: Sequence[str]) -> Iterator[str]:
    """Yield the account's name for a whole name, or a given name and a surname, ever shorter.

    >>> list(spellings(["O'Neill, Mary Jane"]))[:3]
    ['Mary.Jane.ONeill', 'Mary.ONeill', 'Mary.ONeill']
    """
    given, family = _split([unicodedata.normalize("NFC", part).translate(_SIGNS) for part in parts])
    if given and family and is_unspaced_script("".join(given + family)) and len(parts) > 1:
        yield "".join(family + given)
    yield _join(given + family)
    if len(parts) == 1 and given[1:] and family and _PATRONYMIC.search(family[-1]):
        given, family = given[:-1], given[-1:]  # Russian lists end a name with the father's.
    yield _join(given[:1] + family)
    # A particle, such as "van" or "de", does not stand for the surname.
    main = [word for word in family if not word.islower()][:1] or family[-1:]
    yield _join(given[:1] + main)
    yield _join(given[:1] + [word[0] for word in main])
    yield _join(given + family)[:_LONGEST].rstrip(".-")


def _split(parts: list[str]) -> tuple[list[str], list[str]]:
    first, *rest = (_BULLET.sub("", part) for part in parts)
    if not rest:
        family, comma, given = first.partition(",")
        words = first.split()
        return (given.split(), family.split()) if comma else (words[:-1], words[-1:])
    return first.split(), " ".join(rest).split()


def _join(words: list[str]) -> str:
    return re.sub(r"\.? ", ".", " ".join(words))
