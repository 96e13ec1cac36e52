"""PDN, for English draughts. Black moves first, so "1-0" is Black's win."""

import re
from typing import Any

from parlour.core import movetext
from parlour.core.match import Match
from parlour.core.movetext_writing import write_game
from parlour.core.record import Format, Record, RecordError, played
from parlour.core.text import quoted
from parlour.games.checkers.fen import write_fen

_ENGLISH = "21"
_SIDES = ("Black", "White")
_MOVE = re.compile("[0-9]+ *[-–x:] *[0-9]")
_OPENING = re.compile("(0?9|1[012]) *[-–] *1[3-6]|3[1-5] *[-–] *(2[6-9]|30)")
_LETTERED = re.compile("[a-h][1-8][-:x][a-h][1-8]")
_BEYOND_THE_BOARD = re.compile(r"(?<![0-9])(3[3-9]|4[0-9]|50)(?![0-9])")


def _recognises(text: str) -> bool:
    game = movetext.preview(text)
    if game is None:
        return False
    if "gametype" in game.tags or ":" in game.tags.get("fen", ""):
        return True
    first = game.moves[0].text if game.moves else ""
    if not game.tags:  # Only an opening move tells it from other numbered pairs.
        return bool(_OPENING.fullmatch(first))
    return bool(_MOVE.match(first) or (_LETTERED.fullmatch(first) and first[1] == "3"))


def _read(text: str) -> Record:
    game = movetext.read_game(text)
    if other := _other_draughts(game):
        raise RecordError(f"{other} Parlour plays English draughts, GameType {_ENGLISH}.")
    if game.moves and game.moves[-1].text == "0-0":  # Both players forfeit.
        game.moves.pop()
    return game.record(_SIDES, rules={"fen": game.tags.get("fen")})


def _other_draughts(game: movetext.TaggedGame) -> str | None:
    """Say what shows that a game is of another kind. Many files have no GameType."""
    if kind := game.tags.get("gametype", "").partition(",")[0].strip():
        return None if kind == _ENGLISH else f"It is of GameType {quoted(kind)}."
    moves = [move.text for move in game.moves]
    if moves and _LETTERED.fullmatch(moves[0]):
        return "Its squares have letters, as in Russian draughts."
    # One square that is off the board may be a slip.
    squares = " ".join([game.tags.get("fen", "").partition(":H")[0], *moves])
    opens_from_31 = "fen" not in game.tags and re.match("3[1-5]", "".join(moves[:1]))
    if opens_from_31 or len(_BEYOND_THE_BOARD.findall(squares)) > 1:
        return "Its squares are those of international draughts."
    return None


def _write(match: Match[Any]) -> str:
    fen, seat = match.game.rules().get("fen"), match.state_at(0).position.seat
    tags = {"GameType": _ENGLISH, **({"FEN": fen} if fen else {})}
    # PDN 3.0 keeps the result in its tag, since "1-1" or "2-0" after the moves reads like one.
    return write_game(match, _SIDES, tags, dict(enumerate(played(match))), (1, seat), end="*")


FORMATS = (
    Format(
        name="pdn",
        preset="checkers",
        recognises=_recognises,
        split=movetext.split_games,
        read=_read,
        write=_write,
        write_position=lambda match: write_fen(match.state.position),
    ),
)
