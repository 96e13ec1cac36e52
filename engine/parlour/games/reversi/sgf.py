"""Reversi in SGF, whose moves are points such as B[fe], and in GGF, whose are squares: B[F5]."""

import re
from dataclasses import replace
from typing import Any

from parlour.core import sgf
from parlour.core.match import Match
from parlour.core.record import (
    DRAW,
    FIRST_WINS,
    SECOND_WINS,
    Format,
    Record,
    RecordedMove,
    RecordError,
    played,
)
from parlour.core.sgf import SgfGame, Stone
from parlour.core.text import clean
from parlour.games.reversi.board import PASS, SIDE, SQUARES

_GAMES = (sgf.OTHELLO, "Reversi")
_START = {"B": {"de", "ed"}, "W": {"dd", "ee"}}
_GGF_START = f"8{'-' * 27}O*{'-' * 6}*O{'-' * 27}*"
_GGF_RESULT = re.compile(r"([-+]?[0-9]{1,2}(?:\.[0-9]{1,4})?)(?::(\w))?")


def _read(text: str) -> Record:
    game = sgf.read_game(text, *_GAMES)
    placed, stones = game.stones()
    if not _starts_as_usual(game, placed):
        raise RecordError("It starts from another position. Parlour plays from the usual one.")
    moves = [
        RecordedMove(_square(point), f"{number} ({colour}[{clean(point)[:8]}])", time)
        for number, (colour, point, time) in enumerate(stones, 1)
    ]
    while moves and moves[-1].text == PASS:
        moves.pop()
    record = game.record(moves, "BW")
    if not (result := _GGF_RESULT.fullmatch(game.value("RE"))):
        return record
    lead = float(result[1])  # It is Black's, in discs.
    ranks = FIRST_WINS if lead > 0 else SECOND_WINS if lead < 0 else DRAW
    return replace(record, ranks=ranks, is_on_time=result[2] == "t")


def _starts_as_usual(game: SgfGame, placed: dict[str, list[Stone]]) -> bool:
    points = {colour: {stone.point for stone in stones} for colour, stones in placed.items()}
    return (
        game.value("SZ") in ("", str(SIDE))
        and "".join(game.value("BO").split()) in ("", _GGF_START)
        and (points == _START or not any(points.values()))
    )


def _square(point: str) -> str:
    is_ggf_pass = point.upper().startswith("PA")
    if is_ggf_pass or point in ("", "tt"):
        return PASS
    if re.fullmatch("[a-h]{2}", point):
        return f"{point[0]}{ord(point[1]) - ord('a') + 1}"
    return point.partition("/")[0]  # GGF may add a judgement and a time.


def _write(match: Match[Any]) -> str:
    moves = (
        Stone("BW"[ply % 2], _point(move), match.timing.at(ply))
        for ply, move in enumerate(played(match))
    )
    black, white = match.state.counts
    return sgf.write_game(match, sgf.OTHELLO, {"SZ": str(SIDE)}, moves, str(abs(black - white)))


def _point(move: str) -> str:
    return "" if move == PASS else sgf.point_at(*divmod(SQUARES[move], SIDE))


FORMAT = Format(
    name="sgf",
    preset="reversi",
    recognises=lambda text: sgf.game_of(text) in _GAMES,
    split=sgf.split_games,
    read=_read,
    write=_write,
)
