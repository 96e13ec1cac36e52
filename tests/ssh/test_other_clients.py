"""Dropbear, PuTTY and paramiko, each of which shakes hands in its own way."""

import subprocess

import paramiko
import pytest
from asyncssh import kex

from parlour_tui.ssh.transport import transport_options
from tests.ssh.rig import HOST, PATIENCE, Program, new_key, openssh_options, require_program
from tests.ssh.steps import LOBBY, LOGIN


def fingerprint_of(server):
    return server.greeting.split()[-1]


@pytest.mark.parametrize("has_key", [False, True])
async def test_dropbear_comes_in(server, alice, tmp_path, has_key):
    command = [require_program("dbclient"), "-y", "-y", "-t", "-p", str(server.port)]
    if has_key:
        (tmp_path / "key").write_bytes(alice.key.export_private_key())
        convert = [require_program("dropbearconvert"), "openssh", "dropbear", "key", "key.db"]
        subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
        command += ["-i", tmp_path / "key.db"]
    async with await Program.start(*command, HOST, HOME=str(tmp_path)) as client:
        await client.see(LOBBY if has_key else LOGIN)


@pytest.mark.parametrize("has_key", [False, True])
async def test_putty_comes_in(server, alice, tmp_path, has_key):
    command = [require_program("plink"), "-batch", "-noagent", "-t", "-P", str(server.port)]
    command += ["-hostkey", fingerprint_of(server), "-l", "player"]
    if has_key:
        (tmp_path / "key").write_bytes(alice.key.export_private_key())
        convert = [require_program("puttygen"), "key", "-o", "key.ppk"]
        subprocess.run(convert, cwd=tmp_path, check=True, env={"HOME": str(tmp_path)})
        command += ["-i", tmp_path / "key.ppk"]
    async with await Program.start(*command, HOST, HOME=str(tmp_path)) as client:
        await client.see(LOBBY if has_key else LOGIN)


def with_paramiko(port, command, **login):
    with paramiko.SSHClient() as client:
        client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
        waits = dict.fromkeys(("banner_timeout", "auth_timeout"), PATIENCE)
        client.connect(HOST, port, allow_agent=False, look_for_keys=False, **login, **waits)
        _, output, errors = client.exec_command(command)
        return (output.read() + errors.read()).decode()


async def test_paramiko_gets_in_with_any_password_which_logs_nobody_in(server, alice, tmp_path):
    login = {"username": alice.name, "password": "correct horse"}
    assert "export CODE" in with_paramiko(server.port, "help", **login)
    assert "needs a remembered key" in with_paramiko(server.port, "games", **login)
    assert login["password"] not in server.log
    (key := tmp_path / "key").write_bytes(alice.key.export_private_key())
    key = paramiko.Ed25519Key(filename=key)
    assert "needs a" not in with_paramiko(server.port, "games", username="player", pkey=key)


async def test_a_password_after_an_unsigned_key_is_not_taken_for_that_key(server, alice, tmp_path):
    (public := tmp_path / "only.pub").touch(mode=0o600)
    public.write_bytes(alice.key.export_public_key())
    options = [*openssh_options(server.port), "-oPreferredAuthentications=publickey,password"]
    command = [require_program("ssh"), *options, "-i", public, HOST, "games"]
    asking = {"SSH_ASKPASS": require_program("echo"), "SSH_ASKPASS_REQUIRE": "force"}
    async with await Program.start(*command, **asking) as client:
        await client.see("needs a remembered key")


def test_ml_kem_is_offered_only_where_cryptography_has_it(monkeypatch):
    def offered():
        return {name for name in transport_options(new_key()).kex_algs if b"mlkem" in name}

    assert offered() == {name for name in kex.get_kex_algs() if b"mlkem" in name}
    monkeypatch.setattr(kex, "_kex_algs", [name for name in kex._kex_algs if b"mlkem" not in name])
    assert not offered()
