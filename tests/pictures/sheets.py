"""Draws every screen and game at four sizes, in true colour and in 256: `make sheets`."""

import asyncio
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image

from parlour.hall import Pace
from parlour.hall.hall import Hall
from parlour_tui.drawing.look import Depth
from parlour_tui.screens.client import Client
from tests.pictures.luck import fix_luck
from tests.pictures.render import draw_screen
from tests.pictures.scenes import SIZES, WALKS, show_at
from tests.screens.steps import PASSWORD
from tests.screens.terminal import SMALL, running

GAP, SHEET = 10, (2500, 2000)


def sheet(pictures, across):
    width, height = pictures[0].width + GAP, pictures[0].height + GAP
    whole = Image.new(
        "RGB", (across * width - GAP, -(-len(pictures) // across) * height - GAP), "white"
    )
    for number, each in enumerate(pictures):
        whole.paste(each, (number % across * width, number // across * height))
    return whole


async def walk_through(walk, depth, sizes, pictures):
    async def draw(terminal):
        for size in sizes:
            await show_at(terminal, size)
            pictures[size].append(draw_screen(terminal.screen))
        await show_at(terminal, SMALL)

    with TemporaryDirectory() as folder:
        async with Hall.open(Path(folder, "parlour.db")) as hall:
            if walk is WALKS[0]:
                async with running(hall, Client(depth=depth)) as terminal:
                    await draw(terminal)
            user = await hall.accounts.register("alice", PASSWORD)
            await (session := await hall.enter(user)).account.remember({"pace": Pace.INSTANT})
            await session.close()
            async with running(hall, Client(depth=depth), user=user) as terminal:
                await terminal.see("Play a bot")
                async for _ in walk(terminal, hall):
                    await draw(terminal)


async def main(folder, *only):
    """`only` names some depths, sizes or walks, as in: 256 80x24 lobby."""

    def chosen(options):
        return [each for name, each in options.items() if name in only] or list(options.values())

    Path(folder).mkdir(exist_ok=True)
    sizes = chosen({f"{width}x{height}": (width, height) for width, height in SIZES})
    for depth in chosen({depth.value: depth for depth in (Depth.EXTENDED, Depth.TRUE)}):
        pictures = defaultdict(list)
        for walk in chosen({walk.__name__: walk for walk in WALKS}):
            with pytest.MonkeyPatch.context() as monkeypatch:
                fix_luck(monkeypatch)
                monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 99)
                await walk_through(walk, depth, sizes, pictures)
        for (width, height), each in pictures.items():
            across, down = (
                room // (side + GAP) for room, side in zip(SHEET, each[0].size, strict=True)
            )
            for page, start in enumerate(range(0, len(each), across * down), 1):
                path = Path(folder, f"{width}x{height}-{depth.value}-{page}.png")
                sheet(each[start : start + across * down], across).save(path)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
