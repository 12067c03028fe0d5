"""ProQuest's "text only" export: a headline, then lines of "Label: value", with a rule between documents."""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.vocabulary import Vocabulary, heading_key, named_as_in_ris
from evisift.internal.runtime import limits

_LABELS = (
    "Title|Alternate title|Authors?|Abstract|Links|Full [Tt]ext|Subject|MeSH|Identifier / keyword|Publication title"
    "|Publication info|Publication year|Publication date|Year|Volume|Issue|Pages|First page|DOI|PMID|Document URL"
    "|ProQuest document ID|Author affiliation|Classification|Copyright|Correspondence author|Notes?"
)
_AFFILIATION = re.compile(r"(?:^|\s)\d.*")


def _interpreted(fields: list[Field]) -> Iterator[Field]:
    # The details at the foot of a document repeat its head.
    for label, value in dict.fromkeys(fields):
        if label == "Author":
            yield from ((label, _AFFILIATION.sub("", name.strip())) for name in value.split(";"))
        elif label == "Publication title":
            # The place of publication follows.
            yield label, value.partition(";")[0]
        elif label == "Full text":
            # A whole thesis would take the record past its limit.
            yield label, value[: limits.ABSTRACT_CHARS]
        elif (label, value.rstrip(".")) not in (("Abstract", "None available"), ("Pages", "n/a")):
            yield label, value


PROQUEST = Dialect(
    sign=re.compile(
        r"^(?:Report\sInformation\sfrom\sProQuest|ProQuest\sdocument\s(?:ID:|link *$)|Document\s\d+\sof\s\d+ *$)"
        r"|\A\s*+_{20,}+(?=(?s:.*?)^(?:Publication\stitle|ProQuest\sdocument\sID):)",
        re.M,
    ),
    tag=re.compile(rf"({_LABELS})(?: \(\w+\))?:(?:\s|$)|(ProQuest document link)$"),
    unknown_tag=re.compile(r"(?=(http)s?://\S+$)|([A-Z][\w ()/&'-]{1,40}):(?:\s|$)"),
    vocabulary=Vocabulary(
        {
            "title": "title headline",
            "abstract": "abstract",
            "keywords": "subject mesh identifierkeyword",
            "authors": "author",
            "year": "publicationyear year publicationdate degreedate",
            "journal": "publicationtitle",
            "volume": "volume",
            "issue": "issue",
            "pages": "pages",
            "first_page": "firstpage",
            "doi": "doi",
            "pmid": "pmid pubmedid",
            "links": "documenturl links",
            # It fills no field, but tells a document that has only a headline from the cover page.
            "accession_number": "proquestdocumentid",
        },
        spelling=heading_key,
        extra_name=named_as_in_ris(
            "ProQuest",
            {"Document URL": "UR", "Document type": "M3", "ISSN": "SN", "Publisher": "PB"}
            | {"Database": "DB", "Language of publication": "LA", "ProQuest document ID": "AN"},
        ),
    ),
    renamed={"Authors": "Author", "Full Text": "Full text", "http": "link"},
    framing=frozenset({"ProQuest document link"}),
    divider=re.compile(r"_{20,}|Document\s(?P<number>\d{1,9})\sof\s(?P<total>\d{1,9})"),
    headline="headline",
    interpret=_interpreted,
)
