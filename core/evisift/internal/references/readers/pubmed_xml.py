"""PubMed's XML, for articles and books. Fields take the names of their MEDLINE tags, so both give one record."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from evisift.internal.references.entries import Field, Finding
from evisift.internal.references.readers.dialects.medline import MEDLINE
from evisift.internal.references.readers.xml_records import fields_at, read_xml, text_of

# From the record down. Comments and reference lists hold other papers' ids, so no path may reach into them.
_PATHS = {
    "*/PMID": "PMID",
    "*/Article/ArticleTitle": "TI",
    "BookDocument/ArticleTitle": "TI",
    "*/Article/VernacularTitle": "TT",
    "BookDocument/Book/BookTitle": "BTI",
    "BookDocument/Book/Publisher/PublisherName": "PB",
    "BookDocument/Book/PubDate/Year": "DP",
    "*/Article/Journal/Title": "JT",
    "*/Article/Journal/ISOAbbreviation": "TA",
    "*/Article/Journal/ISSN": "IS",
    "*/Article/Journal/JournalIssue/Volume": "VI",
    "*/Article/Journal/JournalIssue/Issue": "IP",
    "*/Article/Pagination/MedlinePgn": "PG",
    "*/Article/AuthorList/Author/AffiliationInfo/Affiliation": "AD",
    "*/Article/Language": "LA",
    "*/Article/PublicationTypeList/PublicationType": "PT",
    "*/Article/Abstract/CopyrightInformation": "CI",
    "*/Article/GrantList/Grant/GrantID": "GR",
    "*/Article/DataBankList/DataBank/AccessionNumberList/AccessionNumber": "SI",
    "*/ChemicalList/Chemical/NameOfSubstance": "RN",
    "*/MedlineJournalInfo/Country": "PL",
    "*/CoiStatement": "COIS",
    "*/ArticleIdList/ArticleId[@IdType='doi']": "AID",
    "*/ArticleIdList/ArticleId[@IdType='pmc']": "PMC",
    "*/Article/ELocationID[@EIdType='doi']": "LID",
}
_AUTHOR_LISTS = ("*/Article/AuthorList", "BookDocument/AuthorList", "BookDocument/Book/AuthorList")


def read_pubmed_xml(text: str) -> Iterator[Finding]:
    return read_xml(text, "PubmedArticle|PubmedBookArticle", _fields, MEDLINE.vocabulary)


def _fields(record: Element) -> Iterator[Field]:
    # PubMed writes this where a paper has only a title in its own language.
    yield from (field for field in fields_at(record, _PATHS) if field != ("TI", "[Not Available]."))
    yield "DP", " ".join(map(text_of, record.iterfind("*/Article/Journal/JournalIssue/PubDate/*")))
    if record.find("*/Article/Pagination/MedlinePgn") is None:
        yield "PG", "-".join(map(text_of, record.iterfind("*/Article/Pagination/*")))
    for path, tag in (("*/Article/Abstract", "AB"), ("BookDocument/Abstract", "AB"), ("*/OtherAbstract", "OAB")):
        yield from ((tag, _abstract(abstract)) for abstract in record.iterfind(path))
    lists = (found for path in _AUTHOR_LISTS for found in record.iterfind(path) if found.get("Type") != "editors")
    for author in next(lists, ()):
        given = text_of(author.find("ForeName")) or text_of(author.find("Initials"))
        name = ", ".join(filter(None, (text_of(author.find("LastName")), given)))
        yield "FAU", name or text_of(author.find("CollectiveName"))
    for heading in record.iterfind("*/MeshHeadingList/MeshHeading"):
        yield "MH", "/".join("*" * (part.get("MajorTopicYN") == "Y") + text_of(part) for part in heading)
    yield from fields_at(record, {"*/KeywordList/Keyword": "OT"})


def _abstract(abstract: Element) -> str:
    sections = ((part.get("Label", "").strip(), text_of(part)) for part in abstract.iterfind("AbstractText"))
    return " ".join(f"{label}: {text}" if label not in ("", "UNLABELLED") else text for label, text in sections if text)
