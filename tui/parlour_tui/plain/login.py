"""Logging in or registering, a question at a time."""

from parlour.core.errors import ParlourError
from parlour.hall import Cause, Hall, Refused, SignUp, User
from parlour_tui.plain.console import Console
from parlour_tui.wording import speech


async def log_in(hall: Hall, console: Console, address: str | None = None) -> User | None:
    """Return the user who proves who they are, or None if they leave first."""
    await console.say(f"Welcome to {hall.config.name or 'Parlour'}.")
    while True:
        try:
            if name := (await console.ask("Your name?")).strip():
                if not (await hall.is_free(name) and hall.sign_up(address) is not SignUp.CLOSED):
                    return await _log_in(hall, console, name, address)
                if user := await _register(hall, console, name, address):
                    return user
        except ParlourError as error:
            await console.say(speech.refusal(error))
        except EOFError:
            return None


async def _log_in(hall: Hall, console: Console, name: str, address: str | None) -> User:
    password = await console.ask("Password?", is_secret=True)
    try:
        return await hall.log_in(name, password, address, on_wait=console.say)
    except Refused as refusal:
        if refusal.code != Cause.NEEDS_PASSWORD:
            raise
        new = await console.ask(str(refusal), is_secret=True)
    new = await _confirmed(hall, console, name, new, address)
    return await hall.log_in(name, password, address, new, console.say)


async def _confirmed(
    hall: Hall, console: Console, name: str, password: str, address: str | None
) -> str:
    """Return a new password once it is good enough, and has been typed twice."""
    while True:
        try:
            await hall.require_strong(password, name, address)
            break
        except Refused as refusal:
            if not (password := await console.ask(str(refusal), is_secret=True)):
                raise
    if password != await console.ask("The password once more?", is_secret=True):
        raise Refused("The two passwords differ.")
    return password


async def _register(hall: Hall, console: Console, name: str, address: str | None) -> User | None:
    await console.say(f"Nobody is called {name} yet. Press Enter alone to give another name.")
    question = "To register, choose a password of 8 or more characters."
    if not (password := await console.ask(question, is_secret=True)):
        return None
    password = await _confirmed(hall, console, name, password, address)
    needs_code = hall.sign_up(address) is SignUp.INVITE
    invite = await console.ask("Your invitation's code?") if needs_code else ""
    return await hall.register(name, password, address, invite)
