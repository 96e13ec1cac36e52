"""A table as its viewers see it. Snapshots never change, so all viewers share each one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.core.game import Game, Remark
from parlour.store.chat import ChatLine
from parlour.store.records import TableRecord

STORY_LINES = 80


@dataclass(frozen=True, slots=True)
class Line:
    """A remark on the play or a line of chat, which belongs after `ply` moves."""

    ply: int
    content: Remark | ChatLine


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One stored moment of a table."""

    record: TableRecord
    game: Game[Any]
    state: Any
    ranks: tuple[int, ...] | None
    story: tuple[Line, ...]
    steps: tuple[Any, ...] = ()
    """The state after each move since the snapshot before, for animation."""


def narrate(
    game: Game[Any], names: Sequence[str], ply: int, states: Iterable[Any]
) -> Iterator[Line]:
    """Tell the story of the states that follow the first `ply` moves."""
    for number, state in enumerate(states, ply + 1):
        for remark in game.narrate(state, names):
            yield Line(number, remark)
