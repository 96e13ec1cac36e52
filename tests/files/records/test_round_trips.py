"""Whatever Parlour writes, it reads back the same, and other programs read it too."""

import subprocess
from io import StringIO
from random import Random

import chess.pgn
import pytest

from parlour import FileError, new_match
from parlour.core import log
from parlour.core.time_control import USUAL_CLOCKS, TimeControl
from parlour.core.timing import MoveTime, Timing
from parlour.files.records import format_names, open_match, write_match, write_position
from parlour.games import catalog
from parlour.testing.play import random_entry
from tests.ssh.rig import require_program

PRESETS = [preset for listing in catalog.LISTINGS for preset in listing.presets]
CASES = [(each.name, name) for each in PRESETS for name in format_names(new_match(each.name))]
ENDINGS = (None, "leave 1", "leave 2", "out of time 1", "out of time 2", log.AGREED_DRAW)


def random_time(rng):
    return MoveTime(rng.randrange(1, 10**6) / 1000, rng.randrange(10**7) / 1000)


def random_game(preset, seed, **rules):
    """Play no moves, a few, or many. Then end the game in any way, or leave it open."""
    rng = Random(seed)
    players = catalog.find_preset(preset).seats[0]
    match = new_match(preset, ["Zoë", "bob", "cat", "dan"][:players], seed, **rules)
    length = (0, 1, 11, 70)[seed % 4]
    while not match.is_over and (match.ply < length or match.game.forced_move(match.state)):
        match.apply(random_entry(match, rng))
        match.settle()
    times = (MoveTime() if move == "pass" else random_time(rng) for move in match.moves)
    match.timing = Timing("2026-03-07", rng.choice(USUAL_CLOCKS), tuple(times))
    ending = ENDINGS[(seed + seed // 6) % len(ENDINGS)]
    if not match.is_over and ending in log.interruptions(match.game, match.state):
        match.apply(ending)
    return match


def read_back(match, name):
    text, dropped = write_match(match, name)
    again, doubts = open_match(text.encode(), "file", match.preset if name == "text" else None)
    assert doubts == ()
    return again, dropped


def times_in(name, match):
    """Return as much of a match's timing as a format has room for."""
    moves = [match.timing.at(ply) for ply in range(match.ply)]
    if name == "mat":
        return match.timing.date
    if name == "psq":
        return [time.spent for time in moves]
    moves = [time.left for time in moves] if name == "sgf" else moves
    return match.timing.date, match.timing.clock, moves


@pytest.mark.parametrize(("preset", "name"), [case for case in CASES if case[1] != "text"])
def test_a_random_game_reads_back_equal(preset, name):
    for seed in range(12):
        match = random_game(preset, seed)
        again, dropped = read_back(match, name)
        assert (again.game, again.names, dropped) == (match.game, match.names, ())
        assert (again.ranks, again.result) == (match.ranks, match.result)
        assert times_in(name, again) == times_in(name, match)
        moves = match.moves
        if name == "psq":  # It cannot say that a game was lost on time.
            moves = tuple(move.replace("out of time", "leave") for move in moves)
        assert again.moves == moves


@pytest.mark.parametrize("preset", [preset for preset, name in CASES if name == "text"])
def test_a_list_keeps_the_moves_and_says_if_it_drops_the_result(preset):
    for seed in range(12):
        match = random_game(preset, seed)
        moves = tuple(move for move in match.moves if not log.is_interruption(move))
        if not moves:
            with pytest.raises(FileError, match="this game could not be read back"):
                write_match(match, "text")
            continue
        again, dropped = read_back(match, "text")
        note = f"The format does not keep the result: {match.result}."
        assert (again.moves, dropped) == (moves, () if moves == match.moves else (note,))


@pytest.mark.parametrize(
    ("rules", "entries", "result"),
    [
        (
            {"fen": "7k/8/8/4P3/8/8/8/K7 w"},
            ["e5e6", "h8g8", "out of time 1"],
            "Draw on time, with too little material to mate",
        ),
        ({"fen": "7k/8/8/4P3/8/8/8/K7 b"}, ["leave 2"], "Zoë wins by resignation"),
        ({"late_draws": True}, ["g1f3", "g8f6", "f3g1", "f6g8"] * 2, None),
    ],
)
def test_unusual_games_of_chess_read_back_equal(rules, entries, result):
    match = new_match("chess", ["Zoë", "bob"], **rules)
    for entry in entries:
        match.apply(entry)
    again, dropped = read_back(match, "pgn")
    assert (again.game, again.moves, again.result, dropped) == (match.game, match.moves, result, ())


def test_pdn_ends_with_a_star_and_keeps_the_result_in_its_tag():
    match = new_match("checkers")
    match.play("11-15")
    match.leave(1)
    lines = write_match(match, "pdn").text.splitlines()
    assert ('[Result "1-0"]' in lines, lines[-1]) == (True, "1. 11-15 *")


@pytest.mark.parametrize("preset", ["chess", "checkers"])
def test_a_game_can_start_from_the_fen_of_another(preset):
    match = random_game(preset, 6)
    assert new_match(preset, fen=write_position(match)).state.position == match.state.position


def as_python_chess_reads(text):
    game = chess.pgn.read_game(StringIO(text))
    assert game.errors == []
    moves = [(node.move.uci(), node.emt(), node.clock()) for node in game.mainline()]
    return game.headers["Date"], game.headers["TimeControl"], game.headers["Result"], moves


@pytest.mark.parametrize("through", [None, "pgn-extract"])
def test_python_chess_and_pgn_extract_read_our_pgn_with_its_times(through):
    match = random_game("chess", 7, fen="r3k2r/pPpp1ppp/8/4P3/8/8/P1PP1PPP/R3K2R b KQkq - 0 9")
    match.timing = Timing("2026-03-07", TimeControl(5, 3), match.timing.moves)
    text = write_match(match, "pgn").text
    if through:
        command = [require_program(through), "--quiet", "-w999999"]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
        assert done.stderr == ""
        text = done.stdout
    moves = [
        (move, pytest.approx(spent), pytest.approx(left))
        for move, (spent, left) in zip(match.moves, match.timing.moves, strict=False)
    ]
    assert as_python_chess_reads(text) == ("2026.03.07", "300+3", "1-0", moves)
    assert open_match(text.encode(), "file").match.timing == match.timing
