"""Replacing the content of records, and going back to what an earlier import said."""

from collections.abc import Collection, Mapping, Sequence

from evisift.internal.references.identity import is_same_paper
from evisift.internal.session.records import Record
from evisift.internal.text.terms import words
from evisift_gateway.store import earlier_texts, imports, pairs, records, scores
from evisift_gateway.store.earlier_texts import Text
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite

# A title or an abstract that keeps fewer of its words than this has been replaced, and not corrected.
KEPT_SHARE = 0.7


def correct(write: SessionWrite, states: RecordStates, given: Mapping[int, Record]) -> None:
    """Replace the records at these positions for good. The caller then saves `states`."""
    _replace(write, states, given)
    earlier_texts.forget(write, given)


def replace_by_import(write: SessionWrite, states: RecordStates, given: Mapping[int, Record], number: int) -> None:
    """As `correct`, until that import is undone."""
    kept, brought_by = earlier_texts.of_records(write, given), imports.brought_by(write, given)
    replaced = _replace(write, states, given).items()
    earlier_texts.keep(
        write, ((at, other, text) for at, text in replaced for other in {*brought_by[at]} - {*kept[at], number})
    )


def keep_variants(write: SessionWrite, states: RecordStates, given: Mapping[int, Record], number: int) -> None:
    """A file changes no stored record. Its own details are kept in case the imports before it are undone."""
    stored, kept = records.by_position(write, given), earlier_texts.of_records(write, given)
    # Other wording means that the record was corrected since the file was written.
    new = [at for at in given if number not in kept[at] and _wording(given[at]) == _wording(stored[at])]
    states.load(new)
    scored = scores.by_record(write, new)
    earlier_texts.keep(write, ((at, number, Text(given[at], states[at].text_number, scored[at], 0)) for at in new))


def undo_import(write: SessionWrite, states: RecordStates, number: int, staying: Mapping[int, Collection[int]]) -> None:
    """Each record gets the content that the latest of its other imports gave it. `staying` has those, by position."""
    earlier_texts.forget(write, staying, number)
    # An import with no earlier text agrees with the present one.
    kept = {at: texts for at, texts in earlier_texts.of_records(write, staying).items() if {*staying[at]} <= {*texts}}
    latest = {at: next(iter(texts)) for at, texts in kept.items()}
    _replace(write, states, {at: kept[at][other].record for at, other in latest.items()})
    for other in {*latest.values()}:
        earlier_texts.forget(write, [at for at in latest if latest[at] == other], other)


def is_replaced(before: str, after: str) -> bool:
    """Of a title or an abstract: whether a reading of the old one says nothing of the new."""
    old, new = set(words(before)), set(words(after))
    return bool(new) and len(old & new) < KEPT_SHARE * len(old)


def _replace(write: SessionWrite, states: RecordStates, given: Mapping[int, Record]) -> dict[int, Text]:
    """Readings, scores and duplicates belong to a text, so they leave and return with it. Returns the old texts."""
    stored = records.by_position(write, given)
    changed = {position: record for position, record in given.items() if record != stored[position]}
    if not changed:
        return {}
    states.load(changed)
    records.replace(write, changed)
    scored, earlier = scores.by_record(write, changed), earlier_texts.of_records(write, changed)
    old = {at: Text(stored[at], states[at].text_number, scored[at], write.version) for at in changed}
    for at, new in changed.items():
        known = sorted([old[at], *earlier[at].values()], key=lambda text: text.record != new)
        same = (text.text_number for text in known if not _reads_differently(text.record, new))
        states[at].has_abstract, states[at].text_number = bool(new.abstract.strip()), next(same, write.version)
    reworded = {at: new for at, new in changed.items() if _wording(new) != _wording(stored[at])}
    scores.remove_records(write, reworded)
    back = (
        (at, text.scores)
        for at, new in reworded.items()
        for text in reversed(earlier[at].values())
        if _wording(text.record) == _wording(new)
    )
    scores.put_back(write, dict(back))
    # A record corrected into what may be another paper must not stay hidden behind its old group.
    in_doubt = [at for at in changed if not is_same_paper(changed[at], stored[at], as_correction=True)]
    left = {at: other for at in in_doubt if (other := states.split(at)) is not None}
    pairs.doubt_again(write, {(max(pair), min(pair)) for pair in left.items()})
    _rejoin(
        write,
        states,
        [
            (at, text.left_group)
            for at in in_doubt
            for text in earlier[at].values()
            if text.left_group is not None and is_same_paper(changed[at], text.record, as_correction=True)
        ],
    )
    return {at: text._replace(left_group=left.get(at)) for at, text in old.items()}


def _rejoin(write: SessionWrite, states: RecordStates, parted: Sequence[pairs.Pair]) -> None:
    """Unless someone has decided on the pair meanwhile."""
    for pair in pairs.end_doubts(write, parted):
        states.load(pair)
        states.merge(*pair)


def _reads_differently(before: Record, after: Record) -> bool:
    return is_replaced(before.title, after.title) or is_replaced(before.abstract, after.abstract)


def _wording(record: Record) -> list[str]:
    return [*words(f"{record.title} {record.abstract}")]
