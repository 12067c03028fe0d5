"""Checks the count of records against the numbers that a file prints between them, such as "Record #1 of 9"."""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Notice


class Numbering:
    def __init__(self) -> None:
        self._numbers = self._announced = self._line = 0

    def note(self, line: int, divider: re.Match[str]) -> None:
        """Reads the match's groups `number` and `total`, where it has them."""
        groups = divider.groupdict()
        if not groups.get("number"):
            return
        self._numbers, self._line = self._numbers + 1, line
        # Joined files each start at 1. A file that starts later is a selection, so its total does not apply.
        if int(groups["number"]) == 1:
            self._announced += int(groups.get("total") or 0)

    def check(self, found: int, *, all_numbered: bool) -> Iterator[Notice]:
        """Without `all_numbered`, records from a source that gives no numbers may stand among the others."""
        expected = max(self._numbers, self._announced)
        if found < expected or (all_numbered and 0 < expected < found):
            yield Notice(
                self._line,
                f"By its own numbering the file has {expected:,} record{'s' * (expected != 1)}, and the reader found "
                f"{found:,}. Check that it is not cut short or damaged",
            )
