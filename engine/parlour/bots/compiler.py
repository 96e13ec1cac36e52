"""Compiles a bot's inner search with numba, where that is installed.

Such a search is a module of functions on integers and on arrays of them, and runs as it is too.
"""

import logging
import os
from array import array
from collections.abc import Callable, MutableSequence
from concurrent.futures import Future
from functools import cache
from importlib.util import find_spec
from threading import Thread
from types import FunctionType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., int])

Numbers = MutableSequence[int]

OFF_SWITCH = "PARLOUR_NO_NUMBA"


def fastest(search: F, *, wait: bool) -> F:
    """Return the compiled search if it can be had, and otherwise the plain one.

    Compiling takes seconds, and loading the cached result most of one, so it goes on in a thread.
    Without `wait`, the plain search stands in until that has finished.
    """
    if os.environ.get(OFF_SWITCH) or not find_spec("numba"):
        return search
    compiling = _start_compiling(search)
    return cast("F", compiling.result()) if wait or compiling.done() else search


def copy(target: Numbers, to: int, source: Numbers, start: int, count: int) -> None:
    """Copy part of an array. numba cannot take a slice of one, and is given a loop instead."""
    target[to : to + count] = source[start : start + count]


def rank(numbers: Numbers, start: int, end: int, most: int) -> None:
    """Put the `most` greatest of part of a list first, in order. numba gets a loop for this too."""
    numbers[start:end] = sorted(numbers[start:end], reverse=True)


@cache
def _start_compiling(search: FunctionType) -> Future[object]:
    compiling: Future[object] = Future()

    def run() -> None:
        try:
            compiling.set_result(_compile(search))
        except Exception:
            # A numba that does not suit the installed numpy, say, should cost speed and no more.
            logging.getLogger(__name__).info("numba cannot compile the search.", exc_info=True)
            compiling.set_result(search)

    # Not a daemon: stopping the interpreter under LLVM can crash it, and would lose the cache.
    Thread(target=run, name=f"compile {search.__module__}").start()
    return compiling


def _compile(search: FunctionType) -> object:
    import numba

    # The compiled functions call each other in a namespace of their own, so the plain ones stay.
    namespace: dict[str, Any] = dict(
        search.__globals__, count_bits=_count_bits, copy=_copy, rank=_rank
    )
    for name, value in namespace.items():
        if isinstance(value, FunctionType):
            twin = FunctionType(value.__code__, namespace)
            namespace[name] = numba.njit(twin, cache=value is search, nogil=True)
    compiled, buffer = namespace[search.__name__], numba.typeof(array("q"))
    kinds = [numba.int64 if kind is int else buffer for kind in search.__annotations__.values()]
    compiled.compile(numba.int64(*kinds[:-1]))
    compiled.disable_compile()
    return compiled


def _copy(target: Numbers, to: int, source: Numbers, start: int, count: int) -> None:
    for offset in range(count):
        target[to + offset] = source[start + offset]


def _rank(numbers: Numbers, start: int, end: int, most: int) -> None:
    for source in range(start + 1, end):
        number, index = numbers[source], min(source, start + most)
        while index > start and numbers[index - 1] < number:
            numbers[index] = numbers[index - 1]
            index -= 1
        numbers[index] = number


def _count_bits(cells: int) -> int:
    # numba lacks int.bit_count, but LLVM turns this loop into the one instruction.
    count = 0
    while cells:
        cells &= cells - 1
        count += 1
    return count
