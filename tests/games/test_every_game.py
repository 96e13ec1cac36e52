"""What every game must do, checked for each registered preset."""

import pickle
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import IllegalMove, Level, Match, make_bot, new_match
from parlour.core.turn import ChanceTurn, Over, SeatTurn, Tick
from parlour.files.saves import describe_save, dump_match, parse_match
from parlour.games.catalog import presets

RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded"
JUNK = ["", " ", "\n", "0", "-1", "99", "z99", "1+9", "ROLL", "up up up up up", "²", "9" * 5000]
JUNK += ["leave", "leave 0", "leave 99", "leave x", None, 4, ["roll"]]
LONGEST = 150

every_preset = pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)


def random_match(preset, seed):
    """Play at random, now and then leaving, to the end or for a good while."""
    rng = Random(seed)
    match = new_match(preset.name, rng.choice(preset.seats[:3]), seed)
    leaving = rng.choice([0, 0, 0.05])
    while not match.is_over and match.ply < LONGEST:
        if rng.random() < leaving:
            match.leave(rng.choice(match.game.live_seats(match.state)))
        else:
            match.play(rng.choice(match.legal_moves()))
    return match


def snapshot(match):
    return match.moves, match.state, match.turn


def check_turns_and_words(match):
    game = match.game
    for state in [game.start(), *(state for _, state in match.history())]:
        live = game.live_seats(state)
        match game.turn(state):
            case SeatTurn(seat):
                assert seat in live
                assert game.moves(state, seat)
            case Tick(seats):
                assert seats == live
            case ChanceTurn():
                assert game.outcomes(state)
            case Over(ranks):
                assert len(ranks) == game.players
                assert min(ranks) == 1
                assert max(ranks) <= game.players
                assert game.result(state, ranks, match.names)
        for remark in game.narrate(state, match.names):
            assert remark.text.strip()
            assert remark.seat in (None, *range(game.players))
    assert game.summary()
    assert all(game.explain())


def check_save_and_replay(match):
    text = dump_match(match)
    loaded = parse_match(text.encode(), "save")
    assert (loaded.game, loaded.id, loaded.names) == (match.game, match.id, match.names)
    assert snapshot(loaded) == snapshot(match)
    assert list(loaded.history()) == list(match.history())
    assert dump_match(loaded) == text


def check_pickling(match):
    game, state = pickle.loads(pickle.dumps((match.game, match.state)))
    assert (game, hash(game), state) == (match.game, hash(match.game), match.state)
    assert game.turn(state) == match.turn


def check_junk(match, extra):
    before = snapshot(match)
    for junk in [*JUNK, extra, *set(match.moves[-4:])]:
        if junk not in match.legal_moves():
            with pytest.raises(IllegalMove):
                match.play(junk)
    assert snapshot(match) == before


def check_junk_for_chance(match):
    for ply in [ply for ply in range(match.ply) if match.turn_at(ply) == ChanceTurn()][:1]:
        waiting = match.branch(ply)
        for junk in ["", "junk", "-1", "0+0", "²", "9" * 5000]:
            with pytest.raises(IllegalMove):
                waiting.apply(junk)
        with pytest.raises(IllegalMove):
            waiting.play(match.moves[ply])


def check_undo(match):
    moves, last = match.moves, match.state
    match.undo()
    fresh = Match(match.game)
    for move in match.moves:
        fresh.apply(move)
    assert match.ply < len(moves)
    assert snapshot(match) == snapshot(fresh)
    for move in moves[match.ply :]:
        fresh.apply(move)
    assert fresh.state == last


@every_preset
@settings(max_examples=12)
@given(seed=st.integers(0, 2**32), junk=st.text(max_size=4))
def test_random_play_keeps_the_contract(preset, seed, junk):
    match = random_match(preset, seed)
    check_turns_and_words(match)
    check_save_and_replay(match)
    check_pickling(match)
    check_junk(match, junk)
    check_junk_for_chance(match)
    check_undo(match)
    check_junk(match, junk)


@every_preset
def test_a_seed_repeats_a_match(preset):
    assert snapshot(random_match(preset, 7)) == snapshot(random_match(preset, 7))


@every_preset
def test_a_match_ends_when_all_leave(preset):
    match = new_match(preset.name, preset.seats[:3][-1], seed=1)
    for seat in range(match.game.players):
        if not match.is_over:
            match.leave(seat)
    assert match.ranks[-1] == 1


@every_preset
@pytest.mark.parametrize("level", Level)
def test_every_bot_moves_legally_wherever_it_takes_over(preset, level):
    bot = make_bot(level, seconds=0.01, seed=1)
    for seed in range(2):
        played = random_match(preset, seed)
        for ply in (0, played.ply // 2, played.ply - 1):
            match = played.branch(ply)
            match.settle()
            for _ in range(2):
                if not match.is_over:
                    move = bot.choose(match)
                    assert move in match.legal_moves()
                    match.play(move)


@every_preset
def test_a_recorded_game_still_ends_the_same_way(preset):
    """Players' saves are logs like these, so a change that fails here would break theirs."""
    path = RECORDED / f"{preset.name}.toml"
    assert path.exists(), f"Play a game to its end, and keep it with save_match as {path}."
    data = path.read_bytes()
    match = parse_match(data, path.name)
    assert match.is_over
    assert match.result == describe_save(data, path.name).result
