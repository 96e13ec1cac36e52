import asyncio
from io import StringIO

import chess.pgn
import pytest

from parlour import new_match
from parlour.core.errors import ParlourError
from parlour.files.saves import SAVE_LIMIT, dump_match
from parlour.hall import TableRequest
from parlour.hall.hall import Hall
from parlour_tui.cli.remote import read_command
from parlour_tui.launch import Join
from parlour_tui.ssh.commands import Export, Games
from parlour_tui.ssh.importing import Import
from tests.ssh.rig import enrol, new_key, run
from tests.ssh.script import take_turns
from tests.ssh.steps import code_of

BOARD = b"from,to\n4,25\n97,12\n"
TWO_GAMES = b'[White "al"]\n\n1. e4 *\n\n[White "cy"]\n\n1. d4 *\n'
CHAINED = b"from,to\n4,25\n25,60\n97,12\n"


@pytest.mark.parametrize(
    ("line", "request_"),
    [
        ("games", Games()),
        ("  join 'abcd efgh' ", Join("abcd efgh")),
        ("export ABCDEFGH", Export("ABCDEFGH")),
        ("export ABCDEFGH --to PGN", Export("ABCDEFGH", "pgn")),
        ("import 'my board' --replace --rule dice=2", Import("my board", True, {"dice": 2})),
    ],
)
def test_a_line_is_read_as_a_shell_would_split_it(line, request_):
    assert read_command(line) == request_


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sh", "There is no command"),
        ("scp -f parlour.db", "There is no command"),
        ("load game.toml", "There is no command"),
        ("''", "There is no command"),
        ("games; id", "There is no command"),
        ("games && id", "unexpected extra"),
        ("join", "Missing argument"),
        ("join 'open", "cannot be read"),
        ("play ladders --data /tmp", "No such option"),
        ("play croquet", "There is no game"),
        ("play ladders --bot clever", "no bot level"),
        ("play ladders --rule dice=9", "dice|Dice"),
        ("play snake --clock 5+3", "keeps its own time, and takes no clock"),
        ("play snake --board classic", "has no boards"),
        ("play ladders --board a --rule board=b", "given twice"),
        ("join " + "x" * 9000, "too long"),
    ],
)
def test_anything_else_is_refused_in_words(line, message):
    with pytest.raises(ParlourError, match=message):
        read_command(line)


def test_no_board_is_drawn_merely_to_check_the_usual_rules(monkeypatch):
    monkeypatch.delattr(TableRequest, "build_match")
    assert read_command("play ladders --bot basic").preset == "ladders"


@pytest.mark.parametrize("line", ["help", "--help", "play --help", "import -h"])
def test_help_goes_to_the_client_and_not_to_the_servers_output(line, capsys):
    text = read_command(line).text
    assert "ssh HOST" in text
    assert "NAME_OR_FILE" not in text
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("option", ["--board {}", "--rule board={}", "--rule 'board=\"{}\"'"])
def test_a_board_is_built_in_or_the_players_own_and_never_a_path(option, tmp_path):
    (file := tmp_path / "board.csv").write_bytes(BOARD)
    launch = read_command(f"play ladders {option.format(file)}")
    assert (launch.own_board, launch.rules) == (str(file), {})
    launch = read_command(f"play ladders {option.format('Classic')}")
    assert (launch.own_board, launch.rules) == (None, {"board": "classic"})


async def test_a_game_is_listed_exported_and_imported(server, alice, bob, arrive):
    assert await run(server.port, "games", alice.key) == (0, "", "")
    host = await arrive(server, alice, "play connect-four --private --pace instant")
    code = await code_of(host)
    status, output, errors = await run(server.port, "export NOSUCH", bob.key)
    assert (status, output, errors) == (1, "", 'No table has the code "NOSUCH".\n')

    host.type("/bot\r")
    await host.see("Level 2")
    host.type("\r")
    await host.see("Your turn")
    _, listing, _ = await run(server.port, "games", alice.key)
    assert listing.split()[:2] == [code, "connect-four"]
    assert listing.endswith(": your turn\n")

    _, save, _ = await run(server.port, f"export {code}", alice.key)
    for _ in range(2):
        status, output, _ = await run(server.port, "import", bob.key, save.encode())
        assert (status, '"connect-four"' in output) == (0, True)
    async with Hall.open(server.database, runs_tables=False) as hall:
        visits = [await hall.enter(member.user) for member in (alice, bob)]
        assert await visits[0].library.saves.entries() == []
        assert dump_match(await visits[1].library.saves.load("connect-four")) == save


async def test_a_game_is_exported_as_pgn_with_its_date_clock_and_times(server, alice, bob, script):
    players = [await script(server, each) for each in (alice, bob)]
    code = (await players[0].do("open", preset="chess", clock="5+3"))["code"]
    await players[1].do("join", code=code)
    table = await players[0].sees(code, status="playing")
    await take_turns(players[::-1] if table["seat"] else players, code, ["f3", "e5", "g4", "Qh4"])

    status, text, errors = await run(server.port, f"export {code} --to pgn", alice.key)
    game = chess.pgn.read_game(StringIO(text))
    assert (status, errors, game.errors, game.end().board().is_checkmate()) == (0, "", [], True)
    assert (game.headers["TimeControl"], game.headers["Date"][:2]) == ("300+3", "20")
    assert [200 < node.clock() < 310 and node.emt() < 100 for node in game.mainline()] == [True] * 4

    status, text, errors = await run(server.port, f"export {code} --to sgf", alice.key)
    assert (status, text) == (1, "")
    assert errors.endswith('This game cannot be written as "sgf". Choose toml or pgn.\n')


async def test_an_import_takes_an_encoding(server, alice):
    data = "(;GM[4]CA[latin1]PB[Юля]PW[Глеб];B[hh])".encode("koi8-r")
    _, output, _ = await run(server.port, "import --encoding koi8-r", alice.key, data)
    assert output == 'Kept the game of Юля and Глеб among your saves, as "gomoku".\n'


async def test_an_imported_board_is_played_by_its_owner_alone(server, alice, bob, arrive):
    assert (await run(server.port, "import steep", alice.key, BOARD))[0] == 0
    await (await arrive(server, alice, "play ladders --board STEEP")).see("↓12")
    await (await arrive(server, bob, "play ladders --board steep")).see("You have no board")


async def test_an_import_replaces_nothing_unasked_and_says_what_is_wrong(server, alice):
    first, second = (dump_match(new_match("tic-tac-toe")).encode() for _ in range(2))
    for command, data, status, words in [
        ("import one", BOARD, 0, '"one"'),
        ("import one", BOARD, 1, "add --replace"),
        ("import one --replace", BOARD, 0, '"one"'),
        ("import classic", BOARD, 1, "built-in"),
        ("import", CHAINED, 1, "standard input, line 3"),
        ("import --rule chains=follow", CHAINED, 0, "among your boards"),
        ("import game", first, 0, "among your saves"),
        ("import game", second, 1, "add --replace"),
        ("import drops --preset connect-four", b"4453", 0, "among your saves"),
        ("import later --game 2", TWO_GAMES, 0, "the game of cy and"),
        ("import", first[:-30], 1, "standard input"),
        ("import", b"", 1, "empty"),
        ("import", first + b"#" * 2 * SAVE_LIMIT, 1, "too big"),
    ]:
        got, output, errors = await run(server.port, command, alice.key, data)
        assert (got, words in (errors if status else output)) == (status, True), (command, errors)


async def test_commands_need_a_remembered_key_and_the_right_kind_of_session(server, alice, arrive):
    for command, key, words in [
        ("games", new_key(), "needs a remembered key"),
        ("import", None, "needs a remembered key"),
        ("play ladders", alice.key, "ssh -t"),
        ("export NOTACODE", alice.key, "No table has the code"),
    ]:
        status, output, errors = await run(server.port, command, key)
        assert (status, output, words in errors) == (1, "", True), errors
    await (await arrive(server, alice, "import")).see("without -t")


async def test_an_upload_that_fills_the_window_before_it_is_read_arrives_whole(
    open_worker, monkeypatch
):
    async def enter_late(*arguments, **named):
        await asyncio.sleep(0.3)
        return await enter(*arguments, **named)

    worker, enter = await open_worker(), Hall.enter
    (member,) = await enrol(worker.shared.settings.database, "sender")
    monkeypatch.setattr(Hall, "enter", enter_late)
    save = "# An old comment.\n" * 50_000 + dump_match(new_match("gomoku"))
    assert "among your saves" in (await run(worker.port, "import", member.key, save.encode()))[1]
