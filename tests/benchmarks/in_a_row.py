"""The strength of the in-a-row bots, and the cost of the board.

python -m tests.benchmarks.in_a_row levels
python -m tests.benchmarks.in_a_row mcts gomoku    (needs `pip install open_spiel`)
python -m tests.benchmarks.in_a_row board
"""

import argparse
import time
from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

from parlour import Level, make_bot, new_match
from parlour.bots import budget
from parlour.bots.arena import play_bouts, tally
from parlour.games.catalog import find_preset
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.output import escape
from parlour_tui.drawing.themes import built_in

SET_UPS = [
    ("tic-tac-toe", 2, {}),
    ("connect-four", 2, {}),
    ("gomoku", 2, {}),
    ("connect-four", 2, {"width": 9, "height": 7}),
    ("gomoku", 3, {"size": 8, "k": 4}),
    ("connect-four", 3, {"width": 9, "height": 7}),
]
ROOMS = [(60, 21), (92, 37), (170, 57)]


def compare_levels(games, seconds):
    """Seat each level against the one below, which takes all the other seats."""
    # Thinking by CPU time keeps the result the same on a busy machine.
    budget.monotonic = time.process_time
    for preset, players, rules in SET_UPS:
        for upper, lower in ((Level.SMART, Level.BASIC), (Level.EXPERT, Level.SMART)):
            levels = [upper] + [lower] * (players - 1)
            bouts = play_bouts(find_preset(preset), levels, rules, seconds, Random(1))
            total = tally(islice(bouts, games), players)
            print(
                f"{preset} {rules or ''}, {players} players: {upper} {total.wins[0]},"
                f" {lower} {list(total.wins[1:])}, drawn {total.draws}",
                flush=True,
            )


def challenge_mcts(preset, games, seconds):
    """Play the expert against OpenSpiel's C++ MCTS, with the same time for each move."""
    import pyspiel

    rival_game = pyspiel.load_game(preset.replace("-", "_"))
    results, walls, cpus = Counter(), ([], []), ([], [])
    for number in range(games):
        match, mirror = new_match(preset), rival_game.new_initial_state()
        # Both programs number their moves in reading order.
        moves = match.legal_moves()
        expert, expert_seat = make_bot("expert", seconds, seed=number), number % 2
        evaluator = pyspiel.RandomRolloutEvaluator(1, number)
        mcts = pyspiel.MCTSBot(
            rival_game, evaluator, 2, 10**9, 1000, True, number, False, max_wall_clock_time=seconds
        )
        while not match.is_over:
            is_rival = match.seat != expert_seat
            wall, cpu = time.perf_counter(), time.process_time()
            move = moves[mcts.step(mirror)] if is_rival else expert.choose(match)
            walls[is_rival].append(time.perf_counter() - wall)
            cpus[is_rival].append(time.process_time() - cpu)
            match.play(move)
            mirror.apply_action(moves.index(move))
        lead = match.ranks[1 - expert_seat] - match.ranks[expert_seat]
        assert mirror.is_terminal()
        assert mirror.returns()[expert_seat] == lead
        results[("first", "second")[expert_seat], ("drawn", "won", "lost")[lead]] += 1
    won = results["first", "won"] + results["second", "won"]
    print(f"{preset}: expert won {won} of {games} at {seconds} s a move.", dict(results))
    for name, wall, cpu in zip(("expert", "MCTS"), walls, cpus, strict=True):
        print(f"  {name}: {fmean(cpu):.3f} s of CPU a move, slowest {max(wall):.3f} s by the clock")


def measure_board():
    """Time a repaint after each move of some games, and count the bytes that it changes."""
    look = Look(built_in())
    for preset in ("tic-tac-toe", "connect-four", "gomoku"):
        for room in ROOMS:
            times, sizes = [], []
            for seed in range(10):
                match, bot = new_match(preset), make_bot("smart", seed=seed)
                view = view_for(match.game, look, match.names)
                before = view.paint(Scene(match.state, (0,)), *room)
                while not match.is_over and match.ply < 40:
                    match.play(bot.choose(match))
                    scene = Scene(match.state, (0,) if match.seat == 0 else ())
                    start = time.process_time()
                    after = view.paint(scene, *room)
                    times.append(time.process_time() - start)
                    sizes.append(changed_bytes(before, after, look))
                    before = after
            print(
                f"{preset} in {room[0]} × {room[1]}: {fmean(times) * 1e3:.2f} ms of CPU a paint,"
                f" {fmean(sizes):,.0f} bytes a move, at most {max(sizes):,}"
            )


def changed_bytes(before, after, look):
    """Count what a terminal must be sent to turn one canvas into the other."""
    output, pen, cursor = [], None, None
    for y, (old, new) in enumerate(zip(before.rows, after.rows, strict=True)):
        for x, cell in enumerate(new):
            if cell != old[x]:
                output.append("" if cursor == (x, y) else f"\x1b[{y + 1};{x + 1}H")
                output.append(cell[0] if cell[1] == pen else escape(cell[1], look) + cell[0])
                pen, cursor = cell[1], (x + 1, y)
    return len("".join(output).encode())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["levels", "mcts", "board"])
    parser.add_argument("preset", nargs="?", choices=["connect-four", "gomoku"], default="gomoku")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=1.0)
    given = parser.parse_args()
    if given.what == "levels":
        compare_levels(given.games, given.seconds)
    elif given.what == "mcts":
        challenge_mcts(given.preset, given.games, given.seconds)
    else:
        measure_board()


if __name__ == "__main__":
    main()
