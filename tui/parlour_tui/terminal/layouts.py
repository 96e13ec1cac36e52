"""Which key of a US keyboard lies where a Russian, Ukrainian or Greek character was typed."""


def _by_place(letters: str, keys: str) -> dict[str, str]:
    small = dict(zip(letters, keys, strict=True))
    return {letter.upper(): key.upper() for letter, key in small.items()} | small


_CYRILLIC = _by_place("йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]")
# Both sigmas have one capital, which is taken for S.
_GREEK = _by_place("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm") | {"΅": "W"}
_LETTERS = _CYRILLIC | _GREEK
_CYRILLIC_SIGNS = {",": "?", ".": "/"}
_GREEK_SIGNS = {";": "q", ":": "Q"}


class Layout:
    """One keyboard. Signs are on every layout, so the latest letter tells which one is in use."""

    def __init__(self) -> None:
        self._signs: dict[str, str] = {}

    def notice(self, char: str) -> None:
        """Hear of something that was typed."""
        if char in _LETTERS:
            self._signs = _GREEK_SIGNS if char in _GREEK else _CYRILLIC_SIGNS
        elif char.isalpha() and char.isascii():
            self._signs = {}

    def latin(self, char: str) -> str:
        """Return what the same key types on a US keyboard, in the same case.

        >>> [Layout().latin(char) for char in "тТνn"]
        ['n', 'N', 'n', 'n']
        """
        return _LETTERS.get(char) or self._signs.get(char, char)
