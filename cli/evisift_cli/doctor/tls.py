"""The TLS files, tried in a handshake in memory."""

import ssl
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.runtime.rpc.tls_files import grpc_problem, serving, trusting
from evisift_cli.doctor.check import Check, attempt, verdict
from evisift_gateway.settings import GatewaySettings

# OpenSSL's X509_V_ERR_* codes.
_NOT_VALID_NOW = (9, 10)
_WRONG_NAME = (62, 64)


def check_tls(settings: GatewaySettings, internal_addresses: list[str]) -> Iterator[Check]:
    if settings.tls:
        yield attempt("tls", partial(_public, *settings.tls))
    else:
        yield verdict("tls", "", "Off: EVISIFT_TLS_CERT is not set.")
    certificate, key, authority = settings.internal_tls_cert, settings.internal_tls_key, settings.internal_tls_ca
    if certificate and key and authority:
        yield attempt("internal tls", partial(_internal, certificate, key, authority, internal_addresses))


def _public(certificate: Path, key: Path) -> str:
    client = trusting(certificate)
    # Only the callers need to know its authority, so here the certificate itself is trusted.
    client.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return _handshake(_serving(certificate, key), client, certificate, None)


def _internal(certificate: Path, key: Path, authority: Path, addresses: list[str]) -> str:
    server, client = _serving(certificate, key), trusting(authority)
    found = _handshake(server, client, certificate, None)
    for address in addresses:
        _handshake(server, client, certificate, address.rpartition("/")[2].rpartition(":")[0].strip("[]") or None)
    return found


def _serving(certificate: Path, key: Path) -> ssl.SSLContext:
    context = serving(certificate, key)
    if problem := grpc_problem(certificate):
        raise InvalidInputError(problem)
    return context


def _handshake(server: ssl.SSLContext, client: ssl.SSLContext, certificate: Path, host: str | None) -> str:
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client.check_hostname = host is not None
    caller, callee = client.wrap_bio(down, up, server_hostname=host), server.wrap_bio(up, down, server_side=True)
    try:
        for end in (caller, callee, caller, callee, caller):
            with suppress(ssl.SSLWantReadError):
                end.do_handshake()
    except ssl.SSLCertVerificationError as error:
        if error.verify_code in _WRONG_NAME:
            advice = "Issue one that names every replica."
        elif error.verify_code in _NOT_VALID_NOW:
            advice = "Renew it, or set this machine's clock."
        else:
            advice = "Give a server's certificate, with its chain and the authority that signed it."
        raise InvalidInputError(f"{certificate} is refused: {error.verify_message.rstrip('.')}. {advice}") from error
    shown: Any = caller.getpeercert()
    names = ", ".join(name for _, name in shown.get("subjectAltName", ())) or "no name"
    return f"{certificate} fits its key, is for {names}, and lasts until {shown['notAfter']}."
