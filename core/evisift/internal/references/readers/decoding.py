"""From the bytes of a file to its text."""

import gzip
import io
import re
import zlib

import chardet

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError

# The limit for one file, packed or unpacked. Reading holds all of it in memory.
FILE_BYTES = 2**30
# Real exports pack 3 to 30 times. A file that unpacks to less than the floor may have any ratio.
PACKING_RATIO = 200
_PACKING_FLOOR = 32 * 2**20

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# Windows' Western, Cyrillic, Chinese, Japanese and Korean. With more to choose from, chardet misreads Western text.
_CODE_PAGES = ["cp1252", "cp1251", "gb18030", "big5hkscs", "cp932", "cp949"]
_WITHOUT_CONTROLS = re.compile(rb"[^\0-\x08\x0e-\x1f]{24,}")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_UNDECODABLE = (
    "is not text, is in an unknown encoding, mixes two, or is cut short inside a character. "
    "Export it again, or give the files that it was joined from one by one"
)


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
    found = chardet.detect(content, max_bytes=FILE_BYTES, include_encodings=_UNICODE + _CODE_PAGES)
    # chardet names no encoding for a short text that has a control character and is not UTF-8.
    encoding, kind = found["encoding"] or "Windows-1252", found["mime_type"]
    if content.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise unreadable("is an RTF document, or an old or password-protected Office file. Save it as .xlsx or CSV")
    if not found["encoding"] and kind != "application/octet-stream":
        raise unreadable(f"is not text but {kind}. If it is an archive, unpack it. Or export the references as RIS")
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeError:
        raise unreadable(_UNDECODABLE) from None
    if encoding.lower().startswith("utf-16") and ("\ufffe" in text or _holds_narrow_text(content)):
        raise unreadable(_UNDECODABLE)
    warnings = []
    if text.count("\0", 0, 4096) > 8:
        raise unreadable("is not a text file. Export the references as RIS or CSV")
    if encoding.lower() not in _UNICODE and not text.isascii():
        warnings.append(f"It is not UTF-8, so it was read as {encoding}. If letters look wrong, save it as UTF-8.")
    if "\0" in text:
        text = text.replace("\0", "")
        warnings.append("NUL characters were removed.")
    # Where lines end in LF, a CR inside a quoted cell is the user's own text.
    if "\r" in text[: text.find("\n") + 1 or None]:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Text that was saved from a terminal.
    return _COLOUR_CODE.sub("", text), warnings


def _holds_narrow_text(content: bytes) -> bool:
    """UTF-16 decodes almost any bytes, so a UTF-8 file that was joined on would pass for a line of Chinese."""
    return any(
        sum(map(run[1:-1].count, b" ,\n")) > 2 and len(run.decode(errors="ignore").encode()) > 0.9 * len(run)
        for run in _WITHOUT_CONTROLS.findall(content)
    )
