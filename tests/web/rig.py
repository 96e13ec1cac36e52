"""Clients of the browser's door: a scripted page, and a real Chromium."""

import asyncio
import json
import os
import re
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from playwright.async_api import async_playwright

from tests.ssh.rig import PASSWORD, PATIENCE, Emulator, require_program
from tests.ssh.steps import LOBBY, LOGIN

REMEMBER = "Remember me?"
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
PHONE = {
    "viewport": {"width": 390, "height": 750},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}

_TERMINAL = "(await import('/static/app.js')).terminal"
_SWIPE = "async () => (await import('/static/app.js')).state.swipe"
_LINES = f"""async () => {{
    const {{ buffer, rows }} = {_TERMINAL};
    return Array.from({{ length: rows }}, (_, y) => buffer.active.getLine(y).translateToString());
}}"""
_POINT = f"""async ([x, y]) => {{
    const {{ cols, rows }} = {_TERMINAL};
    const box = document.querySelector(".xterm-screen").getBoundingClientRect();
    return [box.left + (x + 0.5) * box.width / cols, box.top + (y + 0.5) * box.height / rows];
}}"""


class Tab(Emulator):
    """The app's side of its page, with no browser."""

    @classmethod
    async def open(cls, http, address, headers=None, **hello):
        self = cls()
        self.told = {}
        """The latest message of each type."""
        headers = {"Origin": address, **(headers or {})}
        self.socket = await http.ws_connect(f"{address}/socket", headers=headers)
        await self.socket.send_json({"type": "hello", "columns": 80, "rows": 24, **hello})
        self._tasks = [asyncio.create_task(self._read())]
        return self

    def send(self, data):
        self._tasks.append(asyncio.create_task(self.socket.send_bytes(data)))

    def drop(self):
        """Lose the connection without a word."""
        self._tasks.append(asyncio.create_task(self.socket.close()))

    async def hear(self, kind):
        return await self.until(lambda: self.told.get(kind), f"the message {kind}")

    async def log_in(self, name, *, remembers=False):
        """Log in, and return the ticket."""
        await self.see(LOGIN)
        self.type(f"{name}\r{PASSWORD}\r")
        await self.see(REMEMBER)
        self.type("y" if remembers else "\r")
        await self.until(lambda: REMEMBER not in self.text and LOBBY in self.text, "the lobby")
        return self.told["ticket"]["ticket"]

    async def _read(self):
        with suppress(ConnectionError):
            async for message in self.socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    told = json.loads(message.data)
                    self.told[told["type"]] = told
                self.feed(message.data if message.type is aiohttp.WSMsgType.BINARY else b"")
        self.hang_up()


class Window:
    """The app in a real browser. It reads the screen out of xterm.js."""

    def __init__(self, page):
        self.page = page
        self.lines = []
        self.problems, self.addresses = [], set()
        page.on("pageerror", self.problems.append)
        page.on("console", self._note)
        page.on("request", lambda request: self.addresses.add(request.url))

    async def until(self, condition, what):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while True:
                    self.lines = await self.page.evaluate(_LINES)
                    if found := condition("\n".join(self.lines)):
                        return found
                    await asyncio.sleep(0.05)
        screen = "\n".join(self.lines)
        raise AssertionError(f"Never saw {what}. Problems: {self.problems}. It shows:\n{screen}")

    async def see(self, wanted):
        """Wait for some text, or for a compiled pattern, whose match is returned."""
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
        return await self.until(pattern.search, pattern.pattern)

    async def lose(self, unwanted):
        await self.until(lambda text: unwanted not in text, f"{unwanted!r} go")

    async def type(self, text):
        await self.page.keyboard.type(text)

    async def send(self, keys):
        """Send keys in one message."""
        await self.page.evaluate(f"async (keys) => {_TERMINAL}.input(keys)", keys)

    async def point(self, wanted, right=0, down=0):
        """Return where some text is in the window, or a cell so far from it."""
        found = await self.see(wanted)
        above = found.string[: found.start()].split("\n")
        return await self.page.evaluate(_POINT, [len(above[-1]) + right, len(above) - 1 + down])

    async def tap(self, wanted, right=0, down=0):
        await self.page.touchscreen.tap(*await self.point(wanted, right, down))

    async def until_swipes_steer(self):
        async with asyncio.timeout(PATIENCE):
            while await self.page.evaluate(_SWIPE) != "steer":
                await asyncio.sleep(0.05)

    async def swipe(self, right, down):
        finger = await self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": 200 + share * right, "y": 300 + share * down}]
            await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def picture(self, name):
        """Keep a screenshot, if `PARLOUR_PICTURES` names a folder."""
        if folder := os.environ.get("PARLOUR_PICTURES"):
            await asyncio.sleep(0.3)
            await self.page.screenshot(path=Path(folder) / f"browser-{name}.png")

    def _note(self, message):
        # A refused connection is how a page finds that the server is away.
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.problems.append(message.text)


@asynccontextmanager
async def chromium():
    """Yield a function that opens a `Window` at an address. An error in a page fails the test."""
    windows = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=require_program("chromium"), args=["--disable-gpu"]
        )

        async def open_window(address, **device):
            context = await browser.new_context(**device)
            context.set_default_timeout(PATIENCE * 1000)
            windows.append(window := Window(await context.new_page()))
            await window.page.goto(address)
            return window

        yield open_window
        await browser.close()
    assert [problem for window in windows for problem in window.problems] == []
