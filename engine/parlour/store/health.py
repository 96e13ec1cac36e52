"""Whether the database is failing: one sentence for players, and two lines for the host."""

import logging
import math
import time
from collections.abc import Callable
from enum import Enum, auto

from parlour.store.backend import Fault, cause_of

DEAF = "Other players' moves may be slow to show, because the database is not passing on news."

CALM_SECONDS = 1.5
"""How long nothing must fail for trouble to be over. A damaged page fails only some work."""
RELAPSE_SECONDS = 10.0
"""Trouble that keeps returning this soon must stay away as long, or it would flood the log."""

log = logging.getLogger(__name__)


class Part(Enum):
    """What can fail apart from the other."""

    WORK = auto()
    LISTENER = auto()


class Health:
    """The database's spells of trouble, worked out from its faults and successes."""

    def __init__(self, name: str, on_change: Callable[[], None]) -> None:
        self.trouble: str | None = None
        self._name = name
        self._on_change = on_change
        self._failed_at: dict[Part, float] = {}
        self._began_at = self._ended_at = -math.inf
        self._relapses = 0

    def fails(self, part: Part) -> bool:
        """Whether a part has yet to recover. Any thread may ask."""
        return part in self._failed_at

    def note_fault(self, part: Part, fault: Fault) -> None:
        """Begin a spell of trouble, or prolong it."""
        now = time.monotonic()
        if not self._failed_at:
            self._began_at = now
            self._relapses = self._relapses + 1 if now - self._ended_at < RELAPSE_SECONDS else 0
            what = "is failing" if part is Part.WORK else "cannot be listened to"
            log.warning("The database (%s) %s: %s.", self._name, what, cause_of(fault))
        is_news = not self.fails(part)
        self._failed_at[part] = now
        if is_news and (part is Part.WORK or not self.trouble):
            self._tell(str(fault) if part is Part.WORK else DEAF)

    def note_success(self, part: Part) -> None:
        """End a part's trouble, if it has been calm for long enough."""
        now = time.monotonic()
        calm = RELAPSE_SECONDS if self._relapses > 1 else CALM_SECONDS
        if now - self._failed_at.get(part, math.inf) < calm:
            return
        del self._failed_at[part]
        if not self._failed_at:
            self._ended_at = now
            log.warning(
                "The database (%s) works again, after %.0f s.", self._name, now - self._began_at
            )
            self._tell(None)
        elif part is Part.WORK:
            self._tell(DEAF)

    def _tell(self, trouble: str | None) -> None:
        self.trouble = trouble
        self._on_change()
