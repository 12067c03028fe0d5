"""Whether a text has all the words that someone typed."""

from collections.abc import Sequence

from evisift.internal.text.terms import folded, words


class Query:
    def __init__(self, typed: str) -> None:
        self._words = set(words(typed))
        # Signs alone, such as "%", are looked for as they are.
        self._signs = "" if self._words else typed.strip()

    def is_in(self, parts: Sequence[str]) -> bool:
        if not self._words:
            return any(self._signs in part for part in parts)
        text = folded(" ".join(parts))
        # Most texts fail the quick look, and are never split.
        return all(word in text for word in self._words) and self._words.issubset(text.split())
