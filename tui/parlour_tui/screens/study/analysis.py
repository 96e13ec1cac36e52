"""The analysis board: moving for both sides, beside the best lines."""

import asyncio
from pkgutil import resolve_name
from typing import Any

from textual import events

from parlour.bots.strategy import Forecast, Judgement
from parlour.core.errors import ParlourError
from parlour.core.match import Match, new_match_id
from parlour.core.variations import LONGEST_LINE, Variations
from parlour.files.analysis import read_position, write_analysis
from parlour.files.records import write_position
from parlour.games.catalog import find_listing
from parlour.hall import Refused
from parlour_tui.boards.view import view_for
from parlour_tui.commands.command import Shown, command
from parlour_tui.commands.records import to_analyse
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.move_line import LONGEST_MOVE
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.screens.study.screen import StudyScreen
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.form import prompt
from parlour_tui.wording.speech import refusal
from parlour_tui.wording.story import notated
from parlour_tui.wording.verdicts import line_of_play

_LINES = 3
_KEPT = 8
"""So many of a player's analyses wait for them to come back, until they log out."""
_PASTED_POSITION = "/:. ["
"""A paste with one of these in it is more than a move."""


async def open_analysis(room: Room, preset: str = "", position: str = "") -> None:
    """Analyse what is named, or else the finished game in view, or the lobby's game."""
    context = room.context
    match = await to_analyse(context, preset or ("" if context.table else context.preset), position)
    await room.ask(AnalysisScreen(context, match))


class AnalysisScreen(StudyScreen):
    """A game or a position, with every line that the player tries in it."""

    about = (
        "Move for both sides. A new move begins a variation, and the game stays as it was.",
        "The bar shows each side's chance. Each line begins with the chance that it leaves the side"
        " to move. Paste a FEN, an XGID, a record or a list of moves to analyse that.",
        "Where there are dice, type others, such as 6+5, to try them instead.",
    )

    def __init__(self, context: UserContext, game: Match[Any], ply: int | None = None) -> None:
        self.variations = _variations_of(context, game, ply)
        super().__init__(context, self.variations.match, "Analysis")
        self.lines: list[Judgement] = []
        self._told: list[str] = []

    def on_mount(self) -> None:
        self._look()

    def take(self, move: str) -> None:
        self.variations.play(move)
        self._look()

    def go_to(self, ply: int) -> None:
        self.variations.go_to(ply)
        self._look()

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.strip()
        if len(text) > LONGEST_MOVE or any(each in text for each in _PASTED_POSITION):
            event.prevent_default()
            self.do(self._position(text))

    def _forecast(self) -> Forecast | None:
        if ranks := self.match.ranks:
            first = (1 + ranks[1] - ranks[0]) / 2
            return Forecast((first, 1 - first), exact=True)
        if not self.lines:
            return None
        chances = self.lines[0].chance, 1 - self.lines[0].chance
        return Forecast(chances[::-1] if self.match.seat else chances, self.lines[0].is_proven)

    def notes(self) -> list[str]:
        return [*self._told, *[""] * _LINES][:_LINES]

    def paint_bar(self, width: int) -> Canvas:
        look, forecast = self.context.look, self._forecast()
        canvas = Canvas(width, 1, Pen(look.palette.muted, look.palette.panel))
        if forecast:
            first, second = (look.chip(self.board.seat_colour(seat)) for seat in (0, 1))
            split = round(width * forecast.chances[0])
            canvas.fill(0, 0, split, 1, first, " " if look.blends else "=")
            canvas.fill(split, 0, width - split, 1, second, " " if look.blends else "-")
            left, right = (f" {self.board.token(n)} {forecast.chances[n]:.0%} " for n in (0, 1))
            canvas.text(0, 0, left, first)
            canvas.text(width - len(right), 0, right, second)
        return canvas

    @command(",", "PgUp", label="back", shown=Shown.OFTEN)
    def _earlier(self) -> None:
        """Go back a move."""
        self.go_to(self.match.ply - 1)

    @command(".", "PgDn", label="on", shown=Shown.OFTEN)
    def _later(self) -> None:
        """Go on a move."""
        self.go_to(self.match.ply + 1)

    @command("Home")
    def _start(self) -> None:
        """Go to the start."""
        self.go_to(0)

    @command("End")
    def _end(self) -> None:
        """Go to the end of this line."""
        self.go_to(self.match.ply + LONGEST_LINE)

    @command("!", label="best", shown=Shown.OFTEN, when=lambda screen: screen.lines)
    def _hint(self) -> None:
        """Show the best move on the board."""
        self.hint = self.lines[0].move if self.lines else None

    @command("*", shown=Shown.FIRST, when=lambda screen: screen.variations.has_fork)
    def _variation(self) -> None:
        """Go to the next variation."""
        self.variations.switch()
        self._look()

    @command(when=lambda screen: screen.variations.has_fork)
    def _promote(self) -> str:
        """Make this line the main one."""
        self.variations.promote()
        return "This is now the main line."

    @command(when=lambda screen: screen.match.ply, question="The moves after it go too.")
    def _delete_move(self) -> None:
        """Delete the last move, and all after it."""
        self.variations.cut()
        self._look()

    @command()
    async def _position(self, text: str = "") -> None:
        """Set up a position, from a FEN or from moves."""
        if text:
            self._begin(await self._read(text))
            return
        fen = write_position(self.match) or ""
        label = "Position or moves" if fen else "Moves"
        if match := await self.ask(prompt("Set up a position", label, self._read, value=fen)):
            self._begin(match)

    @command(when=lambda screen: find_listing(screen.match.game.key).position_editor)
    async def _put(self, pieces: str) -> None:
        """Change the position, as in: Qd4 nf6 -e2 black."""
        if not (editor := find_listing(self.match.game.key).position_editor):
            raise Refused("This game's positions are set up with /position.")
        self._begin(await self._read(resolve_name(editor)(self.match.state, pieces)))

    @command(aliases=("copy",))
    def _export(self) -> str:
        """Copy the moves, with their variations."""
        self.app.copy_to_clipboard(write_analysis(self.variations))
        return "Copied, if your terminal allows it."

    @command("Ctrl+S")
    async def _save(self) -> None:
        """Save the main line as a game."""
        match = self.variations.main_line()
        match.id = new_match_id()
        await ask_to_save(self, match)

    async def _read(self, text: str) -> Match[Any]:
        preset = self.match.preset or find_listing(self.match.game.key).presets[0].name
        return await asyncio.to_thread(read_position, preset, text)

    def _begin(self, game: Match[Any]) -> None:
        self.variations = _variations_of(self.context, game, None)
        self.match, is_flipped = self.variations.match, self.board.is_flipped
        self.board = view_for(game.game, self.context.look, game.names)
        self.board.is_flipped = is_flipped
        self._look()

    def _look(self) -> None:
        self.hint, self.lines, self._told = None, [], []
        self.say(self.match.result or "Thinking…", Mood.CALM)
        self.workers.cancel_group(self, "analysis")
        if not self.match.is_over:
            self.run_worker(self._follow(self.match.branch()), group="analysis")

    async def _follow(self, match: Match[Any]) -> None:
        try:
            async for lines in self.context.session.reviews.analyse(match):
                self.lines, self._told = lines, [line_of_play(match, each) for each in lines]
                best = lines[0]
                move = notated(match.game, match.state, best.move)
                self.say(f"Best for {match.names[match.seat or 0]} is {move}: {best.reason}")
        except ParlourError as error:
            self.say(refusal(error), Mood.BAD)


def _variations_of(context: UserContext, game: Match[Any], ply: int | None) -> Variations:
    """Return the player's analysis of a game as they left it, or else a new one."""
    stretch = LONGEST_LINE // 3  # Of a game that is too long, it takes the part around the ply.
    first = max((game.ply if ply is None else ply) // stretch - 1, 0) * stretch
    first = first if game.ply > LONGEST_LINE else 0
    kept, key = context.analyses, (game.game, game.moves, first)
    variations = kept[key] = kept.pop(key) if key in kept else Variations(game, first)
    if len(kept) > _KEPT:
        del kept[next(iter(kept))]
    if ply is not None:
        variations.follow(game.branch(ply))
    return variations
