"""Saving, listing, loading and replaying a very long game: python -m tests.benchmarks.saves"""

import tempfile
import time
from pathlib import Path

from parlour import new_match
from parlour.files.saves import describe_save, load_match, save_match

SIDE = 30
TICKS = 50_000


def long_match():
    """Steer a snake round a circuit of the whole board, on which it cannot crash."""
    across, back = ["right"] * (SIDE - 2), ["left"] * (SIDE - 2)
    rows = [*across, "down", *back, "down"] * (SIDE // 2)
    circuit = ["right", *rows[:-1], "left", *["up"] * (SIDE - 1)]
    match = new_match("snake", seed=1, width=SIDE, height=SIDE)
    for tick in range(TICKS):
        match.play(circuit[tick % len(circuit)])
    return match


def timed(label, work):
    start = time.process_time()
    result = work()
    print(f"{label:<8}{time.process_time() - start:6.2f} s of CPU")
    return result


def main():
    match = long_match()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "snake.toml"
        timed("save", lambda: save_match(match, path))
        timed("list", lambda: describe_save(path.read_bytes(), path.name))
        loaded = timed("load", lambda: load_match(path))
        timed("replay", lambda: sum(1 for _ in loaded.history()))
        assert loaded.state == match.state
        print(f"{TICKS:,} ticks in {path.stat().st_size / 1024:,.0f} KB")


if __name__ == "__main__":
    main()
