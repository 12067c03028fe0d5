"""Where a database gives a RIS tag a meaning of its own."""

import re

from evisift.internal.references.entries import Field
from evisift.internal.references.readers import values

# EBSCO's names for its editions of MEDLINE.
_EBSCO_MEDLINE = frozenset({"cmedm", "mdc", "mnh", "medline", "medline complete", "medline with full text"})
_CINAHL_PMID = re.compile(r"\bPMID: NLM(\d{1,9})\b")
_USER_FIELD_PMID = re.compile(r"(?:PMID:? ?(?:NLM)?|NLM)(\d{1,9})\b")


def as_standard(fields: list[Field]) -> list[Field]:
    """The fields, with the PubMed id as one of them, and T2 only where it is the journal or book."""
    by_tag = dict(fields)
    if name := _other_name_of_t2(by_tag):
        fields = [(name if tag == "T2" else tag, value) for tag, value in fields]
    return [*fields, ("pmid", values.pmid(_pmid(by_tag)))]


def pmid_fields(pmid: str) -> list[Field]:
    """Where other programs look for it. EndNote reads the accession number, and Zotero puts M2 in its field Extra."""
    return [("AN", pmid), ("DB", "PubMed"), ("M2", f"PMID: {pmid}")]


def _other_name_of_t2(fields: dict[str, str]) -> str:
    """EBSCO and Ovid name the journal in JF or JO. EBSCO's T2 is a translated title, and Ovid's a remark."""
    journal = fields.get("JF") or fields.get("JO")
    if not journal or fields.get("T2", journal) == journal or fields.get("TY") in ("CHAP", "CONF", "CPAPER"):
        return ""
    # Reference managers, which mean the journal by T2, write TI.
    if fields.get("JF") == fields.get("JO") or ("T1" in fields and fields.get("DP") == "EBSCOhost"):
        return "TT"
    return "RIS T2" if "T1" in fields and fields.get("JF") else ""


def _pmid(fields: dict[str, str]) -> str:
    """RIS has no tag for a PubMed id. Any number could pass for one, so the source must be known."""
    database, provider = fields.get("DB", "").lower(), fields.get("DP", "")
    if named := fields.get("PMID") or fields.get("PM"):
        return named.partition(" [")[0]
    if fields.get("C3", "").startswith("PUBMED "):
        return fields["C3"].partition(",")[0]
    if named_in_u2 := _USER_FIELD_PMID.match(fields.get("U2", "")):
        return named_in_u2[1]
    if database == "scopus":
        return fields.get("C2", "")
    if database in ("embase", "medline") and "C5" in fields:
        return fields["C5"]
    if database.startswith("ovid medline"):
        return fields.get("ID") or fields.get("AN", "")
    if provider == "EBSCOhost" and database in _EBSCO_MEDLINE:
        return fields.get("AN", "")
    if provider == "EBSCOhost" and (noted := _CINAHL_PMID.search(fields.get("N1", ""))):
        return noted[1]
    return values.pmid_of_source(fields.get("AN", ""), database, provider)
