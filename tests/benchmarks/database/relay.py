"""A slow link to a port on loopback, in a process of its own."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager, suppress


@contextmanager
def slow_link(port, round_trip):
    """Give a port that leads to `port`."""
    command = [sys.executable, __file__, str(port), str(round_trip)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


async def _relay(port, round_trip):
    later = asyncio.get_running_loop().call_later

    async def carry(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                later(round_trip / 2, writer.write, data)
        later(round_trip / 2, writer.close)

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = await asyncio.start_server(join, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_relay(int(sys.argv[1]), float(sys.argv[2])))
