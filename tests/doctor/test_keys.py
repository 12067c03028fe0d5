"""Kinds of TLS key: what the doctor says beside what a gateway does."""

import datetime

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from grpc_health.v1 import health_pb2, health_pb2_grpc

from evisift.internal.runtime.errors import InvalidInputError
from tests.support.gateway import RunningGateway

KEYS = {
    "RSA": lambda: rsa.generate_private_key(65537, 2048),
    "short RSA": lambda: rsa.generate_private_key(65537, 1024),
    "P-256": lambda: ec.generate_private_key(ec.SECP256R1()),
    "P-384": lambda: ec.generate_private_key(ec.SECP384R1()),
    "P-521": lambda: ec.generate_private_key(ec.SECP521R1()),
    "Ed25519": ed25519.Ed25519PrivateKey.generate,
}


def self_signed(folder, kind, passphrase=None, form="PKCS8"):
    key, name = KEYS[kind](), x509.Name.from_rfc4514_string("CN=localhost")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, None if kind == "Ed25519" else hashes.SHA256())
    )
    lock = serialization.BestAvailableEncryption(passphrase) if passphrase else serialization.NoEncryption()
    files, pem = {"tls_cert": folder / "own.crt", "tls_key": folder / "own.key"}, serialization.Encoding.PEM
    files["tls_cert"].write_bytes(certificate.public_bytes(pem))
    files["tls_key"].write_bytes(key.private_bytes(pem, getattr(serialization.PrivateFormat, form), lock))
    return files


def answers(gateway):
    credentials = grpc.ssl_channel_credentials(gateway.settings.tls_cert.read_bytes())
    with grpc.secure_channel(gateway.address, credentials, [("grpc.ssl_target_name_override", "localhost")]) as channel:
        check = health_pb2_grpc.HealthStub(channel).Check.future(health_pb2.HealthCheckRequest(), timeout=30)
        return check.code() == grpc.StatusCode.OK


@pytest.mark.parametrize(
    ("kind", "works"), [("RSA", True), ("P-256", True), ("P-384", True), ("P-521", False), ("Ed25519", False)]
)
def test_a_key_passes_only_if_grpc_can_serve_it(doctor, tmp_path, caplog, kind, works):
    files = self_signed(tmp_path, kind)
    with RunningGateway(f"sqlite:///{tmp_path}/store.db", **files) as gateway:
        assert answers(gateway) == works
    assert ("gRPC cannot serve" in caplog.text) != works
    assert ("gRPC cannot serve" in doctor(**files)[1]["tls"]) != works


@pytest.mark.parametrize(
    ("made", "says"),
    [
        (("short RSA",), "too short a key"),
        (("P-256", b"hunter2"), "has a passphrase"),
        (("RSA", b"hunter2", "TraditionalOpenSSL"), "has a passphrase"),
    ],
)
def test_a_gateway_refuses_a_key_in_the_doctors_words(doctor, tmp_path, made, says):
    files = self_signed(tmp_path, *made)
    with pytest.raises(InvalidInputError, match=says) as raised:
        RunningGateway(f"sqlite:///{tmp_path}/store.db", **files)
    assert doctor(**files)[0] == {"tls": str(raised.value)}
