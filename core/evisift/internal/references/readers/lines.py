"""The lines and entries of a text, one at a time, without a second copy of it in memory."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

_PIECE_CHARS = 2**20


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without trailing space, or the byte order mark that joining two files leaves behind."""
    start, number = 0, 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_CHARS)
        end = len(text) if end < 0 else end
        for line in text[start:end].replace("\ufeff", "").split("\n"):
            number += 1
            yield number, line.rstrip()
        start = end + 1


def numbered_spans(text: str, opening: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str], int]]:
    """For each match of `opening`: its line, the match, and where the next one starts or the text ends."""
    line, counted = 1, 0
    for found, following in pairwise(chain(opening.finditer(text), [None])):
        if found:
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            yield line, found, following.start() if following else len(text)
