"""Asking for one move in UCI, GTP or Gomocup's protocol, and for judgements in UCI."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from parlour.bots.engines.dialogue import Dialogue, EngineFailed
from parlour.bots.strategy import SUREST_ESTIMATE, Judgement
from parlour.core.text import quoted
from parlour.games.in_a_row.game import InARow

Options: TypeAlias = Mapping[str, str | int | bool]

_CENTIPAWNS = 270
"""The lead that makes the odds of winning e to 1."""
_MOST_LINES = 12
# The fields of an "info" line may come in any order.
_SCORE = re.compile(r"\bscore\s+(cp|mate)\s+([-+]?\d{1,6})\b")
_BOUND = re.compile(r"\b(lower|upper)bound\b")
_RANK = re.compile(r"\bmultipv\s+(\d{1,3})\b")
_MOVES = re.compile(r"\bpv\s+(\S+(?:\s+[a-h][1-8][a-h][1-8][qrbn]?\b)*)")


def uci(talk: Dialogue, game: Any, moves: Sequence[str], seconds: float, options: Options) -> str:
    """Return a move of chess."""
    start = f"fen {fen}" if (fen := game.rules().get("fen")) else "startpos"
    if game.rules().get("chess960"):
        options = {**options, "UCI_Chess960": True}
    return _search(talk, f"{start} moves {' '.join(moves)}", seconds, options)[-1].split()[1]


def uci_judgements(
    talk: Dialogue, state: Any, seconds: float, most: int, options: Options
) -> list[Judgement]:
    """Weigh the best few moves of a chess position. Only a mate counts as proven."""
    from parlour.games.chess.referee import to_board

    # A move from an opening book comes with no score.
    options = {**options, "MultiPV": min(most, _MOST_LINES), "OwnBook": False}
    if not talk.is_new:  # Setting an option again, such as Hash, could empty its memory.
        options = {"MultiPV": options["MultiPV"]}
    if state.is_chess960:
        options = {**options, "UCI_Chess960": True}
    judged = _read_lines(_search(talk, f"fen {to_board(state).fen()}", seconds, options))
    if not judged:
        raise EngineFailed("it gave no move a score")
    return sorted(judged, key=lambda each: -each.chance)


def _read_lines(said: Sequence[str]) -> list[Judgement]:
    """Return an engine's last word on each of its lines of play."""
    latest: dict[int, Judgement] = {}
    for line in said:
        info = line.partition(" string")[0] if line.startswith("info") else ""
        score, move, rank = _SCORE.search(info), _MOVES.search(info), _RANK.search(info)
        if score and move and not _BOUND.search(info):
            latest[int(rank[1]) if rank else 1] = _judgement(
                move[1].split(), score[1], int(score[2])
            )
    # Where time ran out, the lower lines are left from a shallower search, and may repeat a move.
    judged: dict[str, Judgement] = {}
    for _, each in sorted(latest.items()):
        judged.setdefault(each.move, each)
    return list(judged.values())


def gtp(talk: Dialogue, _: Any, moves: Sequence[str], __: float, options: Options) -> str:
    """Return a move of Reversi. Its level is the engine's own affair, and passes go unsaid."""

    def ask(command: str) -> str:
        reply = talk.ask([command], r"[=?].*")[-1]
        if reply[0] == "?":
            raise EngineFailed(f"it refused {quoted(command)} with {quoted(reply)}")
        return reply[1:].strip().lower()

    plays = (f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves) if move != "pass")
    for command in ("boardsize 8", "clear_board", *_pairs("{} {}", options), *plays):
        ask(command)
    return ask(f"genmove {'bw'[len(moves) % 2]}")


def gomocup(
    talk: Dialogue, game: InARow, moves: Sequence[str], seconds: float, options: Options
) -> str:
    """Return a move of Gomoku."""

    def ask(commands: Sequence[str], answer: str) -> str:
        reply = talk.ask(commands, f"{answer}|ERROR.*")[-1]
        if reply.startswith("ERROR"):
            raise EngineFailed(f"it said {quoted(reply, 80)}")
        return reply

    ask([f"START {game.width}"], "OK")
    limits = {"timeout_turn": round(1000 * seconds), "rule": int(game.exact), **options}
    stones = (
        f"{ord(move[0]) - ord('a')},{int(move[1:]) - 1},{1 + (len(moves) - ply) % 2}"
        for ply, move in enumerate(moves)
    )
    commands = [*_pairs("INFO {} {}", limits), "BOARD", *stones, "DONE"]
    column, row = map(int, ask(commands, r"\d\d? *, *\d\d?").split(","))
    return f"{chr(ord('a') + column)}{row + 1}"


def _search(talk: Dialogue, position: str, seconds: float, options: Options) -> list[str]:
    if talk.is_new:
        talk.ask(["uci"], "uciok")
    talk.ask([*_pairs("setoption name {} value {}", options), "isready"], "readyok")
    return talk.ask(
        [f"position {position}", f"go movetime {1000 * seconds:.0f}"], r"bestmove\s+\S.*"
    )


def _judgement(line: Sequence[str], kind: str, score: int) -> Judgement:
    move, replies = line[0], tuple(line[1:])
    if kind == "mate":
        reason = f"mates in {score}" if score > 0 else f"is mated in {-score}"
        return Judgement(move, float(score > 0), True, reason, replies)
    chance = (1 + math.tanh(score / _CENTIPAWNS / 2)) / 2
    chance = min(max(chance, 1 - SUREST_ESTIMATE), SUREST_ESTIMATE)
    return Judgement(move, chance, False, f"leaves it at {score / 100:+.1f}", replies)


def _pairs(form: str, options: Options) -> Iterator[str]:
    for key, value in options.items():
        yield form.format(key, str(value).lower() if isinstance(value, bool) else value)
