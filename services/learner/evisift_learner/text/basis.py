"""Which records the statistics of words are taken from.

One record changes every IDF, and with it every other record's features. So a large session takes them from a start of
its list whose length moves in steps. The same records then give the same features, in whatever batches they came.
"""

from collections.abc import Iterator

from evisift.internal.session.ports.sessions import RecordText

# Up to this many, all of them.
SMALL_SESSION = 4096
# More would add nothing but memory.
_MOST = 262_144
# A step is a sixteenth of the length at most.
_SIGNIFICANT_BITS = 5


def basis_size(record_count: int) -> int:
    if record_count <= SMALL_SESSION:
        return record_count
    dropped = record_count.bit_length() - _SIGNIFICANT_BITS
    return min(record_count >> dropped << dropped, _MOST)


def first_with_text(records: Iterator[RecordText], count: int) -> Iterator[RecordText]:
    """Up to the last of so many that are not blank, and at least one. It takes no more from `records` than it gives."""
    for record in records:
        yield record
        count -= bool(record.title or record.abstract)
        if count <= 0:
            return
