"""Naming a board, and putting it among a player's own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from parlour.games.ladders.board import Board
from parlour.hall import LONGEST_FILE_NAME, Boards, check_file_name
from parlour_tui.drawing.lettering import wrap
from parlour_tui.screens.saving import replacing_if_repeated
from parlour_tui.widgets.form import Form, prompt

_REMARK_WIDTH = 51


async def free_name(boards: Boards, name: str, suffix: str = "") -> str:
    """Return a name that none of the player's boards has, numbering it if need be."""
    taken = {item.name for item in await boards.entries()}
    endings = chain([suffix], (f"{suffix} {number}" for number in count(2)))
    names = (name[: LONGEST_FILE_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if each not in taken)


def keep_form(
    boards: Boards, board: Board, *, old_name: str = "", remarks: Sequence[str] = ()
) -> Form[Board]:
    """Ask for a board's name, and close with the board as it was kept."""

    async def keep(typed: str, replaces: bool) -> Board:
        kept = replace(board, name=check_file_name(typed))
        await boards.keep(kept, replace=replaces or kept.name == old_name)
        if old_name not in ("", kept.name):
            await boards.delete(old_name)
        return kept

    title = "Rename this board" if old_name else "Keep this board"
    about = "\n".join("\n  ".join(wrap(remark, _REMARK_WIDTH)) for remark in remarks)
    return prompt(title, "Name", replacing_if_repeated(keep), value=board.name, about=about)
