"""PGN. python-chess reads and writes each move and position, once the game is built."""

import re
from typing import Any

from parlour.core import movetext
from parlour.core.match import Match
from parlour.core.record import Format, Record, RecordError
from parlour.core.story import tell
from parlour.core.text import quoted
from parlour.games.chess.words import SIDES

_FIRST_MOVE = re.compile("([a-h]2-?)?[a-h][34]$|([A-Z♘]|[N♘]?[bg]1-?)[acfh]3$")
# Under tags even a wrong first move is chess, unless it is Reversi's or a draughts player's.
_TAGGED_MOVE = re.compile("(?![0-9]|e6|f5|[C-F][3-6]$|[a-h]3-)")
_ORDINARY = ("", "standard", "chess", "normal", "classical", "from position", "fromposition")


def _recognises(text: str) -> bool:
    game = movetext.preview(text)
    if game is None or "gametype" in game.tags:
        return False
    if "fen" in game.tags:
        return "/" in game.tags["fen"]
    if not game.moves:
        return bool(game.tags)
    return bool((_TAGGED_MOVE if game.tags else _FIRST_MOVE).match(game.moves[0].text))


def _read(text: str) -> Record:
    game = movetext.read_game(text)
    if (variant := game.tags.get("variant", "")).lower() not in _ORDINARY:
        raise RecordError(f"It is of the variant {quoted(variant)}. Parlour plays standard chess.")
    # Over the board, a draw by repetition or by fifty moves stands only if a player claims it.
    return game.record(SIDES, rules={"fen": game.tags.get("fen")}, other_rules={"late_draws": True})


def _write(match: Match[Any]) -> str:
    fen, start = match.game.rules().get("fen"), match.state_at(0)
    moves = (step.notation for step in tell(match, match.names, None) if step.notation)
    tags = {"SetUp": "1", "FEN": fen} if fen else {}
    return movetext.write_game(match, SIDES, tags, moves, first=(start.number, start.seat))


FORMATS = (
    Format(
        name="pgn",
        preset="chess",
        recognises=_recognises,
        split=movetext.split_games,
        read=_read,
        write=_write,
    ),
)
