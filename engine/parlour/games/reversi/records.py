"""Transcripts, such as "f5d6c3", by themselves or under PGN's tags. Passes go unwritten."""

import re
from dataclasses import replace
from typing import Any

from parlour.core import movetext
from parlour.core.match import Match
from parlour.core.move_lists import MoveList
from parlour.core.movetext_writing import write_game
from parlour.core.record import Format, Record, RecordedMove, played
from parlour.games.reversi import sgf
from parlour.games.reversi.board import PASS, SQUARES

_SIDES = ("Black", "White")
_REPLIES = {"c4": "c3 e3 c5", "d3": "c3 e3 c5", "e6": "f4 d6 f6", "f5": "f4 d6 f6"}
_VARIANTS = ("reversi", "othello")
_PASSES = (PASS, "pa", "ps", "--")
_SCORE = re.compile(r"(?<!\S)[0-9]{1,2}-[0-9]{1,2}$")
_LONGER_THAN_CHESS = 10
"""So many moves in chess would name a piece or a capture."""


def _starts_game(line: list[str], earlier: list[str]) -> bool:
    return line[1] in _REPLIES.get(line[0], "")


_TRANSCRIPT = MoveList("[a-h][1-8](?![0-9](?![0-9]*[.)]))|pass|pa|ps", "a square", _starts_game)


def _read_transcript(text: str) -> Record:
    text = text.rstrip()
    score = _SCORE.search(text)
    moves = _TRANSCRIPT.read(text[: score.start()] if score else text)
    numbered = [RecordedMove(move, str(number)) for number, move in enumerate(moves, 1)]
    ranks = movetext.read_result(score[0]) if score else None
    return Record(moves=_with_passes(numbered), names=_SIDES, ranks=ranks)


def _write_transcript(match: Match[Any]) -> str:
    return "".join(move for move in played(match) if move != PASS) + "\n"


def _recognises_tagged(text: str) -> bool:
    game = movetext.preview(text)
    if game is None or not game.tags:
        return False
    if "variant" in game.tags:
        return game.tags["variant"].lower() in _VARIANTS
    if not game.moves or game.tags.keys() & {"fen", "gametype"}:
        return False
    opening = [move.text for move in game.moves[:_LONGER_THAN_CHESS]]
    are_squares = all(
        move.lower() in (*SQUARES, *_PASSES) or _SCORE.match(move) for move in opening
    )
    if opening[0].lower() not in _REPLIES or not are_squares:
        return False
    return len(opening) == _LONGER_THAN_CHESS or opening[0] not in ("c4", "d3")


def _read_tagged(text: str) -> Record:
    game = movetext.read_game(text)
    if game.moves and _SCORE.match(game.moves[-1].text):
        game.result = game.moves.pop().text
    return replace(game.record(_SIDES), moves=_with_passes(game.moves))


def _write_tagged(match: Match[Any]) -> str:
    moves = {ply: move.upper() for ply, move in enumerate(played(match)) if move != PASS}
    return write_game(match, _SIDES, {"Variant": "Reversi"}, moves)


def _with_passes(moves: list[RecordedMove]) -> list[RecordedMove]:
    """Spell passes as the log does. Some programs end every game with two."""
    moves = [move._replace(text=PASS) if move.text.lower() in _PASSES else move for move in moves]
    while moves and moves[-1].text == PASS:
        moves.pop()
    return moves


FORMATS = (
    Format(
        name="pgn",
        preset="reversi",
        recognises=_recognises_tagged,
        split=movetext.split_games,
        read=_read_tagged,
        write=_write_tagged,
    ),
    sgf.FORMAT,
    Format(
        name="text",
        preset="reversi",
        recognises=_TRANSCRIPT.recognises,
        split=_TRANSCRIPT.split,
        read=_read_transcript,
        write=_write_transcript,
        is_bare=True,
    ),
)
