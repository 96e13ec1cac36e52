"""Pairing everyone with everyone, by Berger's tables."""

from collections.abc import Iterator, Sequence

from parlour.store.tournament_records import Pairing


def pair_all(field: Sequence[int]) -> Iterator[Pairing]:
    """Yield every round's pairings. In an odd field each entrant rests once, and scores nothing.

    >>> [each[:3] for each in pair_all([1, 2, 3, 4])]
    [(1, 1, 4), (1, 2, 3), (2, 4, 3), (2, 1, 2), (3, 2, 4), (3, 3, 1)]
    """
    circle, pivot = (field, None) if len(field) % 2 else (field[:-1], field[-1])
    size = len(circle)
    for round in range(size):
        top = round * (size + 1) // 2
        if pivot is not None:
            seats = (pivot, circle[top % size]) if round % 2 else (circle[top % size], pivot)
            yield Pairing(round + 1, *seats)
        for step in range(1, size // 2 + 1):
            yield Pairing(round + 1, circle[(top + step) % size], circle[(top - step) % size])
