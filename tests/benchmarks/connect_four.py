"""Judge the Connect Four solver and expert. All but `scores` need `pip install bitbully`.

Run as `python -m tests.benchmarks.connect_four COMMAND`. FOLDER holds Pascal Pons' six test sets,
`Test_L3_R1` to `Test_L1_R3`. Each command exits with 1 if it misses its target.
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from parlour.bots.compiler import OFF_SWITCH, fastest
from parlour.bots.connect_four import Expert, Outcome, search
from parlour.bots.connect_four.book import built_in_book
from parlour.bots.connect_four.position import Position
from parlour.bots.connect_four.search import reaches
from parlour.bots.connect_four.solver import Solver

# How many positions to solve from the top of each set: in plain Python, and compiled.
SAMPLES = {
    "L3_R1": (1000, 1000),
    "L2_R1": (1000, 1000),
    "L2_R2": (100, 1000),
    "L1_R1": (200, 1000),
    "L1_R2": (10, 200),
    "L1_R3": (0, 20),
}
RACES = {"L2_R2": 1000, "L1_R2": 200}
# As many entries as bitbully's table has, near enough.
TABLE_SIZE = 4_194_301
MISTAKE_RATES = (0, 0.05, 0.1, 0.25, 0.5)


def read_set(folder, name, count):
    lines = (folder / f"Test_{name}").read_text().splitlines()[:count]
    return [([int(c) - 1 for c in moves], int(score)) for moves, score in map(str.split, lines)]


def compiled_search():
    compiled = fastest(reaches, wait=True)
    if compiled is search.reaches:
        sys.exit(f"This needs numba: install parlour[fast] and unset {OFF_SWITCH}.")
    return compiled


def timed(call, *arguments):
    started = time.process_time()
    return call(*arguments), time.process_time() - started


def outcome_of(score):
    return Outcome((score > 0) - (score < 0))


def scores(folder):
    """Compare exact scores with the published ones, in plain Python and compiled."""
    missed = False
    for index, (mode, run) in enumerate(
        {"plain": search.reaches, "numba": compiled_search()}.items()
    ):
        for name, counts in SAMPLES.items():
            if cases := read_set(folder, name, counts[index]):
                solver = Solver(run, TABLE_SIZE)
                found = [timed(solver.score, Position.after(columns)) for columns, _ in cases]
                wrong = sum(got != want for (got, _), (_, want) in zip(found, cases, strict=True))
                seconds = sum(each for _, each in found)
                print(
                    f"{mode} {name}: {wrong} wrong of {len(cases)}, "
                    f"{1000 * seconds / len(cases):.2f} ms each, "
                    f"{solver.nodes / seconds:,.0f} nodes a second",
                    flush=True,
                )
                missed |= wrong > 0
    return missed


def speed(folder):
    """Race bitbully, without its book, to the exact score. Both start from an empty table."""
    from bitbully import BitBully, Board

    compiled, peer = compiled_search(), BitBully(opening_book=None)
    missed = False
    for name, count in RACES.items():
        ours = theirs = 0
        for columns, score in read_set(folder, name, count):
            our_score, seconds = timed(Solver(compiled, TABLE_SIZE).score, Position.after(columns))
            ours += seconds
            peer.reset_transposition_table()
            their_score, seconds = timed(peer.mtdf, Board(columns))
            theirs += seconds
            missed |= not our_score == their_score == score
        print(
            f"{name}, {count} positions: {1000 * ours / count:.2f} ms each against bitbully's "
            f"{1000 * theirs / count:.2f} ms, a ratio of {ours / theirs:.2f}",
            flush=True,
        )
        missed |= ours > 2 * theirs
    return missed


def book():
    """Walk the book from the start, and have bitbully check each move and outcome."""
    from bitbully import BitBully, Board

    judge, entries = BitBully(), built_in_book()
    waiting, seen, wrong = [[], *([column] for column in range(7))], set(), 0
    while waiting:
        columns = waiting.pop()
        position = Position.after(columns)
        key = min(position.key, position.mirrored().key)
        if key in seen or not (entry := entries.look_up(position)):
            continue
        seen.add(key)
        board = Board(columns)
        kept = outcome_of(judge.score_move(board, entry.column))
        best = kept if kept is Outcome.WIN else outcome_of(judge.mtdf(board))
        wrong += not entry.outcome == kept == best
        board.play(entry.column)
        for reply in board.legal_moves():
            if not board.play_on_copy(reply).is_game_over():
                waiting.append([*columns, entry.column, reply])
    print(f"{wrong} wrong among the {len(seen):,} entries reached, of {len(entries):,}")
    return wrong > 0 or len(seen) != len(entries)


def games(count, seconds, forget):
    """Play the plain-Python expert against bitbully with mistakes mixed in, judging every move."""
    from bitbully import BitBully, Board

    os.environ[OFF_SWITCH] = "1"
    judge, tally, played, slowest = BitBully(), Counter(), set(), 0
    for number in range(count):
        rng, seat = Random(number), number % 2
        mistake_rate = MISTAKE_RATES[number // 2 % len(MISTAKE_RATES)]
        expert, board, columns = Expert(), Board(), []
        while not board.is_game_over():
            options = judge.score_all_moves(board)
            if len(columns) % 2 == seat:
                expert = Expert() if forget else expert
                started = time.monotonic()
                verdict = expert.decide(columns, seconds)
                slowest = max(slowest, time.monotonic() - started)
                tally.update(_judge_verdict(verdict, options, columns))
                column = verdict.column
            else:
                column = _rival_move(options, rng, mistake_rate if len(columns) > 1 else 0.8)
            board.play(column)
            columns.append(column)
        result = "drawn" if not board.has_win() else "won" if len(columns) % 2 != seat else "lost"
        tally[f"{result} as {('first', 'second')[seat]}"] += 1
        played.add(tuple(columns))
    faults = {name: tally.pop(name, 0) for name in ("given away", "wrong claims", "unproven")}
    print(f"{len(played)} different games of {count}; the slowest move took {slowest:.2f} s")
    print(", ".join(f"{n} {name}" for name, n in [*sorted(tally.items()), *faults.items()]))
    return faults["given away"] + faults["wrong claims"] > 0


def _rival_move(options, rng, mistake_rate):
    """Keep the outcome, or else err by any move; either way, put up a long fight if possible."""
    best = max(options.values())
    if rng.random() < mistake_rate:
        return rng.choice(
            [column for column in sorted(options) if options[column] >= min(best, 0) - 6]
        )
    return rng.choice(
        [
            column
            for column, score in sorted(options.items())
            if outcome_of(score) == outcome_of(best) and (best > 0 or score >= best - 1)
        ]
    )


def _judge_verdict(verdict, options, columns):
    best, chosen = max(options.values()), options[verdict.column]
    yield "moves"
    if outcome_of(chosen) < outcome_of(best):
        print(f"Gave away a {outcome_of(best).name.lower()} after {columns}")
        yield "given away"
    if verdict.outcome is None:
        yield "unproven"
    elif verdict.outcome != outcome_of(best) or (
        verdict.moves_left
        and not best == chosen == Position.after(columns).win_score(verdict.moves_left)
    ):
        yield "wrong claims"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run in (scores, speed, book, games):
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.set_defaults(run=run)
        if run in (scores, speed):
            command.add_argument("folder", type=Path)
        elif run is games:
            command.add_argument("--count", type=int, default=100)
            command.add_argument("--seconds", type=float, default=1.0)
            command.add_argument("--forget", action="store_true", help="a new expert each move")
    arguments = vars(parser.parse_args())
    return int(arguments.pop("run")(**arguments))


if __name__ == "__main__":
    sys.exit(main())
