"""`parlour serve --web`: certificates, and the manual's reverse proxy."""

import hashlib
import re
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import aiohttp
import pytest
from click.testing import CliRunner

from parlour.core.errors import FileError
from parlour.hall import Config
from parlour_tui.cli.serve import serve
from parlour_tui.cli.serve_web import plan_web
from parlour_tui.ssh.host_key import load_host_key
from parlour_tui.web.certificate import FILE_NAME, load_certificate, own_certificate
from tests.ssh.rig import HOST, eventually, require_program, serving
from tests.ssh.steps import LOGIN
from tests.web.rig import Tab

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def plan(folder, host, tls_files=None):
    load_host_key(folder)
    with socket.socket() as bound:  # It never listens.
        bound.bind((host, 0))
        return plan_web(bound, host, folder, Config(), tls_files, is_behind_proxy=False)


async def test_beyond_loopback_it_makes_a_certificate_and_speaks_nothing_in_clear(tmp_path):
    assert plan(tmp_path, HOST).address.startswith(f"http://{HOST}:")
    assert not (tmp_path / FILE_NAME).exists()
    fingerprint = plan(tmp_path, "0.0.0.0").greeting[1].split()[-1]
    again = plan(tmp_path, "0.0.0.0")
    assert again.address.startswith("https://")
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0

    pinned = aiohttp.TCPConnector(ssl=aiohttp.Fingerprint(bytes.fromhex(fingerprint)))
    async with (
        serving(again.make_door, tmp_path) as door,
        aiohttp.ClientSession(connector=pinned) as http,
    ):
        plain, secure = (f"{scheme}://{HOST}:{door.port}" for scheme in ("http", "https"))
        await (await Tab.open(http, secure)).see(LOGIN)
        for path in ("/join/ABCD?x=1", "/socket"):
            async with http.get(plain + path, allow_redirects=False) as answer:
                assert (answer.status, answer.headers["Location"]) == (307, secure + path)
        headers = {"Origin": secure, "Parlour-Key": "a" * 64}
        async with http.post(f"{secure}/remember", headers=headers) as answer:
            assert answer.cookies[f"__Host-parlour-{door.port}"]["secure"]


def test_the_hosts_certificate_gives_the_halls_name(tmp_path):
    certificate = own_certificate(tmp_path, ["games.example.org"])
    path = tmp_path / FILE_NAME
    body = ssl.PEM_cert_to_DER_cert(path.read_text().partition("-----BEGIN PRIVATE")[0])
    assert certificate.fingerprint == hashlib.sha256(body).hexdigest()
    assert plan(tmp_path, HOST, (path, path)).address.startswith("https://games.example.org:")

    (other := tmp_path / "other").mkdir()
    own_certificate(other, ["localhost"])
    with pytest.raises(FileError, match=f"this is not the key of {FILE_NAME}, in PEM and without"):
        load_certificate(path, other / FILE_NAME)
    with pytest.raises(FileError, match=r"ssh_host_key: this is not a certificate in PEM\."):
        load_certificate(tmp_path / "ssh_host_key", path)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("--behind-proxy", "--tls-cert, --tls-key and --behind-proxy need --web PORT."),
        ("--web 0 --tls-cert a", "Give both --tls-cert and --tls-key, or else --behind-proxy."),
    ],
)
def test_options_that_do_not_go_together_are_refused(tmp_path, options, problem):
    result = CliRunner().invoke(serve, [*options.split(), "--data", str(tmp_path)])
    assert (result.exit_code, result.output.splitlines()[-1]) == (2, f"Error: {problem}")


async def test_the_manuals_lines_for_nginx_carry_the_app(open_site, tmp_path):
    site = await open_site(is_behind_proxy=True)
    alice = await site.member("alice")
    own_certificate(tmp_path, ["games.example.org"])
    (block,) = re.findall(r"(?s)```nginx\n(.*?)```", HOSTING.read_text("utf-8"))
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    block = block.replace("443", f"{HOST}:{port}").replace("8022", str(site.door.port))
    block = re.sub(r"/etc/\S+pem", str(tmp_path / FILE_NAME), block)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f" http {{ access_log off; {folders} {block} }}"
    )

    def is_listening():
        with suppress(OSError), socket.create_connection((HOST, port)):
            return True
        return False

    command = [require_program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            await eventually(is_listening)
            connector = aiohttp.TCPConnector(ssl=False, local_addr=("127.0.0.2", 0))
            async with aiohttp.ClientSession(connector=connector) as http:
                headers = {
                    "Host": "games.example.org",
                    "Origin": "https://games.example.org",
                    "X-Forwarded-For": "192.0.2.1",
                }
                tab = await Tab.open(http, f"https://{HOST}:{port}", headers)
                await tab.log_in("alice")
                assert (await alice.account.sessions())[1].address == "127.0.0.2"
                tab.type("/play tic-tac-toe\r")
                await tab.see("Your turn")
                tab.type("/share\r")
                await tab.see(f"https://games.example.org/game/{tab.told['state']['table']}")
                tab.type("\x1b[B\r")
                await tab.see("█▀▀▀▀▀█")
        finally:
            nginx.terminate()
