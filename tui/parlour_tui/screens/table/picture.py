"""Painting a table: only as much of it as has changed, and once for all who watch it alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from parlour.core.story import Step
from parlour.hall import ChatLine, Status
from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.screens.table import status
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.panel import Scoreboard, paint_panel, paint_scoreboard, panel_width
from parlour_tui.screens.table.scoreboard import at_table, scoreboard_of, waiting_scoreboard
from parlour_tui.screens.table.stage import Stage, set_stage
from parlour_tui.widgets.surface import SHARED_PICTURES


class Picture(NamedTuple):
    """A painted table, and all that it was painted from."""

    stage: Stage
    scoreboard: Scoreboard
    board: BoardView[Any, Any]
    size: tuple[int, int]
    sources: object


def paint_table(table: OpenTable, size: tuple[int, int], old: Picture | None) -> Picture:
    """Return the table as it looks now, which may be just as the `old` picture has it."""
    view, board, scene, banner = table.view, table.board, table.scene(), status.banner(table)
    scoreboard, sources = (
        _scoreboard(table, scene),
        (view, scene, table.playback.ply, banner, table.touches),
    )
    if old and (old.board, old.size) != (board, size):
        old = None
    is_still = old is not None and old.sources == sources
    if old and is_still and old.scoreboard == scoreboard:
        return old
    # A board paints its own first picture, which tells it where its clicks fall.
    is_common = old and not (view.own_seats or table.touches or table.playback.is_behind)
    shared = _shared(view, board.look, size, banner, scoreboard) if is_common else []
    if not shared:
        stage = _with_scoreboard(old, scoreboard) if old and is_still else None
        shared.append(stage or _paint_whole(table, scene, scoreboard, size, banner))
    return Picture(shared[0], scoreboard, board, size, sources)


@lru_cache(SHARED_PICTURES)
def _shared(*_alike: object) -> list[Stage]:
    """Return where the first of those who see a table alike leaves its picture for the rest."""
    return []


def _with_scoreboard(old: Picture, scoreboard: Scoreboard) -> Stage | None:
    """A clock's tick and the chances change only the top of the panel, if it keeps its height."""
    (width, height), stage = old.size, old.stage
    top = paint_scoreboard(
        old.board, scoreboard, (panel_width(width), height), len(stage.panel.own_rows)
    )
    if top.height != stage.panel.top_rows:
        return None
    return replace(stage, canvas=stage.canvas.with_top(width - top.width, top))


def _paint_whole(
    table: OpenTable, scene: Scene[Any], scoreboard: Scoreboard, size: tuple[int, int], banner: str
) -> Stage:
    (width, height), shown = size, scene if _has_begun(table) else None
    notes = status.waiting_notes(table.view) if table.view.status is Status.WAITING else []
    story = [*notes, *_story(table)]
    past = table.looked_at
    size, frame = (panel_width(width), height), "Looking back" if past else ""
    panel = paint_panel(table.board, shown, scoreboard, story, size, past.ply if past else None)
    return set_stage(table.board, scene, panel, width, banner, frame)


def _has_begun(table: OpenTable) -> bool:
    return table.view.status not in (Status.WAITING, Status.CANCELLED)


def _scoreboard(table: OpenTable, scene: Scene[Any]) -> Scoreboard:
    view, is_settled = table.view, not table.playback.is_behind
    if _has_begun(table):
        ending = (view.verdict, view.ranks) if view.ranks and is_settled else None
        scoreboard = scoreboard_of(table.board, scene, table.playback.state, table.forecast, ending)
    else:
        scoreboard = waiting_scoreboard(view)
    return at_table(scoreboard, view, table.context.session.now(), is_settled=is_settled)


def _story(table: OpenTable) -> Sequence[Step | ChatLine]:
    """Return what has been told, short of what would give away a move that is still showing."""
    story, ply = table.view.story, table.playback.ply
    return [line for line in story if line.ply <= ply] if table.playback.is_behind else story
