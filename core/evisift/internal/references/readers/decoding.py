"""From the bytes of a file to its text."""

import gzip
import io
import math
import zlib

from charset_normalizer import CharsetMatch, from_bytes

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError

# Of one file, packed or unpacked. Reading holds all of it in memory.
FILE_BYTES = 2**30
# Real exports pack 3 to 30 times. Up to the floor, any ratio passes.
PACKING_RATIO = 200
_PACKING_FLOOR = 32 * 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
# Past this, Windows-1252 is another encoding misread. The usual 0.2 would refuse "12·5 (9·1–15·3)".
_MOST_NOISE = 2.0
_ARCHIVE = "is an archive. Unpack it, and give the files that it holds"
_NOT_TEXT = {
    b"%PDF": "is a PDF. Export the references as RIS or CSV",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as .xlsx or CSV",
    b"SQLite format": "is a database. Export the references as RIS or CSV",
    b"{\\rtf": "is an RTF document. Export the references as plain text",
    b"7z\xbc\xaf": _ARCHIVE,
    b"Rar!\x1a": _ARCHIVE,
    b"\xfd7zXZ": _ARCHIVE,
    b"BZh91AY": _ARCHIVE,
    b"\x28\xb5\x2f\xfd": _ARCHIVE,
    b"\x1f\x8b": _ARCHIVE,
}


def unreadable(cause: str) -> InvalidInputError:
    """`cause` continues a sentence that starts with the file's name."""
    return InvalidInputError(f"{cause}.", reason="UNREADABLE_FILE")


def check_size(size: int) -> None:
    limits.check("", size, FILE_BYTES, "bytes", "Split it into several files.")


def check_count(count: int) -> None:
    """Counting is far quicker than reading, so a file with too many is refused before any is read."""
    limits.check("", count, limits.RECORDS_PER_SESSION, "entries or more", "Split it into several files.")


def unpacked_limit(packed_size: int) -> int:
    return min(FILE_BYTES, max(_PACKING_FLOOR, PACKING_RATIO * packed_size))


def unpacks_too_far(limit: int) -> InvalidInputError:
    return InvalidInputError(
        f"unpacks to more than {limit:,} bytes. The limit is {PACKING_RATIO} times the packed size, "
        f"up to {FILE_BYTES:,}. Unpack it or split it.",
        reason="LIMIT_EXCEEDED",
    )


def gunzipped(content: bytes) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content
    packed, unpacked = io.BytesIO(content), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            while piece := stream.read(2**20):
                unpacked.write(piece)
                if unpacked.tell() > (limit := unpacked_limit(packed.tell())):
                    raise unpacks_too_far(limit)
    except (OSError, EOFError, zlib.error):
        raise unreadable("is a gzip file that is damaged or cut short. Fetch it again") from None
    return unpacked.getvalue()


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, with plain line ends, and warnings about what had to be assumed."""
    for signature, cause in _NOT_TEXT.items():
        if content.startswith(signature):
            raise unreadable(cause)
    if content[257:263] in (b"ustar\0", b"ustar "):
        raise unreadable(_ARCHIVE)
    readings = from_bytes(content, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    decoded = max(readings, key=_preference, default=None)
    if decoded is None or (decoded.encoding == "cp1252" and decoded.chaos > _MOST_NOISE):
        raise unreadable(
            "is in an encoding other than UTF-8, UTF-16, UTF-32 or Windows-1252, mixes two, or is cut short inside a "
            "character. Save it as UTF-8, or give the files that it was joined from"
        )
    text, warnings = str(decoded).lstrip("\ufeff").rstrip("\x1a\0"), []
    if decoded.encoding == "cp1252" and not text.isascii():
        warnings.append("It is not UTF-8, so it was read as Windows-1252. If accents look wrong, save it as UTF-8.")
    if not _is_text(text):
        raise unreadable("is not a text file. Export the references as RIS or CSV")
    if "\0" in text:
        text = text.replace("\0", "")
        warnings.append("NUL characters were removed.")
    # Where lines end in LF, a CR inside a quoted cell is the user's own text.
    if "\r" in text[: text.find("\n") + 1 or None]:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text, warnings


def _preference(reading: CharsetMatch) -> tuple[bool, ...]:
    """charset-normalizer's own favourite takes one UTF-8 abstract in thirty for something else."""
    return reading.bom, _is_text(str(reading)), reading.encoding == "utf_8", reading.encoding == "cp1252"


def _is_text(text: str) -> bool:
    return text.count("\0", 0, 4096) <= 8
