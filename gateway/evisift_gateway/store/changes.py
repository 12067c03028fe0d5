"""The changes of a session's question and criteria."""

import re
from itertools import groupby
from operator import attrgetter

from evisift.internal.store.schema import changes
from evisift_gateway.store.transactions import SessionView, SessionWrite

_FIELDS = "question", "criteria"
_MEANINGFUL = re.compile(r"(?<=\d)[.,](?=\d)|(?<![^\W\d])[–-](?=\d)|[^\s.,;:!?'\"()\[\]*_‘’“”–—•…，。、；：？！-]")


def note(write: SessionWrite, wording_only: bool) -> None:
    """Those that this write makes. Unless they only reword, the session's criteria get another number."""
    session = write.session
    when = {"version": write.version, "create_time": write.now, "criteria_number": session.criteria_number}
    old, new = {field: getattr(session, field) for field in _FIELDS}, {field: write.changes[field] for field in _FIELDS}
    if session.vote_count and _meaning(old) != _meaning(new):
        unused = session.criteria_number if wording_only else write.version
        write.changes["criteria_number"] = _earlier_numbers(write, old).get(_meaning(new), unused)
    for field in _FIELDS:
        if old[field] != new[field]:
            write.insert(changes, [{**when, "field": field, "old_text": old[field], "new_text": new[field]}])


def _earlier_numbers(view: SessionView, present: dict[str, str]) -> dict[str, int]:
    """By meaning. Going back to earlier criteria restores the readings that were made under them."""
    numbers, texts = dict[str, int](), dict(present)
    for _, rows in groupby(reversed(view.rows(changes)), attrgetter("version")):
        for row in rows:
            texts[row.field] = row.old_text
        numbers.setdefault(_meaning(texts), row.criteria_number)
    return numbers


def _meaning(texts: dict[str, str]) -> str:
    """Without case, spaces and punctuation. Signs such as < stay, and so do those of -1.5."""
    return "\n".join("".join(_MEANINGFUL.findall(texts[field].casefold())) for field in _FIELDS)
