"""CNKI's own text exports ("Title-题名: …"), and NoteExpress's ("{Title}: …"), which CNKI and Wanfang write."""

import re
from collections.abc import Iterator
from functools import partial

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris

# A comma separates two Chinese names, but stands inside a Western one.
_BETWEEN_VALUES = re.compile(r"[;\uff1b]|(?<=[一-鿿])[,\uff0c、]")


def split_cnki_lists(fields: list[Field], vocabulary: Vocabulary) -> Iterator[Field]:
    """One field for each author and keyword, in lists that may have Chinese punctuation."""
    for tag, value in fields:
        if vocabulary.role(tag) in ("authors", "keywords"):
            yield from ((tag, part.strip()) for part in _BETWEEN_VALUES.split(value))
        else:
            yield tag, value


_CNKI = Vocabulary(
    {
        "title": "Title",
        "abstract": "Summary",
        "keywords": "Keyword",
        "authors": "Author",
        "year": "Year PubTime",
        "journal": "Source",
        "volume": "Roll Volume",
        "issue": "Period",
        "pages": "Page PageCount-页码",
        "doi": "DOI Doi",
        "links": "URL Link",
    },
    extra_name=named_as_in_ris("CNKI", {"Organ": "AD", "ISSN": "SN", "URL": "UR", "Link": "UR"}),
)
CNKI = Dialect(
    sign=re.compile(r"^(?:SrcDatabase|Title)-[一-鿿]{1,12}[:\uff1a]", re.M),
    # The Chinese half of a tag varies with the kind of record. It matters only in PageCount: pages, or their number.
    tag=re.compile(r"(?:(PageCount-页码|DataType|DOI)|([A-Z][A-Za-z]{1,30})-(?:\2|[A-Z]{0,4}[一-鿿/]{1,12}))[:\uff1a]"),
    unknown_tag=re.compile(r"([A-Z][A-Za-z]{1,30})(?:-[^\s\d:\uff1a]{1,20})?[:\uff1a]"),
    vocabulary=_CNKI,
    once=frozenset({"DataType", "SrcDatabase", "Title"}),
    interpret=partial(split_cnki_lists, vocabulary=_CNKI),
)
_NOTEEXPRESS = Vocabulary(
    {
        "title": "Title",
        "abstract": "Abstract",
        "keywords": "Keywords",
        "authors": "Author",
        "year": "Year Date",
        "journal": "Journal Source",
        "volume": "Volume",
        "issue": "Issue",
        "pages": "Pages",
        "doi": "DOI",
        "links": "URL",
    },
    extra_name=named_as_in_ris(
        "NoteExpress", {"Author Address": "AD", "ISBN/ISSN": "SN", "URL": "UR", "Reference Type": "M3"}
    ),
)
NOTEEXPRESS = Dialect(
    sign=re.compile(r"^\{(?:Reference Type|Title)\}[:\uff1a]", re.M),
    tag=re.compile(r"\{([^{}]{1,60})\}[:\uff1a]"),
    vocabulary=_NOTEEXPRESS,
    once=frozenset({"Reference Type", "Title"}),
    interpret=partial(split_cnki_lists, vocabulary=_NOTEEXPRESS),
)
