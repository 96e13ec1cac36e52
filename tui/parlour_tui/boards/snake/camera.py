"""Which part of a board too large for the terminal is shown."""

from parlour_tui.boards.snake.skin import Window


def follow(
    window: Window | None, size: tuple[int, int], room: tuple[int, int], focus: tuple[int, int]
) -> Window:
    """Return a window of at most `room` on a picture of `size`, with `focus` well inside it.

    It stays put until the focus nears an edge and then jumps, because sliding along with the
    snake would redraw the whole screen on every tick.
    """
    width, height = min(size[0], room[0]), min(size[1], room[1])
    x, y = (window.x, window.y) if window else (0, 0)
    return Window(
        _slide(x, width, size[0], focus[0]), _slide(y, height, size[1], focus[1]), width, height
    )


def _slide(start: int, span: int, whole: int, focus: int) -> int:
    margin = span // 6
    if not start + margin <= focus < start + span - margin:
        start = focus - span // 2
    return max(min(start, whole - span), 0)
