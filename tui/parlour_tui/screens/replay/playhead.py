"""Where a replay stands, and how it moves on with the clock."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from parlour_tui.boards.view import Scene
from parlour_tui.screens.replay.steps import Steps

SPEEDS = (0.5, 1, 2, 4, 8, 16, 32, 64)
REST_SECONDS = 0.7
"""How long a finished move stays in view, in a game that has no clock of its own."""
LONGEST_STALL_SECONDS = 1.0
"""Time beyond this between two frames is let go, since catching up would stall the next."""


class Playhead:
    """`duration` gives the seconds of the board's animation between two states."""

    def __init__(self, steps: Steps, duration: Callable[[Any, Any], float]) -> None:
        self.steps = steps
        self.step = 0
        """The step that is showing, or has been shown."""
        self.speed: float = 1
        self.is_playing = False
        self._duration = duration
        timed = steps.match.game.timed
        self._rest = timed.tick_seconds() if timed else REST_SECONDS
        self._elapsed = inf
        """How much of the step has been shown, in seconds at normal speed."""
        self._pace = 1.0
        self._clock = 0.0

    @property
    def is_moving(self) -> bool:
        """Whether the board is in the middle of an animation."""
        return self._elapsed < self._motion()

    @property
    def settled_step(self) -> int:
        """The last step that has been fully shown. Telling of a later one would give it away."""
        return self.step - self.is_moving

    @property
    def seconds_left(self) -> float:
        """How long until play goes on to the next step."""
        return (self._motion() + self._rest - self._elapsed) / self.speed

    def seek(self, step: int) -> None:
        """Jump to a step, or to the nearest that there is. Play goes on from there."""
        self.step = min(max(step, 0), self.steps.last)
        self._elapsed = self._motion()

    def pause(self) -> None:
        """Stand still at the end of the step that is showing."""
        self.is_playing = False
        self.seek(self.step)

    def play(self, now: float) -> None:
        """Play on, or from the start if this is the end."""
        self.pause()
        if self.step == self.steps.last:
            self.seek(0)
        else:
            self.step, self._elapsed = self.step + 1, 0.0
        self.is_playing, self._pace, self._clock = True, 1.0, now

    def step_on(self, now: float, pace: float) -> None:
        """Show the next step alone, in a share `pace` of its usual time."""
        self.pause()
        if self.step < self.steps.last:
            self.seek(self.step + 1)
            if pace:
                self._elapsed, self._pace, self._clock = 0.0, pace, now

    def change_speed(self, notches: int) -> None:
        """Go faster or slower, as far as there are speeds."""
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def advance(self, now: float) -> None:
        """Catch up with the clock."""
        passed, self._clock = min(now - self._clock, LONGEST_STALL_SECONDS), now
        self._elapsed += passed * self.speed / self._pace
        while self.is_playing:
            motion = self._motion()
            if self.step == self.steps.last and self._elapsed >= motion:
                self.is_playing = False
            elif self._elapsed >= motion + self._rest:
                self.step, self._elapsed = self.step + 1, self._elapsed - motion - self._rest
            else:
                break

    def scene(self) -> Scene[Any]:
        """Return what the board shows."""
        elapsed = self._elapsed
        for before, after, seconds in self._animations():
            if elapsed < seconds and self.is_moving:
                return Scene(after, before=before, progress=elapsed / seconds)
            elapsed -= seconds
        return Scene(self.steps.state_at(self.steps.ply(self.step)))

    def _motion(self) -> float:
        return sum(seconds for _, _, seconds in self._animations())

    def _animations(self) -> Iterator[tuple[Any, Any, float]]:
        steps = self.steps
        for ply in range(steps.ply(max(self.step - 1, 0)), steps.ply(self.step)):
            before, after = steps.state_at(ply), steps.state_at(ply + 1)
            if before != after:  # An agreed draw changes nothing, so no move is shown again.
                yield before, after, self._duration(before, after)
