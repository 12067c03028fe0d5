"""Serving and calling an internal service over gRPC, with its port as the only contract.

Each method of the port is one RPC. Its arguments and its answer travel as MessagePack, and are checked against the
port's annotations when they arrive. All services run the same release, so nothing here has a version.
"""

import hmac
import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, get_origin, get_type_hints

import msgspec
import numpy as np
from google.protobuf.message import Message
from pydantic import BaseModel

from evisift.internal.runtime.errors import UnauthenticatedError
from evisift.internal.runtime.rpc.calls import Endpoint, bearer_token
from evisift.internal.runtime.rpc.peers import Peers
from evisift.internal.runtime.rpc.server import INTERNAL_MESSAGE_BYTES, RpcServer, handler_of, internal_token
from evisift.internal.runtime.settings import ServiceSettings


def _packed(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, Message):
        return value.SerializeToString()
    return value.model_dump_json() if isinstance(value, BaseModel) else value.item()


def _unpacked(kind: Any, value: Any) -> Any:
    if get_origin(kind) is np.ndarray:
        dtype, shape, content = value
        return np.frombuffer(content, dtype).reshape(shape).copy()
    return kind.FromString(value) if issubclass(kind, Message) else kind.model_validate_json(value)


_encode = msgspec.msgpack.Encoder(enc_hook=_packed).encode


class _Method(NamedTuple):
    attribute: str
    rpc_name: str
    signature: inspect.Signature
    decode_arguments: Callable[[bytes], Any]
    decode_answer: Callable[[bytes], Any]


def _methods(port: type) -> Iterator[_Method]:
    for name, function in vars(port).items():
        if not name.startswith("_"):
            types = get_type_hints(function)
            answer, arguments = types.pop("return"), tuple[*types.values()]  # type: ignore[misc]
            decoders = (msgspec.msgpack.Decoder(each, dec_hook=_unpacked).decode for each in (arguments, answer))
            yield _Method(name, name.title().replace("_", ""), inspect.signature(function), *decoders)


def _service_name(port: type) -> str:
    return f"evisift.internal.{port.__name__}Service"


def serve_port(port: type, implementation: object, settings: ServiceSettings) -> RpcServer:
    """A server that accepts only the other services."""
    token = internal_token(settings).encode()

    def authenticate(headers: Mapping[str, str]) -> str:
        if not hmac.compare_digest(bearer_token(headers).encode(), token):
            raise UnauthenticatedError("This is an internal service, and EVISIFT_INTERNAL_TOKEN does not match.")
        return "internal"

    def answer(method: _Method, request: bytes) -> bytes:
        return _encode(getattr(implementation, method.attribute)(*method.decode_arguments(request)))

    handlers = {
        method.rpc_name: handler_of(
            Endpoint(f"{port.__name__}Service/{method.rpc_name}", partial(answer, method), authenticate)
        )
        for method in _methods(port)
    }
    cert, key = settings.internal_tls_cert, settings.internal_tls_key
    tls = (cert, key) if cert and key else None
    return RpcServer(_service_name(port), handlers, settings, tls=tls, message_bytes=INTERNAL_MESSAGE_BYTES)


class _Remote:
    def __init__(self, port: type, peers: Peers, to_all: Collection[str]) -> None:
        self._peers, self._to_all = peers, to_all
        vars(self).update({method.attribute: partial(self._call, method) for method in _methods(port)})

    def close(self) -> None:
        self._peers.close()

    def _call(self, method: _Method, *positional: Any, **named: Any) -> Any:
        bound = method.signature.bind(self, *positional, **named)
        bound.apply_defaults()
        request, given = _encode(bound.args[1:]), bound.arguments
        if method.attribute in self._to_all:
            return self._peers.call_all(method.rpc_name, request)
        # A session keeps to the replica that has it in memory.
        key = given["job"].name if "job" in given else given.get("session") or given.get("pending_prior", "")
        return method.decode_answer(self._peers.call(method.rpc_name, request, key))


def remote(port: type, addresses: list[str], settings: ServiceSettings, to_all: Collection[str] = ()) -> Any:
    """An object with the methods of `port`. Each runs on one replica, and those named in `to_all` on every one."""
    return _Remote(port, Peers(_service_name(port), addresses, settings), to_all)
