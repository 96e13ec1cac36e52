"""The hall's help, asked for by real clients who should not have it."""

import pytest

from parlour import new_match
from parlour.core.player import Level, Player
from parlour.files.saves import dump_match, parse_match
from parlour.games.battleship.fleet import name_of
from parlour.hall import Hall
from tests.ssh.rig import enrol, run
from tests.ssh.script import take_turns
from tests.ssh.steps import load_in_app

REFUSAL = "That position is from a rated game that you are still playing."
ITALIAN = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "c3", "Nf6"]
FENS = {
    "as it is": "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 0 1",
    "mirrored": "r2kqb1r/ppp1pppp/2n2n2/3p1b2/3P1B2/2N2P2/PPP1P1PP/R2KQBNR w - - 0 1",
    "colours swapped": "rnbqk2r/pp1p1ppp/2p2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R b KQkq - 0 1",
}


@pytest.fixture
def rated(server, alice, bob, script):
    async def rated(preset, moves):
        first, second = await script(server, alice), await script(server, bob)
        code = (await first.do("open", preset=preset, private=True, clock="3d", rated=True))["code"]
        await second.do("join", code=code)
        await take_turns([first, second], code, moves)
        return first, second, code

    return rated


@pytest.mark.parametrize("way", FENS)
async def test_the_fen_of_a_live_rated_game_gets_no_hint_until_it_ends(rated, way):
    first, second, code = await rated("chess", ITALIAN)
    terms = {"preset": "chess", "rules": {"fen": FENS[way]}, "bots": [1]}
    side = "other" if " b " in FENS[way] else "me"
    copy = (await first.do("open", first=side, **terms))["code"]
    assert (await first.ask("hint", code=copy)).get("message") == REFUSAL
    await second.do("resign", code=code)
    assert (await first.do("hint", code=copy))["move"]


async def test_an_export_of_a_live_rated_game_gets_no_hint(rated, server, alice, arrive, script):
    first, _, code = await rated("connect-four", "1234567123")
    _, save, _ = await run(server.port, f"export {code}", alice.key)
    copy = new_match("connect-four", [alice.name, Player(1, "Basic bot", Level.BASIC)])
    for move in parse_match(save.encode(), "export").moves:
        copy.play(move)
    await first.do("close", code=code)
    program, table = await load_in_app(server, alice, dump_match(copy), arrive, script)
    assert (await program.ask("hint", code=table["code"])).get("message") == REFUSAL


@pytest.mark.parametrize(
    ("preset", "played", "asked"),
    [
        ("connect-four", "1 2 3 4 5 6 7 1 2 2", "7 6 5 4 3 2 1 7 6 6"),
        ("gomoku", "h8 h9 i8 g8 i9 i7 j10 k11", "c3 d3 c4 c2 d4 b4 e5 f6"),
        ("reversi", "f5 d6 c3 d3 c4 f4 f6 f3", "e6 f4 c3 c4 d3 d6 f6 c6"),
    ],
)
async def test_a_turned_or_shifted_copy_is_not_analysed(rated, preset, played, asked):
    first, _, _ = await rated(preset, played.split())
    assert (await first.ask("analyse", preset=preset, position=asked)).get("message") == REFUSAL


async def test_reading_a_bots_fleet_from_an_export_earns_no_level(
    open_worker, tmp_path, script, monkeypatch
):
    monkeypatch.setattr("parlour.hall.tables.draft.BOT_PAUSE_SECONDS", 0)
    worker = await open_worker()
    (member,) = await enrol(tmp_path / "parlour.db", "spy")
    program = await script(worker, member)
    code = (await program.do("open", preset="battleship", bots=["basic"]))["code"]
    await program.move(code, "random")
    await program.sees(code, ply=2)
    _, save, _ = await run(worker.port, f"export {code}", member.key)
    for ship in parse_match(save.encode(), "export").state.seas[1].ships:
        for cell in ship.cells:
            table = await program.move(code, name_of(cell))
    async with Hall.open(tmp_path / "parlour.db", runs_tables=False) as hall:
        progress = await (await hall.enter(member.user)).records.progress()
    assert (table["result"], progress["battleship"].beaten) == ("spy wins", None)
