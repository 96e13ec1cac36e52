"""The picture of a replay: the board and its panel, the chart of chances, and the timeline."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events

from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.screens.replay.chances import WinChances
from parlour_tui.screens.replay.chart import paint_chart
from parlour_tui.screens.replay.playhead import Playhead
from parlour_tui.screens.replay.review import Reviewed
from parlour_tui.screens.replay.timeline import Timeline, Track
from parlour_tui.screens.table.panel import Panel, paint_panel, panel_width
from parlour_tui.screens.table.scoreboard import scoreboard_of
from parlour_tui.screens.table.stage import set_stage
from parlour_tui.screens.table.story import Entry, paint_story
from parlour_tui.widgets.surface import Surface

_WIDE_CHART_FROM = 38
"""With fewer rows than this, a chart under the board would shrink it, so it goes in the panel."""
_WIDE_CHART_ROWS = 5
_FEWEST_SHARED_ROWS = 4


class ReplayPane(Surface):
    """The mouse works through `press`, which takes a key's name, and `seek`, which takes a step."""

    DEFAULT_CLASSES = "fill"

    def __init__(
        self,
        view: BoardView[Any, Any],
        playhead: Playhead,
        chances: WinChances | None,
        press: Callable[[str], object],
        seek: Callable[[int], object],
    ) -> None:
        super().__init__()
        self._view = view
        self._playhead = playhead
        self._chances = chances
        self._press = press
        self._seek = seek
        self._timeline = Timeline(0, 0)
        self._tracks: list[tuple[range, Track]] = []
        """Where a click picks a step: the rows, and the track across them."""
        self._held: Track | None = None

    def paint(self, width: int, height: int) -> Canvas:
        look, playhead = self.look, self._playhead
        scene, floor = playhead.scene(), max(height - 1, 0)
        story = playhead.steps.story(playhead.settled_step)
        if isinstance(review := self._chances, Reviewed):
            scene, story = review.scene(scene, playhead.step), review.story(story)
        canvas, side = Canvas(width, height, look.plain), panel_width(width)
        timeline = self._timeline = Timeline(width, playhead.steps.last)
        self._tracks = [(range(floor, height), timeline.track)]
        is_wide = bool(self._chances) and height >= _WIDE_CHART_FROM
        stage_rows = floor - (_WIDE_CHART_ROWS + 1) * is_wide

        is_shared = bool(self._chances) and not is_wide
        panel = self._panel(scene, () if is_shared else story, (side, stage_rows))
        canvas.paste(0, 0, set_stage(self._view, scene, panel, width).canvas)
        if is_wide:
            columns, rows = timeline.track.columns, range(stage_rows + 1, floor)
            self._paint_chart(canvas, columns, rows)
            canvas.text(columns.start - 6, rows[len(rows) // 2], "50% ─", Pen(look.palette.muted))
        elif is_shared:
            # The chart takes the foot of the story's rows, and all of them if they are few.
            columns = range(width - side + 1, width - 1)
            top = (panel.own_rows.stop or panel.top_rows) + 1
            rows = range(max(floor - floor // 5, 0), floor)
            if rows.start - top < _FEWEST_SHARED_ROWS:
                rows = range(min(top, rows.start), floor)
            paint_story(canvas, look, story, columns.start, range(top, rows.start - 1), side - 2)
            self._paint_chart(canvas, columns, rows)
        canvas.paste(0, floor, timeline.paint(look, playhead))
        return canvas

    def on_mouse_down(self, event: events.MouseDown) -> None:
        under = (t for rows, t in self._tracks if event.y in rows and event.x in t.columns)
        self._held = next(under, None)
        if self._held:
            self._seek(self._held.step_at(event.x))
        elif event.y == self.size.height - 1 and (key := self._timeline.key_at(event.x)):
            self._press(key)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button:
            self._seek(self._held.step_at(event.x))

    def on_mouse_up(self) -> None:
        self._held = None

    def on_mouse_scroll_down(self) -> None:
        self._press("right")

    def on_mouse_scroll_up(self) -> None:
        self._press("left")

    def _panel(self, scene: Scene[Any], story: Sequence[Entry], size: tuple[int, int]) -> Panel:
        steps, step, chances = self._playhead.steps, self._playhead.settled_step, self._chances
        forecast = chances.known.get(step) if chances else None
        match = steps.match
        ending = (match.result or "", match.ranks) if step == steps.last and match.ranks else None
        scoreboard = scoreboard_of(
            self._view, scene, steps.state_at(steps.ply(step)), forecast, ending
        )
        scoreboard = chances.scoreboard(scoreboard) if isinstance(chances, Reviewed) else scoreboard
        return paint_panel(self._view, scene, scoreboard, story, size)

    def _paint_chart(self, canvas: Canvas, columns: range, rows: range) -> None:
        assert self._chances
        track, palette = Track(columns, self._playhead.steps.last), self.look.palette
        self._tracks.append((rows, track))
        marked = track.offset_of(self._playhead.step)
        chart = paint_chart(self._view, self._chances.across(len(columns)), len(rows), marked)
        if not self._chances.known:
            words = "Not worked out" if self._chances.has_failed else "Working it out…"
            chart.centre(len(rows) // 2, words, Pen(palette.muted))
        canvas.paste(columns.start, rows.start, chart)
        title = "Chances by move" if self._chances.is_exact else "Estimates by move"
        canvas.text(columns.start, rows.start - 1, "─" * len(columns), Pen(palette.panel))
        canvas.text(columns.start, rows.start - 1, f"{title} ", Pen(palette.muted), len(columns))
