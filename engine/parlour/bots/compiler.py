"""Compiles a bot's inner search with numba, where that is installed.

Such a search is made of functions on integers and on arrays of them, and runs as it is too. Its
constants are integers, and tuples and lists of them. Compiled integers have 64 bits and a sign, so
code that uses the top bit must mask what it shifts, and compare such a mask only for equality.
"""

import logging
import os
import subprocess
import sys
from array import array
from collections.abc import Callable, Iterator, MutableSequence
from concurrent.futures import Future
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

if TYPE_CHECKING:
    from numpy import int16
    from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., object])

Numbers = MutableSequence[int]
Rows: TypeAlias = "NDArray[int16]"

OFF_SWITCH = "PARLOUR_NO_NUMBA"
_NICENESS = 10

count_bits = int.bit_count
bit_length = int.bit_length
narrow = int
"""Tells numba that a number fits in 32 bits, so that it can work on more of them at once."""

log = logging.getLogger(__name__)


def is_available() -> bool:
    """Whether searches are compiled, or will be."""
    return not os.environ.get(OFF_SWITCH) and find_spec("numba") is not None


def fastest(search: F, *, wait: bool) -> F:
    """Return the compiled search if it can be had, and otherwise the plain one.

    Without `wait`, the plain search stands in while the other is compiled, or loaded.
    """
    if not is_available():
        return search
    _, compiled = _start(search)
    return cast("F", compiled.result()) if wait or compiled.done() else search


def loaded(search: F) -> F:
    """Return the compiled search if that only needs loading, which takes most of a second."""
    is_cached = is_available() and _start(search)[0].result() is not search
    return fastest(search, wait=is_cached)


def compiled_as(loop: F) -> Callable[[F], F]:
    """Have numba compile `loop` in place of a function that is quick only in plain Python."""

    def mark(function: F) -> F:
        vars(function)["loop"] = loop
        return function

    return mark


def copy(target: Numbers, to: int, source: Numbers, start: int, count: int) -> None:
    """Copy part of an array. numba cannot take a slice of one, and is given a loop instead."""
    target[to : to + count] = source[start : start + count]


def rank(numbers: Numbers, start: int, end: int, most: int) -> None:
    """Put the `most` greatest of part of a list first, in order. numba gets a loop for this too."""
    numbers[start:end] = sorted(numbers[start:end], reverse=True)


@cache
def _start(search: FunctionType) -> tuple[Future[object], Future[object]]:
    """Return what numba's cache has for a search, and what it will have once that is compiled."""

    def compile_if_needed() -> None:
        if cached.result() is search:
            _compile_apart(search)
            compiled.set_result(_in_thread(search).result())
        else:
            compiled.set_result(cached.result())

    cached, compiled = _in_thread(search), Future[object]()
    Thread(target=compile_if_needed, name=f"compile {search.__module__}", daemon=True).start()
    return cached, compiled


def _in_thread(search: FunctionType) -> Future[object]:
    def run() -> None:
        try:
            loading.set_result(_load(search))
        except Exception:
            # A numba that does not suit the installed numpy, say, should cost speed and no more.
            log.info("numba has no compiled %s.", search.__module__, exc_info=True)
            loading.set_result(search)

    loading = Future[object]()
    # Not a daemon: stopping the interpreter under LLVM can crash it.
    Thread(target=run, name=f"load {search.__module__}", daemon=False).start()
    return loading


def _compile_apart(search: FunctionType) -> None:
    """Fill numba's cache from another process, which finishes even if this ends."""
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", __name__, f"{search.__module__}:{search.__name__}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Linux would give a new session its own share of the CPU.
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        log.info("numba cannot compile %s (%s).", search.__module__, error)


def _load(search: FunctionType) -> object:
    """Return the search from numba's cache, or raise `LookupError`."""
    from numba.core import event

    class Refusal(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            raise LookupError("It has not been compiled yet.")

        def on_end(self, _: object) -> None:
            pass

    compiled = _twins(search)[search]
    with event.install_listener("numba:compile", Refusal()):
        _compile(search, compiled)
    return compiled


def _compile(function: FunctionType, twin: Any) -> None:
    """Compile for the declared types alone. numba would do it again for each constant argument."""
    import numba

    types = {int: numba.int64, bool: numba.boolean, Rows: numba.int16[:, ::1]}
    buffer = numba.typeof(array("q"))
    *kinds, _ = (types.get(kind, buffer) for kind in function.__annotations__.values())
    is_recursive = function.__name__ in function.__code__.co_names
    twin.compile(numba.int64(*kinds) if is_recursive else tuple(kinds))
    twin.disable_compile()


def _twins(search: FunctionType) -> dict[FunctionType, Any]:
    """Return what numba makes of a search and of all that it calls, each after those it calls."""
    import numba
    from numba.cpython.unsafe.numbers import leading_zeros

    functions = list(dict.fromkeys(_called_by(search)))
    twins: dict[FunctionType, Any] = {}
    # numba's cache watches only the search's own file, so its name says what else it rests on.
    facts: list[object] = []
    for function in functions:
        namespace: dict[str, Any] = {"__name__": function.__module__}
        twin = FunctionType(function.__code__, namespace)
        for name, value in _globals_of(function).items():
            if isinstance(value, FunctionType):
                namespace[name] = twins.get(value)
            elif value is _leading_zeros:
                namespace[name] = leading_zeros
            elif name == "narrow":
                namespace[name] = numba.int32
            else:
                namespace[name] = _constant(value)
                facts.append(value)
        facts.append(Path(function.__code__.co_filename).read_bytes())
        if function is search:
            twin.__qualname__ += blake2b(repr(facts).encode(), digest_size=6).hexdigest()
        # A search allocates nothing, so it is spared numba's counting of references.
        twins[function] = namespace[function.__name__] = numba.njit(
            twin, cache=function is search, nogil=True, no_cfunc_wrapper=True, _nrt=False
        )
    return twins


def _called_by(function: FunctionType) -> Iterator[FunctionType]:
    for value in _globals_of(function).values():
        if isinstance(value, FunctionType) and value is not function:
            yield from _called_by(value)
    yield function


def _globals_of(function: FunctionType) -> dict[str, Any]:
    loops = {"copy": _copy, "rank": _rank, "count_bits": _count_bits, "bit_length": _bit_length}
    known = function.__globals__ | loops
    names = (name for name in function.__code__.co_names if name in known)
    return {name: getattr(known[name], "loop", known[name]) for name in names}


def _constant(value: object) -> object:
    import numpy

    if isinstance(value, list):
        return numpy.array([_constant(each) for each in value], numpy.int64)
    return value - (1 << 64) if isinstance(value, int) and value >= 1 << 63 else value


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
    count, cells = int(cells < 0), cells & 0x7FFF_FFFF_FFFF_FFFF
    while cells:
        cells &= cells - 1
        count += 1
    return count


_leading_zeros: Any = object()
"""Stands for numba's function of that name."""


def _bit_length(cells: int) -> int:
    length: int = 64 - _leading_zeros(cells)
    return length


def _fill_cache(search: FunctionType) -> None:
    with Path(search.__code__.co_filename).open("rb") as source:
        if sys.platform != "win32":
            import fcntl

            os.nice(_NICENESS)
            fcntl.flock(source, fcntl.LOCK_EX)  # Of many that need it at once, one compiles it.
        try:
            _load(search)
        except LookupError:
            for function, twin in _twins(search).items():
                _compile(function, twin)


if __name__ == "__main__":
    _fill_cache(resolve_name(sys.argv[1]))
