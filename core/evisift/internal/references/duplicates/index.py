"""An index of the records seen so far, so that a new one is compared with only a few."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping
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
    """Not thread-safe."""

    def __init__(self) -> None:
        self._citations: dict[int, Citation] = {}
        self._groups: dict[int, int] = {}
        # Without the record that a group is named after, so that a record on its own costs nothing here.
        self._joiners: dict[int, list[int]] = {}
        # The members past those, which are in no block.
        self._unfiled: dict[int, list[int]] = {}
        # Each block's keys, sorted. Short blocks are tuples, which the garbage collector does not track.
        self._blocks: dict[int, tuple[int, ...] | list[int]] = {}

    def __len__(self) -> int:
        return len(self._citations)

    def match_and_add(self, key: int, record: Record) -> Match:
        """Compare a new record with those in the index, and add it to the group that it matches."""
        citation = citation_of(record)
        candidates = {other for block in _blocks(citation) for other in self._blocks.get(block, ())[-_MOST_IN_BLOCK:]}
        best: dict[int, tuple[Verdict, int]] = {}
        for other in sorted(candidates):
            if verdict := compare(citation, self._citations[other]):
                group = self._groups[other]
                if group not in best or verdict > best[group][0]:
                    best[group] = verdict, other
        ranked = sorted(best, key=lambda group: -best[group][0])
        chosen = self._choose(citation, {group: best[group][0] for group in ranked}) if best else None
        self._file(key, citation, key if chosen is None else chosen)
        return Match(chosen, [best[group][1] for group in ranked if group != chosen][:_MOST_DOUBTFUL])

    def add(self, key: int, record: Record, group: int) -> None:
        """Add a record whose group is known. That is `key` itself for a record on its own."""
        self._file(key, citation_of(record), group)

    def revise(self, groups: Mapping[int, int | None], texts: Mapping[int, Record]) -> None:
        """Apply regroupings and corrections. The result equals an index rebuilt from the records in key order.

        `groups` has None for a record that is gone. It may name records that did not change, and keys not yet added.
        """
        moved = {key: group for key, group in groups.items() if self._groups.get(key, group) != group}
        rewritten = texts.keys() & self._groups.keys()
        touched = {self._groups[key] for key in (*moved, *rewritten)} | {*moved.values()}
        # Whether a member is filed depends on the others, so whole groups are filed again.
        members = [member for group in touched if group is not None for member in self._take_out(group)]
        for key, citation, was_in in sorted(members):
            if (group := moved.get(key, was_in)) is not None:
                self._file(key, citation_of(texts[key]) if key in rewritten else citation, group)

    def _file(self, key: int, citation: Citation, group: int) -> None:
        self._citations[key], self._groups[key] = citation, group
        if group != key:
            joiners = self._joiners.setdefault(group, [])
            if len(joiners) >= _MOST_IN_GROUP or citation in self._members(group):
                self._unfiled.setdefault(group, []).append(key)
                return
            joiners.append(key)
        for block in _blocks(citation):
            if isinstance(keys := self._blocks.get(block, ()), list):
                insort(keys, key)
            else:
                grown = sorted((*keys, key))
                self._blocks[block] = grown if len(grown) > _MOST_IN_BLOCK else tuple(grown)

    def _take_out(self, group: int) -> list[tuple[int, Citation, int]]:
        filed = self._joiners.pop(group, []) + [group] * (self._groups.get(group) == group)
        for key in filed:
            for block in _blocks(self._citations[key]):
                if isinstance(keys := self._blocks[block], list):
                    del keys[bisect_left(keys, key)]
                else:
                    self._blocks[block] = tuple(other for other in keys if other != key)
        return [(key, self._citations.pop(key), self._groups.pop(key)) for key in filed + self._unfiled.pop(group, [])]

    def _members(self, group: int) -> list[Citation]:
        return [self._citations[key] for key in (group, *self._joiners.get(group, ())) if key in self._citations]

    def _choose(self, citation: Citation, verdicts: dict[int, Verdict]) -> int | None:
        """The first group that fits, unless the record could as well belong to another publication."""
        likely = (group for group, verdict in verdicts.items() if verdict > Verdict.POSSIBLE)
        chosen = next((group for group in likely if self._fits(citation, group)), None)
        if chosen is None:
            return None
        least = Verdict.SAME_IDENTIFIER if verdicts[chosen] is Verdict.SAME_IDENTIFIER else Verdict.POSSIBLE
        rivals = [group for group in verdicts if group != chosen and verdicts[group] >= least]
        rivals = [group for group in rivals if self._fits(citation, group)]
        return None if self._exclude_each_other([chosen, *rivals]) else chosen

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
        ("title", citation.second_title.replace(" ", "")),
        ("start", title[:_TITLE_END]),
        ("end", title[-_TITLE_END:]),
        ("place", volume or year, page, year or author),
        ("author's page", author, page),
        ("author's title", author, year, title[:8]),
        ("abstract", citation.abstract and citation.abstract.opening, not title),
    )
    return (hash(block) for block in blocks if all(block))
