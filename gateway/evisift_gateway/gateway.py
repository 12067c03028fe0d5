"""The gateway: both public ports over one store."""

import logging
import threading

from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.runtime.rpc.calls import ProtoEndpoint
from evisift.internal.runtime.rpc.server import RpcServer, handler_of
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Ranker
from evisift_gateway.auth.access import Access
from evisift_gateway.auth.keys import Keys
from evisift_gateway.http.app import http_app
from evisift_gateway.http.connect import ConnectApp
from evisift_gateway.http.server import HttpServer
from evisift_gateway.servicer import SERVICE, ScreeningServicer
from evisift_gateway.serving.streams import StreamPlaces
from evisift_gateway.settings import GatewaySettings
from evisift_gateway.store.transactions import Transactions

_SWEEP_SECONDS = 600
_log = logging.getLogger(__name__)


class Gateway:
    """A lifecycle.Listener."""

    def __init__(self, settings: GatewaySettings, transactions: Transactions, ranker: Ranker, learner: Learner) -> None:
        keys = Keys(transactions.database)
        if settings.first_key:
            keys.adopt(settings.first_key.get_secret_value().strip())
        access = Access(keys, settings.host, settings.calls_per_second)
        streams = StreamPlaces(settings.max_concurrent_calls // 2, access.is_keyless)
        self._servicer = ScreeningServicer(transactions, ranker, learner, streams)
        endpoints = [ProtoEndpoint(method, self._servicer, access.authenticate) for method in SERVICE.methods]
        handlers = {endpoint.method.name: handler_of(endpoint) for endpoint in endpoints}
        self._grpc = RpcServer(SERVICE.full_name, handlers, settings, tls=settings.tls)
        rpcs = ConnectApp(endpoints, settings.max_concurrent_calls)
        self._http = HttpServer(http_app(rpcs, access.is_keyless), settings)
        self._stopping = threading.Event()

    def start(self) -> None:
        self._http.start()
        # Last, so that an open gRPC port means ready.
        self._grpc.start()
        threading.Thread(target=self._sweep, name="sweep", daemon=True).start()
        self._servicer.prior_training.start()

    def drain(self) -> None:
        self._grpc.drain()

    def stop(self, grace: float) -> threading.Event:
        self._stopping.set()
        self._servicer.close()
        grpc_stopped = self._grpc.stop(grace)
        self._http.stop(grace)
        return grpc_stopped

    def _sweep(self) -> None:
        while not self._stopping.is_set():
            try:
                self._servicer.erasure.sweep()
            except EvisiftError as error:
                _log.warning("could not sweep the store: %s", error)
            self._stopping.wait(_SWEEP_SECONDS)
