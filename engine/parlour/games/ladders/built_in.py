"""The boards that come with Parlour."""

from parlour.games.ladders.board import Board, Jump


def _board(name: str, *ends: dict[int, int]) -> Board:
    return Board(100, tuple(Jump(*pair) for kind in ends for pair in kind.items()), name)


BUILT_IN = {
    # The Milton Bradley layout, with its chute on 47.
    "classic": _board(
        "Classic",
        {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78},
        {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100},
    ),
    "starter": _board(
        "Starter",
        {99: 54, 87: 24, 62: 19, 48: 26, 36: 6, 32: 10},
        {3: 22, 5: 8, 11: 26, 20: 29, 27: 84, 40: 59},
    ),
}
