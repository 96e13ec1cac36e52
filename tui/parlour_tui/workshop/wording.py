"""What the editor says: about the cursor's cell, the jump in hand, and how it all works."""

from collections.abc import Sequence

from parlour.games.ladders.board import Jump
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.workshop.design import Design

GUIDE = (
    "Move with the arrows. Press Enter where a jump starts, and again where it ends: up makes a"
    " ladder, and down a snake. Enter on either end of a jump picks that end up.",
    "Or type the cells: 27 84 and Enter makes that ladder, and one number goes to its cell. Or drag"
    " with the mouse, or click each end. The right button deletes, and the wheel scrolls a big"
    " board, sideways with Shift.",
    "If you quit or lose your connection, your changes are kept as a rescued board.",
)


def status(design: Design, typed: str, cells: Sequence[int]) -> StatusLine:
    """Say what Enter would do now. `cells` are the numbers in what is `typed`."""
    here, grip = design.cursor, design.grip
    if typed:
        return StatusLine(_typing_help(design, cells), Mood.CALLING, typed=typed)
    if grip and here == grip.anchor:
        return StatusLine(f"From {here}: go up for a ladder, or down for a snake.", Mood.CALLING)
    if grip:
        return StatusLine(f"Enter puts the {named(grip.reaching(here))} here.", Mood.CALLING)
    if jumps := design.pointed_at:
        ends = ("foot", "top") if jumps[0].kind == "ladder" else ("head", "tail")
        end = ends[jumps[0].index(here)]
        return StatusLine(f"Cell {here} is the {end} of the {named(jumps[0])}. Enter picks it up.")
    return StatusLine(f"Cell {here}. Enter starts a snake or ladder here.", aside="Or type: 27 84")


def named(jump: Jump) -> str:
    """Give "ladder 27→84"."""
    return f"{jump.kind} {jump}"


def _typing_help(design: Design, cells: Sequence[int]) -> str:
    if len(cells) > 1:
        return f"Enter makes the {named(Jump(*cells))}"
    if design.grip:
        return "Enter puts it there"
    return "Now a space and where it leads, or Enter to go there"
