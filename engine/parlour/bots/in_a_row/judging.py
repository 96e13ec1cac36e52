"""What moves are worth, for two players: proven where there is time, and else estimated."""

from math import tanh

from parlour.bots.budget import Budget
from parlour.bots.in_a_row import reasons
from parlour.bots.in_a_row.duel import Duel
from parlour.bots.in_a_row.lines import cells_in
from parlour.bots.in_a_row.proofs import SMALL, Proof, prove_cells
from parlour.bots.in_a_row.tracker import LineTracker
from parlour.bots.strategy import SUREST_ESTIMATE, Judgement
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.state import State

_CANDIDATES = 12
_PROVING_SHARE, _ESTIMATING_SHARE = 0.7, 0.9
_LONGEST_ESTIMATE = 0.12
_SCALE = 4.0
"""The lead, as a `Duel` counts it, that makes the odds of winning e to 1."""


def judge(game: InARow, state: State, tracker: LineTracker, seconds: float) -> list[Judgement]:
    """Weigh the moves that are worth a search, the best first."""
    budget, (seat, rival) = Budget(seconds), tracker.seats
    if tracker.playable.bit_count() <= SMALL:
        cells = tracker.ranked(seat, tracker.playable)
    elif forks := tracker.forks(rival):
        cells = tracker.ranked(seat, tracker.parries(seat, forks) | tracker.wins(rival))
    else:
        cells = list(cells_in(tracker.wins(rival)))
    cells = list(dict.fromkeys([*cells, *tracker.promising(seat, _CANDIDATES)]))

    if (game.width, game.height, game.length, game.gravity, game.exact) == (7, 6, 4, True, False):
        from parlour.bots.connect_four.proofs import prove_columns

        columns = prove_columns([column for _, column in state.placed], _PROVING_SHARE * seconds)
        proofs = {cell: columns[cell % game.width] for cell in cells}
        budget = Budget(min(budget.seconds_left, _LONGEST_ESTIMATE))
    else:
        proofs = dict.fromkeys(cells, Proof())
        proofs |= prove_cells(tracker, cells, budget.share(_PROVING_SHARE))

    in_doubt = [cell for cell, proof in proofs.items() if not proof.is_whole]
    is_won = any(proof.least > 0 for proof in proofs.values())
    scores = {} if is_won else _estimate(tracker, in_doubt, budget.share(_ESTIMATING_SHARE))

    def worth(cell: int) -> tuple[float, float]:
        proof = proofs[cell]
        return _chance(proof, scores.get(cell, 0.0)), -proof.most * (proof.moves or SMALL)

    return [
        Judgement(
            write_move(divmod(cell, game.width), game.gravity),
            worth(cell)[0],
            proofs[cell].is_whole,
            _reason(tracker, cell, proofs[cell]),
        )
        for cell in sorted(proofs, key=worth, reverse=True)
        if proofs[cell].is_whole or cell in scores
    ]


def _estimate(tracker: LineTracker, cells: list[int], budget: Budget) -> dict[int, float]:
    """Return each move's score, all to the same depth. There is always time for the first."""
    scores = Duel(tracker, Budget()).weigh(cells, 0)
    with tracker.searching():
        duel = Duel(tracker, budget)
        for depth in range(1, tracker.free.bit_count()):
            scores = duel.weigh(cells, depth)
    return scores


def _chance(proof: Proof, score: float) -> float:
    share = min(max((1 + tanh(score / _SCALE / 2)) / 2, 1 - SUREST_ESTIMATE), SUREST_ESTIMATE)
    return (1 + proof.least + share * (proof.most - proof.least)) / 2


def _reason(tracker: LineTracker, cell: int, proof: Proof) -> str:
    if proof.is_whole and proof.most >= 0:
        return reasons.wins_in(proof.moves) if proof.most else reasons.DRAWS
    if proof.is_whole:
        return f"loses in {proof.moves}" if proof.moves else "loses to best play"
    if tracker.wins(tracker.seats[1]) >> cell & 1:
        return "blocks a win"
    purpose = reasons.purpose(tracker, cell)
    return "keeps more lines open" if purpose == reasons.UNPROVEN else purpose
