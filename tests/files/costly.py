"""Files that are made to cost a reader as much as they can."""

from parlour.files.saves import SAVE_LIMIT

HEAD = 'version = 1\npreset = "connect-four"\nseats = [{ name = "al" }, { name = "bo" }]\n'
LOG = HEAD + "[log]\nmoves = ["
SNAKE = 'version = 1\npreset = "snake"\nseats = [{ name = "al" }]\nlog.moves = []\nrules.food = ['

SAVES = {
    "deep headers": (HEAD, "[k{}" + ".a" * 30 + "]\n", ""),
    "deep keys": (HEAD + "[k" + ".a" * 30 + "]\n", "k{}" + ".a" * 30 + "=1\n", ""),
    "one long key": (HEAD + "a", ".a", "=1"),
    "headers": (HEAD, "[k{}]\n", ""),
    "lists of tables": (HEAD, "[[a]]\n", ""),
    "keys": (HEAD, "k{}=1\n", ""),
    "empty lists": (HEAD, "k{}=[]\n", ""),
    "inline tables": (LOG, "{},", "]"),
    "open tables": (HEAD + "a=", "{a=", ""),
    "open lists": (LOG, "[", ""),
    "numbers for moves": (LOG, "1,", "]"),
    "words for moves": (LOG, '"{}",', "]"),
    "lists for moves": (LOG, "[],", "]"),
    "dates for moves": (LOG, "1979-05-27,", "]"),
    "moves without end": (LOG, '"1",', ""),
    "moves with comments": (LOG, "1,#\n", "]"),
    "one long move": (LOG + '"', "a ", '"]'),
    "one long number": (LOG, "9", "]"),
    "escapes": (LOG + '"', "\\n", '"]'),
    "wide characters": (LOG + '"😀', "a", '"]'),
    "food": (SNAKE, "[1,1],", "[99,99]]"),
    "food as it is written": (SNAKE, "    [1, 1],\n", "[99,99]]"),
    "a rule's numbers": (LOG.replace("connect-four", "ladders") + "]\n[rules]\nentry=[", "1,", "]"),
    "seats": ('version = 1\npreset = "snake"\nlog.moves = []\nseats = [', '{name="a"},', "]"),
    "blank lines": (HEAD, "\n", ""),
    "spaces": (HEAD, " ", "x"),
    "comments": (HEAD, "#\n", ""),
    "short lines": (HEAD, "a\n\n", ""),
    "quotes": (HEAD, '."', ""),
    "accents": (HEAD, "é", ""),
}
"""Each is a beginning, a piece to repeat with its number in place of {}, and an end."""

BOARDS = {
    "JSON nests": ("", "[", ""),
    "JSON pairs": ("[", "[8,31],", "[8,31]]"),
    "JSON keys": ("{", '"k{}":[[]],', '"a":1}'),
    "JSON under a long key": ('{"' + "a" * 9999 + '":[', "1,", "1]}"),
    "code nests": ("a = ", "(", ""),
    "code pairs": ("snakes = [", "(31,8),", "]"),
    "code names": ("a = (1)\n", "a" * 119 + ";", ""),
    "open comments": ("a = (", "/*", ""),
    "YAML nests": ("- - 1\n", "- ", ""),
    "YAML aliases": ("a: [[1], &a [1]]\n", "k{}: [*a,*a]\n", ""),
    "YAML words": ("a: [1]\nb: ", "a ", ""),
    "a line of pairs": ("", "8,31 ", ""),
    "a line of arrows": ("", "8-", ""),
    "a line of dashes": ("8", "-", ""),
    "a line of digits": ("a ", "1", ""),
    "a line of words": ("", "snake to ", "1"),
    "a field of words": ("1,", "a.", ""),
    "fields of words": ("1,", "é." * 999 + ",", ""),
    "lines of long words": ("", "snake from " + "é." * 99 + "\n", ""),
    "lines of marks": ("[a]\n", "=a: \n", ""),
    "a line of tabs": ("[a]\n", "\t:", "8"),
    "a line of spaces": ("a:", " ", "b"),
    "a line of equals": ("", "= ", ""),
    "a line of brackets": ("a ", "(", ""),
    "a line of quotes": ("a,", '"', ""),
    "lines of pairs": ("", "8,31\n", ""),
    "lines of words": ("", "a\n", ""),
    "blank lines": ("a=", "\n", "b"),
}


def filled(start, piece, end, size=SAVE_LIMIT):
    """Return a file of nearly `size` bytes."""
    room = size - len((start + end).encode())
    if "{}" not in piece or piece == "{},":
        return (start + piece * (room // len(piece.encode())) + end).encode()
    pieces = []
    while (room := room - len(each := piece.replace("{}", str(len(pieces))))) >= 0:
        pieces.append(each)
    return (start + "".join(pieces) + end).encode()
