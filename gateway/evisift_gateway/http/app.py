"""What the HTTP port serves, and what it refuses."""

import re
from collections.abc import Callable
from typing import Any

from anyio import to_thread
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from evisift.internal.runtime.errors import EvisiftError
from evisift_gateway.auth.access import is_loopback
from evisift_gateway.http.console import console_app
from evisift_gateway.servicer import SERVICE

_UNARY_TYPES = ("application/json", "application/proto")
_STREAM_TYPES = ("application/connect+", "application/grpc-web")
_HOST = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<plain>[^:]+))(?::\d+)?")


def _is_local(headers: Headers) -> bool:
    """Whether the request was addressed to this machine, and comes from no other site's page."""
    host, origin = headers.get("host", ""), headers.get("origin")
    parts = _HOST.fullmatch(host)
    if not parts or not is_loopback((parts["bracketed"] or parts["plain"]).lower()):
        return False
    return origin in (None, f"http://{host}", f"https://{host}")


def _refusal(scope: Scope) -> JSONResponse | None:
    """Words for two common slips, which the protocol answers with an empty body."""
    method = SERVICE.methods_by_name.get(scope["path"].removeprefix(f"/{SERVICE.full_name}/"))
    if method is None:
        message = f"There is no such RPC. Choose one of: {', '.join(each.name for each in SERVICE.methods)}."
        return JSONResponse({"code": "unimplemented", "message": message}, 404)
    streams = method.client_streaming or method.server_streaming
    kind = Headers(scope=scope).get("content-type", "").lower()
    if scope["method"] == "POST" and not kind.startswith(_STREAM_TYPES if streams else _UNARY_TYPES):
        wanted = "application/connect+json, with Connect's framing of streams" if streams else "application/json"
        return JSONResponse({"code": "invalid_argument", "message": f"{method.name} needs content-type {wanted}."}, 415)
    return None


def http_app(rpcs: Any, is_keyless: Callable[[], bool]) -> ASGIApp:
    console = console_app()

    async def needs_no_key() -> bool:
        try:
            return await to_thread.run_sync(is_keyless)
        except EvisiftError:
            return True

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # With no key to prove the caller, any page in the user's browser could otherwise reach this port.
        if not _is_local(Headers(scope=scope)) and await needs_no_key():
            message = "Without API keys, Host must be a loopback address and Origin must be this server."
            await JSONResponse({"code": "permission_denied", "message": message}, 403)(scope, receive, send)
        elif scope["path"].startswith(f"/{SERVICE.full_name}/"):
            await (_refusal(scope) or rpcs)(scope, receive, send)
        else:
            await console(scope, receive, send)

    return app
