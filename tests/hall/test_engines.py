"""Outside engines: Debian's Stockfish and gtp-rhino, and small programs that misbehave."""

import json
import os
import sys

import pytest

from parlour import new_match
from parlour.bots.engines import engine
from parlour.bots.engines.dialogue import EngineFailed
from parlour.bots.engines.engine import Engine, Protocol
from parlour.bots.review import Grade, review_match
from parlour.hall import ConfigFile, EngineName, Refused
from tests.hall.room import host, play, rematch, until
from tests.ssh.rig import require_program

# It takes the first free cell of the top row.
GOMOCUP = """
import sys
taken = []
for line in sys.stdin:
    if line.startswith("START"): print("MESSAGE hello\\nOK", flush=True)
    elif line.count(",") == 2: taken.append(line[:-3])
    elif line == "DONE\\n":
        print(next(c for x in range(9) if (c := f"{x},0") not in taken), flush=True)
"""


@pytest.fixture(autouse=True)
def _games_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}/usr/games")


def script(source):
    return (sys.executable, "-c", source)


async def enter(room, tmp_path, protocol, *command):
    text = (
        f"[engines.mine]\nprotocol = {protocol!r}\ncommand = {json.dumps(command)}\nseconds = 0.05"
    )
    (tmp_path / "parlour.toml").write_text(text)
    return await room.enter("alice", await room.hall(ConfigFile(tmp_path / "parlour.toml")))


async def test_a_stockfish_on_the_path_is_found_and_mates(room):
    require_program("stockfish")
    alice = await room.enter("alice")
    assert alice.start.engines("chess") == [EngineName("stockfish")]
    rules = {"fen": "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"}
    table = await host(alice, "chess", EngineName("stockfish"), rules=rules)
    await play(table, "g4")
    await until(lambda: table.view.result == "stockfish bot wins by checkmate")
    assert (await rematch(table)).view.names == ("stockfish bot", "alice")


async def test_gtp_rhino_plays_a_whole_game(room, tmp_path):
    alice = await enter(room, tmp_path, "gtp", require_program("gtp-rhino"), "-m", "1", "-e", "2")
    table = await host(alice, "reversi", EngineName("mine"))
    while not (view := table.view).is_ended:
        assert "could not" not in view.news
        await play(table, view.game.moves(view.state, 0)[0])
        await until(lambda: table.view.to_play or table.view.is_ended)
    assert (await alice.records.progress())["reversi"].beaten is None


async def test_a_gomocup_engine_plays_only_what_it_can(room, tmp_path):
    alice = await enter(room, tmp_path, "gomocup", *script(GOMOCUP))
    table = await host(alice, "gomoku", EngineName("mine"))
    await play(table, "a1")
    await until(lambda: table.moves == ("a1", "b1"))
    for preset, name, rules in [("gomoku", "mine", {"k": 4}), ("chess", "/bin/sh", {})]:
        with pytest.raises(Refused, match="No bot"):
            await host(alice, preset, EngineName(name), rules=rules)


async def test_a_table_goes_on_without_an_engine_that_fails_and_is_told(room, tmp_path, caplog):
    alice = await enter(room, tmp_path, "gomocup", *script("print('Segmentation fault')"))
    table = await host(alice, "gomoku", EngineName("mine"))
    await play(table, "h8")
    await until(lambda: table.view.ply == 2)
    assert "mine bot" in table.view.news
    assert 'gave no answer, after saying "Segmentation fault"' in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("/no/such/program",), "cannot be started"),
        (("/bin/sh", "-c", "sleep 600; :"), "took too long"),
        (script("while True: print('x' * 9999)"), "gave no answer|took too long"),
        (script("print('OK\\n20,20')"), "no column|not on"),
        (script("import os; os.close(0); print('OK\\n20,20')"), "no column|not on"),
    ],
)
def test_an_engine_that_hangs_or_talks_nonsense_is_stopped(command, cause, monkeypatch):
    monkeypatch.setattr(engine, "GRACE_SECONDS", 0.2 if "long" in cause else 60)
    with pytest.raises(EngineFailed, match=cause):
        Engine(Protocol.GOMOCUP, command, 0.1).choose(new_match("gomoku"))


def test_stockfish_can_do_the_review(monkeypatch):
    monkeypatch.setattr("parlour.bots.review.SECONDS_A_MOVE", 0.01)
    match = new_match("chess")
    for move in ("f3", "e5", "g4", "Qh4"):
        match.play(move)
    *_, done = review_match(
        match, [Engine(Protocol.UCI, (require_program("stockfish"),), reviews=True)]
    )
    assert (done.moves[2].grade, done.moves[3].best.reason) == (Grade.BLUNDER, "mates in 1")
