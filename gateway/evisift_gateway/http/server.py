"""An HTTP server on a thread of its own, started and stopped with the gRPC server."""

import socket
import threading

import uvicorn
from starlette.types import ASGIApp

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.runtime.rpc import tls_files
from evisift_gateway.settings import GatewaySettings


class HttpServer:
    def __init__(self, app: ASGIApp, settings: GatewaySettings) -> None:
        self._address = settings.host, settings.http_port
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            # Longer than the idle timeout of common load balancers, so that they close first.
            timeout_keep_alive=75,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        if settings.tls:
            # Uvicorn's own error names no file.
            tls_files.serving(*settings.tls)
        config.load()
        self._server = uvicorn.Server(config)

    def start(self) -> None:
        host, port = self._address
        try:
            listener = socket.create_server(self._address, family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise PreconditionError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
        # Without it, headers and body go out as two packets and the second waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), name="http", daemon=True)
        self._thread.start()

    def stop(self, grace: float) -> None:
        self._server.config.timeout_graceful_shutdown = round(grace)
        self._server.should_exit = True
        self._thread.join(grace)
