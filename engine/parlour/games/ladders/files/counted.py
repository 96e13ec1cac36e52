"""The form that programming puzzles use: a count and its pairs, twice, and then the players."""

from typing import NamedTuple

from parlour.core.text import counted
from parlour.games.ladders.board import MIN_SIZE
from parlour.games.ladders.files.builder import BoardBuilder


class Pair(NamedTuple):
    """A jump on a line of a text, with the kind that it is said to be."""

    start: int
    end: int
    kind: str | None
    line: int


class CountedList(NamedTuple):
    """A number alone on a line, and the pairs that follow it."""

    number: int
    line: int
    pairs: list[Pair]


def has_preamble(lists: list[CountedList]) -> bool:
    """Whether a number with no pairs of its own, and so no count, comes first."""
    return len(lists) > 1 and lists[0].number != 0 and not lists[0].pairs


def read_counted(lists: list[CountedList], builder: BoardBuilder) -> list[Pair]:
    """Return the pairs, held to their counts."""
    if has_preamble(lists):
        (number, line, _), *lists = lists
        if number >= MIN_SIZE:
            builder.set_size("size", number, line)
            builder.note(f"The {number} on line {line} is taken as the size.")
        elif number != 1:
            cause = f"{number} stands alone. A jump needs two cells, and a file holds one board."
            raise builder.error(cause, line)
    for number, line, pairs in lists[:2]:
        if number != len(pairs):
            raise builder.error(
                f"{number} stands alone, and the list after it has {counted(len(pairs), 'jump')}."
                " Correct the count, or add the missing cell.",
                line,
            )
    for _, _, pairs in lists[2:]:
        if pairs:
            raise builder.error("a third list of jumps begins. Keep one board.", pairs[0].line)
    if len(lists) > 2:
        builder.note(f"The players, from line {lists[2].line} on, are ignored.")

    # One list is snakes and the other ladders, whichever way round most jumps agree with.
    rises = [sum(1 if end > start else -1 for start, end, *_ in each.pairs) for each in lists[:2]]
    if len(lists) == 1 and abs(rises[0]) == len(lists[0].pairs):
        raise builder.error(
            "only one counted list follows, so the file may be cut short."
            " If there is no second list, end with a line that says 0.",
            lists[0].line,
        )
    if len(lists) == 1:
        return lists[0].pairs
    kinds = ("ladder", "snake") if rises[0] > rises[1] else ("snake", "ladder")
    both = zip(lists, kinds, strict=False)
    return [pair._replace(kind=pair.kind or kind) for each, kind in both for pair in each.pairs]
