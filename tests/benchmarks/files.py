"""What the costliest files take to refuse, under a cap of 1 GB: python -m tests.benchmarks.files"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from parlour.core.parsing import MB, TOML_LIMIT
from parlour.files.saves import SAVE_LIMIT
from parlour.games.ladders.files import BOARD_LIMIT
from tests.files.costly import BOARDS, SAVES, filled

CIRCLING = (
    'version = 1\npreset = "snake"\nseats = [{ name = "al" }]\nrules.food = []\nlog.moves = [',
    '"right","down","left","up",',
    "]",
)


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MB, 1024 * MB))


def measure(label, data, *command):
    """Print the command's CPU time, peak memory and last words on this file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(data)
        process = subprocess.Popen(
            [sys.executable, "-m", "parlour_tui", *command, "file"],
            cwd=folder,
            preexec_fn=cap,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        lines = process.stderr.read().splitlines()
        _, _, used = os.wait4(process.pid, 0)
    said = f"{len(lines)} LINES" if len(lines) > 1 else "".join(lines)[:70]
    seconds = used.ru_utime + used.ru_stime
    print(f"{label:<32}{seconds:5.1f} s{used.ru_maxrss / 1024:5.0f} MB  {said}", flush=True)


def main():
    for size in (SAVE_LIMIT, TOML_LIMIT):
        for name, shape in SAVES.items():
            measure(f"{name}, {size // 1024:,} KB", filled(*shape, size), "replay")
    for name, shape in BOARDS.items():
        measure(f"board: {name}", filled(*shape, BOARD_LIMIT), "board", "export")
    measure("a real save of 8 MB", filled(*CIRCLING), "replay", "--json")


if __name__ == "__main__":
    main()
