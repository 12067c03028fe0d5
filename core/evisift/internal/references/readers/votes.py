"""A record's votes as text, in two forms: a summary for people, and JSON with the reasons and notes."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict

import msgspec

from evisift.internal.references.entries import Decision, Vote
from evisift.internal.runtime import limits

_SUMMARISED = re.compile(
    rf"(?:(.{{1,{limits.ID_CHARS}}}?): )??(include|exclude|maybe|skip)(?: \((adjudication|machine)\))?(?:; |$)"
)


def label_of(votes: Sequence[Vote]) -> Decision | None:
    """What the votes come to, if they are enough. Where they differ, the record is still open: a maybe."""
    deciding = [vote for vote in votes if vote.adjudicating][-1:] or [vote for vote in votes if not vote.machine]
    decisions = {vote.decision for vote in deciding}
    return "maybe" if len(decisions) > 1 else next(iter(decisions), None)


def summary(votes: Sequence[Vote]) -> str:
    """Such as "ana: include; ben: exclude; cy: include (adjudication)"."""
    return "; ".join(
        f"{vote.reviewer}: " * bool(vote.reviewer)
        + vote.decision
        + (" (adjudication)" if vote.adjudicating else " (machine)" if vote.machine else "")
        for vote in votes
    )


def documents(votes: Sequence[Vote]) -> list[dict[str, object]]:
    return [{key: value for key, value in asdict(vote).items() if value or key == "reviewer"} for vote in votes]


def packed_votes(votes: Sequence[Vote]) -> str:
    return json.dumps(documents(votes), ensure_ascii=False)


def details(votes: Sequence[Vote]) -> str:
    """The JSON form, unless the summary says it all."""
    return "" if parse_votes(summary(votes)) == tuple(votes) else packed_votes(votes)


def parse_votes(text: str) -> tuple[Vote, ...] | None:
    """Reads either form. None if the text is neither."""
    try:
        return msgspec.convert(
            json.loads(text) if text.startswith(("[{", "[]")) else _summarised(text), tuple[Vote, ...]
        )
    except (ValueError, RecursionError):
        return None


def _summarised(text: str) -> list[dict[str, object]]:
    votes, at = [], 0
    while at < len(text):
        if not (found := _SUMMARISED.match(text, at)):
            raise ValueError(text)
        (reviewer, decision, kind), at = found.groups(""), found.end()
        kinds = {"adjudicating": kind == "adjudication", "machine": kind == "machine"}
        # The second release listed skips too.
        if decision != "skip":
            votes.append({"reviewer": reviewer, "decision": decision, **kinds})
    return votes
