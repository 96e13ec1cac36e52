"""Suits and ranks, drawn in blocks, for cards that have room for more than a letter."""


def _cut(sheet: str) -> list[tuple[str, ...]]:
    """Return the rows of each of the drawings that stand side by side between bars."""
    return list(
        zip(*(line.strip()[1:-1].split("|") for line in sheet.strip().splitlines()), strict=True)
    )


SMALL_SUITS = _cut("""
    | ▐█▌ | ▗█▖ |▟█▄█▙| ▄█▄ |
    |█▙█▟█|▐███▌|▜███▛|▜███▛|
    |▀▘█▝▀| ▝█▘ | ▀█▀ | ▗█▖ |
""")
LARGE_SUITS = _cut("""
    |  ▗███▖  |   ▗█▖   |▄██▄ ▄██▄|   ▗█▖   |
    |  ▝███▘  | ▗▟███▙▖ |█████████| ▗▟███▙▖ |
    |▟██▄█▄██▙|▐███████▌|▝███████▘|▟███████▙|
    |▜██▀█▀██▛| ▝▜███▛▘ |  ▀███▀  |▜██▛█▜██▛|
    |   ▟█▙   |   ▝█▘   |    ▀    |   ▟█▙   |
""")
LARGE_RANKS = _cut("""
    |▀▀▙ |▀▀▙ |█ █ |█▀▀ |▟▀▀ |▀▀█ |▟▀▙ |▟▀▙ |▌▟▀▙|  █ |▟▀▙ |█ ▟ |▟▀▙ |
    |▟▀▘ | ▀▙ |▀▀█ |▀▀▙ |█▀▙ | ▟▘ |▟▀▙ |▝▀█ |▌█ █|▄ █ |█▗█ |█▜▖ |█▀█ |
    |▀▀▀ |▀▀▘ |  ▀ |▀▀▘ |▝▀▘ | ▀  |▝▀▘ |▀▀▘ |▘▝▀▘|▝▀▘ |▝▀▀▘|▀ ▀ |▀ ▀ |
""")
