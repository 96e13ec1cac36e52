"""Outside engines: Debian's own, and small programs that misbehave."""

import json
import os
import sys

import pytest

from parlour import new_match
from parlour.bots.engines import dialogue, engine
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


def script(source):
    return (sys.executable, "-c", source)


async def enter(room, tmp_path, protocol, *command):
    text = (
        f"[engines.mine]\nprotocol = {protocol!r}\ncommand = {json.dumps(command)}\nseconds = 0.05"
    )
    (tmp_path / "parlour.toml").write_text(text)
    return await room.enter("alice", await room.hall(ConfigFile(tmp_path / "parlour.toml")))


async def test_a_stockfish_is_found_where_debian_puts_it_and_mates(room, monkeypatch):
    require_program("stockfish")
    monkeypatch.setenv("PATH", os.environ["PATH"].replace("/usr/games", "/nowhere"))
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
        (script("print('ERROR only 20', flush=True); input(); input()"), 'said "ERROR only 20"'),
        (script("print('OK\\nERROR no', flush=True)\nwhile True: input()"), 'said "ERROR no"'),
        (script("print('OK\\n20,20')"), "no column|not on"),
        (script("import os; os.close(0); print('OK\\n20,20')"), "no column|not on"),
    ],
)
def test_an_engine_that_hangs_or_talks_nonsense_is_stopped(command, cause, monkeypatch):
    monkeypatch.setattr(engine, "GRACE_SECONDS", 0.2 if "long" in cause else 60)
    with pytest.raises(EngineFailed, match=cause):
        Engine(Protocol.GOMOCUP, command, 0.1).choose(new_match("gomoku"))


@pytest.mark.parametrize("command", ["stockfish", "toga2", "gnuchess --uci"])
def test_a_uci_engine_can_do_the_review(monkeypatch, command):
    monkeypatch.setattr("parlour.bots.review.SECONDS_A_MOVE", 0.01)
    match = new_match("chess")
    for move in ("f3", "e5", "g4", "Qh4"):
        match.play(move)
    program, *flags = command.split()
    reviewer = Engine(Protocol.UCI, (require_program(program), *flags), reviews=True)
    *_, done = review_match(match, [reviewer])
    assert (done.moves[2].grade, done.moves[3].best.reason) == (Grade.BLUNDER, "mates in 1")


def test_an_engine_is_started_once_for_a_review(monkeypatch, tmp_path):
    monkeypatch.setattr("parlour.bots.review.SECONDS_A_MOVE", 0.01)
    match, starts = new_match("chess"), tmp_path / "starts"
    for move in ("f3", "e5", "g4", "Qh4"):
        match.play(move)
    command = "/bin/sh", "-c", f"echo started >> {starts}; exec {require_program('stockfish')}"
    *_, done = review_match(match, [Engine(Protocol.UCI, command, reviews=True)])
    assert (done.progress, done.is_cautious, starts.read_text()) == (1, False, "started\n")


def judged_by(*lines):
    said = "\n".join(["uciok", "readyok", *lines, "bestmove e2e4"])
    fake = Engine(Protocol.UCI, script(f"print({said!r}, flush=True)\nwhile True: input()"))
    match = new_match("chess")
    return [(each.move, each.reason) for each in fake.judge(match.game, match.state, 0, 0.1)]


def test_the_fields_of_a_uci_line_come_in_any_order():
    assert judged_by(
        "info depth 1 score cp 5 pv a2a3",
        "info pv d2d4 d7d5 multipv 2 nodes 9  score cp +20",
        "info multipv 3 score cp 90 pv e2e4",
        "info score cp 30 depth 2 pv e2e4 e7e5",
        "info score mate 3 upperbound pv h2h4",
        "info string score mate 1 pv g2g4",
    ) == [("e2e4", "leaves it at +0.3"), ("d2d4", "leaves it at +0.2")]


def test_an_engine_that_gives_no_score_cannot_review():
    with pytest.raises(EngineFailed, match=r"failed: it gave no move a score$"):
        judged_by("info depth 1")


def test_stockfish_castles_in_chess960_as_the_log_spells_it():
    match = new_match("chess960", fen="4rkr1/4p1p1/8/8/8/8/8/5K1R w K")
    fish = Engine(Protocol.UCI, (require_program("stockfish"),), 0.1, chess960=True)
    judged = fish.judge(match.game, match.state, 0, 0.1, most=1)
    assert [fish.choose(match), judged[0].move] == ["f1h1", "f1h1"]


def test_an_engine_shares_its_hosts_session_and_has_its_own_group():
    with dialogue._start(script("input()")) as process:
        assert (os.getsid(process.pid), os.getpgid(process.pid)) == (os.getsid(0), process.pid)
