"""The picture of a replay: the board and its panel, the chart of chances, and the timeline."""

from collections.abc import Callable
from typing import Any

from textual import events

from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.screens.replay.chances import WinChances
from parlour_tui.screens.replay.chart import paint_chart
from parlour_tui.screens.replay.playhead import Playhead
from parlour_tui.screens.replay.review import Reviewed
from parlour_tui.screens.replay.timeline import Timeline, Track
from parlour_tui.screens.table.scoreboard import Scoreboard, scoreboard_of
from parlour_tui.screens.table.stage import set_stage
from parlour_tui.screens.table.story import paint_story
from parlour_tui.widgets.surface import Surface

_WIDE_CHART_FROM = 38
"""With fewer rows than this, a chart under the board would shrink it, so it goes in the panel."""
_WIDE_CHART_ROWS = 5
_FEWEST_SHARED_ROWS, _FEWEST_CHART_ROWS = 4, 2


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
        canvas, timeline = Canvas(width, height, look.plain), Timeline(width, playhead.steps.last)
        self._timeline, self._tracks = timeline, [(range(floor, height), timeline.track)]
        is_under = bool(self._chances) and height >= _WIDE_CHART_FROM
        is_shared = bool(self._chances) and not is_under
        size = width, floor - _WIDE_CHART_ROWS - 1 if is_under else floor
        stage = set_stage(
            self._view, scene, self._scoreboard(scene), () if is_shared else story, size
        )
        canvas.paste(0, 0, stage.canvas)
        if is_under:
            columns, rows = timeline.track.columns, range(size[1] + 1, floor)
            columns = range(columns.start, width - 1) if len(columns) < width // 2 else columns
            self._paint_chart(canvas, columns, rows)
            canvas.text(columns.start - 6, rows[len(rows) // 2], "50% ─", Pen(look.palette.muted))
        elif is_shared:
            # The chart takes the foot of the story's rows, and all of them if they are few.
            x, top, across, room = stage.story
            taken = floor // 5 if room - floor // 5 > _FEWEST_SHARED_ROWS else room - 1
            taken = taken if taken >= _FEWEST_CHART_ROWS else -1
            paint_story(canvas, look, story, x, range(top, top + room - taken - 1), across)
            if taken > 0:
                self._paint_chart(
                    canvas, range(x, x + across), range(top + room - taken, top + room)
                )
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

    def _scoreboard(self, scene: Scene[Any]) -> Scoreboard:
        steps, step, chances = self._playhead.steps, self._playhead.settled_step, self._chances
        forecast = chances.known.get(step) if chances else None
        match = steps.match
        ending = (match.result or "", match.ranks) if step == steps.last and match.ranks else None
        scoreboard = scoreboard_of(
            self._view, scene, steps.state_at(steps.ply(step)), forecast, ending
        )
        if not isinstance(chances, Reviewed):
            return scoreboard
        scores = [self._view.standing(scene, n) if match.game.keeps_scores else "" for n in (0, 1)]
        return chances.scoreboard(scoreboard, scores)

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
