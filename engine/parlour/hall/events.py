"""Telling listeners in this process that something has changed."""

import asyncio
import logging
from collections.abc import Callable, Container
from typing import Generic, ParamSpec, TypeAlias

from parlour.store.backend import EVERYTHING

P = ParamSpec("P")
Unsubscribe: TypeAlias = Callable[[], object]

log = logging.getLogger(__name__)


class Listeners(Generic[P]):
    """Functions to call at once. One that fails does not keep the news from the others."""

    def __init__(self) -> None:
        self._functions: dict[object, Callable[P, object]] = {}

    def add(self, function: Callable[P, object]) -> Unsubscribe:
        """Start calling `function`, and return the way to stop."""
        token = object()
        self._functions[token] = function
        return lambda: self._functions.pop(token, None)

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Call each function."""
        for function in list(self._functions.values()):
            _call(function, *args, **kwargs)

    async def tell_in_turn(self, gap: float, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Call each function, `gap` seconds after the one before."""
        for token in list(self._functions):
            if function := self._functions.get(token):
                _call(function, *args, **kwargs)
                await asyncio.sleep(gap)

    def __bool__(self) -> bool:
        return bool(self._functions)


class Signals:
    """A router for the database's signals ("kind subject detail"), by their first words."""

    def __init__(self) -> None:
        self._topics: dict[str, Listeners[[list[str]]]] = {}
        self._subjects: dict[str, Container[str]] = {}

    def subscribe(self, topic: str, function: Callable[[list[str]], object]) -> Unsubscribe:
        """Call `function` with the words that follow `topic`, or with none if any were missed."""
        listeners = self._topics.setdefault(topic, Listeners())
        remove = listeners.add(function)

        def unsubscribe() -> None:
            if remove() and not listeners:
                del self._topics[topic]

        return unsubscribe

    def narrow(self, kind: str, subjects: Container[str]) -> None:
        """Want a kind of signal only for these subjects, and for any that has its own listener."""
        self._subjects[kind] = subjects

    def is_wanted(self, signal: str) -> bool:
        """Whether a signal from another process is worth waking this one. Any thread may ask."""
        kind, subject, *_ = *signal.split(" "), ""
        subjects = self._subjects.get(kind)
        return subjects is None or subject in subjects or f"{kind} {subject}" in self._topics

    def deliver(self, signal: str) -> None:
        """Pass on one signal."""
        if signal == EVERYTHING:
            for each in list(self._topics.values()):
                each.tell([])
        words = signal.split(" ")
        for length in range(1, min(len(words), 2) + 1):
            if listeners := self._topics.get(" ".join(words[:length])):
                listeners.tell(words[length:])


def _call(function: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
    try:
        function(*args, **kwargs)
    except Exception:
        log.exception("A listener failed")
