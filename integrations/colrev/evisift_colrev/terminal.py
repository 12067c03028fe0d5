"""What the person sees and types, and the signals by which they leave."""

import signal
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from evisift import Record

# Ctrl-C, kill, and a closed window, which Windows has no signal for.
_LEAVING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_LINE_CHARS = 100


def say(*paragraphs: str) -> None:
    for paragraph in filter(None, paragraphs):
        print(f"\n{textwrap.fill(paragraph, _LINE_CHARS)}")


def show(record: Record, countdown: str) -> None:
    source = " | ".join(filter(None, ["; ".join(record.authors), record.journal, record.year, record.doi]))
    print(f"\n--- {record.record_id} ({countdown})")
    say(record.title, source, record.abstract)


def ask(question: str, *choices: str) -> str:
    """One of the choices, typed whole or by its first letter. Quitting raises KeyboardInterrupt, as Ctrl-C does."""
    choices = (*choices, "quit")
    while True:
        try:
            typed = input(f"\n{question} [{', '.join(f'({word[0]}){word[1:]}' for word in choices)}] ")
        except EOFError:
            typed = "quit"
        answer = next((word for word in choices if typed.strip().lower() in (word, word[0])), None)
        if answer == "quit":
            raise KeyboardInterrupt
        if answer:
            return answer


@contextmanager
def until_the_person_leaves() -> Iterator[None]:
    """End the block quietly on any of the signals, so that what follows it can commit."""
    with _handling(signal.default_int_handler):
        try:
            yield
        except KeyboardInterrupt:
            return


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold the signals back until the block ends. CoLRev rewrites records.bib in place, so half a save damages it."""
    received: list[int] = []
    with _handling(lambda number, _: received.append(number)):
        yield
    if received:
        signal.raise_signal(received[0])


@contextmanager
def _handling(handler: Callable[..., object]) -> Iterator[None]:
    earlier = {number: signal.signal(number, handler) for number in _LEAVING_SIGNALS}
    try:
        yield
    finally:
        for number, earlier_handler in earlier.items():
            signal.signal(number, earlier_handler)
