"""Abstrackr's table of labels, which has a column for each reviewer."""

import re

from evisift.internal.references.entries import Decision, Field, Vote
from evisift.internal.references.readers.values import number
from evisift.internal.references.readers.votes import label_of, packed_votes
from evisift.internal.references.vocabulary import heading_key

# A row of its own. The records under it have no cells for labels.
UNLABELLED = "citations that are not yet labeled by anyone"
UNKNOWN_MARK = "A reviewer's label that is not 1, -1, 0 or o was not taken as a vote"
# The second release asked people to add a column `label`.
_NO_REVIEWERS = "internalid sourceid pubmedid keywords abstract title journal authors tags labeledat label year"
_DECISIONS: dict[str, Decision] = {"1": "include", "-1": "exclude", "0": "maybe"}
# The first is "not seen", and the second "no consensus".
_UNDECIDED = ("o", "x")
_NOTES = re.compile(r"([\w/]+) notes \((.+)\)", re.IGNORECASE)
_LONGEST_MARK = 12


def is_header(headings: list[str]) -> bool:
    return {"internalid", "consensus"} <= set(map(heading_key, headings))


def with_votes(fields: list[Field]) -> tuple[list[Field], bool]:
    """A row's fields, with the reviewers' columns as one field of votes, and whether all their labels were known."""
    cells = {
        name: _mark(text)
        for name, text in fields
        if not (heading_key(name) in _NO_REVIEWERS.split() or _NOTES.fullmatch(name))
    }
    marks = {name: mark for name, mark in cells.items() if mark in (*_DECISIONS, *_UNDECIDED)}
    notes: dict[str, list[str]] = {name: [] for name, mark in marks.items() if mark in _DECISIONS}
    rest = []
    for name, text in fields:
        if (found := _NOTES.fullmatch(name)) and found[2] in notes and text.strip():
            notes[found[2]].append(text if found[1].lower() == "general" else f"{found[1]}: {text}")
        elif name not in marks:
            rest.append((name, text))
    said = [Vote(name, _DECISIONS[marks[name]], note="\n".join(notes[name])) for name in notes]
    votes = [vote for vote in said if heading_key(vote.reviewer) != "consensus"]
    # Abstrackr also fills in the consensus by itself, wherever the reviewers agree.
    settling = [vote for vote in said if vote not in votes and vote.decision not in ("maybe", label_of(votes))]
    votes += [Vote("consensus", vote.decision, adjudicating=bool(votes)) for vote in settling]
    are_known = not any(0 < len(mark) <= _LONGEST_MARK for name, mark in cells.items() if name not in marks)
    return [*rest, ("votes", packed_votes(votes))], are_known


def _mark(cell: str) -> str:
    text = cell.strip().lower().replace("−", "-")
    return "-" * text.startswith("-") + number(text.removeprefix("-"))
