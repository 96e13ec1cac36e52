"""Connect Four on lists, sharing nothing with the bitboards, as a judge for them."""

from functools import cache
from random import Random

from parlour.bots.connect_four.position import Position

EMPTY = ((),) * 7


def drop(grid, column):
    return (*grid[:column], (*grid[column], sum(map(len, grid)) % 2), *grid[column + 1 :])


def grid_after(columns):
    grid = EMPTY
    for column in columns:
        grid = drop(grid, column)
    return grid


def open_columns(grid):
    return [column for column in range(7) if len(grid[column]) < 6]


def completes_four(grid, side, column, row):
    def run(across, up):
        x, y = column + across, row + up
        length = 0
        while 0 <= x < 7 and 0 <= y < len(grid[x]) and grid[x][y] == side:
            x, y, length = x + across, y + up, length + 1
        return length

    return any(run(x, y) + run(-x, -y) >= 3 for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))


def wins(grid, column):
    return completes_four(grid, sum(map(len, grid)) % 2, column, len(grid[column]))


def move_score(grid, column):
    if wins(grid, column):
        return (43 - sum(map(len, grid))) // 2
    return -score(drop(grid, column))


@cache
def score(grid):
    """Plain minimax, with no pruning."""
    columns = open_columns(grid)
    winning = [column for column in columns if wins(grid, column)]
    return max((move_score(grid, column) for column in winning or columns), default=0)


def quiet_game(seed, plies):
    """Return random moves after each of which the next player cannot win at once."""
    rng = Random(seed)
    columns, position = [], Position()
    while len(columns) < plies:
        quiet = [c for c in range(7) if position.landing(c) and not position.play(c).wins]
        if quiet:
            columns.append(rng.choice(quiet))
            position = position.play(columns[-1])
        else:
            columns, position = [], Position()
    return columns
