"""PubMed's MEDLINE format, and ERIC's .nbib, which has its layout and no PMID."""

import re

from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris

MEDLINE = Dialect(
    sign=re.compile(r"^(?:(?:PMID|UI\s\s|OWN\s)[-–]\s|OID\s[-–]\sE[DJ]\d)", re.M),
    tag=re.compile(r"(?=.{4}[-–](?:\s|$))([A-Z][A-Z0-9]{1,3})\s*[-–]"),
    # ERIC does not keep its dashes in one column: "ISSN - ".
    unknown_tag=re.compile(r"([A-Z][A-Z0-9]{1,5})\s{1,3}[-–](?:\s|$)"),
    vocabulary=Vocabulary(
        {
            "title": "TI BTI TT",
            "abstract": "AB OAB",
            "keywords": "MH OT",
            "authors": "FAU AU CN",
            "year": "DP YR",
            "journal": "JT TA",
            "volume": "VI",
            "issue": "IP",
            "pages": "PG",
            "doi": "AID LID DO",
            "pmid": "PMID",
            "links": "SO UR URL",
        },
        extra_name=named_as_in_ris("MEDLINE", {"AD": "AD", "IS": "SN", "LA": "LA", "PL": "CY", "PT": "M3", "TA": "J2"}),
    ),
    once=frozenset({"PMID", "UI", "OWN", "TI", "DP"}),
)
