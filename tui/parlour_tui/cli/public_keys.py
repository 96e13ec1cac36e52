"""Reading a file of SSH public keys."""

import re
import warnings

from parlour.core.parsing import KB, decode, file_error
from parlour.files.disk import read_limited
from parlour.hall import Key

_LIMIT = 64 * KB
_NOT_PUBLIC = "this is not an SSH public key."

# A block as PuTTY and OpenSSL write it, or a line as OpenSSH does. asyncssh's own reader of
# lists skips what it cannot read, which would lose a key without a word.
_ENTRY = re.compile(r"(?m)^[ \t]*(----[ -]BEGIN (?s:.*?)^----[ -]END .*|[^#\s].*)")
_KEY_DATA = re.compile(r"[ \t]AAAA[\w+/]{40}")


def read_public_keys(path: str) -> list[Key]:
    """Return every key in a file, each once, or raise `FileError`."""
    with warnings.catch_warnings(action="ignore"):  # It warns of old kinds of key.
        import asyncssh

    text = decode(read_limited(path, _LIMIT), path)
    if "PRIVATE KEY" in text or "Private-Lines:" in text:
        raise file_error(path, f"{_NOT_PUBLIC} Use the .pub file.")
    keys = {}
    for entry in _ENTRY.finditer(text):
        try:
            if len(_KEY_DATA.findall(entry[1])) > 1:  # Files were joined, with no line's end.
                raise ValueError
            key = asyncssh.import_public_key(" ".join(re.split(r"[^\S\n]+", entry[1])).encode())
        except ValueError:
            cause = f"{_NOT_PUBLIC} Each is one whole line, which begins like ssh-ed25519 AAAA."
            raise file_error(path, cause, text.count("\n", 0, entry.start()) + 1) from None
        keys[key.get_fingerprint()] = key.get_algorithm()
    if not keys:
        raise file_error(path, "the file holds no key.")
    return [Key(*each) for each in keys.items()]
