"""Battleship in plain English, and in plain text."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.core.grid import Grid, Square
from parlour.core.text import listed
from parlour.games.battleship.fleet import CELLS, COLUMNS, LENGTHS, SHIP_NAMES, SIDE, name_of
from parlour.games.battleship.state import Sea, Shot, State

EXPLANATION = (
    f"Both players hide a fleet at the same time: ships of {listed(LENGTHS)} cells, each along a"
    " row or a column. Ships may touch, but not overlap.",
    "Then take turns to fire one shot at the other sea. You hear whether it was a miss or a hit."
    " A ship sinks when all its cells are hit, and is then named and shown.",
    "The first to sink the whole of the other fleet wins.",
)


def answer(shot: Shot) -> str:
    """Return a shot as a list of moves shows it. A miss is bare, so that two fit on a line."""
    outcome = " sunk" if shot.sunk is not None else " hit" if shot.is_hit else ""
    return name_of(shot.cell) + outcome


def narrate(state: State, names: Sequence[str]) -> Sequence[Remark]:
    """Tell what led to `state`."""
    if state.leaver is not None:
        return [Remark(f"{names[state.leaver]} leaves the game", state.leaver, Tone.BAD)]
    if (shot := state.last_shot) is None:
        seat = state.placed - 1
        return [Remark(f"{names[seat]} places a fleet", seat)] if state.placed else []
    seat, cell = 1 - state.shooter, name_of(shot.cell)
    if shot.sunk is None:
        return [Remark(f"{names[seat]} {'hits' if shot.is_hit else 'misses'} at {cell}", seat)]
    remarks = [
        Remark(f"{names[seat]} sinks the {SHIP_NAMES[shot.sunk]} at {cell}", seat, Tone.GOOD)
    ]
    if (loser := state.loser) is not None:
        remarks.append(Remark(f"{names[loser]} has no ships left", loser, Tone.BAD))
    return remarks


def grid_of(sea: Sea, owner: str) -> Grid:
    """Return a sea: "o" is a miss, "S" a ship, "X" a hit and "#" a sunk ship."""
    shots, afloat = {shot.cell: shot for shot in sea.shots}, sea.afloat

    def square(cell: int) -> Square:
        name, shot, number = name_of(cell), shots.get(cell), sea.ship_at(cell)
        if number is None:
            if shot is None:
                return Square(name, ".")
            return Square(name, "X", "hit") if shot.is_hit else Square(name, "o", "miss")
        ship = SHIP_NAMES[number]
        if number not in afloat:
            return Square(name, "#", f"sunk {ship}")
        return Square(name, "X", f"hit {ship}") if shot else Square(name, "S", ship)

    return Grid(
        [[square(cell) for cell in CELLS[start : start + SIDE]] for start in CELLS[::SIDE]],
        rows=[str(row + 1) for row in range(SIDE)],
        columns=tuple(COLUMNS),
        title=f"Sea of {owner}",
    )
