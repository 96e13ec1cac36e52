"""`parlour serve`: the app for anyone with an `ssh` client, or a browser."""

import os
import socket
from contextlib import ExitStack
from functools import partial
from ipaddress import ip_address
from pathlib import Path

import click

from parlour.hall import ConfigFile, SignUp
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say
from parlour_tui.server.environment import prepare_process
from parlour_tui.server.settings import ServerError, Settings

_MOST_USUAL_WORKERS = 8
_FILE = click.Path(path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="Listen here. 0.0.0.0 opens it to the network.")
@click.option("--port", type=click.IntRange(0, 65535), default=2222, help="0 picks a free one.")
@click.option(
    "--web",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Also serve browsers, on this port.",
)
@click.option("--tls-cert", type=_FILE, metavar="FILE", help="The certificate for --web, in PEM.")
@click.option("--tls-key", type=_FILE, metavar="FILE", help="That certificate's key.")
@click.option(
    "--behind-proxy",
    is_flag=True,
    help="A reverse proxy adds https to --web, and its X-Forwarded-For is believed.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    help=f"Processes that serve players: one a core, up to {_MOST_USUAL_WORKERS}, unless given.",
)
@click.option(
    "--max-connections",
    type=click.IntRange(1),
    help=f"The most connections at once: {Settings.max_connections}, or as parlour.toml says.",
)
@click.option(
    "--max-per-address",
    type=click.IntRange(1),
    help=f"The most from one address: {Settings.max_per_address}, or as parlour.toml says.",
)
@click.option("--no-signup", is_flag=True, help="Let in only those who have an account.")
@click.option("--invite-only", is_flag=True, help="Ask newcomers for a code from `parlour invite`.")
@click.option(
    "--metrics",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Answer /metrics and /health on this port of 127.0.0.1.",
)
@click.option(
    "--proxy-protocol",
    is_flag=True,
    help="Take each client's address from a load balancer's PROXY header.",
)
@places_options
def serve(
    places: Places,
    host: str,
    port: int,
    web: int | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    behind_proxy: bool,
    workers: int | None,
    max_connections: int | None,
    max_per_address: int | None,
    no_signup: bool,
    invite_only: bool,
    metrics: int | None,
    proxy_protocol: bool,
) -> None:
    """Serve the app over SSH, and with --web to browsers."""
    if web is None and (tls_cert or tls_key or behind_proxy):
        raise click.UsageError("--tls-cert, --tls-key and --behind-proxy need --web PORT.")
    if bool(tls_cert) != bool(tls_key) or (tls_cert and behind_proxy):
        raise click.UsageError("Give both --tls-cert and --tls-key, or else --behind-proxy.")
    if not hasattr(os, "fork"):
        raise ServerError("The server needs Linux, macOS or a BSD. On Windows, run it in WSL.")
    prepare_process()
    from parlour_tui.cli.in_hall import in_hall
    from parlour_tui.cli.remote import read_command
    from parlour_tui.cli.serve_web import plan_web
    from parlour_tui.server.addresses import listen
    from parlour_tui.server.logs import start_log
    from parlour_tui.server.supervisor import Supervisor
    from parlour_tui.server.worker import MakeDoor, prepare_work
    from parlour_tui.ssh.door import SshDoor
    from parlour_tui.ssh.host_key import load_host_key

    sign_up = SignUp.CLOSED if no_signup else SignUp.INVITE if invite_only else None
    config = ConfigFile(places.config, sign_up=sign_up)
    with ExitStack() as sockets:
        listeners, monitor, plan = [sockets.enter_context(listen(host, port))], None, None
        if metrics is not None:
            monitor = sockets.enter_context(listen("127.0.0.1", metrics, "--metrics"))
        host_key = load_host_key(places.data)
        doors: list[MakeDoor] = [partial(SshDoor, host_key=host_key, read_command=read_command)]
        if web is not None:
            listeners.append(sockets.enter_context(listen(host, web, "--web")))
            files = (tls_cert, tls_key) if tls_cert and tls_key else None
            plan = plan_web(listeners[1], host, places.data, config.current, files, behind_proxy)
            doors.append(plan.make_door)
        settings = Settings(
            database=places.database,
            themes=places.themes,
            config=config,
            max_connections=max_connections or config.current.limits.connections,
            max_per_address=max_per_address or config.current.limits.per_address,
            is_proxied=proxy_protocol,
            address=_address(listeners[0]),
            web_address=plan.address if plan else "",
            monitor=monitor,
        )
        fingerprint = host_key.get_fingerprint("sha256")
        greeting = _greeting(listeners[0], settings, fingerprint, plan.greeting if plan else [])
        # Made or upgraded before there are workers, since one that takes long is taken for stuck.
        in_hall(places, creates=True)
        start_log()
        work = prepare_work(settings, doors)
        # A worker's thread for PostgreSQL is busy enough to need whichever core is free.
        is_sqlite = not str(settings.database).startswith(("postgres://", "postgresql://"))
        count = workers or _usual_workers()
        Supervisor(listeners, count, work, allots_cores=is_sqlite).run(lambda: say(greeting))


def _usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_USUAL_WORKERS)


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    name = socket.gethostname() if ip_address(host).is_unspecified else host
    return f"{'' if port == 22 else f'-p {port} '}{name}"


def _greeting(listener: socket.socket, settings: Settings, fingerprint: str, web: list[str]) -> str:
    address = settings.config.current.address or settings.address
    lines = [
        f"Parlour is open. Come in with:  ssh {address}",
        f"The host key's fingerprint is   {fingerprint}",
        *web,
    ]
    if settings.monitor:
        lines.append(f"Metrics are at http://127.0.0.1:{settings.monitor.getsockname()[1]}/metrics")
    if ip_address(listener.getsockname()[0]).is_loopback:
        lines.append("Only this machine can connect. To let others in, add --host 0.0.0.0.")
    elif settings.config.current.sign_up is SignUp.OPEN:
        lines.append("Anyone who connects can sign up. To stop that, add --no-signup.")
    return "\n".join(lines)
