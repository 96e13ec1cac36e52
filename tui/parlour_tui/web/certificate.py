"""The certificate that keeps passwords secret on their way from a browser."""

import os
import ssl
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from parlour.core.parsing import KB, file_error
from parlour.files.disk import read_limited

FILE_NAME = "web_certificate.pem"

_LIFE = timedelta(days=820)  # Apple's browsers take none that lasts over 825.
_RENEWAL = timedelta(days=30)


@dataclass(frozen=True)
class Certificate:
    """A certificate with its key, ready to serve."""

    context: ssl.SSLContext
    names: tuple[str, ...]
    fingerprint: str
    """Its SHA-256, as a browser shows it."""


def load_certificate(path: Path, key_path: Path) -> Certificate:
    """Read a certificate and its key, or raise `FileError`."""
    leaf, context = _read(path), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    read_limited(key_path, 64 * KB)  # This names a file that is missing, and `ssl` does not.
    try:
        context.load_cert_chain(path, key_path, password=b"")
    except ssl.SSLError:
        problem = f"this is not the key of {path.name}, in PEM and without a passphrase."
        raise file_error(key_path, problem) from None
    context.options |= ssl.OP_NO_RENEGOTIATION
    lists = (e.value for e in leaf.extensions if isinstance(e.value, x509.SubjectAlternativeName))
    names = tuple(name for each in lists for name in each.get_values_for_type(x509.DNSName))
    return Certificate(context, names, leaf.fingerprint(hashes.SHA256()).hex())


def own_certificate(folder: Path, names: Sequence[str]) -> Certificate:
    """Return the one that is kept in `folder`, made on first use and again before it runs out."""
    path = folder / FILE_NAME
    if not path.exists() or _read(path).not_valid_after_utc < datetime.now(UTC) + _RENEWAL:
        try:
            descriptor, draft = tempfile.mkstemp(dir=folder, prefix=".certificate-")  # Mode 600.
            with os.fdopen(descriptor, "wb") as file:
                file.write(_make(names))
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        except OSError as error:
            raise file_error(path, f"cannot be written: {error.strerror}.") from None
    return load_certificate(path, path)


def _read(path: Path) -> x509.Certificate:
    data = read_limited(path, 64 * KB)
    try:
        return x509.load_pem_x509_certificates(data)[0]
    except ValueError:
        raise file_error(path, "this is not a certificate in PEM.") from None


def _make(names: Sequence[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Parlour")])
    alternatives = x509.SubjectAlternativeName(map(_general_name, dict.fromkeys(names)))
    life = now - timedelta(days=1), now + _LIFE
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(life[0])
        .not_valid_after(life[1])
        .add_extension(alternatives, critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + private


def _general_name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name.encode("idna").decode())
