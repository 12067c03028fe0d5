"""A TCP proxy on loopback, in front of a test's own server. It can be slow, freeze, and turn to another server."""

import socket
import threading
import time
from contextlib import suppress


class Proxy:
    def __init__(self, port, bytes_per_second=float("inf")):
        self.to_port, self.bytes_per_second, self.connections = port, bytes_per_second, 0
        self._flowing, self._sockets = threading.Event(), []
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def freeze(self):
        """As a stopped process: the sockets stay open, and nothing answers."""
        self._flowing.clear()

    def _accept(self):
        with suppress(OSError):
            while True:
                caller, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self.to_port))
                self.connections += 1
                self._sockets += [caller, server]
                for ends in ((caller, server), (server, caller)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(8192):
                self._flowing.wait()
                sink.sendall(data)
                time.sleep(len(data) / self.bytes_per_second)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self._flowing.set()
