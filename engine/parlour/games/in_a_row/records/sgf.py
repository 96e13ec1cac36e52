"""Gomoku in SGF. A point is two letters: its column, and its row from the top."""

import re
from dataclasses import replace
from itertools import chain, zip_longest
from string import ascii_lowercase
from typing import Any

from parlour.core import sgf
from parlour.core.match import Match
from parlour.core.record import Format, Record, RecordError
from parlour.core.sgf import COLOURS, SgfGame, Stone
from parlour.core.text import clean, quoted
from parlour.games.in_a_row.records.gomoku import USUAL_SIDE, is_gomoku, move_at, rules_for

_SIZE = re.compile("([0-9]{1,4})(?::([0-9]{1,4}))?")
_NO_GO_BOARD = re.compile(r"SZ\s*+\[ *(?!(9|13|19) *\])")


def _is_unmarked(text: str) -> bool:
    """Much Gomoku is recorded with programs made for Go, which mark it as that, on any board."""
    game = sgf.game_of(text)
    return game == "" or (game == sgf.GO and bool(_NO_GO_BOARD.search(text)))


def _read(text: str) -> Record:
    game = sgf.read_game(text, sgf.GOMOKU, *(("", sgf.GO) if _is_unmarked(text) else ()))
    if not (size := _SIZE.fullmatch(game.value("SZ") or str(USUAL_SIDE))):
        raise RecordError(f"{quoted(game.value('SZ'))} is not a board's size.")
    width, height = int(size[1]), int(size[2] or size[1])
    is_exact = bool(re.search("(?i)^1$|standard|exact", game.value("RU")))
    rules = rules_for(width, height, is_exact)

    stones, notes = _stones(game)
    order = "WB" if stones and stones[0].colour == "W" else "BW"
    moves = []
    for ply, (colour, point, time) in enumerate(stones):
        place = f"{ply + 1} ({colour}[{clean(point)[:8]}])"
        if colour != order[ply % 2]:
            raise RecordError(f"move {place}: {COLOURS[colour]} moves twice running.")
        if not re.fullmatch("[a-z]{2}", point):
            raise RecordError(f"move {place}: a point is two small letters, and nobody may pass.")
        column, row = map(ascii_lowercase.index, point)
        moves.append(move_at((row, column), width, height, place)._replace(time=time))
    return game.record(moves, order, notes=notes, **rules)


def _stones(game: SgfGame) -> tuple[list[Stone], list[str]]:
    """Return the main line, with any set-up position as its first moves, and a note on that."""
    placed, moves = game.stones()
    while moves and not moves[-1].point:  # Programs made for Go end a game with passes.
        moves.pop()
    black, white = placed.values()
    if not (black or white):
        return moves, []
    to_play = moves[0].colour if moves else game.value("PL").upper()
    lead = len(black) - len(white)
    if (lead, to_play) not in ((0, ""), (0, "B"), (0, "W"), (1, ""), (1, "W"), (-1, ""), (-1, "B")):
        raise RecordError(
            f"The set-up position, with {len(black)} black and {len(white)} white stones,"
            " cannot be reached by taking turns."
        )
    sides = (white, black) if lead < 0 or (not lead and to_play == "W") else (black, white)
    opening = list(filter(None, chain(*zip_longest(*sides))))
    return opening + moves, [f"The set-up position is played as moves 1 to {len(opening)}."]


def _write(match: Match[Any]) -> str:
    game = match.game.rules()
    width, height = game["width"], game["height"]
    root = {
        "SZ": str(width) if width == height else f"{width}:{height}",
        "RU": "Standard" if game.get("exact") else "Freestyle",
    }
    moves = (
        Stone("BW"[ply % 2], sgf.point_at(*cell), match.timing.at(ply))
        for ply, cell in enumerate(match.state.placed)
    )
    return sgf.write_game(match, sgf.GOMOKU, root, moves, margin="")


FORMAT = Format(
    name="sgf",
    preset="gomoku",
    recognises=lambda text: sgf.game_of(text) == sgf.GOMOKU,
    split=sgf.split_games,
    read=_read,
    write=_write,
    holds=is_gomoku,
)
UNMARKED = replace(FORMAT, recognises=_is_unmarked, is_bare=True)
