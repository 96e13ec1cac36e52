from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import IllegalMove, new_match

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"
PROMOTES = "3r3k/4P3/8/8/8/8/8/K7 w"
PAWN_OR_BISHOP = "7k/8/8/8/2p5/1P6/8/K4B2 w"
BISHOP_ONLY = "7k/8/8/8/2p5/8/8/K4B2 w"
PAWN_ONLY = "7k/8/8/8/2p5/1P6/8/K7 w"
TWO_KNIGHTS = "7k/8/8/8/8/5N2/8/KN6 w"


@pytest.mark.parametrize(
    ("fen", "move", "spellings"),
    [
        (None, "g1f3", ["Nf3", "nf3", "NF3", " Nf3!? ", "1.Nf3", "1. Nf3", "♘f3", "Ng1-f3"]),
        (None, "b2b4", ["b4", "B4", "b2b4", "B2B4", "b2-b4", "b2 b4", "Pb4"]),
        (CASTLES, "e1g1", ["O-O", "0-0", "o-o", "OO", "00", "O–O", "Kg1", "e1g1", "e1h1", "E1H1"]),
        (CASTLES, "e1c1", ["O-O-O", "0-0-0+", "ooo", "e1a1"]),
        (PROMOTES, "e7e8q", ["e8=Q", "e8Q", "e8q", "e8=Q+", "e8(Q)", "e7e8q"]),
        (PROMOTES, "e7d8n", ["exd8=N", "ed8n"]),
        (PAWN_OR_BISHOP, "b3c4", ["bxc4"]),
        (PAWN_OR_BISHOP, "f1c4", ["Bxc4", "Bc4"]),
        (BISHOP_ONLY, "f1c4", ["Bxc4", "bc4", "BXC4"]),
        (PAWN_ONLY, "b3c4", ["bxc4", "bc4", "BXC4", "B3C4"]),
        ("7k/8/8/4p3/8/8/1B6/K7 w", "b2e5", ["bxe5", "be5", "BXE5"]),
        ("7k/8/8/8/8/8/8/K2Q4 w", "d1d2", ["Qd2", "qd2", "QD2"]),
        (TWO_KNIGHTS, "b1d2", ["Nbd2", "nbd2", "N1d2"]),
        ("7k/8/8/3pP3/8/8/8/K7 w - d6", "e5d6", ["exd6", "exd6 e.p.", "exd6ep"]),
    ],
)
def test_a_move_is_read_as_people_type_it(fen, move, spellings):
    match = new_match("chess", fen=fen)
    assert {text: match.read_move(text) for text in spellings} == dict.fromkeys(spellings, move)


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        (None, "hello", "not a chess move"),
        (None, "e5", "the pawn on e2 cannot reach e5"),
        (None, "Nd4", "no knight can reach d4"),
        (None, "Nd2", "White's own pieces is on d2"),
        (None, "e7e5", "White has no piece on e7"),
        (None, "e4=Q", "only a pawn on the last rank"),
        (None, "O-O", "a piece stands between"),
        (CASTLES.replace("KQ", "Q"), "e1h1", "has moved"),
        (CASTLES.replace("KQ", "Q"), "O-O", "has moved"),
        ("k4r2/8/8/8/8/8/8/4K2R w K", "O-O", "attacked square"),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "O-O", "out of check"),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "Rh2", "would still be in check"),
        ("k3r3/8/8/8/8/8/4N3/4K3 w", "Nc3", "would be in check"),
        (PROMOTES, "e8", "say what the pawn becomes"),
        (PROMOTES, "e8=K", "say what the pawn becomes"),
        (PAWN_ONLY, "Bc4", "White has no bishop"),
        (PAWN_ONLY, "Bxc4", "for the pawn's move, type bxc4"),
        (BISHOP_ONLY, "bxc4", "for the bishop's move, type Bxc4"),
        (PAWN_OR_BISHOP, "BXC4", "could be Bxc4 or bxc4"),
        ("6k1/8/8/8/8/8/8/KN2B3 w", "B1C3", "could be Bc3 or Nc3"),
        (PAWN_ONLY, "c4", "no pawn on the c-file"),
        (PAWN_OR_BISHOP, "bc4", "could be Bxc4 or bxc4"),
        (TWO_KNIGHTS, "Nd2", "could be Nbd2 or Nfd2"),
        ("7k/8/8/8/8/8/3B4/K5R1 w", "b2b4", "no piece on b2"),
    ],
)
def test_a_refusal_names_its_cause(fen, text, cause):
    with pytest.raises(IllegalMove, match=cause):
        new_match("chess", fen=fen).play(text)


def test_a_log_takes_only_uci():
    with pytest.raises(IllegalMove, match='write "g1f3"'):
        new_match("chess").apply("Nf3")


def test_a_list_of_moves_is_in_san():
    match = new_match("chess", fen=PROMOTES)
    before = match.state
    match.play("e7d8q")
    assert match.game.notate(before, "e7d8q", match.state) == "exd8=Q+"


@given(st.text("abeghKQRBNkqrnp1478xO0-=+. ", max_size=7))
def test_whatever_is_typed_is_a_legal_move_or_is_refused(text):
    match = new_match("chess", fen="r3k2r/1P4P1/8/3pP3/8/2N2N2/1B6/R3K2R w KQkq d6")
    with suppress(IllegalMove):
        assert match.read_move(text) in match.legal_moves()
