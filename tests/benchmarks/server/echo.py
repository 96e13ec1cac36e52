"""The floor: a bare asyncssh server that sends each key straight back."""

import asyncio
import sys

from tests.ssh.rig import HOST, asyncssh, new_key


class _Session(asyncssh.SSHServerSession):
    def connection_made(self, chan):
        self._channel = chan

    def shell_requested(self):
        return True

    def data_received(self, data, datatype):
        self._channel.write(data)


class _Server(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False

    def session_requested(self):
        return _Session()


async def _serve():
    options = {"server_host_keys": [new_key()], "encoding": None, "line_editor": False}
    server = await asyncssh.create_server(_Server, HOST, 0, **options)
    print(server.get_port(), flush=True)
    await asyncio.to_thread(sys.stdin.read)  # It leaves when the benchmark does.


if __name__ == "__main__":
    asyncio.run(_serve())
