"""Where the JSON of each scholarly API or tool keeps the parts of a record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from evisift.internal.references.readers.values import number

Document = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class JsonSource:
    # Keys that only this source's records have. A "+" joins keys that must all be there.
    signs: str
    # For each heading, dotted paths to its value. The first that has one wins. A path leads through lists.
    paths: Mapping[str, str]
    # Top-level keys that would be taken for a part of the record, and are not one.
    misleading: str = ""
    # Gives further headings, where a value must be worked out.
    derive: Callable[[Document], Document] = lambda _: {}

    def has(self, document: Document) -> bool:
        return any(all(key in document for key in sign.split("+")) for sign in self.signs.split())

    def flattened(self, document: Document) -> Document:
        """The described fields, and the other top-level ones that hold a single value."""
        flat = {heading: first_at(document, paths) for heading, paths in self.paths.items()} | self.derive(document)
        flat = {heading: value for heading, value in flat.items() if value and value != "0"}
        taken = {*flat, *self.misleading.split(), *" ".join(self.paths.values()).split()}
        return flat | {k: v for k, v in document.items() if k not in taken and not isinstance(v, list | dict)}


def first_at(document: object, paths: str) -> Any:
    return next(filter(None, (_at(document, path.split(".")) for path in paths.split())), None)


def _at(value: object, keys: list[str]) -> Any:
    if not keys:
        return value
    if isinstance(value, list):
        found = (_at(item, keys) for item in value if isinstance(item, dict))
        return [each for part in found for each in (part if isinstance(part, list) else [part]) if each]
    return _at(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else None


def _uninverted_abstract(work: Document) -> Document:
    """OpenAlex gives each word with its places in the abstract."""
    if not isinstance(index := work.get("abstract_inverted_index"), dict):
        return {}
    places = ((number(str(at)), word) for word, ats in index.items() if isinstance(ats, list) for at in ats)
    return {"abstract": " ".join(word for _, word in sorted(places, key=lambda place: place[0].zfill(9)))}


def _title_with_subtitle(work: Document) -> Document:
    title, subtitle = (
        str(part[0]) if isinstance(part, list) and part else "" for part in map(work.get, ("title", "subtitle"))
    )
    return {"title": f"{title}: {subtitle}"} if title and subtitle and subtitle not in title else {}


OPENALEX = JsonSource(
    signs="abstract_inverted_index authorships primary_location biblio",
    paths={
        "title": "title display_name",
        "authors": "authorships.author.display_name authorships.raw_author_name",
        "keywords": "keywords.display_name keywords.keyword",
        "mesh": "mesh.descriptor_name",
        "journal": "primary_location.source.display_name primary_location.raw_source_name host_venue.display_name",
        "volume": "biblio.volume",
        "issue": "biblio.issue",
        "first_page": "biblio.first_page",
        "last_page": "biblio.last_page",
        "doi": "doi ids.doi",
        "pmid": "ids.pmid",
        "url": "primary_location.landing_page_url",
    },
    derive=_uninverted_abstract,
)
EUROPE_PMC = JsonSource(
    signs="authorString journalInfo pubYear+source",
    paths={
        "authors": "authorList.author.fullName authorString",
        "keywords": "keywordList.keyword",
        "mesh": "meshHeadingList.meshHeading.descriptorName",
        "year": "pubYear journalInfo.yearOfPublication",
        "journal": "journalInfo.journal.title journalTitle bookOrReportDetails.publisher",
        "volume": "journalInfo.volume journalVolume",
        "issue": "journalInfo.issue issue",
        "pages": "pageInfo",
        "publication type": "pubTypeList.pubType pubType",
    },
    misleading="source",
)
SEMANTIC_SCHOLAR = JsonSource(
    signs="paperId externalIds corpusid+externalids",
    paths={
        "id": "paperId",
        "authors": "authors",
        "journal": "journal.name venue publicationVenue.name",
        "volume": "journal.volume",
        "pages": "journal.pages",
        "doi": "externalIds.DOI externalids.DOI doi",
        "pmid": "externalIds.PubMed externalids.PubMed",
        "publication type": "publicationTypes",
    },
)
CROSSREF = JsonSource(
    signs="DOI+indexed DOI+member DOI+deposited DOI+subtitle DOI+published DOI+published-print",
    paths={
        "title": "title",
        "authors": "author",
        "keywords": "subject",
        "year": "published-print.date-parts issued.date-parts published.date-parts",
        "journal": "container-title short-container-title",
        "pages": "page article-number",
        "SN": "ISSN",
    },
    misleading="source",
    derive=_title_with_subtitle,
)
CLINICAL_TRIALS = JsonSource(
    signs="protocolSection",
    paths={
        "id": "protocolSection.identificationModule.nctId",
        "title": "protocolSection.identificationModule.briefTitle",
        "official title": "protocolSection.identificationModule.officialTitle",
        "abstract": "protocolSection.descriptionModule.briefSummary",
        "description": "protocolSection.descriptionModule.detailedDescription",
        "keywords": "protocolSection.conditionsModule.conditions",
        "subjects": "protocolSection.conditionsModule.keywords",
        "year": "protocolSection.statusModule.studyFirstPostDateStruct.date "
        "protocolSection.statusModule.startDateStruct.date",
        "status": "protocolSection.statusModule.overallStatus",
        "interventions": "protocolSection.armsInterventionsModule.interventions.name",
        "eligibility": "protocolSection.eligibilityModule.eligibilityCriteria",
        "sponsor": "protocolSection.sponsorCollaboratorsModule.leadSponsor.name",
    },
)
# It writes 0 for a number that it lacks, and a described field with that value counts as empty.
PUBLISH_OR_PERISH = JsonSource(
    signs="cites+ecc cites+uid cites+rank",
    paths={name: name for name in ("authors", "year", "volume", "issue", "startpage", "endpage")},
)
EPPI_REVIEWER = JsonSource(
    signs="ItemId+ParentTitle ItemId+ShortTitle ItemId+Codes",
    paths={"id": "ItemId", "journal": "ParentTitle", "publication type": "TypeName"},
)
JSON_SOURCES = (OPENALEX, EUROPE_PMC, SEMANTIC_SCHOLAR, CROSSREF, CLINICAL_TRIALS, PUBLISH_OR_PERISH, EPPI_REVIEWER)

# Where a whole saved answer holds its records, and where it says how many the search found.
RECORD_PATHS = (
    "results resultList.result message.items message data.citingPaper data.citedPaper data studies References items"
)
TOTAL_PATHS = "meta.count hitCount message.total-results total totalCount"
