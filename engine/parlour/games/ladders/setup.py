"""The rules that people can set, and how they become a game."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from parlour.core.errors import RuleError
from parlour.core.options import Choice, Flag, Layout, Number, Numbers, check_rules
from parlour.core.text import counted, quoted
from parlour.games.ladders.board import MAX_SIZE, MIN_SIZE, Board
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.generator import Length, random_board, usual_count
from parlour.games.ladders.movement import Chains, Movement
from parlour.games.ladders.reading import to_board

RANDOM = "random"

_MAX_FACES = 20

BOARD_OPTIONS = (
    Layout(
        key="board",
        label="Board",
        help="A new random board, a built-in one, or your own.",
        default=RANDOM,
        values=(RANDOM, *BUILT_IN),
        shaped_by=("size", "snakes", "ladders", "length"),
        advanced=False,
    ),
    Number(
        key="size",
        label="Size",
        help="Cells along each side of a random board. Each player needs two.",
        default=MIN_SIZE,
        low=MIN_SIZE,
        high=MAX_SIZE,
        advanced=False,
    ),
    Choice(
        key="length",
        label="Length",
        help="A short random board has tall ladders, and a long one has long snakes.",
        default=Length.MEDIUM.value,
        values=tuple(length.value for length in Length),
    ),
    Number(
        key="snakes",
        label="Snakes",
        help="Snakes on a random board: at most its size, and usually two thirds of it.",
        low=0,
        high=MAX_SIZE,
    ),
    Number(
        key="ladders",
        label="Ladders",
        help="Ladders on a random board: at most its size, and usually two thirds of it.",
        low=0,
        high=MAX_SIZE,
    ),
)

PLAY_OPTIONS = (
    Number(
        key="dice",
        label="Dice",
        help="One die or two. The last cell before the goal always rolls one.",
        default=1,
        low=1,
        high=2,
    ),
    Number(
        key="faces",
        label="Faces",
        help="Faces on each die. The highest counts as the six.",
        default=6,
        low=2,
        high=_MAX_FACES,
    ),
    Choice(
        key="movement",
        label="Movement",
        help="Move the sum, or with two dice, choose the sum or either die first.",
        default="sum",
        values=("sum", "choice"),
    ),
    Flag(
        key="extra_turn",
        label="Six rolls again",
        help="A six earns another roll. With two dice, only a double six does.",
        default=True,
    ),
    Flag(
        key="triple_cancel",
        label="Three sixes cancel",
        help="A third six in a row sends you back to where your turn began.",
        default=False,
    ),
    Numbers(
        key="entry",
        label="Entry rolls",
        help="Faces that let a token onto the board, such as 6. With none, any roll does.",
        default=(),
        low=1,
        high=_MAX_FACES,
    ),
    Choice(
        key="finish",
        label="Play to",
        help="Play on to the last place, or stop when the first player finishes.",
        default="last",
        values=("last", "first"),
    ),
    Choice(
        key="chains",
        label="Chained jumps",
        help="If a jump ends where another starts: forbid it, jump once, or follow on.",
        default=Chains.FORBID.value,
        values=tuple(chains.value for chains in Chains),
    ),
)

OPTIONS = BOARD_OPTIONS + PLAY_OPTIONS


def read_rules(players: int, rules: Mapping[str, object], rng: Random) -> tuple[Movement, bool]:
    """Check outside rules, and return the movement and whether play goes to the last place."""
    given = check_rules(OPTIONS, rules)
    # The dice come first, because a random board is made to suit them.
    movement = read_movement(Board(given["size"] ** 2), given)
    if isinstance(given["board"], str) and given["board"] == RANDOM:
        _check_seats(players, given["size"])
        board = _random_board(movement, given, rng)
    else:
        board = _given_board(given, None if rules.get("size") is None else given["size"])
        _check_seats(players, board.size)
    return replace(movement, board=board), given["finish"] == "last"


def read_movement(board: Board, given: Mapping[str, Any]) -> Movement:
    """Check that the values of `PLAY_OPTIONS` agree, and return their movement on `board`."""
    faces, entry = given["faces"], tuple(sorted(set(given["entry"])))
    if given["movement"] == "choice" and given["dice"] != 2:
        raise RuleError(
            "Choosing the order needs two dice. Set dice=2, or movement=sum.", "movement"
        )
    if given["triple_cancel"] and not given["extra_turn"]:
        raise RuleError(
            "triple_cancel needs extra_turn, or nobody rolls three times in a row."
            " Turn extra_turn on, or triple_cancel off.",
            "triple_cancel",
        )
    if entry and entry[-1] > faces:
        raise RuleError(
            f"A die with {faces} faces never shows {entry[-1]}."
            f" Choose entry faces from 1 to {faces}.",
            "entry",
        )
    return Movement(
        board=board,
        dice=given["dice"],
        faces=faces,
        extra_turn=given["extra_turn"],
        triple_cancel=given["triple_cancel"],
        entry=entry,
        ordered=given["movement"] == "choice",
        chains=Chains(given["chains"]),
    )


def write_rules(movement: Movement, to_last_place: bool) -> dict[str, Any]:
    """Return the plain data that `read_rules` turns back into the same rules."""
    return {
        "dice": movement.dice,
        "faces": movement.faces,
        "extra_turn": movement.extra_turn,
        "triple_cancel": movement.triple_cancel,
        "entry": list(movement.entry),
        "movement": "choice" if movement.ordered else "sum",
        "finish": "last" if to_last_place else "first",
        "chains": movement.chains.value,
        "board": movement.board.document(),
    }


def _check_seats(players: int, size: int) -> None:
    if not 2 <= players <= size // 2:
        roomier = size < players * 2 <= MAX_SIZE
        advice = f" Use a board of size {players * 2} or more." if roomier else ""
        raise RuleError(
            f"A board of {size} × {size} seats 2 to {size // 2} players, not {players}.{advice}",
            "players",
        )


def _random_board(movement: Movement, given: Mapping[str, Any], rng: Random) -> Board:
    size, length = given["size"], Length(given["length"])
    counts = {}
    for key, needed_by in (("snakes", Length.LONG), ("ladders", Length.SHORT)):
        counts[key] = count = usual_count(size) if given[key] is None else given[key]
        if count > size:
            raise RuleError(
                f"A random board of {size} × {size} has at most {size} {key}, not {count}.", key
            )
        if count == 0 and length is needed_by:
            raise RuleError(
                f"A {length} board needs {key}. Add some, or choose another length.", "length"
            )
    return random_board(movement, counts["snakes"], counts["ladders"], length, rng)


def _given_board(given: Mapping[str, Any], size: int | None) -> Board:
    value = given["board"]
    board = BUILT_IN[value] if isinstance(value, str) else to_board(value, size)
    snakes, ladders = len(board.snakes), len(board.ladders)
    for key, asked, allowed, fact in (
        ("size", size, board.size, f"is {board.size} × {board.size}"),
        ("snakes", given["snakes"], snakes, f"has {counted(snakes, 'snake')}"),
        ("ladders", given["ladders"], ladders, f"has {counted(ladders, 'ladder')}"),
        ("length", given["length"], Length.MEDIUM, "has a length of its own"),
    ):
        if asked not in (None, allowed):
            raise RuleError(
                f"The board {quoted(board.name)} {fact}, so {key} cannot be {asked}."
                f" Leave {key} unset, or use a random board.",
                key,
            )
    return board
