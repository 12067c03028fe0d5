"""A session's texts, as its representation reads them."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass

from evisift.internal.runtime.errors import AbortedError
from evisift.internal.session.ports.embedder import record_text
from evisift.internal.session.ports.sessions import RecordText, SessionReader
from evisift.internal.text import terms


def without_stop_words(text: str) -> str:
    """The preparation of Carvallo et al.: lower case, and no stop words."""
    stop_words = terms.stop_words()
    return " ".join(word for word in terms.words(text) if word not in stop_words)


@dataclass(frozen=True, slots=True)
class Corpus:
    """Holds no text: each pass reads the store again, since a large session's texts outweigh its features."""

    reader: SessionReader
    session: str
    size: int
    normalize: bool
    dropped: threading.Event

    def records(self) -> Iterator[RecordText]:
        for record in self.reader.texts(self.session, 0, self.size):
            if self.dropped.is_set():
                raise AbortedError("The session was dropped from the learner's cache. Try again.")
            yield record

    def texts(self) -> Iterator[str]:
        """Each record's title and abstract, prepared."""
        return (self.prepare(record_text(record.title, record.abstract)) for record in self.records())

    def prepare(self, text: str) -> str:
        # An encoder needs something to read, so a text of stop words alone keeps them.
        return (without_stop_words(text) or text) if self.normalize else text

    def words(self, text: str) -> list[str]:
        return terms.words(without_stop_words(text) if self.normalize else text)
