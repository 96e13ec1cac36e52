"""First lessons in chess."""

from parlour.core.lesson import Lesson

LESSONS = (
    Lesson(
        "chess",
        "A rook moves in straight lines. Take the pawn with it.",
        (),
        ("d1d5",),
        rules={"fen": "4k3/8/8/3p4/8/8/8/3RK3 w"},
    ),
    Lesson(
        "chess",
        "A bishop moves along diagonals. Take the rook with it.",
        (),
        ("c1g5",),
        rules={"fen": "4k3/8/8/6r1/8/8/P7/K1B5 w"},
    ),
    Lesson(
        "chess",
        "A knight leaps two squares and then one across. Take the queen.",
        (),
        ("f3e5",),
        rules={"fen": "4k3/8/8/4q3/8/5N2/P7/7K w"},
    ),
    Lesson(
        "chess",
        "A pawn walks ahead, but takes diagonally. Take the knight.",
        (),
        ("e4d5",),
        rules={"fen": "4k3/8/8/3np3/4P3/8/8/4K3 w"},
    ),
    Lesson(
        "chess",
        "A pawn on the last rank is promoted. Make a queen.",
        (),
        ("b7b8q",),
        rules={"fen": "8/1P6/7k/8/8/8/8/K7 w"},
    ),
    Lesson(
        "chess",
        "Castle to shelter your king: move it two squares towards the rook.",
        (),
        ("e1g1",),
        rules={"fen": "4k3/pppp4/8/8/8/8/5PPP/4K2R w K"},
    ),
    Lesson(
        "chess",
        "That pawn has just leapt past yours. Take it in passing, on d6.",
        ("d7d5",),
        ("e5d6",),
        rules={"fen": "4k3/3p4/8/4P3/8/8/8/4K3 b"},
    ),
    Lesson(
        "chess",
        "Win by checkmate: attack the king so that it has no way out.",
        (),
        ("a1a8",),
        rules={"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w"},
    ),
    Lesson(
        "chess960",
        "To castle, move the king onto its rook. They end on c1 and d1.",
        (),
        ("f1b1",),
        rules={"fen": "1r3k1r/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w Q"},
    ),
)
