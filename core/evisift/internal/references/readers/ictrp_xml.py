"""The XML of the WHO's trial search portal (ICTRP). A trial has no abstract, so one is made of its description."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from evisift.internal.references.entries import Field, Finding
from evisift.internal.references.readers.xml_records import read_xml, text_of
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris

_VOCABULARY = Vocabulary(
    {
        "record_id": "record_id",
        "title": "Public_title Scientific_title",
        "abstract": "abstract",
        "year": "Date_registration3 Date_registration",
        "journal": "Source_Register",
    },
    extra_name=named_as_in_ris("ICTRP", {"TrialID": "AN", "web_address": "UR"}),
)
_SECTIONS = {
    "Scientific_title": "Scientific title",
    "Condition": "Condition",
    "Intervention": "Intervention",
    "Study_type": "Study type",
    "Study_design": "Study design",
    "Inclusion_Criteria": "Inclusion criteria",
    "Exclusion_Criteria": "Exclusion criteria",
    "Primary_outcome": "Primary outcome",
    "Secondary_outcome": "Secondary outcome",
    "TrialID": "Trial registration",
}
# These are fields of their own as well.
_KEPT = ("Scientific_title", "TrialID")


def read_ictrp_xml(text: str) -> Iterator[Finding]:
    return read_xml(text, "Trial", _fields, _VOCABULARY)


def _fields(trial: Element) -> Iterator[Field]:
    fields = [(child.tag, text) for child in trial if (text := text_of(child))]
    yield from (field for field in fields if field[0] not in _SECTIONS or field[0] in _KEPT)
    by_name = dict(fields)
    yield "record_id", by_name.get("TrialID", "")
    title = by_name.get("Public_title") or by_name.get("Scientific_title")
    sections = [
        f"{heading}: {text.rstrip('.;')}."
        for section, heading in _SECTIONS.items()
        for name, text in fields
        if name == section and (name, text) != ("Scientific_title", title)
    ]
    yield "abstract", " ".join(sections)
