"""Ids that are the same on every import, and whether two records with one id are the same paper."""

from hashlib import blake2b

from evisift.internal.references.markup import without_markup
from evisift.internal.runtime import limits
from evisift.internal.session.records import Record


def is_same_paper(given: Record, stored: Record, *, as_correction: bool = False) -> bool:
    """Whether two records with one id are one paper. Case, spacing and markup do not count.

    A correction may change anything but the title, DOI and PubMed id. Otherwise the texts must agree, and so must each
    detail that both records have, since formats differ in which details they hold.
    """
    # An id made from the content can only be this record's, even if the stored one was corrected since.
    if not as_correction and given.record_id.endswith(derived_id(given)):
        return True
    must_agree = ("title", "doi", "pmid") if as_correction else ("title", "abstract")
    details = () if as_correction else ("doi", "pmid", "year", "authors")
    for name in must_agree + details:
        ours, theirs = _squeezed(getattr(given, name)), _squeezed(getattr(stored, name))
        if ours != theirs and (name in must_agree or (ours and theirs)):
            return False
    return True


def _squeezed(value: str | tuple[str, ...]) -> str:
    text = value if isinstance(value, str) else "".join(value)
    return "".join(without_markup(text).casefold().split())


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
