"""Judge the rules and the bots of Battleship. `oracle` needs `pip install open_spiel`.

Run as `python -m tests.benchmarks.battleship COMMAND`. Each exits with 1 if it misses its target.
"""

import argparse
import sys
import time
from random import Random
from statistics import fmean, stdev

from parlour import Level, new_match
from parlour.bots.battleship import STRATEGIES
from parlour.games.battleship.fleet import LENGTHS, SIDE, name_of, random_fleet, read_cell
from parlour.games.battleship.state import Sea, State

MOST_SHOTS = 45
OPEN_SPIEL_RULES = {
    "board_width": SIDE,
    "board_height": SIDE,
    "ship_sizes": f"[{';'.join(map(str, LENGTHS))}]",
    "ship_values": "[1;1;1;1;1]",
    "num_shots": 100,
    "allow_repeated_shots": False,
}


def shots_to_sink(level, fleet, rng):
    """Count the shots that a bot needs, showing it only what it would see in a match."""
    game = new_match("battleship").game
    bot, sea = STRATEGIES[level](game, rng), Sea(fleet)
    while sea.afloat:
        advice = bot.advise(game.redact(State((Sea(), sea), placed=2), 0), 0, 1)
        sea = sea.after_shot(read_cell(advice.move))
    return len(sea.shots)


def shots(games):
    """Count each level's shots against the same random fleets."""
    rng, means = Random(1), {}
    fleets = [random_fleet(rng) for _ in range(games)]
    for level in (Level.EXPERT, Level.SMART, Level.BASIC):
        started = time.process_time()
        counts = [shots_to_sink(level, fleet, rng) for fleet in fleets]
        means[level], each = fmean(counts), (time.process_time() - started) / sum(counts)
        error = stdev(counts) / games**0.5
        print(f"{level}: {means[level]:.1f} ± {error:.1f} shots, {each * 1000:.1f} ms each")
    return means[Level.EXPERT] <= MOST_SHOTS


def oracle(games):
    """Play random games here and in OpenSpiel, comparing shots, answers and results."""
    import pyspiel

    game, rng, fired = pyspiel.load_game("battleship", OPEN_SPIEL_RULES), Random(1), 0
    for seed in range(games):
        match, state = new_match("battleship", seed=seed), game.new_initial_state()
        match.play("random")
        match.play("random")
        # There the seats take turns to place a ship, each by its top or left end.
        for ships in zip(*(sea.ships for sea in match.state.seas), strict=True):
            for ship in ships:
                action = SIDE * SIDE * (1 + ship.is_upright) + ship.start
                assert action in state.legal_actions(), match.moves
                state.apply_action(action)
        while not match.is_over:
            seat, cells = state.current_player(), state.legal_actions()
            assert (seat, [name_of(cell) for cell in cells]) == (match.seat, match.legal_moves())
            cell = rng.choice(cells)
            match.play(name_of(cell))
            state.apply_action(cell)
            fired += 1
        for seat in (0, 1):
            parts = state.information_state_string(seat).split("/")
            theirs = [part[-1] for part in parts if part.startswith("shot_")]
            shots = match.state.seas[1 - seat].shots
            assert theirs == ["WHS"[shot.is_hit + (shot.sunk is not None)] for shot in shots]
        assert state.is_terminal()
        assert match.ranks == tuple(1 if each > 0 else 2 for each in state.returns())
    print(f"{games:,} games agree, with {fired:,} shots.")
    return True


def main():
    commands = {command.__name__: command for command in (oracle, shots)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("--games", type=int, default=1000)
    given = parser.parse_args()
    sys.exit(not commands[given.command](given.games))


if __name__ == "__main__":
    main()
