"""From the bytes of a file to its text."""

import codecs
import gzip
import io
import re
import zlib

from evisift.internal import limits
from evisift.internal.errors import InvalidInputError

# Of one file, packed or unpacked. Reading holds all of it in memory.
FILE_BYTES = 2**30
# Real exports pack 3 to 30 times. Up to the floor, any ratio passes.
PACKING_RATIO = 200
_PACKING_FLOOR = 32 * 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# The five bytes that Windows-1252 leaves undefined keep their Latin-1 meaning, as on Windows.
_WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding=["']([\w-]{1,30})""")


def unreadable(cause: str) -> InvalidInputError:
    """`cause` continues a sentence that starts with the file's name."""
    return InvalidInputError(f"{cause}.", reason="UNREADABLE_FILE")


def check_size(size: int) -> None:
    limits.check("", size, FILE_BYTES, "bytes", "Split it into several files.")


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
    # Tidied as bytes: one rare character makes every copy of the text two or four times as large.
    content, warnings = _narrowed(content)
    while content.startswith(codecs.BOM_UTF8):
        content = content.removeprefix(codecs.BOM_UTF8)
    content = content.rstrip(b"\x1a\0")
    if content.count(b"\0", 0, 4096) > 8:
        raise unreadable("is not a text file. Export the references as RIS or CSV")
    if b"\0" in content:
        content = content.replace(b"\0", b"")
        warnings.append("NUL characters were removed.")
    # Where lines end in LF, a CR inside a quoted cell is the user's own text.
    if b"\r" in content[: content.find(b"\n") + 1 or None]:
        content = content.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text, assumed = _decoded(content)
    return text, warnings + assumed


def _narrowed(content: bytes) -> tuple[bytes, list[str]]:
    """UTF-16 and UTF-32 as UTF-8. Anything else stays as it is."""
    if not (encoding := _wide_encoding(content)):
        return content, []
    try:
        return content.decode(encoding).encode(), []
    except UnicodeDecodeError:
        warning = f"Some bytes are not {encoding.upper()}, and were read as �."
        return content.decode(encoding, "replace").encode(), [warning]


def _decoded(content: bytes) -> tuple[str, list[str]]:
    try:
        return content.decode(), []
    except UnicodeDecodeError:
        pass
    if (declared := _DECLARED_ENCODING.match(content)) and not declared[1].lower().startswith((b"utf", b"unicode")):
        try:
            return content.decode(declared[1].decode()), []
        except (LookupError, ValueError):
            pass
    # Byte by byte, because files joined from two exports hold both encodings.
    text = content.decode(errors="surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    in_runs = sum(map(len, re.findall("[\udc80-\udcff]{3,}", text)))
    if in_runs > max(8, strays / 3):
        raise unreadable("is in an encoding other than UTF-8, UTF-16 or Windows-1252. Save it as UTF-8")
    text = _STRAY_BYTE.sub(lambda stray: _WINDOWS_1252[ord(stray[0]) - 0xDC00], text)
    return text, ["Bytes that are not UTF-8 were read as Windows-1252. If accents look wrong, save the file as UTF-8."]


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:1024]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
