"""What the browser's door is asked to do."""

import ssl
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class WebSettings:
    """The door's settings, which are the same in every worker."""

    secret: bytes = field(repr=False)
    """Signs tickets. All the servers of one hall have the same."""
    names: tuple[str, ...] = ()
    """What this machine is called. One may begin with `*.`, as in a certificate."""
    tls: ssl.SSLContext | None = None
    is_behind_proxy: bool = False
    """Whether forwarded addresses are believed."""
