"""A process that thinks for the hall: it reads calls from one pipe and answers on another.

It ends when its pipe does, so it never outlives the hall, however that dies.
"""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from functools import lru_cache
from pkgutil import resolve_name
from random import Random
from typing import Any

from parlour.bots.strategy import Advice, Strategy
from parlour.core.game import Game

LENGTH_BYTES = 4


def frame(message: object) -> bytes:
    """Return a message as it travels: its length, then its pickle."""
    body = pickle.dumps(message)
    return len(body).to_bytes(LENGTH_BYTES) + body


def advise(
    kind: type[Strategy[Any, Any]],
    game: Game[Any],
    plan: str,
    state: Any,
    seat: int,
    seconds: float,
) -> Advice:
    """Ask a strategy, which remembers what it can between calls that name the same `plan`."""
    return _strategy(kind, game, plan, seat).advise(state, seat, seconds)


def call(name: str, *args: object) -> Any:
    """Call the function "module:name", which the hall's own process then need not import."""
    return resolve_name(name)(*args)


@lru_cache(maxsize=32)
def _strategy(
    kind: type[Strategy[Any, Any]], game: Game[Any], _plan: str, _seat: int
) -> Strategy[Any, Any]:
    return kind(game, Random())


def _serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not land among the answers.
    while length := int.from_bytes(calls.read(LENGTH_BYTES)):
        body = calls.read(length)
        try:
            function, args = pickle.loads(body)
            answer = frame((function(*args), None))
        except Exception:
            answer = frame((None, traceback.format_exc()))
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve(int(sys.argv[1]))
