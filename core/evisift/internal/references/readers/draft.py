"""One entry's fields, while a record is built from them."""

import json
import sys
from collections.abc import Callable
from typing import TypeVar

from evisift.internal.references.cells import split_author_line
from evisift.internal.references.entries import Field
from evisift.internal.references.markup import without_markup
from evisift.internal.references.readers import values
from evisift.internal.references.vocabulary import NOTE_PREFIX, Vocabulary

T = TypeVar("T")
# In these roles "NA" may be a real value, so it is not taken for a placeholder.
_LITERAL_ROLES = frozenset({"title", "record_id", "duplicate_of", "notes", "keywords", "authors"})
_PROSE_ROLES = frozenset({"title", "abstract", "keywords", "authors", "journal"})


class Draft:
    """Fields that are taken one role at a time. Those left over become the record's extra fields."""

    def __init__(self, fields: list[Field], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        # Whether evisift wrote the record, whatever program has saved it since.
        self.is_ours = vocabulary.verbatim or any(name == f"{NOTE_PREFIX}record_id" for name, _ in fields)
        self._left: dict[int, Field] = {}
        self._candidates: dict[str, list[tuple[int, int]]] = {}
        for position, field in enumerate(fields):
            if not (text := field[1].strip()):
                continue
            if meaning := vocabulary.meaning(field[0]):
                if vocabulary.has_markup and meaning.role in _PROSE_ROLES and (plain := without_markup(text)) != text:
                    if not (text := plain):
                        continue
                    field = field[0], plain
                if not (vocabulary.verbatim or meaning.role in _LITERAL_ROLES) and values.is_placeholder(text):
                    continue
                self._candidates.setdefault(meaning.role, []).append((meaning.precedence, position))
            self._left[position] = field

    def has(self, role: str) -> bool:
        return role in self._candidates

    def texts(self, role: str) -> list[tuple[int, str]]:
        """The position and text of each field that is left in this role, best first."""
        return [(at, self._left[at][1]) for at in self._positions(role)]

    def field(self, position: int) -> Field:
        return self._left[position]

    def drop(self, position: int) -> None:
        del self._left[position]

    def _positions(self, role: str) -> list[int]:
        return [position for _, position in sorted(self._candidates.get(role, ())) if position in self._left]

    def take_parsed(self, role: str, parse: Callable[[str], T | None]) -> T | None:
        if role not in self._candidates:
            return None
        for position in self._positions(role):
            text = self._left[position][1]
            if (value := parse(text)) is not None:
                # A full date says more than its year, so it stays as well.
                if role != "year" or value in (text, values.number(text.strip("/ "))):
                    del self._left[position]
                return value
        return None

    def take(self, role: str, tidy: Callable[[str], str] = str) -> str:
        return (
            self.take_parsed(role, str if self._vocabulary.verbatim else lambda text: tidy(text.strip()) or None) or ""
        )

    def take_all(self, role: str, *, from_every_name: bool = False) -> tuple[str, ...]:
        candidates = self._candidates.get(role, [])
        best = min(candidates, default=(0, 0))[0]
        return tuple(self._left.pop(at)[1] for precedence, at in candidates if from_every_name or precedence == best)

    def take_authors(self) -> tuple[str, ...]:
        lines = self.take_all("authors")
        return lines if self._vocabulary.verbatim else tuple(name for line in lines for name in split_author_line(line))

    def links(self) -> list[str]:
        """The fields that may name the paper's DOI or PubMed id among other things. They stay as extra fields."""
        if self._vocabulary.verbatim:
            return []
        links = [self._left[at][1] for role in ("links", "doi") for at in self._positions(role)]
        # A longer note may be about another paper, such as an erratum.
        notes = (self._left[at][1] for at in self._positions("remarks"))
        return links + [part for note in notes for part in values.identifiers_in(note)]

    def take_abstract(self) -> str:
        """Joins the parts under the best-ranked name, leaving out any that are only a copyright notice."""
        positions = self._positions("abstract")
        if len(positions) > 1:
            positions = [at for at in positions if not values.is_copyright_notice(self._left[at][1])] or positions
        if not positions:
            return ""
        name = self._left[positions[0]][0]
        parts = [self._left.pop(at)[1] for at in positions if self._left[at][0] == name]
        return " ".join(dict.fromkeys(parts))

    def take_page_range(self) -> str:
        if not (first := self.take("first_page")):
            return ""
        last = "" if "-" in first else self.take("last_page")
        return f"{first}-{last}" if last and last != first else first

    def rest(self) -> tuple[Field, ...]:
        packed = set(self._positions("extra_fields"))
        rest: list[Field] = []
        for position, (name, text) in self._left.items():
            if position in packed and (unpacked := _unpacked(text)) is not None:
                rest += unpacked
            else:
                rest.append((sys.intern(self._vocabulary.extra_name(name)), text))
        return tuple(rest)


def packed_fields(fields: list[Field]) -> str:
    """Extra fields as one text, for those that have no column or tag of their own."""
    return json.dumps([{"name": name, "value": value} for name, value in fields], ensure_ascii=False) if fields else ""


def _unpacked(text: str) -> list[Field] | None:
    try:
        fields = [(field["name"], field["value"]) for field in json.loads(text)]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return fields if all(isinstance(part, str) for field in fields for part in field) else None
