"""Earlier decisions, as label columns and the notes of other screening tools state them."""

import re

from evisift.internal.references.entries import Decision

_WORDS: dict[Decision, str] = {
    "include": "1 1.0 1,0 1.00 1,00 include included yes y true relevant accept accepted",
    "exclude": "0 0.0 0,0 0.00 0,00 exclude excluded no n false irrelevant not_relevant reject rejected",
    "maybe": "maybe unsure uncertain unclear ?",
}
_DECISIONS = {word: decision for decision, words in _WORDS.items() for word in words.split()}
_RAYYAN = re.compile(r"RAYYAN-INCLUSION: ?\{([^{}]*)\}")
_RAYYAN_VOTE = re.compile(r'(?:=>|:) ?"+(Included|Excluded|Maybe)"', re.IGNORECASE)
_ASREVIEW = re.compile(r"\bASReview_(relevant|irrelevant)\b")


def decision_of_label(label: str) -> Decision | None:
    """Not -1, which is "unseen" to ASReview and "exclude" to Abstrackr."""
    return _DECISIONS.get(label.strip().lower().replace(" ", "_").removeprefix("decision_"))


def decision_in_note(note: str) -> Decision | None:
    """Rayyan lists every reviewer's vote. Where they differ, the record is still open: a maybe."""
    if rayyan := _RAYYAN.search(note):
        votes = {decision_of_label(vote) for vote in _RAYYAN_VOTE.findall(rayyan[1])}
        return "maybe" if len(votes) > 1 else next(iter(votes), None)
    if asreview := _ASREVIEW.search(note):
        return decision_of_label(asreview[1])
    return None
