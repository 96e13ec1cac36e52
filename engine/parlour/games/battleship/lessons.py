"""First lessons in Battleship."""

from parlour.core.lesson import Lesson

_FLEETS = "b2-f2 i4-i7 b5-b7 d9-f9 e5-e6", "c3-c7 f9-i9 f4-h4 j1-j3 a10-b10"

LESSONS = (
    Lesson(
        "battleship",
        "You have hit a ship on c5. The rest of it lies next door: fire there.",
        (*_FLEETS, "c5", "a1"),
        ("c6",),
        ("c4", "b5", "d5"),
    ),
    Lesson(
        "battleship",
        "Ships are straight. Two hits show its line: fire at either end.",
        (*_FLEETS, "c5", "a1", "c6", "j9"),
        ("c7",),
        ("c4",),
    ),
    Lesson(
        "battleship",
        "A ship sinks when all of it is hit. Finish the one in the corner.",
        (*_FLEETS, "j1", "a1", "j2", "j9"),
        ("j3",),
    ),
)
