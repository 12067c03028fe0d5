"""A stop's fingerprint: a digest of all that it rests on, whose start is the last sentence of its statement.

Published papers quote these, so what goes into one must never change.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from evisift.internal.session.stops import StopClaim, StopProof

_SENTENCE = " The stop's fingerprint is {}."
_AT_END = re.compile(r" The stop's fingerprint is ([0-9a-f-]+)\.$")
_RECORD_FIELDS = "record_id", "title", "abstract", "keywords", "authors", "year", "journal", "volume", "issue", "pages"
_VOTE_FIELDS = (
    *("position", "decision", "adjudicating", "note", "reasons", "version", "create_time", "cast_time", "machine"),
    *("keep_adjudication", "import_number", "second_reading", "criteria_number", "text_number", "bare_title"),
)


def digest_of(parts: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(json.dumps(part, sort_keys=True).encode())
    return digest.hexdigest()


def record_digest(record: Any) -> str:
    """Of a Record or an archive's line. Its extra fields do not count, since no reviewer is shown them."""
    return digest_of([[getattr(record, name) for name in (*_RECORD_FIELDS, "doi", "pmid")]])[:32]


def name_digest(reviewer: str, salt: str) -> str:
    """Renaming a reviewer erases the salt. The digest stays, and can then confirm no guess at their old name."""
    return digest_of([salt, reviewer])[:32]


def stop_digest(
    proof: StopProof, create_time: int, votes_per_record: int, record_digests: Iterable[str], votes: Sequence[Any]
) -> str:
    """`votes` are the archive's lines up to the stop's version."""
    # Without defaults, so that a later release may add fields.
    said = proof.model_dump(mode="json", exclude_defaults=True)
    said["claim"]["statement"] = wording(proof.claim)
    logged = ([number, *(getattr(vote, name) for name in _VOTE_FIELDS)] for number, vote in _numbered(votes))
    return digest_of(chain([said, create_time, votes_per_record], record_digests, logged))


def second_release_digest(claim: StopClaim, record_ids: Sequence[str], votes: Sequence[Any]) -> str:
    """All that the stops of that release have. Each vote gives its decision as a number."""
    logged = (
        [record_ids[vote.position], number, vote.decision, vote.adjudicating] for number, vote in _numbered(votes)
    )
    return digest_of(chain([[claim.statement, claim.question, claim.criteria]], logged))


def _numbered(votes: Sequence[Any]) -> Iterator[tuple[int, Any]]:
    """Each vote after its reviewer's number, which a new name does not change."""
    numbers: dict[str, int] = {}
    return ((numbers.setdefault(vote.reviewer, len(numbers)), vote) for vote in votes)


def shortened(digest: str) -> str:
    return "-".join(digest[start : start + 5] for start in range(0, 20, 5))


def with_fingerprint(claim: StopClaim, digest: str) -> StopClaim:
    return claim.model_copy(update={"statement": claim.statement + _SENTENCE.format(shortened(digest))})


def fingerprint(claim: StopClaim) -> str:
    """Empty for a stop of the second release."""
    return found[1] if (found := _AT_END.search(claim.statement)) else ""


def wording(claim: StopClaim) -> str:
    """The statement without its fingerprint."""
    return _AT_END.sub("", claim.statement)
