"""PGN. python-chess reads and writes each move and position, once the game is built."""

import re
from dataclasses import replace
from typing import Any

from parlour.core import movetext
from parlour.core.match import Match
from parlour.core.movetext_writing import write_game
from parlour.core.record import Format, Record, RecordedMove, RecordError
from parlour.core.story import tell
from parlour.core.text import quoted
from parlour.games.chess.words import SIDES

_FIRST_MOVE = re.compile("([a-h]2-?)?[a-h][34]$|([A-Z♘]|[N♘]?[bg]1-?)[acfh]3$")
# Under tags even a wrong first move is chess, unless it is Reversi's or a draughts player's.
_TAGGED_MOVE = re.compile("(?![0-9]|e6|f5|[C-F][3-6]$|[a-h]3-)")
_ORDINARY = ("", "standard", "chess", "normal", "classical", "from position", "fromposition")
_SHUFFLED = re.compile(r"(chess ?)?960|fischer ?r?andom( chess)?|freestyle", re.IGNORECASE)
_USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_ENGLISH = "KQRBN"
_LANGUAGES = {
    "German": "KDTLS",
    "Dutch": "KDTLP",
    "French": "RDTFC",
    "Spanish or Italian": "RDTAC",
    "Portuguese": "RDTBC",
    "Czech": "KDVSJ",
    "Polish": "KHWGS",
}
_PIECE = re.compile("^[A-Z](?=[a-h]?[1-8]?[-x:]?[a-h][1-8])|(?<=[a-h][18])[A-Z]|(?<==)[A-Z]")
_MAY_BE_ENGLISH = re.compile("[KQRBNP]|[A-H]x")


def _recognises(text: str) -> bool:
    game = movetext.preview(text)
    if game is None or "gametype" in game.tags:
        return False
    if "variant" in game.tags:
        variant = game.tags["variant"]
        return variant.lower() not in ("reversi", "othello") and not _SHUFFLED.fullmatch(variant)
    if "fen" in game.tags:
        return "/" in game.tags["fen"]
    if not game.moves:
        return bool(game.tags)
    return bool((_TAGGED_MOVE if game.tags else _FIRST_MOVE).match(game.moves[0].text))


def _recognises_chess960(text: str) -> bool:
    game = movetext.preview(text)
    return game is not None and bool(_SHUFFLED.fullmatch(game.tags.get("variant", "")))


def _read(text: str) -> Record:
    game = movetext.read_game(text)
    variant = game.tags.get("variant", "")
    is_chess960 = bool(_SHUFFLED.fullmatch(variant))
    if variant.lower() not in _ORDINARY and not is_chess960:
        raise RecordError(
            f"It is of the variant {quoted(variant)}. Parlour plays standard chess and Chess960."
        )
    game.moves, notes = _in_english(game.moves)
    fen = game.tags.get("fen", "").strip() or _USUAL_START
    rules = {"fen": fen, "late_draws": game.tags.get("latedraws") == "1", "chess960": is_chess960}
    # Over the board, a draw by repetition or by fifty moves stands only if a player claims it.
    return game.record(SIDES, rules=rules, other_rules={"late_draws": True}, notes=notes)


def _read_chess960(text: str) -> Record:
    if not _recognises_chess960(text):
        raise RecordError('A game of Chess960 needs the tag [Variant "Chess960"].')
    return _read(text)


def _in_english(moves: list[RecordedMove]) -> tuple[list[RecordedMove], list[str]]:
    """Translate the pieces' letters, with a note, if all of them are another language's."""
    letters = {letter for move in moves for letter in _PIECE.findall(move.text)}
    if any(_PIECE.match(move.text) and not _MAY_BE_ENGLISH.match(move.text) for move in moves):
        for language, own in _LANGUAGES.items():
            if letters <= {*own}:
                note = f"The pieces' letters are not English, and are read as {language}: {own}."
                return [_translated(move, own) for move in moves], [note]
    return moves, []


def _translated(move: RecordedMove, letters: str) -> RecordedMove:
    return move._replace(text=_PIECE.sub(lambda it: _ENGLISH[letters.index(it[0])], move.text))


def _write(match: Match[Any]) -> str:
    rules, start = match.game.rules(), match.state_at(0)
    steps = tell(match, match.names, None)
    moves = {step.ply - 1: step.notation for step in steps if step.notation}
    tags = {"SetUp": "1", "FEN": rules["fen"]} if "fen" in rules else {}
    if "chess960" in rules:
        tags = {"Variant": "Chess960", **tags}
    if "late_draws" in rules:
        tags["LateDraws"] = "1"
    return write_game(match, SIDES, tags, moves, first=(start.number, start.seat))


def _write_position(match: Match[Any]) -> str:
    from parlour.games.chess.referee import to_board  # It needs python-chess, which is an extra.

    return to_board(match.state).fen()


_PGN = Format(
    name="pgn",
    preset="chess",
    recognises=_recognises,
    split=movetext.split_games,
    read=_read,
    write=_write,
    holds=lambda game: "chess960" not in game.rules(),
    write_position=_write_position,
)
FORMATS = (
    _PGN,
    replace(
        _PGN,
        preset="chess960",
        recognises=_recognises_chess960,
        read=_read_chess960,
        holds=lambda game: "chess960" in game.rules(),
    ),
)
