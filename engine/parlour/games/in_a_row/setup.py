"""The rules that people can set, and how they become a board's shape and a win rule."""

from collections.abc import Mapping

from parlour.core.options import Flag, Number, Plugin, check_rules
from parlour.games.in_a_row.win_rules import SHORTEST_RUN, FullLine, KInARow, WinRule

MIN_SIDE, MAX_SIDE = 3, 20
SEATS = range(2, 7)

OPTIONS = (
    Number(
        key="width",
        label="Columns",
        help="How wide the board is.",
        default=MIN_SIDE,
        low=MIN_SIDE,
        high=MAX_SIDE,
        advanced=False,
    ),
    Number(
        key="height",
        label="Rows",
        help="How tall the board is.",
        default=MIN_SIDE,
        low=MIN_SIDE,
        high=MAX_SIDE,
        advanced=False,
    ),
    Number(
        key="k",
        label="In a row",
        help="Pieces in a line to win. Unset, as many as the shorter side.",
        low=SHORTEST_RUN,
        high=MAX_SIDE,
        advanced=False,
    ),
    Flag(
        key="gravity",
        label="Gravity",
        help="Pieces fall to the lowest free cell of their column.",
        default=False,
    ),
    Flag(
        key="exact",
        label="Exact length",
        help="A longer line does not win, as six does not in standard Gomoku.",
        default=False,
    ),
    Number(
        key="size",
        label="Square size",
        help="Sets both columns and rows.",
        low=MIN_SIDE,
        high=MAX_SIDE,
    ),
    Plugin(
        key="win_rule",
        label="Win rule",
        help="Decides what wins, in place of k.",
        base=WinRule,
    ),
)


def spell_out_size(rules: Mapping[str, object]) -> dict[str, object]:
    """Check `size`, and replace it with whichever of `width` and `height` is not given."""
    size = check_rules(OPTIONS, rules)["size"]
    spelt = {key: value for key, value in rules.items() if key not in ("size", "width", "height")}
    for side in ("width", "height"):
        if length := rules.get(side) or size:
            spelt[side] = length
    return spelt


def read_rules(rules: Mapping[str, object]) -> tuple[int, int, bool, WinRule]:
    """Check outside rules, and return the width, height, gravity and win rule."""
    given = check_rules(OPTIONS, spell_out_size(rules))
    width, height, k, win_rule = (given[key] for key in ("width", "height", "k", "win_rule"))
    if win_rule is None and k is None and width == height:
        win_rule = FullLine()
    elif win_rule is None:
        win_rule = KInARow(k or min(width, height), given["exact"])
    return width, height, given["gravity"], win_rule
