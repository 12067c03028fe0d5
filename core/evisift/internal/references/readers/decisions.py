"""What a file says of a record's screening: its label, and each reviewer's vote. The later tool's word wins."""

import re
from collections.abc import Generator
from dataclasses import replace

from evisift.internal.references.entries import Decision, Entry, Notice, Vote
from evisift.internal.references.readers.draft import Draft
from evisift.internal.references.readers.values import number
from evisift.internal.references.readers.votes import label_of, parse_votes, summary
from evisift.internal.references.vocabulary import heading_key
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError

SCREENING_ROLES = ("label", "asreview_label", "votes", "vote_details", "rayyan_votes", "notes")
_WORDS: dict[Decision, str] = {
    # CoLRev's states after the prescreen, also an exclusion on the full text, passed on title and abstract.
    "include": "1 include included yes y true relevant accept accepted in rev_prescreen_included "
    "pdf_needs_manual_retrieval pdf_imported pdf_not_available pdf_needs_manual_preparation pdf_prepared "
    "rev_excluded rev_included rev_synthesized",
    "exclude": "0 exclude excluded no n false irrelevant not_relevant reject rejected out rev_prescreen_excluded",
    "maybe": "maybe unsure uncertain unclear ?",
}
_DECISIONS = {word: decision for decision, words in _WORDS.items() for word in words.split()}
_COLREV_UNDECIDED = ("todo", "md_")
# Our plug-in for CoLRev gives this reason to the records that nobody read.
_COLREV_UNREAD = "unread after evisift stop"
_UNKNOWN_LABEL = "A label that is not 1, 0, include, exclude, maybe, yes or no was not taken as a decision"
_EDITED_COPY = "The columns 'label' and 'included' differ, so 'label' was taken, unless it is empty"
_UNREAD_VOTES = "Some of Rayyan's votes are cut short or in an unknown form, and were not taken as decisions"
_OVERRULED = "ASReview's label differs from an earlier one in the file, and was taken"


def decision_of_label(label: str) -> Decision | None:
    """Not -1, which is "unseen" to ASReview and "exclude" to Abstrackr."""
    return _DECISIONS.get(number(label.strip()).lower().removesuffix(".").replace(" ", "_").removeprefix("decision_"))


def two_labels(line: int, one: str, other: str) -> InvalidInputError:
    return InvalidInputError(
        f"has two labels that differ on line {line}: {one[:200]} and {other[:200]}. It does not show which is the "
        "later. Remove or rename one.",
        reason="AMBIGUOUS_FILE",
    )


def screened(entry: Entry, draft: Draft) -> Generator[Notice, None, Entry]:
    """Returns the entry with what the draft's fields say of its screening."""
    is_ours, later = draft.is_ours, _take_asreview_vote(draft)
    labels = {at: decision for at, text in draft.texts("label") if (decision := decision_of_label(text))}
    first = next(iter(labels), None)
    label = None if first is None else labels[first]
    unread = draft.texts("asreview_label") + ([] if labels or later else draft.texts("label"))
    if any(not (decision_of_label(text) or text.lower().startswith(_COLREV_UNDECIDED)) for _, text in unread):
        yield Notice(entry.line, _UNKNOWN_LABEL)
    said = {at: "{!r} is {!r}".format(*draft.field(at)) for at in labels}
    # A data set may give the label of each stage of its review, and those are meant to differ.
    rivals = [
        at for at in labels if labels[at] != label and heading_key(draft.field(at)[0]) != "labelabstractscreening"
    ]
    if first is not None and not later:
        if is_ours and (rivals or draft.field(first)[0] == "included"):
            yield Notice(entry.line, _EDITED_COPY)
        elif rivals:
            raise two_labels(entry.line, said[first], said[rivals[0]])
    for at in labels:
        # CoLRev's state says more than its label, so it stays as well.
        if (at == first or is_ours) and draft.field(at)[0] != "colrev_status":
            draft.drop(at)

    entry = _with_votes(replace(entry, decision=label), draft, next(iter(said.values()), ""))
    if draft.texts("rayyan_votes"):
        yield Notice(entry.line, _UNREAD_VOTES)
    # Our RIS repeats its label for ASReview, and that copy is no later word.
    if later and not (is_ours and label and later == Vote("", label)):
        if entry.decision not in (None, "maybe", later.decision):
            yield Notice(entry.line, _OVERRULED)
        entry = with_later_vote(entry, later)
    return entry


def with_later_vote(entry: Entry, later: Vote) -> Entry:
    """It replaces a label that one reader gave. The votes of a team stay, for their agreement, and it settles them."""
    votes, people = entry.votes, sum(not vote.machine for vote in entry.votes)
    if not votes or (people < 2 and later.decision != "maybe" and entry.decision not in (None, later.decision)):
        note = later.note or (entry.note if entry.decision in (None, later.decision) else "")
        return replace(entry, decision=later.decision, note=note, votes=(later,) * bool(later.reviewer))
    if later.decision != entry.decision:
        votes = (*votes, replace(later, adjudicating=people > 1 and later.decision != "maybe"))
    elif later.reviewer not in ("", *(vote.reviewer for vote in votes)):
        votes = (*votes, later)
    elif later.note:
        votes = (*votes[:-1], replace(votes[-1], note=f"{votes[-1].note}\n{later.note}".strip()))
    return replace(entry, decision=later.decision, votes=votes)


def _take_asreview_vote(draft: Draft) -> Vote | None:
    decision = draft.take_parsed("asreview_label", decision_of_label)
    if not decision and draft.has("asreview_ranking"):
        # ASReview 1 writes over the column `included`, with -1 or nothing for a record that is unseen.
        for at, text in draft.texts("label"):
            if draft.field(at)[0].lower() == "included" and ((decision := decision_of_label(text)) or text == "-1"):
                draft.drop(at)
    return Vote(draft.take("asreview_user"), decision, note=_take_note(draft, "asreview_note")) if decision else None


def _with_votes(entry: Entry, draft: Draft, label_said: str) -> Entry:
    label, note, is_ours = entry.decision, _take_note(draft, "notes"), draft.is_ours
    votes = _take_listed_votes(draft, note)
    if rayyan := draft.take_parsed("rayyan_votes", parse_votes):
        # Our exports hold none of Rayyan's notes, so in a file of ours they came later.
        label, again = None if is_ours else label, {"", *(vote.reviewer for vote in rayyan)}
        votes = (*(vote for vote in votes if vote.reviewer not in again and not vote.adjudicating), *rayyan)
    settled = label_of(votes)
    if votes and label and label != settled:
        if not is_ours and settled != "maybe":
            raise two_labels(entry.line, label_said, f"the votes are {summary(votes)!r}")
        return with_later_vote(replace(entry, decision=settled, note=note, votes=votes), Vote("", label, note=note))
    if votes:
        # We write no label for a record that still waits for a vote.
        label = None if is_ours and not rayyan and not label else settled
        is_bare = label and votes == (Vote("", label),)
        return replace(entry, decision=label, note=note, votes=() if is_bare else votes)
    note = note or (_take_note(draft, "label_notes") if label else "")
    if label == "exclude" and (reason := draft.take("reasons")):
        if reason == _COLREV_UNREAD:
            return replace(entry, decision=None, note=note)
        return replace(entry, note=note, votes=(Vote("", label, (reason,), note),))
    return replace(entry, note=note)


def _take_listed_votes(draft: Draft, notes: str) -> tuple[Vote, ...]:
    detailed = draft.take_parsed("vote_details", parse_votes)
    for at, text in draft.texts("votes"):
        if detailed and text.split() == summary(detailed).split():
            draft.drop(at)
            return detailed
    votes = draft.take_parsed("votes", parse_votes) or detailed or ()
    if not (votes and notes) or any(vote.note or vote.reasons for vote in votes):
        return votes
    # The second release gave reasons and notes only among the notes, each after its reviewer's name.
    names = "|".join(re.escape(vote.reviewer) for vote in votes)
    _, *pieces = re.split(rf"(?:\A|\n)({names}): ", notes)
    noted = dict(zip(pieces[::2], pieces[1::2], strict=True))
    return tuple(replace(vote, note=noted.get(vote.reviewer, "")) for vote in votes)


def _take_note(draft: Draft, role: str) -> str:
    """A note too long for a vote stays an extra field."""
    return draft.take_parsed(role, lambda text: text if len(text) <= limits.NOTE_CHARS else None) or ""
