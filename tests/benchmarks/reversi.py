"""Reversi's rules against known answers, and the strength of its bots.

python -m tests.benchmarks.reversi leaves
python -m tests.benchmarks.reversi oracle          (needs `pip install open_spiel`)
python -m tests.benchmarks.reversi endgames FILE   (Edax's problem/fforum-1-19.obf)
python -m tests.benchmarks.reversi rhino [-- ITS OPTIONS]   (needs Debian's grhino)
"""

import argparse
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean

from parlour import make_bot, new_match
from parlour.bots import budget
from parlour.bots.reversi import STRATEGIES
from parlour.core.player import Level
from parlour.games.reversi import Reversi, State
from parlour.games.reversi.board import NAMES, PASS

LEAVES = (4, 12, 56, 244, 1396, 8200, 55092)
OPENING_PLIES = 4


def count_leaves(match, depth):
    if depth == 0 or match.is_over:
        return 1
    leaves = 0
    for move in match.legal_moves():
        child = match.branch()
        child.play(move)
        leaves += count_leaves(child, depth - 1)
    return leaves


def check_leaves(options):
    for depth, known in enumerate(LEAVES, 1):
        leaves = count_leaves(new_match("reversi"), depth)
        print(f"depth {depth}: {leaves} leaves", flush=True)
        assert leaves == known


def compare_with_oracle(options):
    import pyspiel

    oracle, rng, moves = pyspiel.load_game("othello"), Random(0), Counter()
    names = (*NAMES, PASS)
    for _ in range(options.games or 1000):
        match, mirror = new_match("reversi"), oracle.new_initial_state()
        while not mirror.is_terminal():
            assert match.seat == mirror.current_player()
            assert match.legal_moves() == [names[action] for action in mirror.legal_actions()]
            action = rng.choice(mirror.legal_actions())
            match.play(names[action])
            mirror.apply_action(action)
            rows = re.findall(r"^\d ([-xo ]+) \d$", mirror.observation_string(0), re.MULTILINE)
            owners = [{"x": 0, "o": 1}.get(sign) for sign in " ".join(rows).split()]
            assert owners == list(map(match.state.owner, range(64)))
        assert match.ranks == tuple(1 + (score < 0) for score in mirror.returns())
        moves.update(match.moves)
    print(f"All agree: {moves.total():,} moves, of which {moves[PASS]} are passes.")


def solve_endgames(options):
    """Each line is 64 squares, the side to move, and every move's margin: `...; G8:+18; H1:+12`."""
    times = []
    for number, line in enumerate(options.file.read_text().strip().splitlines(), 1):
        squares, side = line.split(";")[0].split()
        known = {move.lower(): int(margin) for move, margin in re.findall(r"(\w\d):(\S+);", line)}
        discs = tuple(sum(1 << n for n in range(64) if squares[n] == sign) for sign in "XO")
        state, started = State(discs, "XO".index(side)), time.process_time()
        found = STRATEGIES[Level.EXPERT](Reversi(), Random(0)).best_line(state, 600)
        times.append(time.process_time() - started)
        move = NAMES[found.move]
        print(f"{number}: {move} {found.margin:+} in {times[-1]:.1f} s", flush=True)
        assert found.margin == known[move] == max(known.values())
    print(f"All exact, in {fmean(times):.1f} s on average and {max(times):.1f} s at most.")


@contextmanager
def rhino(arguments):
    """Give a function that asks gtp-rhino for its move in a match."""
    program = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([program, *arguments], **pipes) as process:

        def ask(command):
            print(command, file=process.stdin, flush=True)
            reply, _ = process.stdout.readline(), process.stdout.readline()
            assert reply.startswith("="), (command, reply)
            return reply[1:].strip().lower()

        def choose(match):
            ask("clear_board")
            for ply, move in enumerate(match.moves):
                if move != PASS:
                    ask(f"play {'bw'[ply % 2]} {move}")
            return ask(f"genmove {'bw'[match.seat]}")

        ask("boardsize 8")
        yield choose
        ask("quit")


def contest(title, ours, theirs, games):
    """Play each of some random openings with both colours."""
    margins = []
    for number in range(games):
        match, rng, seat = new_match("reversi"), Random(number // 2), number % 2
        for _ in range(OPENING_PLIES):
            match.play(rng.choice(match.legal_moves()))
        while not match.is_over:
            choose = ours if match.seat == seat else theirs
            match.play(match.game.forced_move(match.state) or choose(match))
        margins.append(match.state.counts[seat] - match.state.counts[1 - seat])
        print(f"{margins[-1]:+}", end=" ", file=sys.stderr, flush=True)
    won, drawn = sum(margin > 0 for margin in margins), margins.count(0)
    print(
        f"{title}: won {won}, drew {drawn}, lost {games - won - drawn},"
        f" {(won + drawn / 2) / games:.0%}, by {fmean(margins):+.1f} discs",
        flush=True,
    )


def challenge_rhino(options):
    with rhino(options.arguments) as rival:
        expert = make_bot("expert", options.seconds, seed=0).choose
        contest(" ".join(["gtp-rhino", *options.arguments]), expert, rival, options.games or 20)


def main():
    # Thinking by CPU time keeps the result the same on a busy machine.
    budget.monotonic = time.process_time
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int)
    parser.add_argument("--seconds", type=float, default=1.0)
    commands = parser.add_subparsers(required=True)
    runs = {
        "leaves": check_leaves,
        "oracle": compare_with_oracle,
        "endgames": solve_endgames,
        "rhino": challenge_rhino,
    }
    for name, run in runs.items():
        commands.add_parser(name).set_defaults(run=run)
    commands.choices["endgames"].add_argument("file", type=Path)
    commands.choices["rhino"].add_argument("arguments", nargs="*")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
