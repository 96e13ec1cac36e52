"""The steps that bring any earlier database up to today's tables."""

from collections.abc import Callable

from parlour.store.backend import Transaction, Unavailable
from parlour.store.migrations import (
    accents,
    clubs,
    evidence,
    fair_play,
    first,
    hosting,
    levels,
    lobby,
    move_times,
    puzzles,
    study,
    teams,
)

# To change the schema, append a step: some SQL, or a function that runs it.
STEPS: tuple[str | Callable[[Transaction], None], ...] = (
    first.STEP,
    fair_play.step,
    levels.STEP,
    lobby.STEP,
    study.STEP,
    hosting.step,
    evidence.STEP,
    move_times.STEP,
    puzzles.STEP,
    clubs.STEP,
    accents.step,
    teams.STEP,
)


def migrate(tx: Transaction, version: int | None = None) -> None:
    """Run the steps that this database has not had, up to `version` if that is given."""
    tx.run("CREATE TABLE IF NOT EXISTS schema_steps (number INTEGER PRIMARY KEY)")
    done = tx.value("SELECT MAX(number) FROM schema_steps") or 0
    if done > len(STEPS):
        raise Unavailable(
            f"The database is from a newer Parlour (version {done}, and this one knows"
            f" {len(STEPS)}). Upgrade Parlour to use it."
        )
    for number, step in enumerate(STEPS[done:version], done + 1):
        tx.run("INSERT INTO schema_steps VALUES (?)", number)
        if callable(step):
            step(tx)
        else:
            for statement in step.split(";"):
                tx.run(statement)
