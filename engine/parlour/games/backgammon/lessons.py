"""First lessons in backgammon."""

from parlour.core.lesson import Lesson


def _lesson(task: str, board: str, dice: str, answer: str, points: int = 1) -> Lesson:
    """The learner is the first seat: on roll, or with the dice "D", doubled."""
    turn = -1 if dice == "D" else 1
    position = f"XGID={board}:0:0:{turn}:{dice}:0:0:0:{points}:10"
    return Lesson("backgammon", task, (), (answer,), rules={"position": position})


LESSONS = (
    _lesson(
        "Each die moves a chequer down the numbers. Land two on your 5-point.",
        "-b----E-C---eE---c-e----B-",
        "31",
        "8/5 6/5",
    ),
    _lesson(
        "A double is played four times. Put two chequers on 18, and two on 7.",
        "-b----E-C---eE---c-e----B-",
        "66",
        "24/18 24/18 13/7 13/7",
    ),
    _lesson(
        "A chequer alone can be hit. Use both dice to hit the one on 14.",
        "-b----E-C---dEa--c-e----B-",
        "64",
        "24/18 18/14",
    ),
    _lesson(
        "Two chequers block a point. Enter from the bar, and go on to hit on 16.",
        "-b----E-C---dE--ab-db---AA",
        "63",
        "bar/22 22/16",
    ),
    _lesson(
        "Once all are home, bear them off. A high die takes the rearmost. Take two.",
        "--BCCB-------------cccb---",
        "64",
        "5/off 4/off",
    ),
    _lesson(
        "In a match, you may double the stakes before you roll. You are far ahead.",
        "--BCCCD-----b------dccba--",
        "00",
        "double",
        points=7,
    ),
    _lesson(
        "You are doubled. Take if you can win one game in four, and otherwise drop.",
        "--BCCCD----------------ba-",
        "D",
        "drop",
        points=7,
    ),
)
