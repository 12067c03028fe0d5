"""Ids that are the same on every import."""

from hashlib import blake2b

from evisift.internal.runtime import limits
from evisift.internal.session.records import Record


def derived_id(record: Record) -> str:
    """An id for a record that came without one. Keywords and extra fields change between exports, so do not count."""
    parts = (record.title, record.abstract, record.year, record.journal, record.volume, record.issue, record.pages)
    text = "\0".join((*parts, record.doi, record.pmid, *record.authors))
    # The letter keeps a spreadsheet from reading the id as a number.
    return "r" + blake2b(" ".join(text.split()).encode(errors="replace"), digest_size=8).hexdigest()


def distinct_id(record: Record) -> str:
    """Another id for a record whose own is taken by other text."""
    return with_suffix(record.record_id, f"~{derived_id(record)}")


def with_suffix(record_id: str, suffix: str) -> str:
    return record_id[: limits.ID_CHARS - len(suffix)] + suffix
