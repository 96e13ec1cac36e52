"""What must hold of a preset as a whole: its sample, its bots, and its recorded game."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from parlour.bots.bot import make_bot
from parlour.core import log
from parlour.core.errors import RuleError
from parlour.core.match import Match
from parlour.core.preset import Preset
from parlour.core.sample import sample
from parlour.files.saves import describe_save, parse_match
from parlour.testing.play import random_match

_LONGEST_BLURB = 44


def check_random_matches(preset: Preset, check: Callable[[Match[Any]], None], matches: int) -> None:
    """Try a check on some random matches, and name the one on which it fails."""
    for seed in range(matches):
        try:
            check(random_match(preset, seed))
        except Exception as error:
            error.add_note(f"In parlour.testing.random_match(preset, seed={seed}).")
            raise


def check_recorded(preset: Preset, folder: Path) -> None:
    """Players' saves are logs like this one, so a change that fails here would break theirs."""
    path = folder / f"{preset.name}.toml"
    assert path.exists(), f"Play a game to its end, and keep it with save_match as {path}."
    data = path.read_bytes()
    result, saved = parse_match(data, path.name).result, describe_save(data, path.name).result
    assert result, f"The game in {path} does not end."
    assert result == saved, f"{path} ended {saved!r}, and now ends {result!r}."


def it_can_be_shown_in_the_lobby(preset: Preset) -> None:
    """The blurb fits, and the sample is a legal log of a game that goes on."""
    assert 0 < len(preset.blurb) <= _LONGEST_BLURB, f"A blurb has 1 to {_LONGEST_BLURB} characters."
    assert not sample(preset).is_over, "The sample must stop before the game's end."


def bad_rules_are_refused(preset: Preset) -> None:
    """A save may claim any rules and any number of players."""
    for players, rules in ((0, {}), (1000, {}), (preset.seats[0], {"no_such_rule": 1})):
        try:
            preset.game.from_rules(players, {**preset.rules, **rules}, Random(0))
        except RuleError:
            continue
        raise AssertionError(f"`from_rules` must raise RuleError for {rules or players!r}.")


def a_seed_repeats_a_match(preset: Preset) -> None:
    """All luck comes from chance's moves, or from an `rng` that the game is given."""
    one, other = random_match(preset, 7), random_match(preset, 7)
    assert (one.moves, one.state) == (other.moves, other.state), "The game has luck of its own."


def the_last_to_stay_wins(preset: Preset) -> None:
    """A seat may leave, or run out of time, whoever's turn it is."""
    for way_out in (log.leave_move, log.out_of_time_move):
        rng = Random(1)
        match = Match(preset.build(preset.seats[:3][-1], {}, rng), rng=rng)
        match.settle()
        stayers = match.teams.of(match.game.players - 1)
        for seat in sorted(range(match.game.players), key=stayers.__contains__):
            if not match.is_over:
                match.apply(way_out(seat))
                match.settle()
        assert match.ranks, f"The match goes on after {match.moves[-1]!r}."
        assert match.ranks[-1] == 1, (
            f"The last seat stayed longest, yet the ranks are {match.ranks}."
        )


def bots_move_legally_wherever_they_take_over(preset: Preset) -> None:
    """Each level answers any position, knowing only what its seat may."""
    matches = [random_match(preset, seed) for seed in range(2)]
    for level in preset.levels:
        bot = make_bot(level, seconds=0.01, seed=1)
        for played in matches:
            for ply in (0, played.ply // 2, played.ply - 1):
                match = played.branch(ply)
                match.settle()
                if not match.is_over:
                    match.play(bot.choose(match))


CHECKS = (
    it_can_be_shown_in_the_lobby,
    bad_rules_are_refused,
    a_seed_repeats_a_match,
    the_last_to_stay_wins,
    bots_move_legally_wherever_they_take_over,
)
