"""Which of a format's tags or headings fills which part of a record."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

_LONGEST_NAME = 100
# What RIS has no tag for travels in notes, as "N1  - evisift rank: 3".
NOTE_PREFIX = "evisift "
NOTED = (
    *("record_id", "authors", "pmid", "rank", "score", "label", "notes", "duplicate_of", "votes", "vote_details"),
    "extra_fields",
)
RAYYAN_VOTES = "RAYYAN-INCLUSION"
# The roles of names that screening tools add to a file of any format.
_OF_TOOLS = {f"{NOTE_PREFIX}{role}": role for role in NOTED} | {
    RAYYAN_VOTES: "rayyan_votes",
    "asreview_label": "asreview_label",
    "asreview_note": "asreview_note",
    "exported_notes_1": "asreview_note",
    "asreview_user_name": "asreview_user",
    "asreview_user_email": "asreview_user",
    "asreview_ranking": "asreview_ranking",
}


class Meaning(NamedTuple):
    role: str
    # Where several names have one role, the lowest wins and the others are kept as extra fields.
    precedence: int


class Vocabulary:
    """`names` gives each role's names, best first, separated by spaces. `verbatim` values need no tidying, and
    `as_typed` ones have no markup to remove.
    """

    def __init__(
        self,
        names: Mapping[str, str],
        *,
        spelling: Callable[[str], str] = str,
        extra_name: Callable[[str], str] = str,
        verbatim: bool = False,
        as_typed: bool = False,
    ) -> None:
        self._meanings = {
            name: Meaning(role, precedence)
            for role, listed in names.items()
            for precedence, name in enumerate(listed.split())
        } | {spelling(name): Meaning(role, -1) for name, role in _OF_TOOLS.items()}
        self._spelling = spelling
        self.extra_name = extra_name
        self.verbatim = verbatim
        self.has_markup = not (verbatim or as_typed)

    def meaning(self, name: str) -> Meaning | None:
        return self._meanings.get(self._spelling(name)) if len(name) < _LONGEST_NAME else None

    def role(self, name: str) -> str:
        meaning = self.meaning(name)
        return meaning.role if meaning else ""


def named_as_in_ris(format_name: str, ris_tags: Mapping[str, str]) -> Callable[[str], str]:
    """Names extra fields by their RIS tag, or else after their format, since one tag means different things in each."""
    return lambda name: ris_tags.get(name) or f"{format_name} {name}"


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """ "Author(s)", "AUTHORS" and " authors " are one heading."""
    heading = unicodedata.normalize("NFKD", heading).casefold().strip()
    heading = re.sub(r"^(title|abstract) ?[(\[].*", r"qualified\1", heading)
    return unicodedata.normalize("NFC", re.sub(r"[\W_]", "", heading))


_COMMON = {
    "record_id": "recordid id pid",
    "title": "title articletitle documenttitle primarytitle itemtitle papertitle studytitle recordtitle titles ti t1 "
    "publictitle scientifictitle brieftitle officialtitle referencetitle titel titre titulo titolo tytuł "
    "название заглавие 标题 题名 篇名 title题名 タイトル 제목 qualifiedtitle "
    "titleofarticle titleofpaper displayname originaltitle",
    "abstract": "abstract abstractnote abstracttext abstracts notesabstract articleabstract paperabstract ab n2 "
    "briefsummary summary resume resumen resumo zusammenfassung samenvatting riassunto аннотация 摘要 "
    "summary摘要 抄録 초록 qualifiedabstract originalabstract description",
    "keywords": "keywords keyword authorkeywords indexkeywords keywordsplus manualtags automatictags meshterms mesh "
    "meshheadings subjects subjectterms ieeeterms kw 关键词 keyword关键词",
    "authors": "authors author authornames authorfullnames firstauthors creators contributors au a1 autoren auteurs "
    "autores авторы 作者 author作者",
    "year": "year publicationyear pubyear publishedyear yearpublished yearofpublication py yr jahr annee ano год 年份 "
    "year年 publicationdate pubdate dateofpublication coverdate issued date",
    "journal": "journal journalname journaltitle sourcetitle publicationtitle journalbook secondarytitle publication "
    "pubtitle containertitle periodical venue booktitle source so jn t2 jo jf 期刊 source文献来源",
    "volume": "volume journalvolume vol vl",
    "issue": "issue journalissue issuenumber number",
    "pages": "pages pagerange pagination pg page",
    "first_page": "startpage pagestart firstpage beginningpage sp",
    "last_page": "endpage pageend lastpage endingpage ep",
    "doi": "doi itemdoi digitalobjectidentifier doilink do di",
    "pmid": "pmid pubmedid medlinepmid",
    "label": "label decision screeningdecision finaldecision labelincluded finalincluded includedfinal "
    "includedlabel includedflag included include relevant isrelevant labelabstractscreening rel",
    "label_notes": "notes note",
    "votes": "votes",
    "vote_details": "votedetails",
    "extra_fields": "extrafields",
}
# Headings of RefWorks, Colandr, OpenAlex, Dimensions, CNKI, Scopus, Ovid and CoLRev. Our own tables keep them as
# extras.
_VENDORS = {
    "title": "titleprimary citationtitle",
    "abstract": "citationabstract",
    "keywords": "citationkeywords keywordsdisplayname meshdescriptorname",
    "authors": "authorsprimary citationauthors authorshipsauthordisplayname authorshipsrawauthorname",
    "year": "citationpubyear pubtime发表时间",
    "journal": "periodicalfull periodicalabbrev citationjournalname primarylocationsourcedisplayname "
    "hostvenuedisplayname sourcetitleanthologytitle 文献来源",
    "volume": "citationjournalvolume bibliovolume volume卷 卷 vo",
    "issue": "biblioissue period期 期 ip",
    "pages": "pagecount页码 页码",
    "first_page": "bibliofirstpage artno articlenumber",
    "last_page": "otherpages bibliolastpage",
    "doi": "idsdoi doidoi",
    "pmid": "idspmid",
    "label": "citationscreeningstatus colrevstatus prescreeninclusion presceeninclusion",
    "reasons": "prescreenexclusion exclusionreason exclusionreasons",
    "links": "url urls link links url网址 articleurl sourcelinkout primarylocationlandingpageurl extra",
}
_HEADINGS = {role: f"{_COMMON.get(role, '')} {_VENDORS.get(role, '')}" for role in _COMMON | _VENDORS}
HEADINGS = Vocabulary(_HEADINGS, spelling=heading_key)
# Someone has prepared a table that has ids and no citations, so its text is as they want it.
_PREPARED = Vocabulary(_HEADINGS, spelling=heading_key, as_typed=True)
_CITATION_ROLES = frozenset({"authors", "year", "journal", "doi", "pmid"})
# A `score` or `rank` in anyone else's table is their own, and is kept as an extra field.
_SCREENING = {"rank": "rank", "score": "score", "duplicate_of": "duplicateofid duplicateof"}
OWN_HEADINGS = Vocabulary(_COMMON | _SCREENING | {"notes": "notes"}, spelling=heading_key, verbatim=True)

# Its tagged files and its tables share these. Here ID means keywords, and so do BIOSIS's MC, MI and MQ.
WEB_OF_SCIENCE = Vocabulary(
    {
        "title": "TI",
        "abstract": "AB",
        "keywords": "DE ID MC MI MQ",
        "authors": "AU AF BA CA",
        "year": "PY EA",
        "journal": "SO JI",
        "volume": "VL",
        "issue": "IS",
        "pages": "PS",
        "first_page": "BP AR",
        "last_page": "EP",
        "doi": "DI",
        "pmid": "PM pmid",
    },
    extra_name=named_as_in_ris("WoS", {"C1": "AD", "SN": "SN", "LA": "LA", "PU": "PB", "UT": "AN", "DT": "M3"}),
)
# In Ovid's tables ID is PsycINFO's key concepts, MH the subject headings, and SO the whole citation.
OVID = Vocabulary(
    _HEADINGS | {"record_id": "recordid", "keywords": _HEADINGS["keywords"] + " id mh", "journal": "jn jx so"},
    spelling=heading_key,
)


def vocabulary_of(headings: list[str]) -> Vocabulary:
    if {"VN", "DB", "TI"} <= set(headings):
        return OVID
    if {"TI", "UT"} <= set(headings):
        return WEB_OF_SCIENCE
    if {"record_id", "rank", "score"} <= set(headings) and {"duplicate_of", "duplicate_of_id"} & set(headings):
        return OWN_HEADINGS
    roles = set(map(HEADINGS.role, headings))
    return _PREPARED if "record_id" in roles and not roles & _CITATION_ROLES else HEADINGS
