"""Positions to analyse, as people paste them, and an analysis as text."""

import re
from textwrap import fill
from typing import Any

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.match import Match
from parlour.core.variations import Variations
from parlour.files.recognising import formats_of
from parlour.files.records import format_names, open_match, write_match
from parlour.games.catalog import find_listing, find_preset, new_match

LONGEST_TEXT = 8000

_FEN = re.compile(r"(\w+/){7}.*|[BWbw]:.*")
_WITH_VARIATIONS = ("pgn", "pdn")
_WIDTH = 79


def read_position(preset: str, text: str) -> Match[Any]:
    """Return the match that a FEN, a record or a list of moves gives, or raise `ParlourError`."""
    text = text.strip()
    if len(text) > LONGEST_TEXT:
        raise RuleError(f"That is over {LONGEST_TEXT:,} characters. Open it as a file instead.")
    game = find_preset(preset).game
    has_fen = any(each.key == "fen" for each in game.options)
    if not text or (has_fen and _FEN.fullmatch(text.strip('"'))):
        return new_match(preset, fen=text) if text else new_match(preset)
    match = new_match(preset)
    try:
        for move in text.split():
            match.play(move)
    except IllegalMove:
        if not any(each.preset == preset for each in formats_of(find_listing(game.key))):
            raise
        match = open_match(text.encode(errors="replace"), "The text", preset).match
        match.settle()
    return match


def write_analysis(variations: Variations) -> str:
    """Write an analysis as PGN or PDN, or in other games as moves with variations in brackets."""
    main, heading, first, end = variations.main_line(), "", 1, []
    if (form := format_names(main)[0]) in _WITH_VARIATIONS:
        tags, _, moves = write_match(main, form).text.partition("\n\n")
        heading, end = f"{tags}\n\n", moves.split()[-1:]
        first = int(moves.partition(".")[0]) if main.ply else first
    words = " ".join([*variations.words(first), *end]).replace("( ", "(").replace(" )", ")")
    return f"{heading}{fill(words, _WIDTH, break_on_hyphens=False)}\n"
