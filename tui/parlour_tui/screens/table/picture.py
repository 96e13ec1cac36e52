"""Painting a table: only as much of it as has changed, and once for all who watch it alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from parlour.core.story import Step
from parlour.hall import ChatLine, Status
from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.screens.table import wording
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.panel import RollCall, paint_panel, paint_roll, panel_width
from parlour_tui.screens.table.roll_call import at_table, roll_call, waiting_roll
from parlour_tui.screens.table.stage import Stage, set_stage
from parlour_tui.widgets.surface import SHARED_PICTURES


class Picture(NamedTuple):
    """A painted table, and all that it was painted from."""

    stage: Stage
    roll: RollCall
    board: BoardView[Any, Any]
    size: tuple[int, int]
    sources: object


def paint_table(table: OpenTable, size: tuple[int, int], old: Picture | None) -> Picture:
    """Return the table as it looks now, which may be just as the `old` picture has it."""
    view, board, scene, banner = table.view, table.board, table.scene(), wording.banner(table)
    roll, sources = (
        _roll_call(table, scene),
        (view, scene, table.playback.ply, banner, table.touches),
    )
    if old and (old.board, old.size) != (board, size):
        old = None
    is_still = old is not None and old.sources == sources
    if old and is_still and old.roll == roll:
        return old
    # A board paints its own first picture, which tells it where its clicks fall.
    is_common = old and not (view.own_seats or table.touches or table.playback.is_behind)
    shared = _shared(view, board.look, size, banner, roll) if is_common else []
    if not shared:
        stage = _with_roll(old, roll) if old and is_still else None
        shared.append(stage or _paint_whole(table, scene, roll, size, banner))
    return Picture(shared[0], roll, board, size, sources)


@lru_cache(SHARED_PICTURES)
def _shared(*_alike: object) -> list[Stage]:
    """Return where the first of those who see a table alike leaves its picture for the rest."""
    return []


def _with_roll(old: Picture, roll: RollCall) -> Stage | None:
    """A clock's tick and the chances change only the top of the panel, if it keeps its height."""
    (width, height), stage = old.size, old.stage
    top = paint_roll(old.board, roll, (panel_width(width), height), len(stage.panel.own_rows))
    if top.height != stage.panel.top_rows:
        return None
    return replace(stage, canvas=stage.canvas.with_top(width - top.width, top))


def _paint_whole(
    table: OpenTable, scene: Scene[Any], roll: RollCall, size: tuple[int, int], banner: str
) -> Stage:
    (width, height), shown = size, scene if _has_begun(table) else None
    notes = wording.waiting_notes(table.view) if table.view.status is Status.WAITING else []
    story = [*notes, *_story(table)]
    panel = paint_panel(table.board, shown, roll, story, (panel_width(width), height))
    return set_stage(table.board, scene, panel, width, banner)


def _has_begun(table: OpenTable) -> bool:
    return table.view.status not in (Status.WAITING, Status.CANCELLED)


def _roll_call(table: OpenTable, scene: Scene[Any]) -> RollCall:
    view, is_settled = table.view, not table.playback.is_behind
    if _has_begun(table):
        ending = (view.verdict, view.ranks) if view.ranks and is_settled else None
        roll = roll_call(table.board, scene, table.playback.state, table.forecast, ending)
    else:
        roll = waiting_roll(view)
    return at_table(roll, view, table.context.session.now(), is_settled=is_settled)


def _story(table: OpenTable) -> Sequence[Step | ChatLine]:
    """Return what has been told, short of what would give away a move that is still showing."""
    story, ply = table.view.story, table.playback.ply
    return [line for line in story if line.ply <= ply] if table.playback.is_behind else story
