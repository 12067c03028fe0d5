"""Whether a text has all the words that someone typed."""

from collections.abc import Sequence

from evisift.internal.text.terms import UNSPACED, folded, words


class Query:
    def __init__(self, typed: str) -> None:
        every = set(words(typed))
        # Where no spaces part the words, one may be cut differently in the text.
        self._fragments = {word for word in every if UNSPACED.search(word)}
        self._words = every - self._fragments
        self.longest_word = max(sorted(self._words), key=len, default="")
        # Signs alone, such as "%", are looked for as they are.
        self._signs = "" if every else typed.strip()

    def is_in(self, parts: Sequence[str]) -> bool:
        if not (self._words or self._fragments):
            return any(self._signs in part for part in parts)
        text = folded(" ".join(parts))
        if self._fragments and not all(map(text.replace(" ", "").__contains__, self._fragments)):
            return False
        # Most texts fail the quick look, and are never split.
        return all(word in text for word in self._words) and self._words.issubset(text.split())
