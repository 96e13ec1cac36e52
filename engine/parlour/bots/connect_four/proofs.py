"""Proving what each column is worth, for a review."""

from collections.abc import Sequence
from functools import cache

from parlour.bots.budget import Budget
from parlour.bots.compiler import fastest
from parlour.bots.connect_four import search
from parlour.bots.connect_four.book import built_in_book
from parlour.bots.connect_four.position import CENTRE_FIRST, Outcome, Position
from parlour.bots.connect_four.search import reaches
from parlour.bots.connect_four.solver import Solver
from parlour.bots.in_a_row.proofs import Proof

_TABLE_SIZE = 2_097_143
_FIRST_ROUND = 1_000
"""The nodes that each column gets at first. Later rounds double them."""
_OPENING, _OPENING_SHARE = 6, 0.1
"""With so few discs a proof is rare, and gets only this share of the time."""


def prove_columns(played: Sequence[int], seconds: float) -> dict[int, Proof]:
    """Return what is known of each legal column, once one is proven to win or time is up."""
    position, solver = Position.after(played), _solver()
    solver.search = fastest(reaches, wait=False)
    proofs = {column: Proof() for column in CENTRE_FIRST if position.landing(column)}
    _consult_book(position, proofs)
    with solver.during(Budget(seconds * (_OPENING_SHARE if len(played) < _OPENING else 1))):
        for column in proofs:
            with solver.within(_FIRST_ROUND):
                proofs[column] = _count_moves(solver, position, column)
        nodes = _FIRST_ROUND
        while in_doubt := [column for column, proof in proofs.items() if not proof.is_whole]:
            for column in in_doubt:
                is_won = any(proof.least > 0 for proof in proofs.values())
                with solver.within(_FIRST_ROUND if is_won else nodes):
                    _narrow(solver, position, column, proofs)
            if is_won:
                break
            nodes *= 2
    return proofs


@cache
def _solver() -> Solver:
    """Return one for all games, since a proof of one position helps with the one before it."""
    return Solver(search.reaches, _TABLE_SIZE)


def _consult_book(position: Position, proofs: dict[int, Proof]) -> None:
    book = built_in_book()
    own = book.look_up(position)
    for column in proofs:
        if own and own.column == column:
            proofs[column] = Proof.of(own.outcome)
        elif not position.wins and (reply := book.look_up(position.play(column))):
            proofs[column] = Proof.of(-reply.outcome)
        elif own:
            proofs[column] = Proof(most=own.outcome)


def _count_moves(solver: Solver, position: Position, column: int) -> Proof:
    if position.landing(column) & position.wins:
        return Proof.of(Outcome.WIN, 1)
    after = position.play(column)
    if (score := solver.score(after) if after.ply < search.CELLS else 0) == 0:
        return Proof.of(Outcome.DRAW)
    winner, outcome = (after, Outcome.LOSS) if score > 0 else (position, Outcome.WIN)
    return Proof.of(outcome, winner.win_score(1) - abs(score) + 1)


def _narrow(solver: Solver, position: Position, column: int, proofs: dict[int, Proof]) -> None:
    while not (proof := proofs[column]).is_whole:
        is_secured = solver.secures(position, column, proof.most)
        proofs[column] = Proof.of(proof.most) if is_secured else Proof(proof.least, proof.most - 1)
