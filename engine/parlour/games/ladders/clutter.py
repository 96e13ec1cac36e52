"""How untidy one jump looks beside another."""

_CROSSING = 10.0
_BRUSHING = 22.0
_BUNCHING = 3.0
_ELBOW_ROOM = 1.35
"""Lines nearer than this many cells start to run together when drawn."""


class Stroke:
    """A jump as a line on the grid, on which a point is column + row × i."""

    __slots__ = ("along", "end", "middle", "radius", "start")

    def __init__(self, start: complex, end: complex) -> None:
        self.start, self.end = start, end
        self.along = end - start
        self.middle = (start + end) / 2
        self.radius = abs(self.along) / 2

    def clutter(self, other: "Stroke", spacing: float) -> float:
        """Score this beside `other`, where 0 is best and `spacing` is each jump's fair room."""
        apart = abs(self.middle - other.middle)
        score = _BUNCHING * (1 - apart / spacing) if apart < spacing else 0
        if apart > self.radius + other.radius + _ELBOW_ROOM:
            return score
        straddles = 0
        for line, ends in ((self, other), (other, self)):
            # Dividing turns and scales the plane, so that `line` runs from 0 to 1.
            first = (ends.start - line.start) / line.along
            second = (ends.end - line.start) / line.along
            straddles += first.imag * second.imag < 0
            for point in (first, second):
                gap = abs(point if point.real < 0 else point - 1 if point.real > 1 else point.imag)
                nearness = 1 - gap * 2 * line.radius / _ELBOW_ROOM
                if nearness > 0:
                    score += _BRUSHING * nearness**2
        return score + _CROSSING if straddles == 2 else score
