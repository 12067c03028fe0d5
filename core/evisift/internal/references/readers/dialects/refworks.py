"""RefWorks' tagged format, which CNKI and many library catalogues write too."""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.cnki import split_cnki_lists
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris

# RefWorks' marks for the start and end of bold, italics and the like.
_FONT_MARK = re.compile(r"[01]RW1S34RfeSDcfkexd09rT\d")
_VOCABULARY = Vocabulary(
    {
        "title": "T1 OT ST",
        "abstract": "AB",
        "keywords": "K1",
        "authors": "A1",
        "year": "YR FD",
        "journal": "JF T2 JO",
        "volume": "VO",
        "issue": "IS",
        "first_page": "SP",
        "last_page": "OP",
        "doi": "DO",
        "pmid": "PMID",
        "links": "UL LK",
        "remarks": "NO",
    },
    extra_name=named_as_in_ris(
        "RefWorks",
        {"AD": "AD", "AN": "AN", "DB": "DB", "LA": "LA", "PB": "PB", "SN": "SN"}
        | {"JO": "J2", "NO": "N1", "PP": "CY", "RT": "M3", "UL": "UR"},
    ),
)


def _interpreted(fields: list[Field]) -> Iterator[Field]:
    has_first_page = any(tag == "SP" and value for tag, value in fields)
    for tag, value in split_cnki_lists(fields, _VOCABULARY):
        # CNKI gives all the pages as "other pages".
        if tag == "OP" and not has_first_page:
            yield "SP", value.rstrip("-")
        else:
            yield tag, _FONT_MARK.sub("", value)


REFWORKS = Dialect(
    sign=re.compile(r"^RT\s\S.{0,40}\n+(?:S[NPR]|I[DS]|A[1-6BDN]|T[1-3]|J[FO]|K1|YR|FD|D[BOS]|UL|L[AK]|VO|PB)\s", re.M),
    # CNKI writes "vo". "RT was given…" and "NO levels rose…" may be lines of an abstract.
    tag=re.compile(
        r"(?![A-Z]{2} [a-z]+ )"
        r"(A[1-6BDNV]|C[DLNR]|D[BOS]|ED|FD|I[DPS]|J[FO]|K1|L[AKL]|NO|O[LPT]|P[BP]|PMC?ID|R[DT]|S[FLNPRT]|T[1-3]"
        r"|U(?:L|1[0-5]?|[2-9])|VO|vo(?= \d)|W[PTV]|YR|ER(?=$))(?:\s|$)"
    ),
    unknown_tag=re.compile(r"(?!RT [a-z]+ \S+ )([A-Z][A-Z0-9]{1,4})(?:\s|$)"),
    vocabulary=_VOCABULARY,
    renamed={"vo": "VO", "DOI": "DO"},
    once=frozenset({"RT"}),
    one_value_a_line=frozenset({"A1", "K1"}),
    framing=frozenset({"ER"}),
    divider=re.compile(r"(?i:RefWorks Export Tagged Format)"),
    interpret=_interpreted,
)
