"""`parlour serve --web`: how the browser's door keeps passwords secret, and what it is called."""

import hashlib
import socket
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

from parlour.core.parsing import KB
from parlour.files.disk import read_limited
from parlour.hall import Config
from parlour_tui.server.door import Door
from parlour_tui.server.settings import ServerError
from parlour_tui.server.shared import Shared
from parlour_tui.ssh import host_key

_LIBRARIES = ("aiohttp", "jinja2", "textual_serve")


@dataclass(frozen=True)
class WebPlan:
    """The browser's door, before there are workers to open it."""

    make_door: Callable[[Shared], Door]
    address: str
    greeting: list[str]


def plan_web(
    listener: socket.socket,
    host: str,
    data: Path,
    config: Config,
    tls_files: tuple[Path, Path] | None,
    is_behind_proxy: bool,
) -> WebPlan:
    """Settle all that the door needs, or raise a `ParlourError`. The host key must exist."""
    if not all(map(find_spec, _LIBRARIES)):
        raise ServerError("--web needs the extra of that name. Run: pip install '.[web]'")
    from yarl import URL

    from parlour_tui.web.assets import assets
    from parlour_tui.web.certificate import load_certificate, own_certificate
    from parlour_tui.web.door import WebDoor
    from parlour_tui.web.settings import WebSettings

    bound, port = listener.getsockname()[:2]
    machine = socket.gethostname()
    name = machine if ip_address(bound).is_unspecified else bound
    names = [name, host, machine, f"{machine}.local", "localhost"]
    certificate = None
    if tls_files:
        certificate = load_certificate(*tls_files)
        name = next((each for each in certificate.names if "*" not in each), name)
    elif not (is_behind_proxy or ip_address(bound).is_loopback):
        certificate = own_certificate(data, [*names, URL(config.web_address).host or name])
    settings = WebSettings(
        secret=hashlib.sha256(read_limited(data / host_key.FILE_NAME, 64 * KB)).digest(),
        names=(*names, *(certificate.names if certificate else ())),
        tls=certificate.context if certificate else None,
        is_behind_proxy=is_behind_proxy,
    )
    assets()  # Loaded now, they are shared by all workers.
    address = str(URL.build(scheme="https" if certificate else "http", host=name, port=port))
    greeting = [f"Or in a browser, at             {config.web_address or address}"]
    if certificate and not tls_files:
        greeting.append(f"Its certificate's SHA-256 is    {certificate.fingerprint}")
        greeting.append("Browsers warn of that certificate, since Parlour made it itself.")
    if is_behind_proxy and not config.web_address:
        greeting.append("For links to use the proxy's name, set web_address in parlour.toml.")
    return WebPlan(partial(WebDoor, settings=settings), address, greeting)
