"""Positions and matches of Snake for tests, described in rows and columns."""

from random import Random

from parlour import Level, Match
from parlour.bots.snake import STRATEGIES
from parlour.games.snake.board import STEPS
from parlour.games.snake.body import Body
from parlour.games.snake.game import Snakes
from parlour.games.snake.state import Snake, State

WAYS = {step: way for way, step in STEPS.items()}
AMPLE_SECONDS = 600
"""So long that no search is cut short, and a seed always plays the same game."""


def start(players=1, seed=0, **rules):
    rng = Random(seed)
    match = Match(Snakes.from_rules(players, rules, rng), rng=rng)
    match.settle()
    return match


def arrange(*bodies, food=None, width=8, height=8):
    """Return a game and a state with these snakes, each given from its head to its tail."""
    game = Snakes.from_rules(len(bodies), {"width": width, "height": height, "food": []}, Random())
    snakes = []
    for cells in bodies:
        body, heading = Body.at(game.board, game.board.cell(*cells[-1])), "right"
        for (row, col), (next_row, next_col) in zip(cells[::-1], cells[-2::-1], strict=False):
            heading = WAYS[next_row - row, next_col - col]
            body = body.advanced(heading, grow=True)
        snakes.append(Snake(body, heading))
    return game, State(tuple(snakes), tuple(range(len(bodies))), food and game.board.cell(*food))


def play(match, *levels, seed=0, until=lambda state: False, fresh=False):
    """Let bots play on. With `fresh`, a new one takes over on every tick."""
    rng, bots = Random(seed), None
    while not match.is_over and not until(match.state):
        if fresh or bots is None:
            bots = [STRATEGIES[Level(level)](match.game, rng) for level in levels]
        state = match.state
        match.play(" ".join(bots[at].advise(state, at, AMPLE_SECONDS).move for at in state.live))
    return match
