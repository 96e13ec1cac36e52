"""A process that works for the hall: it reads calls from one pipe and answers on another.

It ends when its pipe does, so it never outlives the hall, however that dies.
"""

import copyreg
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pkgutil import resolve_name
from random import Random, SystemRandom
from types import SimpleNamespace
from typing import Any

from parlour.bots.strategy import Advice, Strategy, StrategyMaker
from parlour.core.errors import FileError, ParlourError
from parlour.core.game import Game
from parlour.core.parsing import MB

LENGTH_BYTES = 4
MEMORY_CAP = 768 * MB

_HAS_CAPS = sys.platform != "win32"
_OUT_OF_MEMORY = 3
OVER_BUDGET = (_OUT_OF_MEMORY, -signal.SIGPROF) if _HAS_CAPS else (_OUT_OF_MEMORY,)
"""The exit statuses of a process that has reached a cap."""

# A match rolls its dice with one. It has no state, and so refuses to be pickled.
copyreg.pickle(SystemRandom, lambda _: (SystemRandom, ()))


def frame(message: object) -> list[bytes]:
    """Return a message as it travels: its length, then its pickle, in parts that copy no file."""
    parts: list[bytes] = []
    pickle.dump(message, SimpleNamespace(write=parts.append))
    return [sum(map(len, parts)).to_bytes(LENGTH_BYTES), *parts]


def advise(
    kind: StrategyMaker,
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


def read(reader: Callable[..., Any], *args: object) -> Any:
    """Return what a reader of files returns, or else its refusal, which is no fault to log."""
    try:
        return reader(*args)
    except ParlourError as error:
        return FileError(str(error))


@lru_cache(maxsize=32)
def _strategy(kind: StrategyMaker, game: Game[Any], _plan: str, _seat: int) -> Strategy[Any, Any]:
    return kind(game, Random())


def _cap_memory() -> None:
    import resource

    with suppress(ValueError, OSError):  # The host's own cap is lower, or macOS refuses.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def _serve(niceness: int, cpu_seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    if is_capped := cpu_seconds and _HAS_CAPS:
        _cap_memory()
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not land among the answers.
    while length := int.from_bytes(calls.read(LENGTH_BYTES)):
        body = calls.read(length)
        if is_capped:  # The signal has no handler, so it ends the process even inside C code.
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        try:
            function, args = pickle.loads(body)
            answer = frame((function(*args), None))
        except MemoryError:
            os._exit(_OUT_OF_MEMORY)
        except Exception:
            answer = frame((None, traceback.format_exc()))
        answers.writelines(answer)
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve(int(sys.argv[1]), float(sys.argv[2]))
