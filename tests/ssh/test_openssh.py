import asyncio
import re
import subprocess

from tests.ssh.rig import HOST, OpenSSH, openssh_options, require_program
from tests.ssh.steps import LOGIN, TERMINAL_RESTORED


def call(program, port, *arguments):
    return subprocess.run(
        [require_program(program), *openssh_options(port), *arguments],
        input="",
        capture_output=True,
        text=True,
        timeout=60,
        env={},
        check=False,
    )


async def test_openssh_plays_a_game_to_its_result(server, alice, key_file):
    command = [
        "play",
        "ladders",
        "--board",
        "classic",
        "--bot",
        "basic",
        "--pace",
        "instant",
        "--rule",
        "dice=2",
    ]
    async with await OpenSSH.arrive(server.port, "-i", key_file, command=command) as client:
        await client.see(alice.name)
        while (await client.see(re.compile(r"Your turn|(?m:^ [\w -]+ wins)")))[0] == "Your turn":
            seen = len(client.received)
            client.type(" ")
            await client.until(lambda seen=seen: len(client.received) > seen)
        client.type("\x03")
        await client.closed()
        assert await client.process.wait() == 0
    assert TERMINAL_RESTORED in client.received


async def test_holding_only_someones_public_key_gets_no_further_than_the_login(
    server, alice, tmp_path
):
    public = tmp_path / "only.pub"
    public.touch(mode=0o600)
    public.write_bytes(alice.key.export_public_key())
    async with await OpenSSH.arrive(server.port, "-i", public) as client:
        await client.see(LOGIN)

    done = call("ssh", server.port, "-v", "-i", public, HOST, "games")
    assert "Server accepts key" in done.stderr
    assert "needs a remembered key" in done.stderr
    assert alice.name not in server.log


def test_a_client_with_no_key_and_no_terminal_gets_a_hint(server):
    done = call("ssh", server.port, HOST)
    assert (done.returncode, done.stdout) == (1, "")
    assert "ssh -t" in done.stderr


def test_sftp_is_refused(server, key_file):
    done = call("sftp", server.port, "-i", key_file, HOST)
    assert "subsystem request failed" in done.stderr


async def test_a_refusal_reaches_the_user_in_words(open_worker, arrive):
    worker = await open_worker(max_connections=1)
    await arrive(worker, command="help")
    done = await asyncio.to_thread(call, "ssh", worker.port, HOST)
    assert done.returncode == 255
    assert "The hall is full" in done.stderr
