"""Judge backgammon's rules, records and bots, against OpenSpiel and GNU Backgammon.

Run as `python -m tests.benchmarks.backgammon COMMAND`. Each exits with 1 if it misses its target.
`oracle` needs `pip install open_spiel`. `records`, `expert` and `review` need `gnubg`.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import count, pairwise
from random import Random
from statistics import fmean, stdev

from parlour import Level, make_bot, new_match
from parlour.bots.review import expert as judge_of
from parlour.bots.review import review_match
from parlour.core.player import EIGHT_LEVELS
from parlour.core.turn import ChanceTurn
from parlour.files.records import open_match, write_match
from parlour.games.backgammon.position import BAR, START, Position, plays, side
from parlour.games.backgammon.state import Event
from tests.benchmarks.levels import think_by_cpu_time
from tests.games.backgammon import gnubg

ANALYSIS = (
    "set analysis chequerplay evaluation plies 2",
    "set analysis chequerplay evaluation prune on",
    "set analysis cubedecision evaluation plies 2",
    "set analysis cubedecision evaluation prune on",
    "set analysis luck off",
    "analyse match",
)
VERY_BAD = 0.12
"""The loss of equity from which gnubg calls a play so."""


def play(bots, points, seed):
    match = new_match("backgammon", ["left", "right"], seed, points=points)
    while not match.is_over:
        match.play(bots[match.seat].choose(match))
    return match


def games_in(match):
    return sum(state.event is Event.OPENED for _, state in match.history())


def matches(levels, given):
    """Play matches until they hold so many games."""
    bots, played = [make_bot(level, seed=given.seed + n) for n, level in enumerate(levels)], []
    while sum(map(games_in, played)) < given.games:
        played.append(play(bots, given.points, given.seed * 1000 + len(played)))
    return played


def analysed(played):
    """Yield gnubg's account of each game of some matches."""
    for match in played:
        yield from gnubg.imported([write_match(match, "mat").text], ANALYSIS)[0]["games"]


def losses(game):
    """Yield the equity that each play gave away, or None where there was no choice."""
    for action in game["game"]:
        if action["action"] == "move":
            moves = action.get("analysis", {}).get("moves", ())
            played = moves[1:] and moves[action["analysis"]["imove"]]
            yield moves[0]["score"] - played["score"] if played else None


def position_in(state, player):
    """Return an OpenSpiel state's position, from one player's side."""
    lines = str(state).splitlines()
    bar = next(line for line in lines if line.startswith("Bar:"))[4:]

    def chequers(each):
        points = {n + 1 if each else 24 - n: state.board(each, n) for n in range(24)}
        return side({**points, BAR: bar.count("xo"[each])})

    return Position(chequers(player), chequers(1 - player))


def whole_plays(state):
    """Return the states after a whole play. OpenSpiel makes two actions of a double."""
    player, found, states = state.current_player(), {}, [state]
    while states:
        children = [each.child(action) for each in states for action in each.legal_actions()]
        going_on = {}
        for child in children:
            (going_on if child.current_player() == player else found)[str(child)] = child
        states = going_on.values()
    return {position_in(each, player): each for each in found.values()}


def oracle(given):
    """Play random games here and in OpenSpiel, and compare where every roll can lead."""
    import pyspiel

    game, rng, seen = pyspiel.load_game("backgammon"), Random(given.seed), Counter()
    for _ in range(given.games):
        state, position = game.new_initial_state(), START
        while not state.is_terminal():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            shown = next(line for line in str(state).splitlines() if line.startswith("Dice:"))
            dice = tuple(int(each) for each in shown if each.isdigit())[:2]
            theirs, ours = whole_plays(state), plays(position, dice)
            seen.update(rolls=1, positions=len(ours), different=theirs.keys() != ours.keys())
            position = rng.choice(sorted(theirs))
            state, position = theirs[position], position.turned()
    print(f"In {given.games} games: {dict(seen)}")
    return not seen["different"]


def records(given):
    """Read gnubg's matches, have it import them again with ours, and compare the final scores."""
    lengths, bots = [1 + n % 9 for n in range(given.games)], [make_bot(2, seed=1)] * 2
    own = gnubg.own_matches(lengths, given.seed)
    ours = [open_match(text.encode(), "own").match for text, _ in own]
    read = [match.state.scores == end for match, (_, end) in zip(ours, own, strict=True)]
    ours += (play(bots, points, seed) for seed, points in enumerate(lengths))
    theirs = gnubg.imported([write_match(match, "mat").text for match in ours])
    written = [
        (match.state.scores, games_in(match)) == (gnubg.final_score(games[-1]["info"]), len(games))
        for match, games in zip(ours, (each["games"] for each in theirs), strict=True)
    ]
    print(f"Read: {sum(read)} of {len(read)} agree. Written: {sum(written)} of {len(ours)}.")
    return all(read + written)


def expert(given):
    """Have gnubg rate the expert's play against itself, at 1 s a move."""
    played, began = matches([Level.EXPERT] * 2, given), time.process_time()
    games, cube = list(analysed(played)), Counter()
    lost = [loss for game in games for loss in losses(game) if loss is not None]
    for game in games:
        for player in "XO":
            cube.update(game["stats"][player]["cube"])
    error = 1.96 * stdev(lost) / len(lost) ** 0.5
    print(
        f"{len(games)} games, {len(lost)} unforced plays, {began / len(lost):.2f} s each:"
        f" {1000 * fmean(lost):.1f} ± {1000 * error:.1f} thousandths lost a"
        f" play, with {sum(loss >= VERY_BAD for loss in lost)} very bad"
    )
    errors = {key: n for key, n in cube.items() if key.startswith(("missed", "wrong"))}
    cost = 1000 * cube["error-skill"] / (cube["close-cube"] or 1)
    print(f"{cube['close-cube']} close cube decisions: {cost:.1f} thousandths each. {errors}")
    return fmean(lost) <= 0.008


def review(given):
    """Compare the review's marks with gnubg's, on games between levels 2 and 4."""
    played, marks = matches([Level.TWO, Level.SMART], given), []
    for match in played:
        *_, done = review_match(match)
        marks += (done.moves[n].is_fault for n in done.plies if match.state_at(n).dice)
    lost = [loss or 0 for game in analysed(played) for loss in losses(game)]
    pairs = list(zip(lost, marks, strict=True))
    bad = [is_marked for loss, is_marked in pairs if loss >= VERY_BAD]
    sound = [is_marked for loss, is_marked in pairs if loss < 0.02]
    print(f"Marked: {sum(bad)} of {len(bad)} very bad plays, {sum(sound)} of {len(sound)} sound.")
    return fmean(bad) >= 0.9


def luck_of(match, seat):
    """Return the chance that all the dice gave a seat, which on average is none."""
    judge, states = judge_of(match.game), [match.state_at(0), *(s for _, s in match.history())]
    rolls = (ply for ply in range(match.ply) if isinstance(match.turn_at(ply), ChanceTurn))
    return sum(judge.luck(states[ply], states[ply + 1], seat) for ply in rolls)


def levels(given):
    """Play each level against the one below. The expert's score is also given less its luck."""
    seeds, is_sure = count(given.seed), True
    for lower, upper in pairwise(EIGHT_LEVELS):
        is_expert, scores = upper is Level.EXPERT, {"as played": [], "less luck": []}
        bots = [make_bot(level, seed=next(seeds)) for level in (upper, lower)]
        for number in range(given.games // 6 if is_expert else given.games):
            seat = number % 2
            match = play(bots[:: -1 if seat else 1], given.points, next(seeds))
            scores["as played"].append(won := match.ranks[seat] == 1)
            scores["less luck"] += [won - luck_of(match, seat)] if is_expert else []
        for kind, each in (pair for pair in scores.items() if pair[1]):
            mean, error = fmean(each), 1.96 * stdev(map(float, each)) / len(each) ** 0.5
            print(f"Level {upper.number}, {len(each)} {kind}: {mean:.1%} ± {error:.1%}", flush=True)
        is_sure &= mean - error > 0.5
    return is_sure


def main():
    usual = {
        oracle: (1000, 1),
        records: (45, 1),
        expert: (50, 7),
        review: (12, 5),
        levels: (600, 1),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run, (games, points) in usual.items():
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.add_argument("--games", type=int, default=games)
        command.add_argument("--points", type=int, default=points)
        command.add_argument("--seed", type=int, default=1)
        command.set_defaults(run=run)
    given = parser.parse_args()
    think_by_cpu_time()
    return not given.run(given)


if __name__ == "__main__":
    sys.exit(main())
