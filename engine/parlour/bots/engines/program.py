"""A program that plays any game, by the JSON lines that a hall would send it."""

import json
from dataclasses import dataclass
from typing import Any

from parlour.bots.engines.dialogue import EngineFailed, dialogue
from parlour.bots.engines.engine import GRACE_SECONDS
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.story import tell
from parlour.core.text import quoted
from parlour.core.turn import movers


@dataclass(frozen=True, eq=False)
class Program:
    """A command that reads `table` events and writes `move` requests. It runs on between moves."""

    command: tuple[str, ...]

    def choose(self, seconds: float, match: Match[Any], seat: int) -> str:
        """Return its legal move for a seat, or raise `EngineFailed`."""
        event = json.dumps({"event": "table", "table": _table(match, seat)})
        try:
            with dialogue(self.command, seconds + GRACE_SECONDS, kept_as=self) as talk:
                move = _move_in(talk.ask([event], r'.*"do"\s*:\s*"move".*')[-1])
                if not match.game.timed:
                    return match.read_move(move, seat)
                match.game.check_move(match.state, seat, move)
                return move
        except (EngineFailed, IllegalMove) as error:
            raise EngineFailed(f"The program {self.command[0]} failed: {error}") from None


def _table(match: Match[Any], seat: int) -> dict[str, object]:
    game = match.game
    state = game.redact(match.state, seat)
    told = (step.move for step in tell(match, match.names, seat))
    return {
        "code": match.id,
        "preset": match.preset,
        "status": "playing",
        "rules": game.rules(),
        "seat": seat,
        "teams": match.teams,
        "to_move": movers(match.turn),
        "ply": match.ply,
        "moves": list(told if game.has_secrets else match.moves),
        "legal": list(game.moves(state, seat)),
        "board": list(game.diagram(state, match.names)),
        "invited": False,
        "offer": None,
        "result": None,
    }


def _move_in(line: str) -> str:
    try:
        return str(json.loads(line)["move"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise EngineFailed(f"it said {quoted(line, 80)}, which is no request with a move") from None
