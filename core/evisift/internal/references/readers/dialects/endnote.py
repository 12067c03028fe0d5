"""EndNote's tagged format (.enw)."""

import re

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.readers.values import pmid_of_source
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris


def _with_pmid(fields: list[Field]) -> list[Field]:
    by_tag = dict(fields)
    return [*fields, ("pmid", pmid_of_source(by_tag.get("M", ""), by_tag.get("~", ""), by_tag.get("W", "")))]


ENDNOTE = Dialect(
    sign=re.compile(r"^%[0TA][ \xa0]\S", re.M),
    tag=re.compile(r"%([A-Z0-9!#$&()*+<=>?@\[\]^~/])(?:\s|$)"),
    unknown_tag=re.compile(r"%(\S)(?:\s|$)"),
    vocabulary=Vocabulary(
        {
            "title": "T Q !",
            "abstract": "X",
            "keywords": "K",
            "authors": "A",
            "year": "D 8",
            "journal": "J B",
            "volume": "V",
            "issue": "N",
            "pages": "P",
            "doi": "R",
            "pmid": "pmid",
            "links": "U",
            "remarks": "Z <",
        },
        extra_name=named_as_in_ris(
            "EndNote", {"+": "AD", "@": "SN", "G": "LA", "C": "CY", "I": "PB", "U": "UR", "Z": "N1", "M": "AN"}
        ),
    ),
    once=frozenset("0TD"),
    one_value_a_line=frozenset("AKU"),
    interpret=_with_pmid,
)
