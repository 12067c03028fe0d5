"""Reading certificates and keys. The servers and the doctor share it, so they name the same causes."""

import ssl
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

from evisift.internal.runtime.errors import InvalidInputError

# The DER object identifiers of RSA, P-256 and P-384. gRPC loads other keys too, then fails every handshake.
_GRPC_KEY_KINDS = tuple(map(bytes.fromhex, ("06092a864886f70d010101", "06082a8648ce3d030107", "06052b81040022")))


def read_pem(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InvalidInputError(
            f"Cannot read {path}: {error.strerror}. Give the path of a PEM file that this user can read."
        ) from error
    if b"-----BEGIN" not in content:
        raise InvalidInputError(f"{path} is not a PEM certificate or key. Convert it with `openssl`.")
    return content


def read_key(path: Path) -> bytes:
    content = read_pem(path)
    # OpenSSL would wait for someone to type it.
    if b"BEGIN ENCRYPTED" in content or b"4,ENCRYPTED" in content:
        raise InvalidInputError(f"{path} has a passphrase, which gRPC cannot take. Remove it with `openssl pkey`.")
    return content


def trusting(certificates: Path) -> ssl.SSLContext:
    holds_key = b"PRIVATE KEY" in read_pem(certificates)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(certificates)
    except ssl.SSLError as error:
        mend = "It is a key, so the two may be swapped." if holds_key else "Give one in PEM form."
        raise InvalidInputError(f"{certificates} holds no certificate. {mend}") from error
    return context


def serving(certificate: Path, key: Path) -> ssl.SSLContext:
    read_key(key)
    trusting(certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except ssl.SSLError as error:
        if (error.reason or "").endswith(("TOO_SMALL", "TOO_WEAK")):
            problem = f"{certificate} has too short a key or too weak a signature. Issue a new one."
        else:
            problem = f"{key} is not the private key of {certificate}. Give a pair that fits."
        raise InvalidInputError(problem) from error
    return context


def grpc_problem(certificate: Path) -> str:
    body = read_pem(certificate).partition(b"-----BEGIN CERTIFICATE-----")[2].partition(b"-")[0]
    # A file that holds no certificate is left for its loader to refuse.
    with suppress(ValueError):
        if (leaf := b64decode(body)) and not any(kind in leaf for kind in _GRPC_KEY_KINDS):
            return f"{certificate} has a kind of key that gRPC cannot serve. Issue one with an RSA, P-256 or P-384 key."
    return ""
