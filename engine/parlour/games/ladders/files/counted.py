"""The form that programming puzzles use: a count and its pairs, twice, and then the players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from parlour.core.text import counted
from parlour.games.ladders.board import MIN_SIZE, Jump
from parlour.games.ladders.files.builder import BoardBuilder


@dataclass(frozen=True, slots=True)
class Pair:
    """A jump on a line of a text, with the kind that it is said to be."""

    line: int
    start: int
    end: int
    kind: str | None


@dataclass(frozen=True, slots=True)
class Count:
    """A number alone on a line."""

    line: int
    number: int


def lists_are_done(items: Sequence[Count | Pair], counts: int) -> bool:
    """Whether `items`, of which `counts` are counts, reach the count of players."""
    return counts - _has_preamble(items) > 2


def read_counted(items: Sequence[Count | Pair], builder: BoardBuilder) -> list[Pair]:
    """Return the pairs, held to their counts if there are any."""
    counts = [item for item in items if isinstance(item, Count)]
    if not counts:
        return [item for item in items if isinstance(item, Pair)]
    if isinstance(items[0], Pair):
        raise builder.error(
            f"{counts[0].number} stands alone. A jump needs a start and an end.", counts[0].line
        )
    lists: list[tuple[Count, list[Pair]]] = []
    for item in items:
        if isinstance(item, Count):
            lists.append((item, []))
        else:
            lists[-1][1].append(item)
    if _has_preamble(items):
        _read_preamble(lists.pop(0)[0], builder)
    for count, pairs in lists[:2]:
        if count.number != len(pairs):
            raise builder.error(
                f"{count.number} stands alone, and the list after it has"
                f" {counted(len(pairs), 'jump')}. Correct the count, or add the missing cell.",
                count.line,
            )
    for _, pairs in lists[2:]:
        if pairs:
            raise builder.error("a third list of jumps begins. Keep one board.", pairs[0].line)
    if len(lists) == 1:
        return _only_list(*lists[0], builder)
    if len(lists) > 2:
        builder.note(f"The players, from line {lists[2][0].line} on, are ignored.")
    return _two_lists(lists[0][1], lists[1][1])


def _has_preamble(items: Sequence[Count | Pair]) -> bool:
    """Whether a number with no pairs of its own, and so no count, comes first."""
    match items[:2]:
        case [Count(number=number), Count()]:
            return number != 0
    return False


def _read_preamble(first: Count, builder: BoardBuilder) -> None:
    if first.number >= MIN_SIZE:
        builder.set_size("size", first.number, first.line)
        builder.note(f"The {first.number} on line {first.line} is taken as the size.")
    elif first.number != 1:
        raise builder.error(
            f"{first.number} stands alone. A jump needs two cells, and a file holds one board.",
            first.line,
        )


def _only_list(count: Count, pairs: list[Pair], builder: BoardBuilder) -> list[Pair]:
    if len({Jump(pair.start, pair.end).kind for pair in pairs}) < 2:
        raise builder.error(
            "only one counted list follows, so the file may be cut short."
            " If there is no second list, end with a line that says 0.",
            count.line,
        )
    return pairs


def _two_lists(first: list[Pair], second: list[Pair]) -> list[Pair]:
    """Call one list snakes and the other ladders, whichever way round most jumps agree with."""
    rising = [
        sum(1 if each.end > each.start else -1 for each in pairs) for pairs in (first, second)
    ]
    kinds = ("ladder", "snake") if rising[0] > rising[1] else ("snake", "ladder")
    return [
        replace(pair, kind=pair.kind or kind)
        for pairs, kind in zip((first, second), kinds, strict=True)
        for pair in pairs
    ]
