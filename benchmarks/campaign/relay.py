"""A TCP relay whose connections can be cut, silenced and slowed, or can lose an answer."""

import asyncio
import threading
from contextlib import contextmanager, suppress

_POLL_SECONDS = 0.05
_CHUNK_BYTES = 2**16


class Network:
    """The thread on which all relays run."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._relays = []
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def relay(self, listen, target):
        self._relays.append(Relay(self, listen, target))
        return self._relays[-1]

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def close(self):
        for relay in self._relays:
            self.run(relay.close())
        self._loop.call_soon_threadsafe(self._loop.stop)


class _Connection:
    def __init__(self, *writers):
        self._writers = writers
        self.markers_seen = 0
        self.is_deaf = False

    def abort(self):
        for writer in self._writers:
            writer.transport.abort()


class Relay:
    def __init__(self, network, listen, target):
        self.address = "{}:{}".format(*listen)
        self.carried_bytes = 0
        self._network, self._target = network, target
        self._connections, self._tasks = set(), set()
        self._is_cut = self._is_silent = False
        self._delay = 0.0
        self._markers, self._reset_after, self._lost = (), 0.0, threading.Event()
        self._server = network.run(asyncio.start_server(self._serve, *listen))

    @contextmanager
    def cut(self):
        """Ends every connection, and each new one at once."""
        self._is_cut = True
        self._network.run(self._abort_all())
        yield
        self._is_cut = False

    @contextmanager
    def silent(self):
        """Carries nothing and reports nothing. What was held back arrives afterwards, late."""
        self._is_silent = True
        yield
        self._is_silent = False

    @contextmanager
    def slow(self, seconds):
        self._delay = seconds
        yield
        self._delay = 0.0

    def lose_an_answer(self, markers, reset_after):
        """Once these byte strings have passed in order on one connection, its caller hears no more. Gives an event."""
        self._reset_after, self._lost = reset_after, threading.Event()
        self._markers = markers
        return self._lost

    async def close(self):
        self._server.close()
        self._is_silent = False
        await self._abort_all()
        await asyncio.gather(*self._tasks)

    async def _abort_all(self):
        for connection in self._connections:
            connection.abort()

    async def _serve(self, from_caller, to_caller):
        self._tasks.add(task := asyncio.current_task())
        task.add_done_callback(self._tasks.discard)
        try:
            from_target, to_target = await asyncio.open_connection(*self._target)
        except OSError:
            to_caller.transport.abort()
            return
        self._connections.add(connection := _Connection(to_caller, to_target))
        if self._is_cut or not self._server.is_serving():
            connection.abort()
        await asyncio.gather(
            self._carry(connection, from_caller, to_target, is_request=True),
            self._carry(connection, from_target, to_caller, is_request=False),
        )
        self._connections.remove(connection)

    async def _carry(self, connection, source, sink, is_request):
        with suppress(OSError):
            while data := await source.read(_CHUNK_BYTES):
                await self._hold_back()
                if is_request:
                    self._watch(connection, data)
                elif connection.is_deaf:
                    continue
                self.carried_bytes += len(data)
                sink.write(data)
                await sink.drain()
        await self._hold_back()
        sink.close()

    async def _hold_back(self):
        if self._delay:
            await asyncio.sleep(self._delay)
        while self._is_silent:
            await asyncio.sleep(_POLL_SECONDS)

    def _watch(self, connection, data):
        if not self._markers or self._markers[connection.markers_seen] not in data:
            return
        connection.markers_seen += 1
        if connection.markers_seen == len(self._markers):
            self._markers, connection.is_deaf = (), True
            for each in self._connections:
                each.markers_seen = 0
            asyncio.get_running_loop().call_later(self._reset_after, connection.abort)
            self._lost.set()
