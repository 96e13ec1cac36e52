"""Each command: its name, its help, and what it does."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from parlour.core.errors import IllegalMove
from parlour.core.player import Level
from parlour.core.text import counted, listed, quoted
from parlour.games.catalog import presets
from parlour.hall import Action, ChatLine, Refused, Status, TableHandle
from parlour_tui.launch import Join, Launch, Load, Play
from parlour_tui.plain import commentary, position, speech
from parlour_tui.plain.new_game import read_play, read_preset
from parlour_tui.plain.place import Place, require_turns

Answer: TypeAlias = Sequence[str] | None
"""What to say, besides the news that a command makes."""

_LISTED = 10
_MOVES_LISTED = 40


class Command(NamedTuple):
    """In `usage`, capitals stand for what must follow, and brackets for what may."""

    usage: str
    help: str
    run: Callable[[Place, str], Answer | Awaitable[Answer]]

    def takes(self, text: str) -> bool:
        """Whether `text` may follow its name."""
        parts = self.usage.split()[1:]
        return len(text.split()) >= sum(map(str.isalpha, parts)) if parts else not text


# Finding a game


async def begin(place: Place, launch: Launch) -> None:
    """Open a table or come to one."""
    session = place.session
    match launch:
        case Play():
            require_turns(launch.preset)
            launch.check()
            handle = await launch.open(session)
        case Join(code):
            require_turns((await session.tables.look(code)).view.preset)
            handle = await session.tables.join(code)
        case Load(match):
            if match.game.timed:
                raise Refused("That game runs in real time, so it needs the full-screen app.")
            handle = await session.start.from_save(match)
    await place.go_to(handle)


def _games(place: Place, _: str) -> Answer:
    offered = (each for each in presets() if not (each.keeps_own_time or each.obstacle))
    return [f"{preset.title}: {preset.blurb}" for preset in offered]


async def _play(place: Place, text: str) -> None:
    play = read_play(text)
    bots = play.bots or [Level.BASIC]
    empty = replace(play, bots=bots).seats - 1 - len(bots)
    await begin(place, replace(play, bots=[*bots, *[bots[-1]] * empty]))


async def _challenge(place: Place, text: str) -> None:
    name, _, game = text.partition(" ")
    await begin(place, replace(read_play(game), against=name))


async def _seek(place: Place, text: str) -> None:
    play = read_play(text)
    if play != Play(preset=play.preset, clock=play.clock, is_rated=play.is_rated):
        raise Refused("A seek takes only a clock, and rated. For other choices, type open.")
    await place.go_to(await place.session.start.seek(play.preset, play.clock, play.is_rated))


async def _watch(place: Place, text: str) -> None:
    handle = await place.session.tables.look(place.code_of(text))
    require_turns(handle.view.preset)
    await place.go_to(await place.session.tables.watch(handle.code))


async def _lobby(place: Place, _: str) -> Answer:
    await place.go_to(None)
    view, turns = await place.session.lobby.view(), {p.name: p.keeps_own_time for p in presets()}
    waiting, playing = (
        [place.entry(table) for table in tables if not turns[table.preset]][:_LISTED]
        for tables in (view.open, view.playing)
    )
    summary = f"{counted(len(waiting), 'table')} to join, and {len(playing)} to watch."
    return [f"You are in the lobby. {summary}", *waiting, *playing]


def _tables(place: Place, _: str) -> Answer:
    tables = sorted(place.session.tables.all, key=lambda table: not table.is_calling)
    return [place.entry(table) for table in tables] or ["You have no tables."]


# Playing


async def move(place: Place, text: str) -> None:
    """Make a move in the position that the player has heard."""
    handle, view = place.handle, place.view
    handle.require(Action.MOVE)
    seat = handle.view.to_play[0]
    try:
        await handle.play(seat, text, view.revision)
    except IllegalMove:
        if text.lower() not in view.game.moves(view.state, seat):
            raise
        await handle.play(seat, text.lower(), view.revision)  # Capitals cannot be heard.


def _moves(place: Place, start: str) -> Answer:
    place.handle.require(Action.MOVE)
    view = place.handle.view
    legal = view.game.moves(view.state, view.to_play[0])
    moves = [each for each in legal if each.startswith(start.lower())]
    if not 0 < len(moves) <= _MOVES_LISTED:
        example = f" Add how they begin, as in: moves {moves[0][0]}" if moves else ""
        return [f"{counted(len(moves), 'move')}.{example}"]
    return [f"{counted(len(moves), 'move')}: {', '.join(sorted(moves, key=_in_order))}."]


def _in_order(move: str) -> tuple[int, str]:
    return len(move), move


def _last(place: Place, text: str) -> Answer:
    count = int(text) if text.isdecimal() else not text
    if not count:
        raise Refused(f"Say how many moves, as in: last 4. It cannot be {quoted(text)}.")
    return commentary.last_moves(place.view, count) or ["Nobody has moved."]


def _status(place: Place, _: str) -> Answer:
    if place.commentary is None:
        return ["You are in the lobby. Type help for the commands."]
    view, now = place.view, place.session.now()
    lines = [*commentary.situation(view, now), *commentary.clocks(view, now)]
    return [*lines, *commentary.introduction(view)]


def _clock(place: Place, _: str) -> Answer:
    return commentary.clocks(place.view, place.session.now()) or ["This game has no clock."]


async def _hint(place: Place, _: str) -> Answer:
    advice = await place.handle.hint()
    return [speech.sentence(f"Hint: {advice.move}, {advice.reason}")]


async def _accept(place: Place, text: str) -> None:
    if text or place.view.is_invited:
        await begin(place, Join(place.code_of(text)))
    else:
        await place.handle.accept(place.view.revision)


async def _decline(place: Place, text: str) -> Answer:
    handle = await place.session.tables.look(place.code_of(text))
    was_invited = handle.view.is_invited
    await handle.decline()
    return ["Declined."] if was_invited else None


async def _rematch(place: Place, _: str) -> None:
    await place.go_to(await place.session.start.rematch(place.handle))


async def _invite(place: Place, name: str) -> Answer:
    return [f"{(await place.handle.invite(name)).name} is invited."]


async def _close(place: Place, text: str) -> Answer:
    code = place.code_of(text)
    if place.commentary and place.handle.code == code:
        await place.go_to(None)
    await place.session.tables.dismiss(code)
    return ["It is put away."]


def _at_table(name: str, help: str, act: Callable[[TableHandle], Awaitable[None]]) -> Command:
    return Command(name, help, lambda place, _: act(place.handle))


# People and results


async def _say(place: Place, text: str) -> None:
    await (place.handle if place.commentary else place.session.lobby).say(text)


async def _chat(place: Place, _: str) -> Answer:
    story = place.view.story if place.commentary else (await place.session.lobby.view()).chat
    said = [speech.chat(line) for line in story if isinstance(line, ChatLine)]
    return said[-_LISTED:] or ["Nothing has been said here."]


def _who(place: Place, _: str) -> Answer:
    names = sorted(map(place.session.bulletin.marked, place.session.lobby.online), key=str.lower)
    return [f"{len(names)} online: {listed(names)}."]


async def _mute(place: Place, name: str, is_muted: bool = True) -> Answer:
    user = await place.session.account.set_muted(name, is_muted)
    return [f"{user.name} is muted." if is_muted else f"You hear {user.name} again."]


async def _report(place: Place, text: str) -> Answer:
    name, _, reason = text.partition(" ")
    await place.session.reports.send(name, reason, place.handle.code if place.commentary else None)
    return ["The moderators have your report."]


async def _results(place: Place, _: str) -> Answer:
    tables = [result.table for result in await place.session.records.history(_LISTED)]
    lines = [place.entry(table) for table in tables if table.status is not Status.UNREADABLE]
    return lines or ["You have finished no game yet."]


async def _leaders(place: Place, text: str) -> Answer:
    preset, _ = read_preset(text)
    standings = await place.session.records.standings(preset.name)
    lines = [f"{name}, {rating.points}." for name, rating in standings.leaders[:_LISTED]]
    own = f"Your rating is {standings.rating.points}." if standings.rating else "You are unrated."
    return [*(lines or [f"Nobody leads at {preset.title} yet."]), own]


async def _remember(place: Place, _: str) -> Answer:
    if place.key is None:
        raise Refused("You have not connected with an SSH key.")
    await place.session.account.add_key(place.key)
    return ["Your key is remembered, so you need no password from this computer."]


TOPICS = {
    "finding": (
        Command("games", "lists the games", _games),
        Command("play GAME [CHOICES]", "starts a game against a bot", _play),
        Command("seek GAME [CHOICES]", "finds a person to play", _seek),
        Command("challenge NAME GAME [CHOICES]", "asks one person to play", _challenge),
        Command(
            "open GAME [CHOICES]", "opens a table for people", lambda p, t: begin(p, read_play(t))
        ),
        Command("lobby", "goes to the lobby, and lists its tables", _lobby),
        Command("tables", "lists your own tables", _tables),
        Command(
            "join [TABLE]",
            "takes a seat or returns to one, by number or code",
            lambda place, text: begin(place, Join(place.code_of(text))),
        ),
        Command("watch TABLE", "watches a table", _watch),
        Command("invite NAME", "invites somebody to this table", _invite),
        Command(
            "bot LEVEL", "seats a bot", lambda p, text: p.handle.add_bot(Level.named(text.lower()))
        ),
        _at_table("start", "begins a game that waits for its host", TableHandle.start),
        Command("close [TABLE]", "puts a table away, without resigning", _close),
    ),
    "looking": (
        Command(
            "board [PIECE]",
            "says where everything is, or one kind of piece",
            lambda place, text: position.board(place.view, text),
        ),
        Command("row ROW", "says what is in a row", lambda p, t: position.row(p.view, t)),
        Command(
            "column COLUMN", "says what is in a column", lambda p, t: position.column(p.view, t)
        ),
        Command("cell CELL", "says what is on a cell", lambda p, t: position.cell(p.view, t)),
        Command("diagram", "draws the board in letters", lambda p, _: position.diagram(p.view)),
        Command("moves [START]", "lists your legal moves, or those that begin so", _moves),
        Command("last [COUNT]", "repeats the latest moves", _last),
        Command("clock", "says how long each player has", _clock),
        Command("status", "says where things stand, as Enter alone does", _status),
        Command(
            "rules",
            "teaches the game",
            lambda place, _: [speech.sentence(each) for each in place.view.game.explain()],
        ),
    ),
    "playing": (
        Command("move MOVE", "makes a move, as the move alone does", move),
        Command("hint", "suggests a move", _hint),
        _at_table("undo", "takes back your move, or asks to", TableHandle.undo),
        _at_table("draw", "offers a draw", TableHandle.draw),
        Command("accept [TABLE]", "agrees to an offer or a challenge", _accept),
        Command("decline [TABLE]", "refuses an offer or a challenge", _decline),
        _at_table("pause", "stops the game", TableHandle.pause),
        _at_table("resume", "goes on with it", TableHandle.resume),
        _at_table("abort", "ends a game that has hardly begun", TableHandle.abort),
        _at_table("resign", "gives up", TableHandle.resign),
        _at_table("claim", "wins against somebody who has gone", TableHandle.claim),
        Command("rematch", "plays again", _rematch),
    ),
    "people": (
        Command("say TEXT", "speaks to this table, or to the lobby", _say),
        Command("chat", "repeats what was lately said here", _chat),
        Command("who", "says who is online", _who),
        Command("mute NAME", "stops somebody's chat and invitations", _mute),
        Command("unmute NAME", "lets them through again", lambda p, name: _mute(p, name, False)),
        Command("report NAME [REASON]", "tells the moderators about somebody", _report),
        Command("results", "lists your latest results", _results),
        Command("leaders GAME", "lists the best players, and your rating", _leaders),
        Command("remember", "lets your SSH key log you in", _remember),
    ),
}
COMMANDS = {command.usage.split()[0]: command for topic in TOPICS.values() for command in topic}
