"""Alpha-beta search over patterns that are kept up to date move by move. numba can compile it.

`state` has, for each cell, the four shapes that either side would make by playing there; each line
of the board as two bits a cell; and for each side the sum of `values` over all cells. That one sum
holds its evaluation, and counts its cells of each kind of threat. See `patterns`.

Depth is counted in quarters of a ply. A move costs the more of it, the less likely it looks. A
forced move costs nothing, and where depth runs out, threes are still parried and fours tried.
"""

from parlour.bots.compiler import Numbers, copy, rank

STRIDE = 20
FIRST_CELL = 4 * STRIDE + 4
LINES = 2 * FIRST_CELL + STRIDE * STRIDE
SUMS = LINES + 4 * 2 * STRIDE
HASH = SUMS + 2
BOX = HASH + 1
"""The first and last row and column in which moves are looked for."""
STATE = BOX + 4

SHAPES = 12
PATTERN_BITS = 15
PATTERN = (1 << PATTERN_BITS) - 1
WINDOW, _REACH = (1 << 18) - 1, (1 << 34) - 1
ATTACKS, DEFENCES, HASHES = (part << PATTERN_BITS for part in (1, 2, 3))
"""Where in `values` each pattern's appeal to its own side begins, to the other, and the hashes."""

# The fields of a sum, above two of 16 bits for its worth with the move and without.
FIVE, FORK, SURE_FORK, FOUR, GOOD_FOUR = 1 << 32, 1 << 37, 1 << 43, 1 << 49, 1 << 56
_FIVES, _FORKS, _SURE_FORKS = 31 * FIVE, 63 * FORK, 63 * SURE_FORK
_FOURS, _GOOD_FOURS = 127 * FOUR, 63 * GOOD_FOUR

WON = 30_000
DEEPEST = 60
WINNING = WON - 2 * DEEPEST

NODES_LEFT, BEST, MOVES = 0, 1, 4
"""Places in `stack`. After the move of each ply comes each ply's frame: its state and moves."""
_FRAMES = MOVES + DEEPEST + 1
_FEWEST, _WIDEST = 4, 24
_FRAME = STATE + _WIDEST
STACK = _FRAMES + (DEEPEST + 1) * _FRAME

_PLY, _FORCING = 4, 2
_MARGIN, _MARGIN_A_QUARTER = 100, 40
_APPEAL_A_QUARTER = 24
_AT_LEAST, _AT_MOST = 1, 2
_FIRST = 1 << 20


def lines_through(row: int, column: int) -> tuple[tuple[int, int, int], ...]:
    """Return each line's place in `state`, how far along it the cell is, and a step along it."""
    return (
        (LINES + row, column, 1),
        (LINES + 2 * STRIDE + column, row, STRIDE),
        (LINES + 5 * STRIDE + row - column, column, STRIDE + 1),
        (LINES + 6 * STRIDE + row + column, column, 1 - STRIDE),
    )


def place(state: Numbers, shapes: Numbers, values: Numbers, cell: int, side: int) -> None:
    """Put a stone down."""
    row, column = (cell - FIRST_CELL) // STRIDE, (cell - FIRST_CELL) % STRIDE
    black, white, scale = state[SUMS], state[SUMS + 1], 1
    for line, along, step in lines_through(row, column):
        old = state[line]
        state[line] = old | side + 1 << 2 * along + 8
        start = along - 4 if along > 4 else 0
        old, stone = old >> 2 * start & _REACH, side + 1 << 2 * (along - start) + 8
        for near in range(cell + (start - along) * step, cell + 5 * step, step):
            window = old & WINDOW
            change = shapes[window + stone] - shapes[window]
            if change:
                was = state[near]
                now = state[near] = was + change * scale
                black += values[now & PATTERN] - values[was & PATTERN]
                white += values[now >> PATTERN_BITS] - values[was >> PATTERN_BITS]
            old >>= 2
            stone >>= 2
        scale *= SHAPES
    state[SUMS], state[SUMS + 1] = black, white
    state[HASH] ^= values[HASHES + 2 * cell + side]
    if not (state[BOX] <= row <= state[BOX + 1] and state[BOX + 2] <= column <= state[BOX + 3]):
        state[BOX], state[BOX + 1] = min(state[BOX], row), max(state[BOX + 1], row)
        state[BOX + 2], state[BOX + 3] = min(state[BOX + 2], column), max(state[BOX + 3], column)


def search(
    state: Numbers,
    stack: Numbers,
    known: Numbers,
    shapes: Numbers,
    values: Numbers,
    side: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Return the mover's lead, which means nothing if `NODES_LEFT` has gone below zero.

    A depth below zero asks only for a win by fours. At ply 0, nobody may have a four. It is all
    one function, because numba cannot keep the compiled code of two that recurse.
    """
    own, other = state[SUMS + side], state[SUMS + 1 - side]
    fives = other & _FIVES
    if own & _FIVES:
        return WON - ply
    if fives > FIVE:
        return ply + 1 - WON
    if ply and not fives:
        if own & _FORKS:
            return WON - ply - 2
        if own & _SURE_FORKS and not other & _FOURS:
            return WON - ply - 4
    stack[NODES_LEFT] -= 1
    lead = (own & 0xFFFF) - (other >> 16 & 0xFFFF)
    if ply >= DEEPEST or stack[NODES_LEFT] < 0:
        return lead
    must_parry = other & _FORKS != 0 and depth >= 0
    best = lead if depth <= 0 and not (fives or must_parry) else -WON
    if best >= beta or (best > -WON and not own & _GOOD_FOURS):
        return best

    frame = _FRAMES + ply * _FRAME
    if fives:
        cell = stack[MOVES + ply] = _block(state, values, 1 - side, stack[MOVES + ply - 1])
        place(state, shapes, values, cell, side)  # The caller takes it back.
        return -search(state, stack, known, shapes, values, 1 - side, ply + 1, depth, -beta, -alpha)

    key = state[HASH] ^ side
    slot, first, is_narrow = key % len(known), 0, beta - alpha == 1 and ply > 0
    entry = known[slot]
    if entry >> 36 == key >> 36:
        first, score = entry & 1023, (entry >> 20 & 0xFFFF) - 0x8000
        bound = _AT_LEAST if score >= beta else _AT_MOST if score <= alpha else 0
        is_deep = (entry >> 10 & 255) > depth or abs(score) > WINNING
        if ply and is_deep and entry >> 18 & bound:
            return score
    if is_narrow and depth > 0 and not must_parry and abs(beta) < WINNING:
        margin = _MARGIN + _MARGIN_A_QUARTER * depth
        if lead - margin >= beta:
            return lead - margin
        if lead + margin < alpha:
            depth, best = 0, lead

    moves = frame + STATE
    if depth < 0:
        count = _fours_near(state, stack, values, side, moves, stack[MOVES + ply - 2])
    elif must_parry:
        fours = _FOURS if depth else _GOOD_FOURS
        count = _gather(state, stack, values, side, moves, first, fours, _FOURS)
    elif depth == 0:
        count = _gather(state, stack, values, side, moves, first, _GOOD_FOURS, 0)
    else:
        count = _gather(state, stack, values, side, moves, first, 0, 0)
    if not count:
        return best if depth <= 0 else 0
    stack[BEST] = stack[BEST] or stack[moves] & 1023  # In case there is time for no more.

    copy(stack, frame, state, 0, STATE)
    floor, tried, top = alpha, 0, stack[moves + (count > 1 and first > 0)] >> 10
    for index in range(moves, moves + count):
        cell = stack[index] & 1023
        is_four = values[state[cell] >> side * PATTERN_BITS & PATTERN] & _FOURS != 0
        is_parry = values[state[cell] >> (1 - side) * PATTERN_BITS & PATTERN] & _FOURS != 0
        rest = max(depth - (_FORCING if must_parry or is_four else _PLY), 0)
        doubt = (top - (stack[index] >> 10)) // _APPEAL_A_QUARTER + tried // 2
        is_late = doubt > depth + _PLY or tried >= _FEWEST + depth // 2
        if is_late and tried and ply and depth > 0 and best > -WINNING:
            break
        place(state, shapes, values, cell, side)
        stack[MOVES + ply] = cell
        low, high, less = alpha, beta, max(rest - max(doubt, 0), 0)
        if depth <= 0 and not (must_parry and is_parry):
            low, high, rest, less = WINNING, WINNING + 1, -1, -1
        elif tried:
            high = alpha + 1
        else:
            less = rest
        score = -search(state, stack, known, shapes, values, 1 - side, ply + 1, less, -high, -low)
        if tried and rest >= 0 and score > alpha and (less < rest or score < beta):
            copy(state, 0, stack, frame, STATE)
            place(state, shapes, values, cell, side)
            score = -search(
                state, stack, known, shapes, values, 1 - side, ply + 1, rest, -beta, -alpha
            )
        copy(state, 0, stack, frame, STATE)
        if stack[NODES_LEFT] < 0:
            return 0
        tried += score > -WINNING or not tried
        if score > best and (rest >= 0 or score > WINNING):
            best = score
            if score > alpha:
                alpha, first = score, cell
                if not ply:
                    stack[BEST] = cell
                if score >= beta:
                    break
    best = max(best, ply + 3 - WON)
    if depth >= 0:
        bound = _AT_LEAST * (best > floor) + _AT_MOST * (best < beta)
        known[slot] = key >> 36 << 36 | best + 0x8000 << 20 | bound << 18 | depth + 1 << 10 | first
    return best


def _block(state: Numbers, values: Numbers, side: int, last: int) -> int:
    """Return the cell at which a side would make five, in line with its last move."""
    for step in (1, STRIDE, STRIDE + 1, STRIDE - 1):
        for cell in range(last - 4 * step, last + 5 * step, step):
            if values[state[cell] >> side * PATTERN_BITS & PATTERN] & _FIVES:
                return cell
    return 0


def _fours_near(
    state: Numbers, stack: Numbers, values: Numbers, side: int, moves: int, last: int
) -> int:
    """List the good fours in line with a side's last move, and return how many there are."""
    count = 0
    for step in (1, STRIDE, STRIDE + 1, STRIDE - 1):
        for cell in range(last - 4 * step, last + 5 * step, step):
            if values[state[cell] >> side * PATTERN_BITS & PATTERN] & _GOOD_FOURS:
                stack[moves + count] = cell
                count += 1
    return count


def _gather(
    state: Numbers,
    stack: Numbers,
    values: Numbers,
    side: int,
    moves: int,
    first: int,
    own_kinds: int,
    other_kinds: int,
) -> int:
    """List the likeliest moves, each under its appeal, and return how many there are.

    Given kinds of threat, it lists only the cells at which either side would make one of its own.
    """
    end = moves  # The next ply's frame is free, and takes what overflows until it is sorted.
    own_bits, other_bits = side * PATTERN_BITS, (1 - side) * PATTERN_BITS
    reach = 3 if own_kinds else 2
    left, right = max(state[BOX + 2] - reach, 0), min(state[BOX + 3] + reach + 1, STRIDE)
    for row in range(max(state[BOX] - reach, 0), min(state[BOX + 1] + reach + 1, STRIDE)):
        start = FIRST_CELL + row * STRIDE
        for cell in range(start + left, start + right):
            patterns = state[cell]
            if not patterns:
                continue
            own, other = patterns >> own_bits & PATTERN, patterns >> other_bits & PATTERN
            if own_kinds and not (values[own] & own_kinds or values[other] & other_kinds):
                continue
            appeal = _FIRST if cell == first else values[ATTACKS + own] + values[DEFENCES + other]
            stack[end] = appeal * 1024 + cell
            end += 1
    rank(stack, moves, end, _WIDEST)
    return min(end - moves, _WIDEST)
