"""A play that is being made a step at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from parlour.games.backgammon.notation import spell
from parlour.games.backgammon.position import BAR, Dice, Play, Position, Step, plays, to_play
from parlour.games.backgammon.state import State


@dataclass(frozen=True)
class Draft:
    """The steps so far. It allows only those from which a legal play can be finished."""

    state: State
    position: Position
    left: Dice
    """The numbers that are still to be played."""
    steps: Play = ()
    earlier: "Draft | None" = None

    @classmethod
    def begin(cls, state: State) -> Self:
        """Return the draft with no steps."""
        return cls(state, state.position, to_play(state.dice) if state.dice else ())

    @cached_property
    def onward(self) -> list["Draft"]:
        """The drafts that are one step longer, by the higher die first."""
        return [each for each in self._longer() if each.can_finish()]

    @property
    def is_whole(self) -> bool:
        """Whether it only waits to be confirmed."""
        return bool(self.steps) and not self.onward

    @property
    def starts(self) -> set[int]:
        """The points from which a chequer can move."""
        return {each.steps[-1].start for each in self.onward}

    @property
    def move(self) -> str:
        """The legal move that a whole draft is."""
        return spell(plays(self.state.position, self.state.dice)[self.position])

    def can_finish(self) -> bool:
        """Whether it is a legal play, or the start of one."""
        is_legal = self.position in plays(self.state.position, self.state.dice)
        return is_legal or any(each.can_finish() for each in self._longer())

    def landings(self, start: int) -> dict[int, "Draft"]:
        """Return where one chequer can go, with one die or more. It hits on the way if it must."""
        found: dict[int, Draft] = {}
        drafts = [each for each in self.onward if each.steps[-1].start == start]
        while drafts:
            for draft in drafts:
                rival = found.setdefault(draft.steps[-1].end, draft)
                if draft.position.other[BAR] < rival.position.other[BAR]:
                    found[draft.steps[-1].end] = draft
            drafts = [e for d in drafts for e in d.onward if e.steps[-1].start == d.steps[-1].end]
        return found

    def after(self, hops: Iterable[Step]) -> "Draft | None":
        """Return the draft with these hops too, if they can be made. The rearmost goes first."""
        draft: Draft | None = self
        for start, end in sorted(hops, reverse=True):
            draft = draft and draft.landings(start).get(end)
        return draft

    def _longer(self) -> Iterator["Draft"]:
        earlier = replace(self)  # Without `onward`, which would make a cycle.
        for die in dict.fromkeys(self.left):
            left = self.left[1:] if die == self.left[0] else self.left[:1]
            for step in self.position.steps(die):
                yield Draft(
                    self.state, self.position.after([step]), left, (*self.steps, step), earlier
                )
