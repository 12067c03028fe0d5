"""The value that a field's text holds. Each function returns "" where it holds none."""

import re
import unicodedata

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.' ][0-9]{3}){2,}|[12][,.' ][09][0-9]{2}")
_DECIMAL = re.compile(r"[0-9]+(?:[.,]0{1,2}|(?:[.,][0-9]+)?[eE]\+0[0-9])?")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_PMID = re.compile(r"(?:(?:pubmed|pmid|medline):? ?|https?://\S*pubmed\S*/)?([1-9][0-9]{0,8})/?", re.IGNORECASE)
_NO_ABSTRACT = (
    r"(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:is )?(?:not available|unavailable))\.?"
)
_PLACEHOLDER = re.compile(rf"(?i:\[{_NO_ABSTRACT}\]\.?|\({_NO_ABSTRACT}\)|{_NO_ABSTRACT})|NA|N/A|n/a|#N/A|nan|NULL")
_COPYRIGHT = re.compile(r"[(\[]?(?:copyright\b|©|\(c\) |all rights reserved|this abstract may be abridged)", re.I)
# Some abstracts open with their notice. A long one is a notice alone only if it has a publisher's small print.
_SMALL_PRINT = re.compile(r"permission|rights reserved|abridged|licen[cs]e", re.IGNORECASE)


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
    found = _DOI.search(text.replace("%2F", "/").replace("%2f", "/"))
    return found[0].rstrip(".,;") if found else ""


def pmid(text: str) -> str:
    return found[1] if len(text) < 100 and (found := _PMID.fullmatch(number(text))) else ""


def pmid_of_source(accession_number: str, database: str, provider: str) -> str:
    """An accession number is a PubMed id only where the record says that it came from there."""
    from_pubmed = provider == "NLM" or database.lower() == "pubmed" or accession_number.startswith("MEDLINE:")
    return pmid(accession_number) if from_pubmed else ""


def is_placeholder(text: str) -> bool:
    return len(text) < 40 and bool(_PLACEHOLDER.fullmatch(text))


def is_copyright_notice(text: str) -> bool:
    return bool(_COPYRIGHT.match(text)) and len(text) < (1000 if _SMALL_PRINT.search(text, 120) else 250)
