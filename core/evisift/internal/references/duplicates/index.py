"""The records seen so far, filed so that a new one is compared with only a few."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from evisift.internal.references.duplicates.citation import Citation, citation_of
from evisift.internal.references.duplicates.verdict import Verdict, compare, contradict
from evisift.internal.session.records import Record

# These bound the work for one record, however many are called "Editorial".
_MOST_IN_BLOCK = 24
_MOST_IN_GROUP = 24
_MOST_DOUBTFUL = 10
_TITLE_END = 32


@dataclass(frozen=True, slots=True)
class Match:
    # The group to join, if any.
    group: int | None
    # The keys of records that may be the same publication but are kept apart, one for each group.
    doubtful: list[int]


class DuplicateIndex:
    """Call `match`, then `add`, for each record in turn. Not for several threads at once."""

    def __init__(self) -> None:
        self._citations: dict[int, Citation] = {}
        self._groups: dict[int, int] = {}
        # Without the record that a group is named after, so that a record on its own costs nothing here.
        self._joiners: dict[int, list[int]] = {}
        self._blocks: dict[int, tuple[int, ...]] = {}
        self._last: tuple[Record, Citation] | None = None

    def __len__(self) -> int:
        return len(self._citations)

    def match(self, record: Record) -> Match:
        citation = self._citation_of(record)
        candidates = {key for block in _blocks(citation) for key in self._blocks.get(block, ())}
        best: dict[int, tuple[Verdict, int]] = {}
        for key in sorted(candidates):
            if verdict := compare(citation, self._citations[key]):
                group = self._groups[key]
                if group not in best or verdict > best[group][0]:
                    best[group] = verdict, key
        ranked = sorted(best, key=lambda group: -best[group][0])
        fitting = [group for group in ranked if best[group][0] > Verdict.DOUBTFUL and self._fits(citation, group)]
        rivals = [group for group in fitting if best[group][0] == best[fitting[0]][0]]
        chosen = rivals[0] if rivals and not self._exclude_each_other(rivals) else None
        return Match(chosen, [best[group][1] for group in ranked if group != chosen][:_MOST_DOUBTFUL])

    def add(self, key: int, record: Record, group: int) -> None:
        """`group` is `key` itself for a record on its own."""
        citation = self._citations[key] = self._citation_of(record)
        self._groups[key] = group
        if group != key:
            joiners = self._joiners.setdefault(group, [])
            if len(joiners) >= _MOST_IN_GROUP or citation in self._members(group):
                return
            joiners.append(key)
        for block in _blocks(citation):
            self._blocks[block] = (*self._blocks.get(block, ())[1 - _MOST_IN_BLOCK :], key)

    def _citation_of(self, record: Record) -> Citation:
        if self._last is None or self._last[0] is not record:
            self._last = record, citation_of(record)
        return self._last[1]

    def _members(self, group: int) -> list[Citation]:
        return [self._citations[key] for key in (group, *self._joiners.get(group, ())) if key in self._citations]

    def _fits(self, citation: Citation, group: int) -> bool:
        """A sparse record can match two publications. It must not become the link between them."""
        return not any(contradict(citation, member) for member in self._members(group))

    def _exclude_each_other(self, groups: list[int]) -> bool:
        pairs = combinations(groups[:_MOST_DOUBTFUL], 2)
        return any(not self._fits(member, other) for group, other in pairs for member in self._members(group))


def _blocks(citation: Citation) -> Iterator[int]:
    """Two records are compared only if they share one of these."""
    title = citation.title.replace(" ", "")
    author = citation.authors[0].rpartition(" ")[2] if citation.authors else ""
    year, volume, page = citation.year, citation.volume, citation.first_page
    blocks = (
        ("doi", citation.doi),
        ("pmid", citation.pmid),
        ("title", title),
        ("start", title[:_TITLE_END]),
        ("end", title[-_TITLE_END:]),
        ("place", volume or year, page, year or author),
        ("author's page", author, page),
        ("author's title", author, year, title[:8]),
        ("abstract", citation.abstract[:60], not title),
    )
    return (hash(block) for block in blocks if all(block))
