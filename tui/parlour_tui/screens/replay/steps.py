"""A match cut into the steps that a viewer moves through."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from parlour.core.match import CHECKPOINT_EVERY, Match, new_match_id
from parlour.core.story import Step, tell
from parlour.core.turn import ChanceTurn

_STRETCH = CHECKPOINT_EVERY
"""The log is replayed in stretches that each begin at one of the match's checkpoints."""
_STRETCHES_TOLD = 3
"""How far back the story reaches, so that a jump costs the same in a match of any length."""
_ENTRIES_TOLD = 80


class Steps:
    """A step is a player's move with all that chance did after it. Step 0 is the opening.

    It holds the states of only the stretches that were last looked at. An unfinished match
    is shown as a watcher may know it.
    """

    def __init__(self, match: Match[Any]) -> None:
        self.match = match
        plies = range(match.ply)
        self._ends = [ply for ply in plies if not isinstance(match.turn_at(ply), ChanceTurn)]
        self._ends.append(match.ply)
        self.last = len(self._ends) - 1
        """The number of the last step."""
        self._states = lru_cache(maxsize=2)(self._replay)
        self._told = lru_cache(maxsize=2 * _STRETCHES_TOLD)(self._tell)

    def ply(self, step: int) -> int:
        """Return the length of the log once a step has been made."""
        return self._ends[step]

    def first_from(self, ply: int) -> int:
        """Return the first step after which the log is at least so long."""
        return bisect_left(self._ends, ply)

    def state_at(self, ply: int) -> Any:
        """Return the state after the first `ply` entries of the log."""
        stretch, index = divmod(ply, _STRETCH)
        return self._states(stretch)[index]

    def story(self, step: int) -> list[Step]:
        """Return the last entries with something to tell, up to a step and without their states."""
        ply = self.ply(step)
        story: list[Step] = []
        for stretch in range(ply // _STRETCH, -1, -1)[:_STRETCHES_TOLD]:
            story[:0] = [entry for entry in self._told(stretch) if entry.ply <= ply]
            if len(story) >= _ENTRIES_TOLD:
                break
        return story

    def branch(self, step: int) -> Match[Any]:
        """Return a new match that goes on from a step. Its saves will not replace this one's."""
        match = self.match.branch(self.ply(step))
        match.id = new_match_id()
        match.settle()
        return match

    def _replay(self, stretch: int) -> list[Any]:
        match, start = self.match, stretch * _STRETCH
        following = islice(match.history(start), _STRETCH)
        states = [match.state_at(start), *(state for _, state in following)]
        return [match.redact(state, ply, None) for ply, state in enumerate(states, start)]

    def _tell(self, stretch: int) -> list[Step]:
        told = islice(tell(self.match, self.match.names, None, stretch * _STRETCH), _STRETCH)
        return [replace(entry, state=None) for entry in told if entry.remarks or entry.notation]
