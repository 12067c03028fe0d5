"""The lines of a text, without a second copy of it in memory."""

from collections.abc import Iterator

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
