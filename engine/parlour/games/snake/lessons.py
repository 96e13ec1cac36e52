"""First lessons in Snake, in which it waits for each key."""

from parlour.core.lesson import Lesson

LESSONS = (
    Lesson(
        "snake",
        "Here each arrow is one step. Go straight to the food, and on to the next.",
        (),
        ("right", "right", "down", "down"),
        rules={"width": 8, "height": 5, "food": [[0, 2], [2, 2], [4, 6]]},
    ),
    Lesson(
        "snake",
        "A wall is fatal, and you cannot reverse. Turn away from it.",
        ("right",) * 7,
        ("down",),
        rules={"width": 8, "height": 5, "food": [[0, 2], [0, 4], [4, 1]]},
    ),
)
