"""Reading a `.mat` file, in which each seat has a column of rolls, plays and cube decisions."""

import re
from itertools import pairwise

from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.record import DRAW, FIRST_WINS, SECOND_WINS, Record, RecordedMove, RecordError
from parlour.core.text import quoted
from parlour.core.timing import read_date
from parlour.games.backgammon.game import CONCESSIONS, DOUBLE, DROP, ROLL, TAKE, Backgammon
from parlour.games.backgammon.state import LONGEST_MATCH, Phase, State

ENDINGS = {
    "Player 1 resigned": (SECOND_WINS, False),
    "Player 2 resigned": (FIRST_WINS, False),
    "Player 1 ran out of time": (SECOND_WINS, True),
    "Player 2 ran out of time": (FIRST_WINS, True),
    "Draw agreed": (DRAW, False),
}
"""The format cannot say that a match was cut short, so a tag of Parlour's own does."""
LENGTH = re.compile(r"(?im)^[^\S\n]*([0-9]{1,5})[^\S\n]+points?[^\S\n]+match\b")

_TAG = re.compile(r'(?m)^[^\S\n]*;[^\S\n]*\[([\w ]{1,30}) "(.{0,200})"\]')
_GAME = re.compile("(?i)game [0-9]+")
_SCORES = re.compile("(.*?) ?: ?([0-9]{1,5}) (.*?) ?: ?([0-9]{1,5})")
_NUMBER = re.compile(r"[0-9]+\)")
_CUBE_WORDS = {"doubles": DOUBLE, "takes": TAKE, "accepts": TAKE, "drops": DROP, "passes": DROP}
_ENTRY = re.compile(rf"(?i)\b(?:[1-6]{{2}}:|wins|losses|resigns|{'|'.join(_CUBE_WORDS)})")
_POINTS = re.compile("wins ([0-9]{1,4}) point")
_NO_PLAY = re.compile(r"\?*|can(not|.t) move")
_LONGEST_LINE = 200
_RIGHT_FROM = 15
"""An entry that is alone on its line, and begins beyond this, is the second seat's."""


def read_mat(text: str) -> Record:
    """Return the match in a file, or raise `RecordError`."""
    if not (length := LENGTH.search(text)):
        raise RecordError('This is no XGID or GNU ID, nor a .mat file, with its "7 point match".')
    if not 1 <= (points := int(length[1])) <= LONGEST_MATCH:
        kind = f"a match to {points}" if points else "a money session"
        raise RecordError(f"This is {kind}. Parlour plays matches of 1 to {LONGEST_MATCH} points.")
    tags = {key.lower(): value for key, value in _TAG.findall(text)}
    if (variation := tags.get("variation", "backgammon")).lower() != "backgammon":
        raise RecordError(f"This is a match of {quoted(variation)}, which Parlour does not play.")
    reader = _Reader(points)
    for number, line in enumerate(text.expandtabs().splitlines(), 1):
        try:
            if line.strip() and not line.lstrip().startswith((";", "#")):
                reader.read_line(line)
        except IllegalMove as error:
            raise RecordError(f"line {number}: {error}") from None
    if not reader.names:
        raise RecordError('The match has no game. The first begins with "Game 1".')
    ranks, is_on_time = ENDINGS.get(tags.get("ending", ""), (None, False))
    log = enumerate(reader.match.moves, 1)
    return Record(
        moves=[RecordedMove(move, str(number), is_logged=True) for number, move in log],
        names=reader.names,
        rules={"points": points},
        ranks=ranks,
        is_on_time=is_on_time,
        date=read_date(tags.get("eventdate", "")),
    )


class _Reader:
    """Plays a file's lines through the rules, since what an entry means depends on the position."""

    def __init__(self, points: int) -> None:
        self.match = Match(Backgammon(players=2, first=State(points=points)))
        self.names: tuple[str, ...] = ()
        self._is_heading = False

    def read_line(self, line: str) -> None:
        """Take in one line, or raise `IllegalMove`."""
        words = " ".join(line.split())
        if len(words) > _LONGEST_LINE:
            raise IllegalMove("the line is too long.")
        if _GAME.fullmatch(words):
            self._is_heading = True
        elif self._is_heading:
            self._begin_game(words)
        elif self.names:
            starts = [found.start() for found in _ENTRY.finditer(line)]
            if _NUMBER.sub("", line[: starts[0]] if starts else line).strip() or starts[2:]:
                raise IllegalMove(f"{quoted(words, 30)} is not a line of a match.")
            for index, (start, end) in enumerate(pairwise([*starts, len(line)])):
                seat = index if starts[1:] else int(start > _RIGHT_FROM)
                self._read_entry(" ".join(line[start:end].lower().split()), seat)

    def _begin_game(self, words: str) -> None:
        if not (found := _SCORES.fullmatch(words)):
            raise IllegalMove('a game begins with its names and scores, as in "Ann : 0  Bob : 2".')
        state, scores = self.match.state, (int(found[2]), int(found[4]))
        if state.phase is not Phase.OPENING:
            raise IllegalMove("the match is over." if state.win else "the last game has no result.")
        if scores != state.scores:
            given, reached = ("–".join(map(str, each)) for each in (scores, state.scores))
            raise IllegalMove(f"the score is given as {given}, but the games make it {reached}.")
        self.names, self._is_heading = self.names or (found[1], found[3]), False

    def _read_entry(self, entry: str, seat: int) -> None:
        match, word = self.match, re.split("[ :]", entry)[0]
        if word == "wins":
            self._read_win(entry, seat)
        elif word in _CUBE_WORDS:
            self._require_turn(seat)
            if match.state.phase not in (Phase.CUBE, Phase.DOUBLED):
                raise IllegalMove(f"{self.names[seat]} may not use the cube here.")
            match.apply(match.read_move(_CUBE_WORDS[word]))
        elif word.isdecimal():
            self._read_roll(word, entry[3:].strip(), seat)

    def _read_roll(self, dice: str, play: str, seat: int) -> None:
        match = self.match
        if match.state.phase is Phase.OPENING:
            if dice[0] == dice[1]:
                raise IllegalMove("a game cannot open with a double.")
            dice = "".join(sorted(dice, reverse=not seat))
        else:
            self._require_turn(seat)
            if match.seat is not None:
                match.apply(match.read_move(ROLL))
        match.apply("+".join(dice))
        if _NO_PLAY.fullmatch(play):  # If there is one, the player is about to concede.
            play = match.game.forced_move(match.state) or ""
        if play:
            match.apply(match.read_move(play))

    def _require_turn(self, seat: int) -> None:
        state = self.match.state
        if state.win:
            raise IllegalMove("the game is already over.")
        if state.mover != seat or state.phase is Phase.PLAY:
            raise IllegalMove(f"a move by {self.names[state.mover]} is missing.")

    def _read_win(self, entry: str, seat: int) -> None:
        """A win before the end of the game means that the loser has conceded it."""
        state, found = self.match.state, _POINTS.match(entry)
        if state.win:
            return
        if not found or state.phase is Phase.OPENING:
            raise IllegalMove(f"{quoted(entry)} is not the result of a game.")
        # Some programs count no further than the length of the match.
        needed = state.points - state.scores[seat]
        for move, win in CONCESSIONS.items():
            worth = win.kind * state.cube
            if win.seat == seat and int(found[1]) in (worth, min(worth, needed)):
                self.match.apply(move)
                return
        raise IllegalMove(f"with the cube at {state.cube}, no game is worth {found[1]} points.")
