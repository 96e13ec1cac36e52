"""First lessons in picking dice."""

from parlour.core.lesson import Lesson

LESSONS = (
    Lesson(
        "ladders-choice",
        "Move the dice one at a time, or as a sum. Use the ladder on 1.",
        ("roll", "1+6"),
        ("1 then 6",),
        rules={"board": "classic"},
    ),
    Lesson(
        "ladders-choice",
        "The order matters: both 1 and 4 have ladders. Get as far as you can.",
        ("roll", "3+1"),
        ("1 then 3",),
        rules={"board": "classic"},
    ),
)
