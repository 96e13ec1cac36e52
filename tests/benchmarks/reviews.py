"""How true reviews are, by Stockfish for chess and by a much longer search for other games.

    python -m tests.benchmarks.reviews chess --games 50 --keep FILE
    python -m tests.benchmarks.reviews reversi --games 10 --seconds 3 --keep FILE

The file keeps the judged games for later runs. `PARLOUR_NO_NUMBA=1` measures the plain searches.
Our searches are held to CPU time, so that load changes nothing.
"""

import argparse
import json
import math
import time
from collections import Counter
from pathlib import Path
from random import Random

import chess.engine

from parlour import Level, make_bot, new_match
from parlour.bots import budget, review
from parlour.bots.bot import find_strategy
from parlour.bots.chess.search import search
from parlour.bots.compiler import fastest
from parlour.bots.review import Grade
from tests.benchmarks.chess import open_stockfish

GRAVE, HARMLESS = 0.15, 0.04
DEPTH = 14
LONGEST = 120


def club_game_of_chess(seed):
    """Return the moves of Stockfish against itself at low skill, and what each one loses."""
    rng, match, board = Random(seed), new_match("chess"), chess.Board()
    skills, chances, bests = [rng.randint(1, 5) for _ in range(2)], [], []
    with open_stockfish() as engine:
        while not match.is_over and match.ply < LONGEST:
            skill = {"Skill Level": skills[match.seat]}
            board.push(engine.play(board, chess.engine.Limit(depth=6), options=skill).move)
            match.play(board.peek().uci())
        for _ in range(match.ply + 1):
            found = engine.analyse(board, chess.engine.Limit(depth=DEPTH))
            lead = found["score"].relative.score(mate_score=10_000)
            chances.insert(0, 1 / (1 + math.exp(-0.00368208 * lead)))
            bests.insert(0, next((move.uci() for move in found.get("pv", ())), None))
            if board.move_stack:
                board.pop()
    losses = [
        0 if move == bests[ply] else chances[ply] + chances[ply + 1] - 1
        for ply, move in enumerate(match.moves)
    ]
    return {"moves": match.moves, "losses": losses, "chances": chances}


def club_game(preset, seed, seconds):
    """Return the moves of two middling bots, and what a long search says that each one loses."""
    rng, match, losses = Random(seed), new_match(preset), []
    bots = [make_bot(rng.randint(3, 5), seed=rng.random()) for _ in range(2)]
    expert = find_strategy(match.game, Level.EXPERT)(match.game, rng)
    while not match.is_over and match.ply < LONGEST:
        move = bots[match.seat].choose(match)
        judged = expert.weigh(match.state, match.seat, seconds, most=1, including=move)
        played = next((each for each in judged if each.move == move), None)
        losses.append(played and judged[0].chance - played.chance)
        match.play(move)
    return {"moves": match.moves, "losses": losses}


def judged_games(preset, count, seconds, file):
    kept = [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []
    for seed in range(len(kept), count):
        is_chess = preset == "chess"
        kept.append(club_game_of_chess(seed) if is_chess else club_game(preset, seed, seconds))
        with file.open("a") as lines:
            print(json.dumps(kept[-1]), file=lines)
    return kept[:count]


def measure(preset, games):
    counts, began = Counter(), time.process_time()
    for number, game in enumerate(games, 1):
        match = new_match(preset)
        for move in game["moves"]:
            match.play(move)
        *_, done = review.review_match(match)
        for ply, loss in enumerate(game["losses"]):
            if loss is not None:
                is_marked = done.moves[ply].grade in (Grade.MISTAKE, Grade.BLUNDER)
                counts["marks"] += is_marked
                if loss < HARMLESS if is_marked else loss >= GRAVE:
                    move = done.moves[ply]
                    chances = f"{move.best.chance:.2f} to {move.played.chance:.2f}"
                    print(f"  ply {ply}: {move.played.move} loses {loss:.2f}, not {chances}")
                counts["false"] += is_marked and loss < HARMLESS
                counts["grave"] += loss >= GRAVE
                counts["found"] += is_marked and loss >= GRAVE
        counts["plies"] += match.ply
        print(
            f"{number} games: {counts['found']} of {counts['grave']} grave moves are marked;"
            f" {counts['false']} of {counts['marks']} marks are on harmless ones;"
            f" {80 * (time.process_time() - began) / counts['plies']:.1f} s for 40 moves",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("preset")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=3, help="a move, for the longer search")
    parser.add_argument("--keep", type=Path, required=True)
    parser.add_argument("--skip", type=int, default=0, help="so many of the first games")
    given = parser.parse_args()
    budget.monotonic = review.monotonic = time.process_time
    fastest(search, wait=True)
    measure(
        given.preset,
        judged_games(given.preset, given.games, given.seconds, given.keep)[given.skip :],
    )


if __name__ == "__main__":
    main()
