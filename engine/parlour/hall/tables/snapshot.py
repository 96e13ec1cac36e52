"""All that is known of a table at one stored moment. It never leaves the hall: views do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeAlias

from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.story import Step, tell, tell_on
from parlour.store.chat import ChatLine
from parlour.store.records import TableRecord
from parlour.store.users import User

STORY_STEPS = 120
RETOLD_MOVES = 400
"""How far back the story goes when a table is read afresh."""


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What one seat, or a watcher, knows of a match."""

    state: Any
    story: tuple[Step, ...]
    steps: tuple[Any, ...] = ()
    """The state after each move of the latest change, for animation."""
    log: tuple[str, ...] | None = None
    """The moves as they know them, or None if that is as they are."""


KnowledgeBySeat: TypeAlias = Mapping[int | None, Knowledge]
"""None stands for watchers, and for every seat too where nothing is hidden."""


@dataclass(frozen=True, slots=True)
class Attendance:
    """Who is at a table just now."""

    watchers: tuple[User, ...] = ()
    away: Mapping[int, float] = field(default_factory=dict)
    """The seats of people who are at no terminal, and the hall time since when."""
    is_host_away: bool = False
    is_attended: bool = True
    """Whether anybody who is online has it open."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One stored moment of a table."""

    record: TableRecord
    game: Game[Any]
    state: Any
    ranks: tuple[int, ...] | None
    knowledge: KnowledgeBySeat
    chat: tuple[ChatLine, ...] = ()
    attendance: Attendance = field(default_factory=Attendance)

    def without_steps(self) -> "Snapshot":
        """Return it with nothing left to animate, for a change that is not a move."""
        knowledge = {seat: replace(known, steps=()) for seat, known in self.knowledge.items()}
        return replace(self, knowledge=knowledge)


def first_snapshot(record: TableRecord, match: Match[Any]) -> Snapshot:
    """Return the snapshot of a table that has just been made or read."""
    return Snapshot(record, match.game, match.state, match.ranks, retell(match, record.names))


def retell(match: Match[Any], names: Sequence[str]) -> KnowledgeBySeat:
    """Work out afresh what each viewer knows."""
    shown, start = match.open_ply, max(match.open_ply - RETOLD_MOVES, 0)
    story = _story((), list(islice(tell(match, names, None, start), shown - start)))
    if not _is_hidden(match):
        return {None: Knowledge(match.state, story)}
    found = {}
    for seat in (None, *range(match.game.players)):
        told = list(tell(match, names, seat, shown))
        log = *match.moves[:shown], *(step.move for step in told)
        found[seat] = Knowledge(match.game.redact(match.state, seat), _story(story, told), log=log)
    return found


def tell_more(
    old: Snapshot, match: Match[Any], moved: Sequence[tuple[str, Any]]
) -> KnowledgeBySeat:
    """Add to what each viewer knew the moves that have followed a snapshot."""
    names = old.record.names
    if len(old.knowledge) > 1 and match.open_ply > old.record.ply:  # A deal has ended, or all.
        states = [*enumerate((state for _, state in moved), old.record.ply + 1)]
        return {
            seat: replace(known, steps=tuple(match.redact(each, n, seat) for n, each in states))
            for seat, known in retell(match, names).items()
        }
    found = {}
    for seat, known in old.knowledge.items():
        told = list(tell_on(match, names, seat, old.record.ply, old.state, moved))
        steps = tuple(step.state for step in told)
        log = None if known.log is None else (*known.log, *(step.move for step in told))
        state = steps[-1] if steps else known.state
        found[seat] = Knowledge(state, _story(known.story, told), steps, log)
    return found


def _is_hidden(match: Match[Any]) -> bool:
    return match.game.has_secrets and not match.is_over


def _story(earlier: tuple[Step, ...], told: Sequence[Step]) -> tuple[Step, ...]:
    news = [step for step in told if step.remarks or step.notation]
    return (*earlier, *news)[-STORY_STEPS:] if news else earlier
