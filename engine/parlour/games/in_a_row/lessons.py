"""First lessons in the games of lines."""

from parlour.core.lesson import Lesson

LESSONS = (
    Lesson(
        "tic-tac-toe", "Three in a row wins. Finish your line.", ("a1", "a2", "b1", "b2"), ("c1",)
    ),
    Lesson(
        "tic-tac-toe", "Your rival has two in a row. Block the third.", ("a1", "b2", "b1"), ("c1",)
    ),
    Lesson(
        "tic-tac-toe",
        "Only one line can be blocked at a time. Threaten two at once.",
        ("a1", "b1", "b2", "c3"),
        ("a2",),
        ("a3",),
    ),
    Lesson(
        "connect-four",
        "A disc falls to the bottom of its column. Make four in a row.",
        ("4", "3", "4", "3", "4", "2"),
        ("4",),
    ),
    Lesson(
        "connect-four",
        "Your rival has three in a row. Block the fourth.",
        ("1", "7", "2", "7", "3"),
        ("4",),
    ),
    Lesson(
        "connect-four",
        "Three with both ends open cannot be stopped. Make them.",
        ("3", "3", "4", "4"),
        ("5",),
        ("2",),
    ),
    Lesson(
        "gomoku",
        "Five in a row wins. Finish your line.",
        ("h8", "h7", "i8", "j6", "j8", "g8", "k8", "f10"),
        ("l8",),
    ),
    Lesson(
        "gomoku",
        "Your rival has four in a row. Block the fifth.",
        ("h8", "g8", "i8", "h7", "j8", "j10", "k8"),
        ("l8",),
    ),
    Lesson(
        "gomoku",
        "Four with both ends open cannot be stopped. Make them.",
        ("h8", "h7", "i8", "j6", "j8", "f10"),
        ("k8",),
        ("g8",),
    ),
)
