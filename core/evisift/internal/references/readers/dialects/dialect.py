"""What tagged.py must know of a format."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from evisift.internal.references.entries import Field
from evisift.internal.references.vocabulary import Vocabulary

_NOTHING = re.compile(r"(?!)")


@dataclass(frozen=True, kw_only=True)
class Dialect:
    # Finds a line that only this format has.
    sign: re.Pattern[str]
    # Matches the start of a line that surely starts a field. The last group that matched is the tag.
    tag: re.Pattern[str]
    vocabulary: Vocabulary
    # The same for any other tag. In an abstract, such a line may be text.
    unknown_tag: re.Pattern[str] = _NOTHING
    renamed: Mapping[str, str] = field(default_factory=dict)
    # Tags that a record has once, so that a second one starts the next record.
    once: frozenset[str] = frozenset()
    # Tags whose untagged lines are further values, where others' are the same value wrapped.
    one_value_a_line: frozenset[str] = frozenset()
    # The tag that every record must end with.
    end: str = ""
    # Tags of the file, not of a record.
    framing: frozenset[str] = frozenset()
    # Matches a whole line that stands between records. It may give the next one's `number`, and their `total`.
    divider: re.Pattern[str] = _NOTHING
    # The name for a line with no tag at the top of a record.
    headline: str = ""
    # Rewrites a record's fields, where one holds more or less than a part of the record.
    interpret: Callable[[list[Field]], Iterable[Field]] = list
