"""Snake's figures: python -m tests.benchmarks.snake [moves|fills|duels|thinking|drawing]...

Times are CPU times. `fills` takes about ten seconds for each 30 × 30 game.
"""

import argparse
import tempfile
import tracemalloc
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time

from parlour import Level, load_match, save_match
from parlour.bots.snake import STRATEGIES
from parlour.games.snake.plain import SnakeGame
from parlour_tui.boards.snake import SnakeView
from parlour_tui.boards.view import Scene
from parlour_tui.drawing.difference import difference
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in
from tests.games.snake.positions import WAYS, play, start


def timed(work, *arguments):
    before = process_time()
    result = work(*arguments)
    return process_time() - before, result


def tour(side):
    """Return the cells of a circuit of a whole board with even sides, from its top left."""
    rows = (range(1, side)[:: -1 if row % 2 else 1] for row in range(side))
    zigzag = [(row, col) for row, cols in enumerate(rows) for col in cols]
    return [(0, 0), *zigzag, *((row, 0) for row in range(side - 1, 0, -1))]


def tour_moves(side):
    pairs = pairwise([*tour(side), (0, 0)])
    return [WAYS[row - old_row, col - old_col] for (old_row, old_col), (row, col) in pairs]


def moves():
    side, lengths = 120, (10, 10_000)
    lap = tour_moves(side)
    games = {length: SnakeGame(side, side, tour(side)[1:length]) for length in lengths}
    laps = {length: [] for length in lengths}
    for _ in range(8):
        for length, game in games.items():
            laps[length].append(timed(list, map(game.move, lap))[0])
    for length, game in games.items():
        assert (len(game.snake()), game.is_over()) == (length, False)
        print(f"length {length:>6,}: {min(laps[length][1:]) / len(lap) * 1e6:.1f} µs a move")


def fills(games):
    for side, count in ((10, 100), (30, games)):
        steps, seconds = [], 0
        for seed in range(count):
            match = start(seed=seed, width=side, height=side)
            seconds += timed(partial(play, match, "expert", seed=seed))[0]
            if match.state.covered == side * side:
                steps.append(match.state.ticks)
        print(
            f"{side} × {side}: filled {len(steps)} of {count} in {fmean(steps):,.0f} steps"
            f" (standard error {stdev(steps) / len(steps) ** 0.5:,.0f}, most {max(steps):,}),"
            f" {seconds / count:.2f} s a game"
        )
    keep(match)


def keep(match):
    def replay(loaded):
        return sum(1 for _ in loaded.history())

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "snake.toml"
        saving, _ = timed(save_match, match, path)
        loading, loaded = timed(load_match, path)
        replaying, plies = timed(replay, loaded)
        assert (loaded.state, plies) == (match.state, match.ply)
        tracemalloc.start()
        replay(load_match(path))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{plies:,} moves in {path.stat().st_size / 1024:,.0f} KB: save {saving:.2f} s,"
            f" load {loading:.2f} s, replay {replaying:.2f} s, peak {peak / 2**20:.1f} MB"
        )


def duels(games):
    for better, worse in (("smart", "basic"), ("expert", "basic"), ("expert", "smart")):
        wins = draws = 0
        for seed in range(games):
            seat = seed % 2
            levels = (worse, better) if seat else (better, worse)
            ranks = play(start(2, seed, width=16, height=12), *levels, seed=seed).ranks
            wins, draws = wins + (ranks[1 - seat] == 2), draws + (ranks == (1, 1))
        print(f"{better} against {worse}: {wins} wins and {draws} draws in {games}")


def thinking():
    """Ask a fresh bot once a tick, with half a tick to answer, on the largest board."""
    side = 60
    cells, lap = tour(side), tour_moves(side)
    for length in (10, 1000, 3000):
        match = start(width=side, height=side, food=[*cells[1:length], cells[length + 400]])
        for move in lap[: length - 1]:
            match.play(move)
        for level in (Level.BASIC, Level.SMART, Level.EXPERT):
            branch, times = match.branch(), []
            while len(times) < 40 and branch.state.food is not None and not branch.is_over:
                bot = STRATEGIES[level](branch.game, Random(0))
                seconds, advice = timed(bot.advise, branch.state, 0, 0.05)
                branch.play(advice.move)
                times.append(seconds * 1000)
            print(f"length {length}, {level}: mean {fmean(times):.2f} ms, most {max(times):.2f} ms")


def drawing():
    look = Look(built_in())
    for players in (1, 2, 4):
        match = play(start(players), *["smart"] * players, until=lambda state: state.ticks == 300)
        for room in ((60, 21), (92, 37), (170, 57)):
            view = SnakeView(match.game, look, match.names)
            old, sent, seconds = view.paint(Scene(match.game.start()), *room), 0, 0
            for _, state in match.history():
                spent, new = timed(view.paint, Scene(state), *room)
                sent += len(difference(old, new, 0, 2, look).encode())
                old, seconds = new, seconds + spent
            ticks = match.state.ticks
            print(
                f"{players} in {room[0]} × {room[1]}: {sent / ticks:.0f} bytes"
                f" and {seconds / ticks * 1000:.2f} ms a tick"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--games", type=int, default=20, help="30 × 30 fills, and duels a pair")
    arguments = parser.parse_args()
    parts = {
        "moves": moves,
        "fills": lambda: fills(arguments.games),
        "duels": lambda: duels(arguments.games),
        "thinking": thinking,
        "drawing": drawing,
    }
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    for name in arguments.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
