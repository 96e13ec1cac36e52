from itertools import product
from random import Random

import pytest

from parlour import make_bot, new_match
from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import cells_in, find_lines
from parlour.bots.in_a_row.solver import Solver
from parlour.bots.in_a_row.threats import Attack
from parlour.bots.in_a_row.tracker import LineTracker
from parlour.games.in_a_row import KInARow

FOREVER = 1e9


def tracker_of(match):
    game = match.game
    lines = find_lines(game.width, game.height, game.length, game.exact)
    return LineTracker(lines, game.gravity, match.state)


def minimax(game, state, known):
    """Score for the mover through the real rules: 100 less the plies to a win, 0, or negated."""
    key = state.board.cells
    if state.is_over:
        return -100 if state.line else 0
    if key not in known:
        best = max(
            -minimax(game, game.play(state, move), known) for move in game.moves(state, state.seat)
        )
        known[key] = best - (best > 0) + (best < 0)
    return known[key]


def quiet_positions(count, free, **rules):
    """Yield random matches with so many free cells, where nobody has a win in one."""
    rng = Random(0)
    while count:
        match = new_match("gomoku", **rules)
        while not match.is_over and tracker_of(match).free.bit_count() > free:
            match.play(rng.choice(match.legal_moves()))
        if not match.is_over and not any(map(tracker_of(match).wins, (0, 1))):
            count -= 1
            yield match


@pytest.mark.parametrize(
    ("width", "height", "k", "gravity", "winner"),
    [
        (3, 3, 3, False, None),
        (4, 3, 3, False, 0),
        (4, 4, 4, False, None),
        (4, 4, 4, True, None),
        (5, 4, 4, True, None),
        (5, 5, 4, True, None),
        (6, 4, 4, True, 1),
    ],
)
def test_solved_boards_have_their_known_results(width, height, k, gravity, winner):
    tracker = tracker_of(new_match("gomoku", width=width, height=height, k=k, gravity=gravity))
    winners = (seat for seat in (1, 0) if Solver(tracker, seat, Budget(FOREVER)).wins(mover=0))
    assert next(winners, None) == winner


@pytest.mark.parametrize("expert_seat", [0, 1])
def test_expert_never_loses_tic_tac_toe_whatever_its_rival_plays(expert_seat):
    match, known, endings = new_match("tic-tac-toe"), {}, []
    bots = [make_bot("expert", seconds=FOREVER, seed=seed) for seed in range(2)]

    def explore():
        if match.is_over:
            endings.append(match.ranks[expert_seat])
            return
        is_expert = match.seat == expert_seat
        before = minimax(match.game, match.state, known)
        for move in {bot.choose(match) for bot in bots} if is_expert else match.legal_moves():
            match.play(move)
            if is_expert and before > 0:
                assert minimax(match.game, match.state, known) == -before - 1
            explore()
            match.undo()

    explore()
    assert set(endings) == {1}


@pytest.mark.parametrize(
    ("free", "rules"),
    [
        (7, {"width": 4, "height": 3, "k": 3}),
        (7, {"width": 5, "height": 4, "k": 4}),
        (10, {"width": 4, "height": 4, "k": 3, "gravity": True}),
        (10, {"width": 5, "height": 5, "k": 4, "gravity": True}),
    ],
)
def test_expert_plays_and_explains_endings_as_plain_minimax_does(free, rules):
    for match in quiet_positions(10, free, **rules):
        known = {}
        score = minimax(match.game, match.state, known)
        advice = make_bot("expert", seconds=FOREVER).advise(match)
        match.play(advice.move)
        assert -minimax(match.game, match.state, known) == score + (score > 0) - (score < 0)
        if score > 0:
            assert advice.reason == f"wins in {(101 - score) // 2}"
        else:
            assert advice.reason.startswith("resists" if score else "holds the draw")


def test_every_win_by_threats_is_a_real_win():
    lengths = []
    for match in quiet_positions(60, 16, width=6, height=5, k=4):
        tracker, seat = tracker_of(match), match.seat
        if win := Attack(tracker, seat, Budget(FOREVER), threes=True).quickest():
            cell, moves = win
            tracker.place(cell, seat)
            assert Solver(tracker, seat, Budget(FOREVER)).wins(1 - seat, moves - 1)
            lengths.append(moves)
    assert max(lengths) > 3


@pytest.mark.parametrize(("players", "k"), [(2, 2), (2, 3), (3, 3), (2, 4)])
def test_under_the_exact_rule_the_tracker_sees_just_the_wins_that_the_rules_allow(players, k):
    rng, overlines = Random(k), 0
    for _ in range(25):
        match = new_match("gomoku", players, size=7, k=k, exact=True)
        tracker, board = tracker_of(match), match.state.board
        for cell in rng.sample(range(49), 30):
            seat = rng.randrange(players)
            tracker.place(cell, seat)
            board = board.place(seat, *divmod(cell, 7))
        for cell, seat in product(cells_in(tracker.free), range(players)):
            after = (board.place(seat, *divmod(cell, 7)), *divmod(cell, 7))
            wins = bool(match.game.win_rule.winning_cells(*after))
            assert bool(tracker.wins(seat) >> cell & 1) == wins
            overlines += not wins and bool(KInARow(k).winning_cells(*after))
    assert overlines


def test_under_the_exact_rule_every_announced_win_is_a_real_win():
    wins = 0
    for match in quiet_positions(30, 7, width=6, height=3, k=4, exact=True):
        reason = make_bot("expert", seconds=FOREVER).advise(match).reason
        if reason.startswith("wins in"):
            wins += 1
            assert minimax(match.game, match.state, {}) >= 101 - 2 * int(reason.split()[-1])
    assert wins


@pytest.mark.parametrize("level", ["smart", "expert"])
def test_under_the_exact_rule_a_bot_blocks_a_five_and_not_a_six(level):
    match = new_match("gomoku", exact=True)
    moves = "a1 o15 b1 m15 c1 k15 e1 i15 f1 g15 h4 h3 h5 e15 h6 c15 h7"
    for move in moves.split():
        match.play(move)
    assert make_bot(level, seconds=0.1).choose(match) == "h8"
