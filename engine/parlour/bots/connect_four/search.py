"""The inner search, in the part of Python that numba can compile.

A set of cells is an integer with bit `7 * column + row` for each, counting rows from the floor.
The spare seventh bit of a column keeps lines from wrapping into the next. Rows are called odd
and even as players count them: the lowest is odd.

A score is for the side to move: 0 for a draw, and for a win 22 less the winner's discs.

Everything that gets compiled is in this file, because numba renews its cache only when the
file of the function itself changes.
"""

from collections.abc import Callable, MutableSequence

from parlour.bots.compiler import count_bits

Search = Callable[[MutableSequence[int], MutableSequence[int], int, int, int, int, int], int]
"""`reaches`, compiled or not."""

WIDTH = 7
HEIGHT = 6
CELLS = WIDTH * HEIGHT
STRIDE = HEIGHT + 1

COLUMN = 0b111111
FLOOR = sum(1 << STRIDE * column for column in range(WIDTH))
BOARD = FLOOR * COLUMN
ODD_ROWS = FLOOR * 0b010101
EVEN_ROWS = FLOOR * 0b101010
UPPER_HALF = FLOOR * 0b111000
EDGES_FIRST = tuple(COLUMN << STRIDE * column for column in (6, 0, 5, 1, 4, 2, 3))

# Answers of `reaches`. One side's answer, negated, is the other's.
YES, UNKNOWN, NO = 1, 0, -1

# Slots of the scratch array: the nodes searched, the count to stop at, and each ply's moves.
NODES, LIMIT, MOVES = 0, 1, 2
SCRATCH_SIZE = MOVES + CELLS * WIDTH

# A table entry is a position's key and then two six-bit bounds on its score, lower and upper,
# each raised by BIAS.
BIAS = 32


def _weigh_cells() -> tuple[int, ...]:
    weights = [0] * 53
    for column in range(WIDTH):
        for row in range(HEIGHT):
            lines = sum(
                all(
                    0 <= column + across * step < WIDTH and 0 <= row + up * step < HEIGHT
                    for step in (start, start + 3)
                )
                for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
                for start in range(-3, 1)
            )
            weights[(1 << STRIDE * column + row) % 53] = lines + row
    return tuple(weights)


# Indexed by `cell % 53`, which differs for every cell and is cheap both plain and compiled.
CELL_WEIGHTS = _weigh_cells()


def find_threats(discs: int, filled: int) -> int:
    """Return the empty cells that would give `discs` four in a row."""
    pairs = discs & discs >> 1
    cells = (pairs & pairs >> 1) << 3
    pairs = discs & discs >> 7
    triples = pairs & pairs >> 7
    cells |= triples << 21 | triples >> 7 | pairs << 14 & discs >> 7 | pairs >> 7 & discs << 7
    pairs = discs & discs >> 6
    triples = pairs & pairs >> 6
    cells |= triples << 18 | triples >> 6 | pairs << 12 & discs >> 6 | pairs >> 6 & discs << 6
    pairs = discs & discs >> 8
    triples = pairs & pairs >> 8
    cells |= triples << 24 | triples >> 8 | pairs << 16 & discs >> 8 | pairs >> 8 & discs << 8
    return cells & (BOARD ^ filled)


def find_lines(cells: int, step: int) -> int:
    """Return the first cell of each run of four among `cells` that are `step` bits apart."""
    pairs = cells & cells >> step
    return pairs & pairs >> 2 * step


def cells_above(cells: int) -> int:
    """Return the cells that are higher than one of `cells`, in the same column."""
    # Subtracting borrows up each column as far as its lowest cell. The spare bit ends the borrow.
    capped = cells | FLOOR << HEIGHT
    return BOARD & ~(capped ^ capped - FLOOR)


def can_connect(cells: int, rival: int) -> bool:
    """Whether `cells` hold a line that can be finished before one of `rival` right below it."""
    for step in (7, 6, 8):
        lines = find_lines(cells, step)
        if lines:
            below = find_lines(rival, step)
            if lines & ~(below << 1 | below << 3 & UPPER_HALF):
                return True
    return find_lines(cells, 1) != 0


def follow_up(discs: int, filled: int, threats: int, ply: int) -> int:
    """Return a score that the side which has just moved can be sure of without any search.

    That side answers each move in the same column, and so takes all the even cells (Allis's
    claimeven). Columns with an odd number of empty cells are paired off: a first move in one is
    answered in the other (his baseinverse). The first player can do this only with a threat on
    an odd row, whose column the rival must open in the end.
    """
    empty = BOARD ^ filled
    playable = filled + FLOOR & BOARD
    if ply & 1 and not threats & ODD_ROWS:
        return -BIAS
    left = discs ^ filled | playable | empty & ODD_ROWS
    waiting = threats & ~playable
    if not ply & 1:
        taken = BOARD ^ left
        if waiting & EVEN_ROWS:
            left &= ~cells_above(waiting & EVEN_ROWS)
        if can_connect(left, taken):
            return -BIAS
        return 1 if find_lines(taken, 7) | find_lines(taken, 6) | find_lines(taken, 8) else 0
    for column in EDGES_FIRST:
        if waiting & ODD_ROWS & column:
            swapped = left ^ empty & column & ~playable
            unreached = cells_above(waiting & (ODD_ROWS & column | EVEN_ROWS & ~column))
            if not can_connect(swapped & ~unreached, BOARD ^ swapped):
                return 1
    return -BIAS


def rate_move(cell: int, threats: int, rival_threats: int, ply: int) -> int:
    """Guess how good it is to play `cell`, given the `threats` that the mover then has."""
    rating = 20 * count_bits(threats & ~(rival_threats << 1)) + CELL_WEIGHTS[cell % 53]
    if threats & cell << 2:
        rating += 8
    if ply & 1 and cell & EVEN_ROWS:
        rating += 4
    return rating


def reaches(
    table: MutableSequence[int],
    scratch: MutableSequence[int],
    mine: int,
    filled: int,
    rival_threats: int,
    ply: int,
    target: int,
) -> int:
    """Answer whether the side to move, which cannot win at once, can score `target` or more.

    The answer is UNKNOWN if `scratch[NODES]` gets to `scratch[LIMIT]` first.
    """
    nodes = scratch[NODES]
    if nodes >= scratch[LIMIT]:
        return UNKNOWN
    scratch[NODES] = nodes + 1

    moves = filled + FLOOR & BOARD
    blocks = moves & rival_threats
    if blocks:
        moves = 0 if blocks & blocks - 1 else blocks
    moves &= ~(rival_threats >> 1)
    if not moves:
        return YES if -((CELLS - ply) >> 1) >= target else NO
    if ply >= CELLS - 2:
        return YES if target <= 0 else NO
    if -((CELLS - 2 - ply) >> 1) >= target:
        return YES
    if (CELLS - 1 - ply) >> 1 < target:
        return NO

    theirs = mine ^ filled
    if not moves & moves - 1:
        mine |= moves
        filled |= moves
        threats = find_threats(mine, filled)
        if target <= 1 and follow_up(mine, filled, threats, ply + 1) >= target:
            return YES
        return -reaches(table, scratch, theirs, filled, threats, ply + 1, 1 - target)

    size = len(table)
    key = mine + filled
    entry = table[key % size]
    if entry >> 12 != key or not entry:
        entry = key << 12 | 63
    elif (entry >> 6 & 63) - BIAS >= target:
        return YES
    elif (entry & 63) - BIAS < target:
        return NO

    # Look for a move that settles the question outright, and sort the rest with the best last.
    answer = NO
    first = end = MOVES + ply * WIDTH
    for index in range(WIDTH):
        cell = moves & EDGES_FIRST[index]
        if not cell:
            continue
        after = filled | cell
        known = table[(theirs + after) % size]
        if known >> 12 == theirs + after:
            if BIAS - (known & 63) >= target:
                answer = YES
                break
            if BIAS - (known >> 6 & 63) < target:
                continue
        threats = find_threats(mine | cell, after)
        urgent = threats & after + FLOOR
        if (urgent and urgent & (urgent - 1 | threats >> 1)) or (
            target <= 1 and follow_up(mine | cell, after, threats, ply + 1) >= target
        ):
            answer = YES
            break
        move = rate_move(cell, threats, rival_threats, ply) << 52 | index << 49 | threats
        slot = end
        while slot > first and scratch[slot - 1] > move:
            scratch[slot] = scratch[slot - 1]
            slot -= 1
        scratch[slot] = move
        end += 1

    while answer == NO and end > first:
        end -= 1
        move = scratch[end]
        after = filled | moves & EDGES_FIRST[move >> 49 & 7]
        answer = -reaches(table, scratch, theirs, after, move & BOARD, ply + 1, 1 - target)

    if answer == YES:
        table[key % size] = entry & ~(63 << 6) | target + BIAS << 6
    elif answer == NO:
        table[key % size] = entry & ~63 | target - 1 + BIAS
    return answer
