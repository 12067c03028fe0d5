"""Web of Science's tagged format, for the Core Collection and for BIOSIS, Zoological Record and its other databases."""

import re

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.readers.values import pmid_of_source
from evisift.internal.references.vocabulary import WEB_OF_SCIENCE

# BIOSIS follows a name with its address, or with the person's roles.
_AFTER_NAME = re.compile(r"\s?(?:\([^()]*@[^()]*\)?|\[(?:Author|Editor|Inventor|Reprint)[^\[\]]*\]?|^[^\s,]+@\S+$)")


def _interpreted(fields: list[Field]) -> list[Field]:
    fields = [(tag, _AFTER_NAME.sub("", value) if tag == "AU" else value) for tag, value in fields]
    by_tag = dict(fields)
    return fields if "PM" in by_tag else [*fields, ("pmid", pmid_of_source(by_tag.get("UT", ""), "", ""))]


WOS = Dialect(
    # Any of the lines of the file's head may be missing, and PT too.
    sign=re.compile(
        r"^(?:VR[ \xa0]1\.0|PT[ \xa0][A-Z]|UT[ \xa0][A-Z]+:\w+) *$|^FN[ \xa0](?:Clarivate|Thomson|ISI)\b"
        r"|\A\s*+(?:A[FNU]|DT|TI|UT)[ \xa0][^\s–-](?=(?s:.*?)^ER *$)",
        re.M,
    ),
    tag=re.compile(
        r"(A[BEFRU]|B[ADEFNPS]|C[13ACEHLPRTY]|D[2AEILST]|E[ACDFIMPRY]|F[NPTUX]|G[AENPT]|H[COP]|I[DS]|J[9I]|LA|M[ACEHIQ]|NR"
        r"|O[AIR]|P[ADGIMNRSTUY]|R[IP]|S[1CEINOPTU]|T[ACIN]|U[12RT]|V[LR]|W[CE]|X[1-5]|Y[1-5]|Z[1-9ABRS])(?:\s|$)"
    ),
    unknown_tag=re.compile(r"([A-Z][A-Z0-9])(?:\s|$)"),
    vocabulary=WEB_OF_SCIENCE,
    once=frozenset({"TI", "UT"}),
    one_value_a_line=frozenset({"AU", "AF", "BA", "BF", "BE", "CA", "C1", "CR"}),
    end="ER",
    framing=frozenset({"FN", "VR", "EF"}),
    interpret=_interpreted,
)
