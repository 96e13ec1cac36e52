"""First lessons in checkers."""

from parlour.core.lesson import Lesson

LESSONS = (
    Lesson(
        "checkers",
        "Take a piece by jumping over it. If you can jump, you must.",
        (),
        ("10x19",),
        rules={"fen": "B:W15,32:B10"},
    ),
    Lesson(
        "checkers",
        "A jump goes on for as long as it can. Take two pieces.",
        (),
        ("10x19x26",),
        rules={"fen": "B:W15,23,32:B10"},
    ),
    Lesson(
        "checkers",
        "A man that reaches the far row becomes a king. Crown one.",
        (),
        ("26-30",),
        ("26-31",),
        rules={"fen": "B:W13:B3,26"},
    ),
    Lesson(
        "checkers",
        "A king moves and jumps backwards too. Take a piece with it.",
        (),
        ("23x14",),
        rules={"fen": "B:W18,32:BK23"},
    ),
    Lesson(
        "checkers",
        "Your rival must jump too. Give one piece, and then take two.",
        ("6-9",),
        ("19-16", "12x19", "24x15x6"),
        rules={"fen": "B:W19,20,21,22,23,24,26,28,32:B2,4,6,7,10,11,12,13,14"},
    ),
)
