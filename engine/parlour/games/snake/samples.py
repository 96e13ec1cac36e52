"""The positions that the lobby shows. Food lies along the way, so that the logs are short."""

from parlour.games.snake.board import DIRECTIONS, STEPS

_WIDTH, _HEIGHT = 12, 7
_WAYS = {way[0]: way for way in DIRECTIONS}


def _moves(initials: str) -> tuple[str, ...]:
    return tuple(_WAYS[initial] for initial in initials)


def _trail(row: int, col: int, moves: tuple[str, ...]) -> list[list[int]]:
    trail = []
    for move in moves:
        row, col = row + STEPS[move][0], col + STEPS[move][1]
        trail.append([row, col])
    return trail


_SIZE = {"width": _WIDTH, "height": _HEIGHT}

SOLO = _moves("rdddddrruuuurrddddrruur")
SOLO_RULES = {**_SIZE, "food": [*_trail(0, 0, SOLO)[1:], [3, 10]]}

_FIRST, _SECOND = _moves("rrrrdllldddddrrruuur"), _moves("luuuuuullldrrddddllu")
_HALF = len(_FIRST) // 2
DUEL = tuple(map(" ".join, zip(_FIRST, _SECOND, strict=True)))
DUEL_RULES = {
    **_SIZE,
    "food": [
        *_trail(0, 0, _FIRST)[:_HALF],
        *_trail(_HEIGHT - 1, _WIDTH - 1, _SECOND)[_HALF:],
        [3, 7],
    ],
}
