"""First lessons in Reversi."""

from parlour.core.lesson import Lesson

LESSONS = (
    Lesson(
        "reversi",
        "Trap a rival's disc between two of yours, and it turns over.",
        (),
        ("f5",),
        ("d3", "c4", "e6"),
    ),
    Lesson(
        "reversi",
        "A disc in a corner can never be turned. Take the corner.",
        ("d3", "c3", "b3", "b2", "b1"),
        ("a1",),
    ),
    Lesson(
        "reversi",
        "One move turns discs in every direction. Turn all that are left.",
        ("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5"),
        ("c5",),
    ),
)
