"""The Cochrane Library's plain text."""

import re

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris


def _interpreted(fields: list[Field]) -> list[Field]:
    """PM may go on with the record's numbers in other databases."""
    return [(tag, value.partition(",")[0] if tag == "PM" else value) for tag, value in fields]


COCHRANE = Dialect(
    sign=re.compile(r"^(?:Record\s#\d+\sof\s\d+\s++[A-Z]{2}:\s|ID:\sC(?:N-|D)\d{6})", re.M),
    tag=re.compile(r"(A[BDU]|CC|DOI|ID|KY|NO|P[GMT]|SO|TI|VL|XR|YR|US(?=:\s*http)):(?:\s|$)"),
    unknown_tag=re.compile(r"([A-Z][A-Z0-9]{1,4}):(?:\s|$)"),
    vocabulary=Vocabulary(
        {
            "title": "TI",
            "abstract": "AB",
            "keywords": "KY KW",
            "authors": "AU",
            "year": "YR",
            "journal": "SO",
            "volume": "VL",
            "issue": "NO",
            "pages": "PG",
            "doi": "DOI DO",
            "pmid": "PM",
        },
        # US is no link to the paper: the DOI in it is that of CENTRAL's own record.
        extra_name=named_as_in_ris("Cochrane", {"AD": "AD", "ID": "AN", "PT": "M3"}),
    ),
    once=frozenset({"ID", "TI"}),
    divider=re.compile(r"Record\s#(?P<number>\d{1,9})\sof\s(?P<total>\d{1,9})"),
    interpret=_interpreted,
)
