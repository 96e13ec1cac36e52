"""The shared search's look ahead, done on arrays: every roll, and the likeliest play of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parlour.bots.backgammon.boards import ODDS, ROLLS, Boards, Real, is_lost
from parlour.bots.backgammon.network import trained
from parlour.bots.backgammon.stakes import Stakes, endings
from parlour.games.backgammon.state import Phase


class _Layer(NamedTuple):
    """The boards after so many rolls. Each has one for each of `ROLLS` in the next layer."""

    boards: Boards
    prospects: Real


def chances(boards: Boards, phase: Phase, stakes: Stakes, depth: int) -> Real:
    """Return each roller's chance of the match, before the dice are thrown."""
    layers, side = [_Layer(boards, trained().prospects(boards))], stakes
    for _ in range(depth):
        layers.append(_following(layers[-1], side))
        side = side.turned()
    answer = {Phase.CUBE: _before_doubling, Phase.DOUBLED: _once_doubled, Phase.ROLL: _rolling}
    return answer[phase](layers, stakes)


def _following(layer: _Layer, stakes: Stakes) -> _Layer:
    """Plays are chosen as if there were no cube, so that one tree serves wherever it goes."""
    boards = layer.boards.repeat(len(ROLLS), axis=0)
    dice = np.tile(ROLLS, (len(layer.boards), 1))
    return _Layer(*trained().play(boards, dice, endings(stakes)))


def _before_doubling(layers: Sequence[_Layer], stakes: Stakes) -> Real:
    kept = _rolling(layers, stakes)
    if not stakes.may_double:
        return kept
    doubled = np.maximum(kept, _once_doubled(layers, stakes))
    return np.where(is_lost(layers[0].boards), kept, doubled)


def _once_doubled(layers: Sequence[_Layer], stakes: Stakes) -> Real:
    return np.minimum(_rolling(layers, stakes.doubled()), stakes.after(1))


def _rolling(layers: Sequence[_Layer], stakes: Stakes) -> Real:
    (boards, prospects), *later = layers
    going_on: Real
    if later:
        going_on = 1 - _before_doubling(later, stakes.turned()).reshape(-1, len(ROLLS)) @ ODDS
    else:
        going_on = stakes.chance(prospects)
    # A finished game is played on with the rest, and what comes of that is not used.
    return np.where(is_lost(boards), prospects @ endings(stakes), going_on)
