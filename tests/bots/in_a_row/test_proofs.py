from random import Random

import pytest

from parlour import make_bot, new_match
from parlour.bots.in_a_row.clock import Clock
from parlour.bots.in_a_row.field import Field
from parlour.bots.in_a_row.lines import find_lines
from parlour.bots.in_a_row.solver import Solver
from parlour.bots.in_a_row.threats import Attack

FOREVER = 1e9


def field_of(match):
    game = match.game
    return Field(find_lines(game.width, game.height, game.length), game.gravity, match.state)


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
        while not match.is_over and field_of(match).free.bit_count() > free:
            match.play(rng.choice(match.legal_moves()))
        if not match.is_over and not any(map(field_of(match).wins, (0, 1))):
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
    field = field_of(new_match("gomoku", width=width, height=height, k=k, gravity=gravity))
    winners = (seat for seat in (1, 0) if Solver(field, seat, Clock(FOREVER)).wins(mover=0))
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
        field, seat = field_of(match), match.seat
        if win := Attack(field, seat, Clock(FOREVER), threes=True).quickest():
            cell, moves = win
            field.place(cell, seat)
            assert Solver(field, seat, Clock(FOREVER)).wins(1 - seat, moves - 1)
            lengths.append(moves)
    assert max(lengths) > 3
