"""Blocking handlers, run for an event loop that cancels a call when its caller leaves or its deadline passes.

A thread cannot be cancelled, so a call holds its place until its thread is done, whoever is still waiting.
"""

import asyncio
import queue
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from connectrpc.errors import ConnectError

from evisift.internal.runtime.errors import ExhaustedError, InvalidInputError

_END = object()


class CallThreads:
    def __init__(self, max_concurrent_calls: int) -> None:
        self._places = threading.Semaphore(max_concurrent_calls)
        self._threads = ThreadPoolExecutor(max_concurrent_calls, thread_name_prefix="http-call")

    async def call(self, work: Callable[..., Any], *arguments: Any) -> Any:
        running = self._admit(work, *arguments)
        running.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(running)

    async def stream(self, messages: Generator[Any, None, None]) -> AsyncGenerator[Any, None]:
        def close(_: Future[Any]) -> None:
            try:
                messages.close()
            finally:
                self._places.release()

        step = self._admit(next, messages, _END)
        try:
            while (message := await asyncio.wrap_future(step)) is not _END:
                yield message
                step = self._threads.submit(next, messages, _END)
        finally:
            # A generator cannot be closed in the middle of a step.
            step.add_done_callback(close)

    def _admit(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        if not self._places.acquire(blocking=False):
            raise ExhaustedError("The gateway is serving its limit of calls at once. Try again shortly.")
        return self._threads.submit(work, *arguments)


@asynccontextmanager
async def blocking_upload(requests: AsyncIterator[Any]) -> AsyncIterator[Iterator[Any]]:
    """An upload's messages for a handler's thread, one at a time. An upload cut short never looks complete."""
    loop, taken = asyncio.get_running_loop(), asyncio.Semaphore(0)
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()

    async def read() -> None:
        try:
            async for request in requests:
                inbox.put(request)
                await taken.acquire()
            inbox.put(_END)
        except ConnectError as error:
            inbox.put(InvalidInputError(f"The upload broke off: {error.message}"))
        except Exception as error:
            inbox.put(error)

    def messages() -> Iterator[Any]:
        while (request := inbox.get()) is not _END:
            if isinstance(request, Exception):
                raise request
            loop.call_soon_threadsafe(taken.release)
            yield request

    reader = asyncio.create_task(read())
    try:
        yield messages()
    finally:
        inbox.put(InvalidInputError("The upload broke off: its call ended first."))
        reader.cancel()
        await asyncio.wait([reader])
