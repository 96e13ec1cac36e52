"""Judge the rules and the bots of checkers. `oracle` and `mcts` need `pip install open_spiel`.

Run as `python -m tests.benchmarks.checkers COMMAND`. Each exits with 1 if it misses its target.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import takewhile
from random import Random

from parlour import new_match
from parlour.bots import budget
from parlour.bots.checkers.strategy import CheckersStrategy
from parlour.bots.checkers.tree import CheckersTree
from parlour.games.checkers.position import SQUARES, cell_of
from parlour.games.checkers.state import Ending

LEAVES = (7, 49, 302, 1469, 7361, 36768, 179740)
"""The known numbers of leaves of the game tree, from depth 1."""
# OpenSpiel names squares as chess does, from the first player's side.
NUMBERS = {f"{'hgfedcba'[cell_of(n)[1]]}{cell_of(n)[0] + 1}": n for n in SQUARES}
SIGNS = {"black man": "o", "black king": "8", "white man": "+", "white king": "*", "None": "."}


def count_leaves(match, depth):
    """Count the lines of so many moves, making every one of them through `Match`."""
    if depth == 0:
        return 1
    leaves = 0
    for move in match.legal_moves():
        branch = match.branch()
        branch.play(move)
        leaves += count_leaves(branch, depth - 1)
    return leaves


def whole_moves(state, path=()):
    """Join OpenSpiel's single jumps into whole moves, and give each with the state after it."""
    moves = {}
    for action in state.legal_actions():
        name, child = state.action_to_string(action), state.child(action)
        longer = (*(path or [NUMBERS[name[:2]]]), NUMBERS[name[2:]])
        is_jump = abs(int(name[1]) - int(name[3])) == 2
        if child.current_player() == state.current_player():
            moves |= whole_moves(child, longer)
        else:
            moves[("x" if is_jump else "-").join(map(str, longer))] = child
    return moves


def has_same_pieces(state, position):
    rows = str(state).splitlines()
    return all(
        rows[8 - int(name[1])]["abcdefgh".index(name[0]) + 1] == SIGNS[str(position.piece_on(n))]
        for name, n in NUMBERS.items()
    )


def leaves(given):
    """Count the leaves of the game tree to depth 7."""
    found = tuple(count_leaves(new_match("checkers"), depth + 1) for depth in range(len(LEAVES)))
    print(*found)
    return found == LEAVES


def oracle(given):
    """Play random games here and in OpenSpiel, comparing moves, pieces and results."""
    import pyspiel

    rng, endings, plies = Random(1), Counter(), 0
    for _ in range(given.games or 1000):
        match, state = new_match("checkers"), pyspiel.load_game("checkers").new_initial_state()
        while not (match.is_over or state.is_terminal()):
            theirs = whole_moves(state)
            assert sorted(theirs) == sorted(match.legal_moves()), match.moves
            match.play(move := rng.choice(sorted(theirs)))
            state, plies = theirs[move], plies + 1
            assert has_same_pieces(state, match.state.position), match.moves
        if state.is_terminal() and state.returns() == [0, 0]:
            assert not any("x" in move for move in match.moves[-40:]), match.moves
            endings["OpenSpiel's draw after 40 plies without a capture"] += 1
        elif match.state.ending is Ending.REPETITION:
            endings["our draw by repetition"] += 1
        else:
            assert match.ranks == tuple(1 if each > 0 else 2 for each in state.returns())
            endings["the same winner"] += 1
    print(f"{plies:,} moves agree. Endings: {dict(endings)}")
    return True


class Mcts:
    """OpenSpiel's search, with as many playouts as have lately taken it `seconds` of CPU."""

    def __init__(self, seconds, seed):
        self.seconds, self.rng, self.playouts = seconds, Random(seed), round(2000 * seconds)

    def choose(self, state):
        moves = whole_moves(state)
        while len(moves) > 1:
            state = state.child(self._search(state))
            done = state.history()
            moves = {move: end for move, end in moves.items() if end.history()[: len(done)] == done}
        return next(iter(moves))

    def _search(self, state):
        import pyspiel

        if len(state.legal_actions()) == 1:
            return state.legal_actions()[0]
        seed, started = self.rng.getrandbits(30), time.process_time()
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(state.get_game(), evaluator, 2, self.playouts, 500, True, seed, False)
        root = bot.mcts_search(state)
        if root.explore_count >= self.playouts:  # A proof ends it early.
            self.playouts = round(self.playouts * self.seconds / (time.process_time() - started))
        return root.best_child().action


class TheirTree(CheckersTree):
    """Checkers under OpenSpiel's drawing rule, which a man's move does not put off."""

    quiet_plies = 40

    def play(self, node, move):
        return node[0].after(move), 0 if move.taken else node[1] + 1


class Expert(CheckersStrategy):
    """The expert, told of that rule. MCTS cannot be made to play on past it."""

    tree = TheirTree()

    def choose(self, match, seconds):
        self._quiet = len(list(takewhile(lambda move: "x" not in move, reversed(match.moves))))
        return self.advise(match.state, match.seat, seconds).move

    def position(self, state):
        return state.position, self._quiet


def mcts(given):
    """Play the expert against OpenSpiel's MCTS, at equal CPU time.

    A game is drawn as soon as either program's rules say so.
    """
    import pyspiel

    budget.monotonic = time.process_time
    scores, times = [], {"expert": [], "MCTS": []}
    for number in range(given.games or 20):
        match, state = new_match("checkers"), pyspiel.load_game("checkers").new_initial_state()
        expert, rival = Expert(match.game, Random(number)), Mcts(given.seconds, number)
        while not (match.is_over or state.is_terminal()):
            started, is_ours = time.process_time(), match.seat == number % 2
            move = expert.choose(match, given.seconds) if is_ours else rival.choose(state)
            if len(match.legal_moves()) > 1:
                times["expert" if is_ours else "MCTS"].append(time.process_time() - started)
            match.play(move)
            state = whole_moves(state)[move]
        scores.append(score(match, number % 2))
        print(f"Game {number + 1}: {scores[-1]} in {match.ply} plies, {pieces(match)}", flush=True)
    means = {name: round(sum(each) / len(each), 2) for name, each in times.items()}
    print(f"The expert scores {sum(scores)} of {len(scores)}. Mean seconds a move: {means}")
    return sum(scores) >= 0.95 * len(scores)


def pieces(match):
    return [match.state.position.pieces_of(seat).bit_count() for seat in range(2)]


def score(match, seat):
    return 0.5 if match.state.winner is None else float(match.state.winner == seat)


def main():
    commands = {command.__name__: command for command in (leaves, oracle, mcts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seconds", type=float, default=1, help="of CPU, for each move")
    given = parser.parse_args()
    sys.exit(not commands[given.command](given))


if __name__ == "__main__":
    main()
