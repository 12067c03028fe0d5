"""A candidate paper, as files, the store and the services hold it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Record:
    record_id: str
    title: str = ""
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    year: str = ""
    journal: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    pmid: str = ""
    # (name, value) pairs that are only kept for export. A name may repeat.
    extra_fields: tuple[tuple[str, str], ...] = ()
