"""The names that RenameReviewer has replaced, so that a file or a platform that still uses one adds no second reviewer.

A session keeps only their digests, each with the name that its reviewer has now. No archive holds them.
"""

from evisift.internal.session.fingerprints import name_digest
from evisift_gateway.store.transactions import SessionView, SessionWrite


def present_name(view: SessionView, reviewer: str) -> str:
    former: dict[str, str] = view.session.former_names
    return former.get(name_digest(reviewer, view.session.key), reviewer) if former else reviewer


def note(write: SessionWrite, reviewer: str, pseudonym: str) -> None:
    former = {digest: pseudonym if now == reviewer else now for digest, now in write.session.former_names.items()}
    former[name_digest(reviewer, write.session.key)] = pseudonym
    former.pop(name_digest(pseudonym, write.session.key), None)
    write.changes["former_names"] = former
