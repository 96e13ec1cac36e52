"""Chess: its rules against known answers, and the strength of its bots.

python -m tests.benchmarks.chess leaves
python -m tests.benchmarks.chess chess960
python -m tests.benchmarks.chess oracle                 (needs `pip install open_spiel`)
python -m tests.benchmarks.chess stockfish 1600 2000    (needs Stockfish, and Linux)
"""

import argparse
import os
import shutil
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean
from threading import Event, Thread

import chess.engine

from parlour import new_match
from parlour.bots import budget
from parlour.bots.chess.levels import ChessBot
from parlour.bots.chess.position import to_node
from parlour.bots.chess.search import search
from parlour.bots.compiler import fastest
from parlour.bots.effort import Effort
from parlour.games.chess.referee import to_board

STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"
LEAVES = (20, 400, 8902, 197281)
HOPELESS, HOPELESS_FOR = 400, 3
"""A game is stopped once a full-strength Stockfish has seen such a lead for so many moves."""
LEVEL, LEVEL_FOR, LEVEL_FROM = 15, 8, 35
"""From that move on, it is drawn once no greater lead has been seen for so many moves."""
UMPIRE = chess.engine.Limit(nodes=10_000)


def count_leaves(match, depth):
    if depth == 1:
        return len(match.legal_moves())
    count = 0
    for move in match.legal_moves():
        branch = match.branch()
        branch.play(move)
        count += count_leaves(branch, depth - 1)
    return count


def check_leaves():
    for depth, published in enumerate(LEAVES, 1):
        count = count_leaves(new_match("chess"), depth)
        print(f"depth {depth}: {count} leaves, and {published} are published")
        assert count == published


def ready_to_castle(seed):
    """Return a board of Chess960, reached by random play, on which the mover can castle."""
    rng = Random(seed)
    while True:
        board = chess.Board.from_chess960_pos(rng.randrange(960))
        for _ in range(40):
            if board.ply() > 5 and any(board.generate_castling_moves()):
                return board
            keeping = board.generate_legal_moves(~(board.kings | board.rooks) & chess.BB_ALL)
            if moves := [*keeping]:
                board.push(rng.choice(moves))


def check_chess960(positions, depth=3):
    def of_board(board, depth):
        count = 0
        for move in board.legal_moves if depth > 1 else ():
            board.push(move)
            count += of_board(board, depth - 1)
            board.pop()
        return count if depth > 1 else board.legal_moves.count()

    def of_node(node, depth):
        children = node.children().values()
        return sum(of_node(child, depth - 1) for child in children) if depth > 1 else len(children)

    for seed in range(positions):
        board = ready_to_castle(seed)
        match = new_match("chess960", fen=board.fen())
        theirs = of_board(board, depth)
        assert theirs == count_leaves(match, depth) == of_node(to_node(match.state.position), depth)
        print(f"{board.fen()}: {theirs} leaves", flush=True)


def check_against_open_spiel(games):
    """Compare every list of legal moves, every move's SAN, and every ending."""
    import pyspiel

    oracle, endings, plies = pyspiel.load_game("chess"), Counter(), 0
    for seed in range(games):
        rng, match, theirs = Random(seed), new_match("chess"), oracle.new_initial_state()
        while not match.is_over:
            board, before = theirs.board(), match.state
            actions = {
                pyspiel.chess.action_to_move(action, board).to_lan(): action
                for action in theirs.legal_actions()
            }
            legal = match.legal_moves()
            assert actions.keys() == set(legal), (seed, match.ply, str(theirs))
            match.play(move := rng.choice(legal))
            san = match.game.notate(before, move, match.state)
            assert san == theirs.action_to_string(actions[move]), (seed, match.ply, san)
            theirs.apply_action(actions[move])
        assert theirs.is_terminal(), (seed, match.result, str(theirs))
        white, black = theirs.returns()[::-1]  # OpenSpiel's player 0 is Black.
        assert white - black == 2 * (match.ranks[1] - match.ranks[0]), (seed, match.result)
        endings[match.state.ending.name.lower()] += 1
        plies += match.ply
    print(f"{games} games and {plies} plies agree: {dict(endings)}")


def play_game(players, umpire):
    """Return White's score. A player is a function from a match to a move."""
    match, leads = new_match("chess"), []
    while not match.is_over:
        match.play(players[match.seat](match))
        if match.seat == 0:
            score = umpire.analyse(to_board(match.state), UMPIRE)["score"]
            leads.append(score.white().score(mate_score=10_000))
            if min(leads[-HOPELESS_FOR:]) >= HOPELESS or max(leads[-HOPELESS_FOR:]) <= -HOPELESS:
                return float(leads[-1] > 0)
            if len(leads) >= LEVEL_FROM and max(map(abs, leads[-LEVEL_FOR:])) <= LEVEL:
                return 0.5
    return (1 + match.ranks[1] - match.ranks[0]) / 2


def open_stockfish():
    return chess.engine.SimpleEngine.popen_uci(STOCKFISH, timeout=120)


def cpu_seconds(engine):
    fields = Path(f"/proc/{engine.transport.get_pid()}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def think(engine, match):
    """Return Stockfish's move after a second of CPU time, so that load does not weaken it."""

    def watch():
        while not done.wait(0.02):
            if cpu_seconds(engine) >= most:
                thinking.stop()
                return

    board, done, most = chess.Board(), Event(), cpu_seconds(engine) + 1
    for move in match.moves:
        board.push_uci(move)
    limit = chess.engine.Limit(depth=100)
    thinking = engine.analysis(board, limit, game=match, info=chess.engine.INFO_NONE)
    (watcher := Thread(target=watch)).start()
    move = thinking.wait().move
    done.set()
    watcher.join()
    return move.uci()


def play_stockfish(elo, games, seed):
    """Play the expert against Stockfish, with a second of CPU time a move for each."""

    def ours(match):
        began = time.process_time()
        move = expert.advise(match.state, match.seat, 1).move
        our_seconds.append(time.process_time() - began)
        return move

    def theirs(match):
        began = cpu_seconds(engine)
        move = think(engine, match)
        their_seconds.append(cpu_seconds(engine) - began)
        return move

    fastest(search, wait=True)
    expert = ChessBot(new_match("chess").game, Random(seed))
    expert.effort, scores, our_seconds, their_seconds = Effort(), [], [], []
    with open_stockfish() as engine, open_stockfish() as umpire:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})
        for game in range(games):
            white = play_game((theirs, ours) if game % 2 else (ours, theirs), umpire)
            scores.append(1 - white if game % 2 else white)
            won, drawn, lost = map(scores.count, (1, 0.5, 0))
            print(
                f"UCI_Elo {elo}: won {won}, drew {drawn}, lost {lost}: {fmean(scores):.0%}. Over"
                f" {len(our_seconds)} moves the expert took {fmean(our_seconds):.2f} s of CPU time"
                f" a move, and Stockfish {fmean(their_seconds):.2f} s",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["leaves", "chess960", "oracle", "stockfish"])
    parser.add_argument("elo", type=int, nargs="*", default=[1600])
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    budget.monotonic = time.process_time
    if given.what == "leaves":
        check_leaves()
    elif given.what == "chess960":
        check_chess960(given.games or 20)
    elif given.what == "oracle":
        check_against_open_spiel(given.games or 1000)
    else:
        for elo in given.elo:
            play_stockfish(elo, given.games or 10, given.seed)


if __name__ == "__main__":
    main()
