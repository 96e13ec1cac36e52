import subprocess
import sys
from random import Random

import chess
import pytest

from parlour import RuleError, new_match
from parlour.core import log
from parlour.games.catalog import find_preset
from parlour.games.chess import Ending
from parlour.games.chess.dead_positions import can_ever_mate
from parlour.games.chess.referee import to_board

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def played(moves="", **rules):
    match = new_match("chess", ["alice", "bob"], **rules)
    for move in moves.split():
        match.play(move)
    return match


def leaves(match, depth):
    moves = match.legal_moves()
    if depth == 1:
        return len(moves)
    count = 0
    for move in moves:
        match.play(move)
        count += leaves(match.branch(), depth - 1)
        match.undo()
    return count


@pytest.mark.parametrize(("fen", "depth", "count"), [(None, 3, 8902), (KIWIPETE, 2, 2039)])
def test_the_game_tree_has_the_published_number_of_leaves(fen, depth, count):
    assert leaves(played(fen=fen), depth) == count


@pytest.mark.parametrize("seed", range(4))
def test_states_lose_nothing_that_python_chess_keeps(seed):
    rng, match, board = Random(seed), played(), chess.Board()
    while not match.is_over:
        assert to_board(match.state).fen() == board.fen()
        move = rng.choice(list(board.legal_moves))
        match.play(board.san_and_push(move))
        assert match.moves[-1] == move.uci()
        assert len(match.state.captured) == 32 - len(board.piece_map())
    assert board.is_game_over() or board.is_fifty_moves() or board.is_repetition()


@pytest.mark.parametrize(
    ("fen", "moves", "result", "ranks"),
    [
        (None, "f3 e5 g4 Qh4", "bob wins by checkmate", (2, 1)),
        (None, SHUFFLE * 2, "Draw by repetition", (1, 1)),
        ("7k/8/8/6Q1/8/8/8/K7 w", "Qg6", "Draw by stalemate", (1, 1)),
        ("7k/8/8/8/8/8/1r6/KN6 w", "Kxb2", "Draw by insufficient material", (1, 1)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", "Draw by the 50-move rule", (1, 1)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "alice wins by checkmate", (1, 2)),
    ],
)
def test_a_game_ends_at_once_and_says_how(fen, moves, result, ranks):
    match = played(moves, fen=fen)
    assert (match.result, match.ranks) == (result, ranks)


def test_a_position_is_not_repeated_once_a_right_is_lost():
    rooks_shuffle = "Rg1 Rg8 Rh1 Rh8 "
    assert not played("Nf3 Nf6 " + rooks_shuffle * 2).is_over
    assert not played("e4 a6 e5 d5 " + SHUFFLE * 2).is_over
    assert played("e4 e5 " + SHUFFLE * 2).is_over


def test_late_draws_wait_for_five_repetitions_or_75_moves():
    assert played(SHUFFLE * 4, late_draws=True).state.ending is Ending.REPETITION
    match = played("Ra2 Kg8", fen="7k/8/8/8/8/8/8/R3K3 w - - 148 90", late_draws=True)
    assert match.result == "Draw by the 75-move rule"


@pytest.mark.parametrize(("late", "ranks"), [(0, (1, 1)), (1, (1, 2))])
def test_time_loses_only_to_a_side_that_could_mate(late, ranks):
    match = played(fen="7k/8/8/8/8/8/8/R3K3 w")
    match.apply(log.out_of_time_move(late))
    assert match.ranks == ranks
    assert "on time" in match.result


def test_a_pawn_taken_in_passing_is_captured_material():
    state = played("e4 a6 e5 d5 exd6").state
    assert (state.captured, state.position.lead(0), state.position.lead(1)) == ("p", 1, -1)


def test_the_position_is_told_in_text():
    match = played("e4")
    assert match.game.diagram(match.state, match.names)[4:6] == [
        "5 . . . . . . . .",
        "4 . . . . P . . .",
    ]
    assert match.game.grids(match.state, match.names)[0].squares[0][3] == ("d8", "q", "black queen")


@pytest.mark.parametrize(
    "text",
    [
        "4k3/8/8/8/8/8/4P3/4K3",
        ' "4k3/8/8/8/8/8/4P3/4K3\u00a0w  - -"\r\n',
        "4k3/8/8/8/8/8/4P3/4K3 w KQkq e6 0 1",
    ],
)
def test_a_fen_is_read_as_people_paste_it(text):
    assert played(fen=text).game.rules() == {"fen": "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a FEN"),
        ("4k3/8/8/8/8/4P3/4K3 w", "8 rows"),
        ("4k3/8/8/8/8/8/4P3/4K3 x", "'w' or 'b'"),
        ("8/8/8/8/8/8/4P3/4K3 w", "no king"),
        ("4k2P/8/8/8/8/8/8/4K3 w", "last rank"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "not to move is in check"),
        ("R6k/8/6K1/8/8/8/8/8 b", "nothing to play. White wins by checkmate"),
        ("8/" * 100, "at most 120 characters"),
        (7, "must be text"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        played(fen=text)
    assert refusal.value.key == "fen"


def test_a_start_from_a_fen_is_not_standard():
    assert find_preset("chess").is_standard({})
    assert not find_preset("chess").is_standard({"fen": KIWIPETE})


def test_without_python_chess_the_game_is_listed_with_the_way_to_get_it():
    script = """
import sys
sys.modules["chess"] = None
from parlour import RuleError
from parlour.games.catalog import find_preset
preset = find_preset("chess")
print(preset.obstacle)
try:
    preset.game.from_rules(2, {}, None)
except RuleError as error:
    print(error)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.count("pip install chess, or pipx inject parlour chess") == 2


def test_listing_the_games_does_not_import_python_chess():
    script = "import sys, parlour.games.catalog; assert 'chess' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("fen", "is_draw"),
    [
        ("7k/8/8/8/8/8/6q1/7K w - - 0 1", True),  # The only move takes the queen.
        ("7k/8/8/8/8/8/6q1/6NK w - - 0 1", True),
        ("7k/8/8/8/8/8/6q1/5B1K w - - 0 1", True),  # So do both of these.
        ("7k/p7/8/8/8/8/6q1/7K w - - 0 1", False),
        ("8/8/1k6/p1p1p1p1/P1P1P1P1/8/1K6/8 w - - 0 1", True),
        ("8/2p5/1k6/p1p1p1p1/P1P1P1P1/8/1K2P3/8 w - - 0 1", True),  # Spare moves change nothing.
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1", True),
        ("4kb2/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1", False),  # This bishop can take a pawn.
        ("8/8/1k6/p1p1p3/P1P1P3/8/1K6/8 w - - 0 1", False),  # The kings can walk round.
        ("8/8/1k6/p1p1p1p1/P1P1P1P1/8/1K5P/8 w - - 0 1", False),
        ("8/8/1k3n2/p1p1p1p1/P1P1P1P1/8/1K6/8 w - - 0 1", False),
        ("4k3/8/8/8/8/8/q7/4K3 w - - 0 1", False),
    ],
)
def test_a_fallen_flag_is_a_draw_where_no_mate_could_ever_follow(fen, is_draw):
    match = new_match("chess", ["alice", "bob"], fen=fen)
    match.apply(log.out_of_time_move(0))
    draw = "Draw on time, with no way left to mate"
    assert match.result == (draw if is_draw else "bob wins on time")


def test_random_play_never_gets_through_pawns_that_are_proven_to_be_locked():
    rng, proven = Random(1), 0
    for _ in range(100):
        board = chess.Board(None)
        for file in rng.sample(range(8), rng.randint(4, 8)):
            rank = 2 + (file + (rng.random() < 0.15)) % 2
            board.set_piece_at(chess.square(file, rank), chess.Piece.from_symbol("P"))
            ahead = rank + 1 + (rng.random() < 0.1)
            board.set_piece_at(chess.square(file, ahead), chess.Piece.from_symbol("p"))
        for symbol in ["K", "k", *rng.sample("Bb", rng.randrange(3))]:
            square = rng.randrange(16) + (48 if symbol.islower() else 0)
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and not can_ever_mate(board, chess.BLACK):
            proven, pawns = proven + 1, board.pawns.bit_count()
            while board.ply() < 60 and (moves := list(board.legal_moves)):
                board.push(next((m for m in moves if board.is_capture(m)), rng.choice(moves)))
                assert (board.pawns.bit_count(), board.is_checkmate()) == (pawns, False)
    assert proven > 3
