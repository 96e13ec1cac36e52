"""One short conversation with another program, which may do anything at all."""

import os
import re
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from parlour.core.errors import ParlourError
from parlour.core.text import quoted

_LONGEST_LINE, _MOST_LINES = 4096, 20_000


class EngineFailed(ParlourError):
    """An engine could not be started, or hung, died or answered nonsense. It has been stopped."""


class Dialogue:
    """A running program's input and output."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.is_late = False
        self._process = process

    def ask(self, commands: Sequence[str], answer: str) -> list[str]:
        """Send lines, and return what is said up to the first line that matches `answer`."""
        stdin, stdout = self._process.stdin, self._process.stdout
        said: list[str] = []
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


@contextmanager
def dialogue(command: Sequence[str], seconds: float) -> Iterator[Dialogue]:
    """Run a program for at most so long. No shell reads the command."""
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            errors="replace",
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise EngineFailed(f"it cannot be started ({error})") from None
    talk = Dialogue(process)
    deadline = threading.Timer(seconds, talk.stop, kwargs={"is_late": True})
    deadline.start()
    with process:
        try:
            yield talk
        finally:
            deadline.cancel()
            talk.stop()
            assert process.stdin
            with suppress(BrokenPipeError):  # It would take the place of the engine's own failure.
                process.stdin.close()
