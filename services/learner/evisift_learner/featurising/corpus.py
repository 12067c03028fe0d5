"""A session's texts, as its representation reads them."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass

from evisift.internal.runtime.errors import AbortedError
from evisift.internal.session.ports.embedder import record_text
from evisift.internal.session.ports.sessions import RecordText, SessionReader
from evisift.internal.text import terms
from evisift_learner.text import counting
from evisift_learner.text.basis import basis_size


def without_stop_words(text: str) -> str:
    """The preparation of Carvallo et al.: lower case, and no stop words."""
    stop_words = counting.stop_words()
    return " ".join(word for word in terms.words(text) if word not in stop_words)


@dataclass(frozen=True, slots=True)
class Corpus:
    """Holds no text: each pass reads the store again, since a large session's texts outweigh its features."""

    reader: SessionReader
    session: str
    size: int
    normalize: bool
    dropped: threading.Event
    # Of its records, those that are blank.
    removed: int = 0

    @property
    def basis(self) -> int:
        return basis_size(self.size - self.removed)

    def records(self, since_version: int = 0) -> Iterator[RecordText]:
        for record in self.reader.texts(self.session, since_version, self.size):
            if self.dropped.is_set():
                raise AbortedError("The session was dropped from the learner's cache. Try again.")
            yield record

    def texts(self) -> Iterator[str]:
        """Each record's title and abstract, prepared."""
        return map(self.text_of, self.records())

    def text_of(self, record: RecordText) -> str:
        return self.prepare(record_text(record.title, record.abstract))

    def prepare(self, text: str) -> str:
        # An encoder needs something to read, so a text of stop words alone keeps them.
        return (without_stop_words(text) or text) if self.normalize else text
