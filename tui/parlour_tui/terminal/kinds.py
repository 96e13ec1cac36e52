"""What a terminal's name and locale say that it can show."""

import re
from collections.abc import Mapping

_CONSOLE = re.compile(r"(screen\.)?(linux|vt\d|(pc)?ansi|cons\d|wsvt|pccon|sun|hurd)")
_WINDOWLESS = ("dumb", "unknown", "eterm")

# A locale that names no encoding is UTF-8, unless it is older than that. These are glibc's.
_OLD_LANGUAGES = """aa af an ar ast be bg br bs ca cs cy da de el en es et eu fi fo fr ga gd gl gv
    he hr hsb hu id is it ka kk kl ku kw lg lt lv mg mi mk ms mt nb nl nn oc om pl pt ro ru sk sl
    so sq st sv tg th tl tr uk uz wa xh yi zh zu"""
_NEW_LOCALES = """aa_er aa_et ar_in ar_ss en_ag en_il en_in en_ng en_zm es_cu nl_aw om_et so_et
    sq_mk"""


def is_console(term: str) -> bool:
    """Whether `TERM` names a hardware terminal or a system's console, whose font is small."""
    return bool(_CONSOLE.match(term.lower()))


def has_window(term: str) -> bool:
    """Whether the terminal takes a title or a notice. The others would print them."""
    return not (is_console(term) or term.lower().startswith(_WINDOWLESS))


def name_of(environment: Mapping[str, str]) -> str:
    """Return a local terminal's kind. tmux may call itself "screen", whose ways it has not."""
    term = environment.get("TERM", "")
    return "tmux" if term.startswith("screen") and "TMUX" in environment else term


def is_multiplexer(term: str) -> bool:
    """Whether tmux or screen stands before the window, and so keeps notices from it."""
    return term.lower().startswith(("tmux", "screen"))


def window_command(term: str, command: str, *, is_for_desktop: bool = False) -> str:
    """Return the sequence for an operating system command, such as "2;A title".

    tmux hands one on to the desktop only if it is wrapped, and its user has allowed that.
    """
    sequence = f"\x1b]{command}\a"
    if is_for_desktop and term.lower().startswith("tmux"):
        return f"{sequence}\x1bPtmux;\x1b{sequence}\x1b\\"
    return sequence


def is_utf8(locale: str) -> bool:
    """Whether a locale is UTF-8, judged by its name, since only the client has it installed.

    >>> [is_utf8(name) for name in ("de_DE.utf8", "en_IN", "hi_IN", "de_DE", "C")]
    [True, True, True, False, False]
    """
    name = locale.lower().partition("@")[0]
    if "utf8" in name.replace("-", "") or name in _NEW_LOCALES.split():
        return True
    bare = re.fullmatch(r"([a-z]{2,3})(_[a-z]{2})?", name)
    return bare is not None and bare[1] not in _OLD_LANGUAGES.split()
