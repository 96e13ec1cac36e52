"""Matches of Battleship for tests."""

from random import Random

from parlour import new_match
from parlour.games.battleship.fleet import CELLS, name_of, random_fleet, shared_cells, write_fleet

FLEET = "a1-a5 c1-f1 c3-e3 c5-e5 j9-j10"


def played(*moves):
    match = new_match("battleship", ["alice", "bob"])
    for move in moves:
        match.play(move)
    return match


def twins(seed, owner, rounds=40):
    """Return two unfinished matches that differ only in where three of `owner`'s ships lie unhit.

    The two ships that stay where they are come under fire, and the longer one is sunk.
    """
    rng = Random(seed)
    fleet = moved = random_fleet(rng)
    while moved == fleet or shared_cells(moved):
        moved = (*fleet[:2], *random_fleet(rng)[2:])
    spared = {cell for ship in (*fleet[2:], *moved[2:]) for cell in ship.cells}
    others = [cell for cell in CELLS if cell not in spared and cell not in fleet[0].cells]
    at_owner = [*fleet[0].cells, *rng.sample(others, rounds - 5)]
    rng.shuffle(at_owner)
    rival, at_rival = random_fleet(rng), rng.sample(CELLS, rounds)

    def match(own):
        fleets = [own, rival] if owner == 0 else [rival, own]
        shots = [at_rival, at_owner] if owner == 0 else [at_owner, at_rival]
        in_turn = [name_of(cell) for pair in zip(*shots, strict=True) for cell in pair]
        return played(*map(write_fleet, fleets), *in_turn)

    return match(fleet), match(moved)
