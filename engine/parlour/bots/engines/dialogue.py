"""A conversation with another program, which may do anything at all."""

import atexit
import os
import re
import signal
import subprocess
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress

from parlour.core.errors import ParlourError
from parlour.core.text import quoted

_LONGEST_LINE, _MOST_LINES = 4096, 20_000
_KEPT_SECONDS = 20
_kept: dict[Hashable, tuple["Dialogue", threading.Timer]] = {}


class EngineFailed(ParlourError):
    """An engine could not be started, or hung, died or answered nonsense. It has been stopped."""


class Dialogue:
    """A running program's input and output."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.is_late = False
        self.is_new = True
        """Whether nothing has been said to it yet."""
        self._process = process

    def ask(self, commands: Sequence[str], answer: str) -> list[str]:
        """Send lines, and return what is said up to the first line that matches `answer`."""
        stdin, stdout = self._process.stdin, self._process.stdout
        said: list[str] = []
        self.is_new = False
        assert stdin
        assert stdout
        with suppress(OSError):  # It has ended, which reading then finds.
            print(*commands, sep="\n", file=stdin, flush=True)
        while len(said) < _MOST_LINES and (line := stdout.readline(_LONGEST_LINE)):
            said.append(line.strip())
            if re.fullmatch(answer, said[-1]):
                return said
        how = "took too long" if self.is_late else "gave no answer"
        raise EngineFailed(f"it {how}" + (f", after saying {quoted(said[-1])}" if said else ""))

    def stop(self, *, is_late: bool = False) -> None:
        """End the program, with any that it has started and that hold its output open."""
        self.is_late = self.is_late or is_late
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        """End the program, and wait for that."""
        self.stop()
        with suppress(BrokenPipeError):  # It would take the place of the engine's own failure.
            self._process.__exit__(None, None, None)
        self._process.wait()


@contextmanager
def dialogue(
    command: Sequence[str], seconds: float, kept_as: Hashable = None
) -> Iterator[Dialogue]:
    """Talk to a program for at most so long. No shell reads the command.

    With `kept_as`, it then waits a while for the next dialogue that is kept as the same.
    """
    talk = _take_kept(kept_as) or Dialogue(_start(command))
    deadline = threading.Timer(seconds, talk.stop, kwargs={"is_late": True})
    deadline.start()
    is_kept = False
    try:
        yield talk
        is_kept = kept_as is not None
    finally:
        deadline.cancel()
        if is_kept:
            _keep(kept_as, talk)
        else:
            talk.close()


def _start(command: Sequence[str]) -> "subprocess.Popen[str]":
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            errors="replace",
            process_group=0,  # Linux would give a new session its own share of the CPU.
        )
    except (OSError, ValueError) as error:
        raise EngineFailed(f"it cannot be started ({error})") from None


def _keep(key: Hashable, talk: Dialogue) -> None:
    expiry = threading.Timer(_KEPT_SECONDS, _close_kept, [key])
    expiry.daemon = True
    _close_kept(key)
    _kept[key] = talk, expiry
    expiry.start()


def _take_kept(key: Hashable) -> Dialogue | None:
    talk, expiry = _kept.pop(key, (None, None))
    if expiry:
        expiry.cancel()
    return talk


def _close_kept(key: Hashable) -> None:
    if talk := _take_kept(key):
        talk.close()


@atexit.register
def _close_all() -> None:
    for key in list(_kept):
        _close_kept(key)
