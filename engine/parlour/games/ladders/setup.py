"""The rules that people can set, and how they become a game."""

from collections.abc import Mapping
from random import Random
from typing import Any

from parlour.core.options import Choice, Flag, Layout, Number, Numbers, check_rules
from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.movement import Chains, Movement

OPTIONS = (
    Layout(key="board", label="Board", help="", default="classic", values=tuple(BUILT_IN)),
    Number(key="dice", label="Dice", help="", default=1, low=1, high=2),
    Number(key="faces", label="Faces", help="", default=6, low=2, high=20),
    Flag(key="extra_turn", label="Extra turn", help="", default=True),
    Flag(key="triple_cancel", label="Triple cancel", help="", default=False),
    Numbers(key="entry", label="Entry", help="", default=(), low=1, high=20),
    Choice(key="movement", label="Movement", help="", default="sum", values=("sum", "choice")),
    Choice(key="finish", label="Finish", help="", default="last", values=("last", "first")),
    Choice(key="chains", label="Chains", help="", default="forbid", values=tuple(Chains)),
)


def read_rules(players: int, rules: Mapping[str, object], rng: Random) -> tuple[Movement, bool]:
    """Check outside rules, and return the movement and whether play goes to the last place."""
    given = check_rules(OPTIONS, rules)
    board = given["board"]
    if isinstance(board, str):
        board = BUILT_IN[board]
    elif isinstance(board, Mapping):
        pairs = {**board["snakes"], **board["ladders"]}.items()
        board = Board(board["size"] ** 2, tuple(Jump(int(a), b) for a, b in pairs), board["name"])
    movement = Movement(
        board=board,
        dice=given["dice"],
        faces=given["faces"],
        extra_turn=given["extra_turn"],
        triple_cancel=given["triple_cancel"],
        entry=tuple(given["entry"]),
        ordered=given["movement"] == "choice",
        chains=Chains(given["chains"]),
    )
    return movement, given["finish"] == "last"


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
