"""Extracts a year, DOI or PubMed id from a field's text. Each function returns "" where it holds none."""

import re
import unicodedata
from collections.abc import Iterable
from html import unescape
from urllib.parse import unquote

from evisift.internal.references.markup import without_markup

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.' ][0-9]{3}){2,}|[12][,.' ][09][0-9]{2}")
_DECIMAL = re.compile(r"[0-9]+(?:[.,]0{1,2}|(?:[.,][0-9]+)?[eE]\+0[0-9])?")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_PMID = re.compile(r"(?:(?:pubmed|pmid|medline):? ?|https?://\S*pubmed\S*/)?([1-9][0-9]{0,8})/?", re.IGNORECASE)
_NO_ABSTRACT = (
    r"(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:is )?(?:not available|unavailable))\.?"
)
_PLACEHOLDER = re.compile(
    rf"(?i:\[{_NO_ABSTRACT}\]\.?|\({_NO_ABSTRACT}\)|{_NO_ABSTRACT})|not_screened|NA|N/A|n/a|#N/A|nan|NULL"
)
# A library's proxy makes "doi-org.proxy.example.edu" of "doi.org".
_DOI_MARK = (
    r"doi[.-]org[\w.:-]{0,80}/|/doi/(?:(?:abs|full|e?pdf)/)?|/(?:articles?|chapter)/"
    r"|[?&](?:doi=|(?:rft_)?id=(?:(?:info:)?doi[:/])?)|^\s*doi\b[:\s]*|^\s*"
)
_NAMED_ID = re.compile(r"(?:pubmed(?: id| pmid)?|pmid|pmcid|doi)[: ]+\S+", re.IGNORECASE)
_LINKED_DOI = re.compile(rf"(?:{_DOI_MARK})(10\.\d{{4,9}}/[^\s?#&]+)", re.IGNORECASE | re.MULTILINE)
_LINKED_PMID = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|ncbi\.nlm\.nih\.gov/pubmed/(?:\?term=)?|db=pubmed&\S*?list_uids=|europepmc\.org/\w+/MED/"
    r"|[?&](?:pmid=|(?:rft_)?id=(?:info:)?pmid[:/])|^\s*(?:pmid|pubmed(?: id| pmid)?)[:\s]+)([1-9]\d{0,8})(?![\w+%])",
    re.IGNORECASE | re.MULTILINE,
)
# What a publisher's address may add to a DOI.
_PAGE_OF_DOI = re.compile(r"/(?:full|abstract|html|e?pdf|meta)$|/$")
_COPYRIGHT = re.compile(
    r"©|\(c\) ?\d{4}|copyright:? \(c\)|copyright of .* is the property|protected by copyright"
    r"|rights reserved|abstract may be abridged",
    re.IGNORECASE,
)
# A sentence about copyright may start like this too, but goes on with more than an owner's name.
_OWNER = re.compile(r"(?:copyright:? \d{4}|^\W*(?:crown )?copyright\W+(?:by )?(?-i:[A-Z]))([^.]*)", re.IGNORECASE)
_PLAIN_WORD = re.compile(r"\b[a-z]{4,}")
_SMALL_PRINT = re.compile(
    r"©|\(c\)|copyright|rights reserved|published by|on behalf of|permi(?:ssion|tted)|licen[cs]e|abridged|no warranty"
    r"|users (?:may|should)|open.access|public domain|government work|re-?use|otherwise stated|\bpart of Springer",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+(?![a-z])")
_LONGEST_SMALL_PRINT_WORDS = 60


def number(text: str) -> str:
    """Undoes what spreadsheets do to a whole number: 12.0, 1.2E+01, 9,000,001. Other text stays as it is."""
    if len(text) > 24 or (text.isascii() and text.isalnum()):
        return text
    plain = unicodedata.normalize("NFKC", text)
    if _GROUPED.fullmatch(plain):
        return re.sub(r"\D", "", plain)
    if _DECIMAL.fullmatch(plain) and (value := float(plain.replace(",", "."))).is_integer():
        return str(int(value))
    return text


def year(text: str) -> str:
    return found[1] if (found := _YEAR.search(number(text))) else ""


def doi(text: str) -> str:
    if text.endswith("[pii]"):
        return ""
    if "://" in text or "doi.org" in text:
        text = unquote(text)
    if not (found := _DOI.search(text)):
        return ""
    # Older DOIs hold < and >, but none holds a quote or an end tag.
    whole = re.split(r"""</|"|'>|<(?:br|/?[ip])>""", unescape(found[0]) if "&lt;" in text else found[0])[0].rstrip(
        ".,;"
    )
    while whole.endswith((")", "]", ">")) and sum(map(whole.count, ")]>")) > sum(map(whole.count, "([<")):
        whole = whole[:-1].rstrip(".,;")
    return whole


def pmid(text: str) -> str:
    if len(text) < 100 and (found := _PMID.fullmatch(number(without_markup(text)))):
        return found[1]
    return linked_pmid([text])


def linked_doi(texts: Iterable[str]) -> str:
    """From links, and lines that are a DOI. Where they give several, some are other papers', so none is taken."""
    found = (each for text in texts if "10." in text for each in _LINKED_DOI.findall(unquote(text)))
    return _only(_PAGE_OF_DOI.sub("", doi(each)) for each in found)


def linked_pmid(texts: Iterable[str]) -> str:
    return _only(each for text in texts for each in _LINKED_PMID.findall(text))


def identifiers_in(note: str) -> list[str]:
    """The parts of a note that holds nothing but a link or identifiers: "PMID: 1 DOI: 10.1000/a"."""
    if note.count(" ") < 2:
        return [note]
    return _NAMED_ID.findall(note) if len(note) < 300 and not _NAMED_ID.sub("", note).strip(" ;,.") else []


def _only(found: Iterable[str]) -> str:
    distinct = {each.lower(): each for each in found}
    return distinct.popitem()[1] if len(distinct) == 1 else ""


def pmid_of_source(accession_number: str, database: str, provider: str) -> str:
    """An accession number is a PubMed id only where the record says that it came from there."""
    from_pubmed = provider == "NLM" or database.lower() == "pubmed" or accession_number.startswith("MEDLINE:")
    return pmid(accession_number) if from_pubmed else ""


def is_placeholder(text: str) -> bool:
    return len(text) < 40 and bool(_PLACEHOLDER.fullmatch(text))


def is_copyright_notice(text: str) -> bool:
    """Whether it says nothing else. Some abstracts open with their notice, and some are about copyright."""
    return len(text) < 1500 and _claims_copyright(text) and all(map(_is_small_print, _SENTENCE_END.split(text)))


def _claims_copyright(text: str) -> bool:
    if _COPYRIGHT.search(text):
        return True
    return any(len(_PLAIN_WORD.findall(_SMALL_PRINT.sub("", owner))) < 3 for owner in _OWNER.findall(text))


def _is_small_print(sentence: str) -> bool:
    words = sentence.split()
    if _SMALL_PRINT.search(sentence):
        return len(words) <= _LONGEST_SMALL_PRINT_WORDS
    # A publisher's name.
    return not any(len(word) > 3 and word[0].isalpha() and not word[0].isupper() for word in words)
