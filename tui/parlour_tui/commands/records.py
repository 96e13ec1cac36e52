"""Commands for saved and finished games, and for puzzles."""

import asyncio
from typing import Any

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import PRESETS, Puzzle
from parlour.bots.review import can_review
from parlour.core.match import Match
from parlour.files.analysis import read_position
from parlour.files.records import SAVE, Written, write_match, write_position
from parlour.games.catalog import new_match
from parlour.hall import Action, Cause, Refused, Status, TableHandle
from parlour_tui.commands.command import IN_THE_LOBBY, Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.commands.terms import GameChoice, Leaderboard
from parlour_tui.wording.puzzles import solved, task, wrong_move
from parlour_tui.wording.speech import sentence
from parlour_tui.wording.tables import title_of
from parlour_tui.wording.verdicts import CAUTIOUS, line_of_play, luck, verdict

POSITION = "fen"

_LISTED = 10


def save_name(match: Match[Any]) -> str:
    """Return what a match is saved as, unless the player says otherwise."""
    return f"{match.preset or match.game.key}-{match.id[:4]}"


def saved_as(where: str, match: Match[Any]) -> str:
    """Say where a match was saved, and if the deal that is being played is left out."""
    is_cut = match.game.hides_by_the_deal and match.open_ply == match.ply and not match.is_over
    return f"Saved as {where}, up to the last deal that ended" if is_cut else f"Saved as {where}"


def require_review(table: TableHandle) -> None:
    """Refuse a table that cannot be reviewed."""
    if not table.view.ranks:
        raise Refused("A game is reviewed only once it has ended.", code=Cause.NOT_NOW)
    if not can_review(table.view.game):
        raise Refused("Only a game of skill for two can be reviewed.")


def _has_review(context: Context) -> bool:
    return bool(context.view and context.view.ranks and can_review(context.view.game))


@command(shown=Shown.FIRST, when=_has_review, gives="accuracy, lines")
async def review(context: Context, table: TableHandle) -> Reply:
    """See where a finished game was won and lost."""
    require_review(table)
    match = await table.match()
    found = [each async for each in context.session.reviews.follow(match)][-1]
    accuracy = [round(found.accuracy(seat)) for seat in range(len(match.names))]
    figures = ((f"{each}% accurate", luck(found.luck(n))) for n, each in enumerate(accuracy))
    told = (", with ".join(filter(None, each)) for each in figures)
    lines = [f"{name}: {each}." for name, each in zip(match.names, told, strict=True)]
    lines += (f"{match.names[move.seat]}: {verdict(match, move)}." for move in found.faults)
    lines += [CAUTIOUS] if found.is_cautious else []
    return Reply(lines, {"accuracy": accuracy})


@command(aliases=("analyze",), gives="moves, lines")
async def analyse(context: Context, preset: str = "", position: str = "") -> Reply:
    """See the best lines from a FEN, or after moves."""
    match = await to_analyse(context, preset, position)
    found = [each async for each in context.session.reviews.analyse(match)][-1]
    lines = [f"{line_of_play(match, each).strip()}: {each.reason}." for each in found]
    moves = [
        {"move": e.move, "chance": e.chance, "proven": e.is_proven, "replies": e.replies}
        for e in found
    ]
    return Reply(lines, {"moves": moves})


async def to_analyse(context: Context, preset: str, position: str) -> Match[Any]:
    """Return the match that is described, or with no game named, the finished one in view."""
    if not preset:
        if context.table is None:
            raise Refused("Name a game to analyse, as in: analyse chess e4 e5.")
        require_review(context.table)
        return await context.table.match()
    if not can_review((match := new_match(preset.lower())).game):
        raise Refused("Only a game of skill for two can be analysed.")
    return await asyncio.to_thread(read_position, preset.lower(), position) if position else match


@command("Ctrl+S", action=Action.EXPORT, shown=Shown.OFTEN, when=lambda context: context.view.ply)
async def save(context: Context, table: TableHandle, name: str = "") -> str:
    """Save the game."""
    match = await table.match()
    return saved_as(await context.saves.save(name or save_name(match), match), match)


@command("O", gives="saves")
async def saves(context: Context) -> Reply:
    """List your saved games."""
    found = await context.saves.entries()
    lines = [f"{each.name}: {title_of(each.preset)}. {each.about}" for each in found]
    return Reply(lines or ["Nothing is saved yet."], {"saves": [each.name for each in found]})


@command(gives="table")
async def load(context: Context, name: str) -> Reply:
    """Go on with a saved game."""
    return await open_match(context, await context.saves.load(name))


async def open_match(context: Context, match: Match[Any]) -> Reply:
    """Seat the player at a match, or if it is over, show it."""
    if match.is_over:
        lines = [*match.game.diagram(match.state, match.names), f"{match.result}."]
        return Reply(lines, replay=match)
    context.require_playable(match.preset or match.game.key)
    return Reply(table=await context.session.start.from_save(match, context.pace))


@command(shown=Shown.ON_REQUEST, question="A save cannot be brought back.")
async def delete_save(context: Context, name: str) -> str:
    """Delete a saved game."""
    await context.saves.delete(name)
    return f"{name} is deleted."


@command(
    aliases=("copy",), action=Action.EXPORT, when=lambda context: context.view.ply, gives="text"
)
async def export(context: Context, table: TableHandle, to: str = SAVE) -> Reply:
    """Get the game as text, such as pgn, or its fen."""
    text, notes = await asyncio.to_thread(as_text, await table.match(), to.lower())
    return Reply([*text.splitlines(), *notes], {"text": text})


def as_text(match: Match[Any], form: str) -> Written:
    """Write a match in a format, or with `POSITION`, only where it stands."""
    if form == POSITION and (fen := write_position(match)):
        return Written(fen)
    return write_match(match, form)


@command(aliases=("history",), gives="results")
async def results(context: Context) -> Reply:
    """See your finished games."""
    tables = [result.table for result in await context.session.records.history(_LISTED)]
    lines = [context.entry(table) for table in tables if table.status is not Status.UNREADABLE]
    return Reply(lines or ["You have finished no game yet."], {"results": tables})


@command("R", aliases=("leaderboard",), gives="leaders")
async def leaders(context: Context, game: Leaderboard) -> Reply:
    """See a game's best players, and your rating.

    Each `page`, from 1, has twenty.
    """
    standings = await context.session.records.standings(game.preset, game.page - 1)
    best = [{"name": name, "rating": rating.points} for name, rating in standings.leaders]
    lines = [f"{each['name']}, {each['rating']}." for each in best]
    nobody = f"Nobody leads at {title_of(game.preset)} yet."
    lines = lines or [nobody if game.page == 1 else "Nobody is on that page."]
    own = f"Your rating is {standings.rating.points}." if standings.rating else "You are unrated."
    return Reply([*lines, own], {"leaders": best})


@command("P", shown=IN_THE_LOBBY, gives="name, solved, lines")
async def puzzle(context: Context, move: str = "") -> Reply:
    """Try today's puzzle, or move in the open one."""
    puzzles, attempt = context.session.puzzles, context.puzzle
    if attempt is None or attempt.is_done or not move:
        attempt = context.puzzle = Attempt((await puzzles.daily()).puzzle)
    if move and not await puzzles.play(attempt, move):
        raise Refused(wrong_move(attempt.puzzle))
    return await _pose(context, attempt)


@command(gives="name, solved, lines")
async def solve(context: Context, name: str) -> Reply:
    """Try a puzzle, by its name or its game's."""
    return await _pose(context, Attempt(await named_puzzle(context, name)))


@command(gives="name, solved, lines")
async def learn(context: Context, game: GameChoice) -> Reply:
    """Learn a game's rules by playing them."""
    return await _pose(context, Attempt(await context.session.puzzles.lesson(game.preset)))


async def named_puzzle(context: Context, name: str) -> Puzzle:
    """Return the puzzle that has a name, or if that is a game's, one that suits the player."""
    puzzles, preset = context.session.puzzles, name.lower().replace(" ", "-")
    return await (puzzles.another(preset) if preset in PRESETS else puzzles.find(name))


async def _pose(context: Context, attempt: Attempt) -> Reply:
    """Make the replies that are due, and tell how the puzzle stands."""
    context.puzzle, puzzles, match = attempt, context.session.puzzles, attempt.match
    told: list[str] = []
    while attempt.go_on():
        told += (sentence(each.text) for each in match.game.narrate(match.state, match.names))
    *lines, words = puzzle_lines(attempt)
    if attempt.is_solved:
        words = solved(attempt.puzzle, await puzzles.daily(), await puzzles.ratings())
    return Reply([*told, *lines, words], {"name": attempt.puzzle.name, "solved": attempt.is_solved})


def puzzle_lines(attempt: Attempt) -> list[str]:
    """Give a puzzle's position, and then what is asked."""
    match, asked = attempt.match, sentence(task(attempt.puzzle))
    return [
        f"{title_of(attempt.puzzle.preset)}.",
        *match.game.diagram(match.game.redact(match.state, attempt.seat), match.names),
        f"{match.names[attempt.seat]} is to move. {asked} Answer with puzzle and a move.",
    ]
