"""The key by which clients know this server."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from parlour.core.parsing import KB, file_error
from parlour.core.text import clean
from parlour.files.disk import read_limited
from parlour_tui.server.settings import ServerError

FILE_NAME = "ssh_host_key"


def load_host_key(folder: Path) -> asyncssh.SSHKey:
    """Return the key that is kept in `folder`, making one on first use."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            _create(path)
    except OSError as error:
        cause = "Not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ServerError(
            clean(f"The data folder {folder} cannot be written: {cause}. Name another with --data.")
        ) from None
    data = read_limited(path, 64 * KB)
    try:
        if stat.S_IMODE(path.stat().st_mode) & 0o077:  # A backup may come back readable by all.
            path.chmod(0o600)
        return asyncssh.import_private_key(data)
    except OSError as error:
        raise file_error(path, f"cannot be made private: {error.strerror}.") from None
    except ValueError:
        raise file_error(
            path,
            "this is not a private key without a passphrase. Restore it, or delete it to have "
            "a new one made.",
        ) from None


def _create(path: Path) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".key-") as draft:  # Mode 600.
        draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):  # Of two servers that start together, the first wins.
            path.hardlink_to(draft.name)
