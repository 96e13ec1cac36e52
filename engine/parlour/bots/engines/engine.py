"""An engine as the host describes it. It is started afresh for each move, but once for a review."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, field

from parlour.files.sections import Section

if TYPE_CHECKING:
    from parlour.bots.engines.dialogue import Dialogue
    from parlour.bots.strategy import Judgement
    from parlour.core.game import Game
    from parlour.core.match import Match

GRACE_SECONDS = 10.0
"""What an engine gets beyond its time, to start and to answer."""

_Command = Annotated[
    tuple[str, ...], Meta(min_length=1, description='a list, such as ["program", "--flag"]')
]
_Seconds = Annotated[float, Meta(gt=0, le=10, description="a number of seconds, up to 10")]


class Protocol(StrEnum):
    """What an engine speaks, and so which game it plays."""

    UCI = auto()
    GTP = auto()
    GOMOCUP = auto()


PRESETS = {Protocol.UCI: "chess", Protocol.GTP: "reversi", Protocol.GOMOCUP: "gomoku"}


class Engine(Section, frozen=True):
    """`[engines.NAME]`."""

    protocol: Protocol
    command: _Command
    seconds: _Seconds = 1.0
    options: dict[str, str | int | bool] = field(default_factory=dict)
    reviews: bool = False
    """Whether it does the reviews of chess, in place of Parlour's expert."""
    chess960: bool = False
    """Whether it knows Chess960 too."""

    def plays(self, preset: str | None, game: "Game[Any] | None" = None) -> bool:
        """Whether it plays a preset, and if a `game` is given, under those rules."""
        if game and self.protocol is Protocol.GOMOCUP and preset == PRESETS[self.protocol]:
            rules = game.rules()
            is_square = rules["width"] == rules["height"]
            return is_square and (game.players, rules["k"], rules["gravity"]) == (2, 5, False)
        if preset == "chess960" or (game and game.rules().get("chess960")):
            return self.protocol is Protocol.UCI and self.chess960
        return preset == PRESETS[self.protocol]

    def choose(self, match: "Match[Any]", seconds: float | None = None) -> str:
        """Return a legal move, or raise `EngineFailed`. `seconds` may cut its own time short."""
        from parlour.bots.engines import protocols

        seconds = min(self.seconds, seconds or self.seconds)
        ask = getattr(protocols, self.protocol)
        with self._running(seconds) as talk:
            move = match.game.forced_move(match.state)
            return move or match.read_move(
                ask(talk, match.game, match.moves, seconds, self.options)
            )

    def judge(
        self, game: "Game[Any]", state: Any, seat: int, seconds: float, most: int = 6
    ) -> list["Judgement"]:
        """Weigh the `most` best moves of chess, or raise `EngineFailed`."""
        from parlour.bots.engines.protocols import uci_judgements

        with self._running(seconds, kept_as=repr((self, state.is_chess960))) as talk:
            judged = uci_judgements(talk, state, seconds, most, self.options)
            for each in judged:
                game.check_move(state, seat, each.move)
        return judged

    @contextmanager
    def _running(self, seconds: float, kept_as: str | None = None) -> Iterator["Dialogue"]:
        from parlour.bots.engines.dialogue import EngineFailed, dialogue
        from parlour.core.errors import IllegalMove

        try:
            with dialogue(self.command, seconds + GRACE_SECONDS, kept_as) as talk:
                yield talk
        except (EngineFailed, IllegalMove) as error:
            raise EngineFailed(f"The engine {self.command[0]} failed: {error}") from None


def installed_engines() -> dict[str, Engine]:
    """Return the engines that need no settings: a Stockfish, if this machine has one."""
    # Debian puts it in a folder that is not on a service's PATH.
    found = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
    return (
        {"stockfish": Engine(Protocol.UCI, (found,), reviews=True, chess960=True)} if found else {}
    )
