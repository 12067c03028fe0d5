"""Free-text criteria, divided into the parts that the model is asked about."""

import re
from dataclasses import dataclass

# Each one lengthens every answer.
MOST_CRITERIA = 20
_NUMBER = r"(?:\(?\d{1,2}\)|\([a-z]\)|\([ivx]+\))"
_BULLET = re.compile(rf"^(?:[-*•–]|\d{{1,2}}\.|{_NUMBER})\s+")
# Three letters before the full stop, so that "e.g." and "1." end nothing.
_SENTENCE_END = r"(?:(?<=[^\W\d_]{3}[.?])|(?<=\)[.?]))\s+(?=[A-Z])|(?<=[。？])"
_CLAUSE_END = rf"(?:(?<=[:;,])|(?<=[;,] and)|(?<=[;,] or)) (?={_NUMBER} )"
# Where a part may start, finest first: sentences and numbered clauses, lines, paragraphs.
_STARTS = (
    re.compile(rf"\n|{_SENTENCE_END}|{_CLAUSE_END}"),
    re.compile(r"\n"),
    re.compile(r"\n\s*\n"),
)
_HEADING = re.compile(r".*[:：]|\W*(?:in|ex)clusion(?: criteria)?\W*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Criteria:
    # All the text, with `[c1]` and so on in front of the criteria. Headings stay, as they tell an exclusion apart.
    marked: str
    by_key: dict[str, str]


def divide(text: str) -> Criteria:
    for start in _STARTS:
        parts = [" ".join(part.split()) for part in start.split(text) if part.strip()]
        if len((criteria := _marked(parts)).by_key) <= MOST_CRITERIA:
            return criteria
    step = -(-len(parts) // MOST_CRITERIA)
    return _marked([" ".join(parts[at : at + step]) for at in range(0, len(parts), step)])


def _marked(parts: list[str]) -> Criteria:
    lines, by_key = [], dict[str, str]()
    for part in parts:
        if _HEADING.fullmatch(part):
            lines.append(part)
        else:
            key = f"c{len(by_key) + 1}"
            by_key[key] = _BULLET.sub("", part)
            lines.append(f"[{key}] {part}")
    return Criteria("\n".join(lines), by_key)
