"""Textual's workers, without the warning that one leaves if it is cancelled before it begins."""

import inspect
from typing import Any

from textual.worker import Worker
from textual.worker_manager import WorkerManager


class TidyWorkers(WorkerManager):
    """A player may leave a screen just as it sets something off, and that is no fault to log."""

    def _remove_worker(self, worker: Worker[Any]) -> None:
        super()._remove_worker(worker)
        _close_unbegun(worker._work)


def _close_unbegun(work: object) -> None:
    """Close a coroutine that never began, and those that it was given to await."""
    if inspect.iscoroutine(work) and inspect.getcoroutinestate(work) == inspect.CORO_CREATED:
        for argument in inspect.getcoroutinelocals(work).values():
            _close_unbegun(argument)
        work.close()
