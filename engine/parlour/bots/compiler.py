"""Compiles the inner search with numba, where that is installed."""

import logging
import os
from array import array
from collections.abc import Callable, MutableSequence
from concurrent.futures import Future
from functools import cache
from importlib.util import find_spec
from threading import Thread
from types import FunctionType
from typing import Any

from parlour.bots.connect_four import search

Search = Callable[[MutableSequence[int], MutableSequence[int], int, int, int, int, int], int]

OFF_SWITCH = "PARLOUR_NO_NUMBA"


def fastest_search(*, wait: bool) -> Search:
    """Return the compiled search if it can be had, and otherwise the plain one.

    Compiling takes seconds, and loading the cached result most of one, so it goes on in a thread.
    Without `wait`, the plain search stands in until that has finished.
    """
    if os.environ.get(OFF_SWITCH) or not find_spec("numba"):
        return search.reaches
    compiling = _start_compiling()
    return compiling.result() if wait or compiling.done() else search.reaches


@cache
def _start_compiling() -> Future[Search]:
    compiling: Future[Search] = Future()

    def run() -> None:
        try:
            compiling.set_result(_compile())
        except Exception:
            # A numba that does not suit the installed numpy, say, should cost speed and no more.
            logging.getLogger(__name__).info("numba cannot compile the search.", exc_info=True)
            compiling.set_result(search.reaches)

    # Not a daemon: stopping the interpreter under LLVM can crash it, and would lose the cache.
    Thread(target=run, name="compile Connect Four").start()
    return compiling


def _compile() -> Search:
    import numba

    # The compiled functions call each other in a namespace of their own, so the plain ones stay.
    namespace: dict[str, Any] = dict(vars(search), count_bits=_count_bits)
    for name, value in namespace.items():
        if isinstance(value, FunctionType):
            twin = FunctionType(value.__code__, namespace)
            namespace[name] = numba.njit(twin, cache=name == "reaches", nogil=True)
    reaches = namespace["reaches"]
    buffer = numba.typeof(array("q"))
    reaches.compile(numba.int64(buffer, buffer, *[numba.int64] * 5))
    reaches.disable_compile()
    compiled: Search = reaches
    return compiled


def _count_bits(cells: int) -> int:
    # numba lacks int.bit_count, but LLVM turns this loop into the one instruction.
    count = 0
    while cells:
        cells &= cells - 1
        count += 1
    return count
