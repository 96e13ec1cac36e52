"""A time in figures three rows high, which can be read from across a room."""

from functools import lru_cache

HEIGHT = 3

# Each is five pixels tall, and two pixels make one character.
_PIXELS = {
    "0": "### #.# #.# #.# ###",
    "1": "##. .#. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    ":": ". # . # .",
}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


@lru_cache(maxsize=4096)
def large(text: str) -> tuple[str, ...]:
    """Return the rows of some digits and colons.

    >>> print(*large("4:07"), sep="\\n")
    ▄ ▄   ▄▄▄ ▄▄▄
    █▄█ ▀ █ █   █
      █ ▀ █▄█   █
    """
    pixels = [".".join(_PIXELS[char].split()[y] for char in text) for y in range(5)]
    pixels.insert(0, "." * len(pixels[0]))
    pairs = zip(pixels[::2], pixels[1::2], strict=True)
    return tuple("".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
