"""First lessons in Spades, all from one deal."""

from parlour.core.lesson import Lesson

_DEAL = (
    "AS KS 6S 3S AH 9H 4H 8D QC 9C 7C 5C 2C QS 9S 4S QH JH 7H AD QD 9D 6D AC TC 8C"
    " 5S 2S 6H 3H 2H 7D 5D 4D 3D 2D 6C 4C 3C JS TS 8S 7S KH TH 8H 5H KD JD TD KC JC"
)


def _lesson(task: str, moves: str, answer: str, *others: str) -> Lesson:
    return Lesson("spades", task, (_DEAL, *moves.split()), (answer,), others)


LESSONS = (
    _lesson(
        "Follow suit. Play last, and take the trick with your lowest heart that wins.",
        "4 4 1 3 9H 7H 2H",
        "TH",
    ),
    _lesson(
        "Your partner sits opposite, and their ace will win. Keep your king back.",
        "4 4 1 3 2C AC 3C",
        "JC",
    ),
    _lesson(
        "You have no diamonds. Spades are trumps, so take the trick with a low one.",
        "4 4 1 3 8D AD 2D TD QD 3D JD",
        "3S",
        "6S",
    ),
    _lesson("Bid a trick for each ace, one for the king of spades, and one for a trump.", "", "4"),
    _lesson(
        "Your side has made its bid. More tricks are bags, and ten cost 100. Duck.",
        "4 1 1 1 8D AD 2D TD AC 3C JC 2C 7H 2H",
        "5H",
    ),
    _lesson("These cards are too low to take a trick. Bid nil, which is worth 100.", "4 4", "0"),
    _lesson(
        "Your partner has bid nil. Cover it: lead an ace that is not a spade.", "4 4 0 3", "AH"
    ),
    _lesson(
        "You have bid nil. Get rid of your highest heart under the ace.", "4 4 0 3 AH 7H", "6H"
    ),
)
