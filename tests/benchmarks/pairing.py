"""Have bbpPairings check random Swiss tournaments, as Parlour exports them.

    python -m tests.benchmarks.pairing PATH/TO/bbpPairings.exe [COUNT]

It needs a version with the rules from before 2026, such as 5.0.1.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from parlour.hall import Score, TournamentFormat
from parlour.hall.tournaments.trf import write_trf
from tests.tournaments.simulation import PEOPLE, Simulation, in_database


def random_tournaments(tx, count):
    found, seed = [], 0
    while len(found) < count:
        tournament = Simulation(
            tx, Random(seed := seed + 1), TournamentFormat.SWISS, len(PEOPLE)
        ).run()
        found += [tournament] if tournament.pairings else []
    return found


def faults(program, path):
    """Return what the checker says, but for the line with which it begins each round."""
    done = subprocess.run([program, "--dutch", path, "-c"], capture_output=True, text=True)
    lines = [each for each in (done.stdout + done.stderr).splitlines() if each.strip()]
    rounds = [each for each in lines if re.search(r": Round #\d+$", each)]
    return len(rounds), [each for each in lines if each not in rounds]


def main(program, count="200"):
    seen = Counter()
    with TemporaryDirectory() as folder:
        played = in_database(
            Path(folder, "parlour.db"), lambda tx: random_tournaments(tx, int(count))
        )
        for number, tournament in enumerate(played):
            path = Path(folder, f"{number}.trf")
            path.write_text(write_trf(tournament, "Random"), newline="")
            rounds, said = faults(program, path)
            scores = [each.score for each in tournament.pairings]
            seen.update(rounds=rounds, faulty=bool(said) or rounds != tournament.round)
            seen.update(
                byes=scores.count(Score.BYE), forfeits=sum("/-" in s or "/+" in s for s in scores)
            )
            seen.update(late=sum(each.first_round > 1 for each in tournament.entrants))
            if said:
                print(*said, path.read_text(), sep="\n")
    print(f"{len(played)} tournaments: {dict(seen)}")
    return seen["faulty"]


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
