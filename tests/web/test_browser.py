"""The app and a game's page in real Chromium, against a real server and a player on SSH."""

import os
import re
import signal
import subprocess

import pytest
from playwright.async_api import expect

from tests.ssh.rig import PARLOUR, PASSWORD, PATIENCE, Player, ServerProcess, enrol
from tests.ssh.steps import LOGIN, code_of, moves_at
from tests.web.rig import LAPTOP, PHONE, REMEMBER, chromium

expect.set_options(timeout=PATIENCE * 1000)
ABOVE_A_KEYBOARD = {"width": 390, "height": 420}


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path, "--web", 0) as process:
        yield process
    assert "Traceback" not in process.log


async def invitation(server):
    """Have bob open a table over SSH, and return him, his terminal, its code and its link."""
    (bob,) = await enrol(server.database, "bob")
    terminal = await Player.arrive(server.port, bob.key, "play tic-tac-toe --pace instant")
    code = await code_of(terminal)
    terminal.type("/share\r")
    link = (await terminal.see(re.compile(r"http://\S+")))[0]
    terminal.type("\r")
    return bob, terminal, code, link


async def move(terminal, cell):
    await terminal.see("Your turn")
    terminal.type(f"{cell}\r")
    await terminal.until(lambda: "Your turn" not in terminal.text, "the move")


async def test_a_newcomer_at_a_laptop_plays_by_keyboard_through_a_killed_worker(server, tmp_path):
    bob, terminal, code, link = await invitation(server)
    async with chromium() as open_window:
        window = await open_window(link, **LAPTOP)
        page = window.page
        await window.see(LOGIN)
        await window.type(f"alice\n{PASSWORD}\n{PASSWORD}\n")
        await window.see(REMEMBER)
        await window.picture("remember")
        await window.type("\n")
        await move(terminal, "a1")
        await window.see("Your turn")
        await expect(page).to_have_title("(1) Parlour")
        await window.type("b2\n")
        await move(terminal, "a2")

        parent = (await open_window(f"{server.web_address}/game/{code}", **LAPTOP)).page
        await expect(parent.get_by_role("status")).to_have_text("alice to move")

        async with page.expect_event("websocket"):
            os.kill(*server.workers, signal.SIGKILL)
        await expect(page.get_by_role("alert")).to_be_hidden()
        await window.see("Your turn")
        await window.picture("laptop")
        terminal = await Player.arrive(server.port, bob.key, f"join {code}")
        await window.type("a3\n")
        await move(terminal, "b1")
        await window.see("Your turn")
        await window.type("c1\n")
        await window.see("alice wins")
        terminal.drop()
        moves = ["a1", "b2", "a2", "a3", "b1", "c1"]
        assert await moves_at(server, bob, code) == moves

        await expect(parent.get_by_role("status")).to_have_text("alice wins")
        await parent.keyboard.press("ArrowLeft")
        await expect(parent).to_have_url(f"{server.web_address}/game/{code}?move=5")
        await expect(parent.locator("[aria-current]")).to_have_text("b1")
        await parent.close()

        async with page.expect_download() as downloading:
            await window.type("/export toml\n")
        await (await downloading.value).save_as(save := tmp_path / "game.toml")
        await window.type("/saves\n")
        await page.mouse.click(*await window.point("Upload"))
        await page.get_by_role("dialog").get_by_label("File").set_input_files(save)
        await window.see("Kept among your saves")
        await window.picture("saves")
        async with page.expect_download() as downloading:
            await page.mouse.click(*await window.point("Download"))
        assert (await (await downloading.value).path()).read_text() == save.read_text()

        ban = [*PARLOUR, "user", "ban", "alice", "--reason", "<b>rude</b>", "--data", server.data]
        subprocess.run(ban, check=True, capture_output=True)
        await expect(page.get_by_role("alert")).to_contain_text("<b>rude</b>")
        await window.picture("banned")
        assert all(each.startswith(server.web_address) for each in window.addresses)


async def test_a_newcomer_on_a_phone_plays_by_touch(server):
    bob, terminal, code, link = await invitation(server)
    async with chromium() as open_window:
        window = await open_window(link, **PHONE | {"viewport": ABOVE_A_KEYBOARD})
        page, field = window.page, window.page.get_by_label("Type here")
        await window.see(LOGIN)
        await expect(field).to_be_focused()
        await page.keyboard.insert_text("alise")
        await field.fill("alice")  # As a keyboard mends a word.
        await window.see("alice")
        await window.tap("Password", right=20)
        await expect(field).to_have_attribute("type", "password")
        await page.keyboard.insert_text(PASSWORD)
        await window.see(re.compile("•{13}"))
        await window.tap("[ Register ]")
        await window.see("Once more")
        await page.keyboard.insert_text(PASSWORD)
        await window.see(re.compile(r"(?s)alice.*•{13}.*•{13}"))
        await window.picture("phone-login")
        await window.tap("[ Register ]")
        await window.see(REMEMBER)
        await expect(field).not_to_be_focused()
        await page.set_viewport_size(PHONE["viewport"])
        await window.see(re.compile(r"\A(.*\n){18,}.*Remember me[^[]*\[ Remember \](.*\n){15}"))
        async with page.expect_response("**/remember"):
            await window.tap("[ Remember ]")

        for theirs, ours in (("a1", 5), ("a2", 7), ("b1", 3)):
            await move(terminal, theirs)
            await window.see("Your turn")
            await window.picture("phone")
            await window.tap(re.compile(rf"(?<=   ){ours}(?=   )"))
        await terminal.see("alice wins")
        terminal.drop()
        assert await moves_at(server, bob, code) == ["a1", "b2", "a2", "a3", "b1", "c1"]

        scale = "canvas => Math.round(canvas.width / canvas.clientWidth)"
        assert await page.locator("canvas").first.evaluate(scale) == PHONE["device_scale_factor"]

        await page.evaluate("sessionStorage.clear()")
        async with page.expect_event("websocket") as connecting:
            await page.reload()  # Only the cookie is left to let her in.
        socket = await connecting.value
        await window.see("alice wins")
        await page.get_by_role("button", name="Commands").tap()
        await expect(field).to_be_focused()
        await page.keyboard.insert_text("play snake")
        await window.send("\r ")  # Paused in the same breath, the snake waits for a slow machine.
        await window.until_swipes_steer()
        async with socket.expect_event("framesent") as sending:
            await window.swipe(0, 80)
        assert await sending.value == b"\x1b[B"
        await window.picture("phone-snake")

        devtools = await page.context.new_cdp_session(page)
        errors = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        assert {each["errorId"] for each in errors} <= {"in-incognito"}
