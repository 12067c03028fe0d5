"""The plain text of a BibTeX value. Databases seldom escape % or $, so this is gentler than TeX."""

import html
import re
import unicodedata

_COMBINING_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331"
_ACCENTS = dict(zip("`'^~=u.\"rHvdckb", _COMBINING_MARKS, strict=True))
_ACCENTED = re.compile(
    r"""\\(?:([`'^~=."]) ?|([urHvdckb])(?: |(?=\{)))(?:\{(\\[ij] ?|[^\W\d])\}|(\\[ij]\b ?|[^\W\d]))"""
)
_NAMED = (
    "ss ß aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł i ı j ȷ dj đ DJ Đ dh ð th þ S § P ¶ dag † pounds £ euro € "
    "pm ± times × cdot · leq ≤ le ≤ geq ≥ ge ≥ neq ≠ approx ≈ sim ~ infty ∞ circ ° degree ° rightarrow → to → "
    "ldots … dots … ellipsis … less < greater > lt < gt > endash – emdash — quoteleft ‘ quoteright ’ quotesingle ' "
    'quotedbl " quotedblleft “ quotedblright ” copyright © registered ® trademark ™ asciitilde ~ asciicircum ^ '
    "backslash \\ underscore _ bar | bullet • percent % ampersand & dollar $ braceleft { braceright } "
    "lambda λ Lambda Λ varepsilon ε varphi φ"
)
_SYMBOLS: dict[str, str] = dict(re.findall(r"(\w+) (\S)", _NAMED))
_STYLES = frozenset(
    "emph em it bf rm sc sf tt sl up md normal cal bb itshape bfseries upshape superscript subscript mbox hbox "  # noqa: SIM905
    "ensuremath url relax protect noopsort mkbibquote mkbibemph".split()
)
# Between dollars that hold a command, a script or one short term. "$5 and $10" is money.
_MATH = re.compile(r"(?<!\\)\$((?=[^$]{0,200}[\\^_])(?![\d.,]+ \w)[^$]{1,200}|[^$\s\d][^$\s]{0,20})(?<![\\ ])\$")
_TOKEN = re.compile(r"\\([A-Za-z]+)( ?)|\\(.)|[{}]|(?<=[^\s(/])~(?=\S)|---?|``|''")
_LIGATURES = {"{": "", "}": "", "~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}
_ESCAPED = {"\\": " ", ",": " ", ";": " ", "-": "", "/": "", "(": "", ")": "", "!": ""}
_ENTITY = re.compile(r"&#?\w{2,8};")


def plain(value: str) -> str:
    if "$" in value:
        value = _MATH.sub(lambda math: "{" + re.sub(r"(?<!\\)[_^]", "", math[1]) + "}", value)
    value = _TOKEN.sub(_token, _ACCENTED.sub(_accented, value))
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), value).split())


def verbatim(value: str) -> str:
    """For addresses and identifiers, in which ~ and -- are themselves."""
    return " ".join(re.sub(r"\\(?=[_%&#$])|[{}]", "", value.replace("\\textunderscore ", "_")).split())


def _accented(found: re.Match[str]) -> str:
    letter = (found[3] or found[4]).strip("\\ ")
    return unicodedata.normalize("NFC", letter + _ACCENTS[found[1] or found[2]])


def _token(found: re.Match[str]) -> str:
    if escaped := str(found[3] or ""):
        return _ESCAPED.get(escaped, escaped)
    if not found[1]:
        return _LIGATURES.get(found[0], found[0])
    name = re.sub("^(?:text|math)", "", found[1])
    if not name or name in _STYLES:
        return ""
    if name in _SYMBOLS:
        # TeX drops the space after a command. Only after a letter such as \o is that what the writer meant.
        return _SYMBOLS[name] + ("" if _SYMBOLS[name].isalpha() and len(name) < 3 else found[2])
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {name}") + found[2]
    except KeyError:
        return name + found[2]
