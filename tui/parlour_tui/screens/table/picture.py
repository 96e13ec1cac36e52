"""Painting a table: only as much of it as has changed, and once for all who watch it alike."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from parlour.core.story import Step
from parlour.hall import ChatLine, Status
from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.screens.table import status
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.scoreboard import (
    Scoreboard,
    at_table,
    scoreboard_of,
    waiting_scoreboard,
)
from parlour_tui.screens.table.stage import Overlay, Stage, set_stage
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
        stage = old.stage.with_scoreboard(board.look, scoreboard) if old and is_still else None
        shared.append(stage or _paint_whole(table, scene, scoreboard, size, banner))
    return Picture(shared[0], scoreboard, board, size, sources)


@lru_cache(SHARED_PICTURES)
def _shared(*_alike: object) -> list[Stage]:
    """Return where the first of those who see a table alike leaves its picture for the rest."""
    return []


def _paint_whole(
    table: OpenTable,
    scene: Scene[Any],
    scoreboard: Scoreboard,
    size: tuple[int, int],
    banner: tuple[str, ...],
) -> Stage:
    notes = status.waiting_notes(table.view) if table.view.status is Status.WAITING else []
    overlay = Overlay(banner=banner, is_waiting=not _has_begun(table))
    if past := table.looked_at:
        overlay = Overlay(marked=past.ply, frame="Looking back")
    return set_stage(table.board, scene, scoreboard, [*notes, *_story(table)], size, overlay)


def _has_begun(table: OpenTable) -> bool:
    return table.view.status not in (Status.WAITING, Status.CANCELLED)


def _scoreboard(table: OpenTable, scene: Scene[Any]) -> Scoreboard:
    view, is_settled = table.view, not table.playback.is_behind
    if _has_begun(table):
        ending = (view.verdict, view.ranks) if view.ranks and is_settled else None
        scoreboard = scoreboard_of(table.board, scene, table.playback.state, table.forecast, ending)
    else:
        scoreboard = waiting_scoreboard(table.board, view)
    return at_table(scoreboard, view, table.context.session.now(), is_settled=is_settled)


def _story(table: OpenTable) -> Sequence[Step | ChatLine]:
    """Return what has been told, short of what would give away a move that is still showing."""
    story, ply = table.view.story, table.playback.ply
    return [line for line in story if line.ply <= ply] if table.playback.is_behind else story
