"""Text without the HTML and JATS that databases leave in it. A `<`, `>` or `&` that is no markup stays."""

import re
from html.entities import html5
from html.parser import HTMLParser

# These tags separate words, so each becomes a space.
_BLOCKS = frozenset(
    "p br div h1 h2 h3 h4 h5 h6 hr li ul ol dl dt dd table tbody thead tr td th blockquote sec section title label "  # noqa: SIM905
    "list list-item abstract abstracttext para simple-para section-title heading body html caption".split()
)
_UNSEEN = frozenset({"script", "style", "annotation", "annotation-xml"})
_KNOWN = _BLOCKS | _UNSEEN | frozenset(
    "a b i u em strong sub sup inf span font small italic bold underline sc scp img ext-link xref math".split()  # noqa: SIM905
)  # fmt: skip
# Every attribute has a value, unlike the words in "a<b and c>d".
_TAG = (
    r"""<(?P<end>/)?(?P<name>[A-Za-z][\w:.-]{0,40})(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*"""
    r"""(?(end)\s*|(?:\s*/|(?<=["'])\s+)?)>"""
)
_SIGN = re.compile(
    rf"{_TAG}|(?P<comment><!--[^<>]*-->)|&(?P<entity>#\d{{1,7}};|#[xX][\da-fA-F]{{1,6}};|\w{{2,32}};)|[<&]"
)
_CLOSED = re.compile(r"</([A-Za-z][\w:.-]{0,40})\s*>")
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_ESCAPED = {"<": "&lt;", "&": "&amp;"}


def without_markup(text: str) -> str:
    """Text that has none comes back as it is."""
    plain = _unmarked(text)
    # Crossref and others escape their markup once more.
    return _unmarked(plain) if plain != text and ("&" in plain or "</" in plain) else plain


def _unmarked(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    closed, marks = set(_CLOSED.findall(text)), 0

    def guarded(sign: re.Match[str]) -> str:
        nonlocal marks
        name, entity = sign["name"] or "", sign["entity"] or ""
        is_tag = name in closed or name.lower() in _KNOWN or (":" in name and name.islower())
        if is_tag or sign["comment"] or entity in html5 or entity.startswith("#"):
            marks += 1
            return sign[0]
        return _ESCAPED[sign[0][0]] + sign[0][1:]

    source = _SIGN.sub(guarded, _CDATA.sub("", text) if "<![CDATA[" in text else text)
    if not marks and "<![CDATA[" not in text:
        return text
    parser = _Text()
    parser.feed(source)
    parser.close()
    return " ".join("".join(parser.parts).split())


class _Text(HTMLParser):
    # JATS has titles that hold markup, and a tag that is never closed must not swallow the rest.
    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.parts = [""]
        self._unseen_from: int | None = None
        self._raised = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        name = tag.rpartition(":")[2]
        self._raised = name == "sup" and self.parts[-1][-1:].isdigit()
        if name in _UNSEEN:
            self._unseen_from = len(self.parts)
        elif name in _BLOCKS:
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name in _UNSEEN and self._unseen_from is not None:
            del self.parts[self._unseen_from :]
            self._unseen_from = None
        elif name in _BLOCKS:
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        # 10<sup>3</sup> is not 103.
        self.parts.append(f"^{data}" if self._raised and data.lstrip("-−")[:1].isdigit() else data)
        self._raised = False
