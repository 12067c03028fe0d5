"""The plain text of a BibTeX value.

pylatexenc is given one command at a time. Databases seldom escape %, & or $, so whole values are no TeX that it could
parse without loss, and it would take a hundred times as long.
"""

import html
import re
from functools import lru_cache

from pylatexenc import latex2text

# Between dollars that hold a command, a script or one short term. "$5 and $10" is money.
_MATH = re.compile(r"(?<!\\)\$((?=[^$]{0,200}[\\^_])(?![\d.,]+ \w)[^$]{1,200}|[^$\s\d][^$\s]{0,20})(?<![\\ ])\$")
_ACCENTED = r"""\\(?:[`'^~=."] ?|[urHvdckb](?: |(?=\{)))(?:\{(?:\\[ij] ?|[^\W\d])\}|\\[ij]\b ?|[^\W\d])"""
_PIECE = re.compile(rf"{_ACCENTED}|\\([A-Za-z]+)([ {{]?)|\\([^A-Za-z])|[{{}}]|(?<=[^\s(/])~(?=\S)|---?|``|''")
_TEX = latex2text.LatexNodes2Text()
_SYMBOLS = {
    macro.macroname.removeprefix("text"): macro.simplify_repl
    for macro in _TEX.latex_context.iter_macro_specs()
    if isinstance(macro.simplify_repl, str) and len(macro.simplify_repl) == 1
}
# What exporters write and pylatexenc does not know, or reads otherwise than they mean it.
_SYMBOLS |= re.findall(
    r"(\w+) (\S)",
    'less < greater > lt < gt > quotedbl " underscore _ bar | braceleft { braceright } asciicircum ^ percent % '
    "ampersand & S § P ¶ pounds £ circ ° sim ~ mu μ epsilon ε",
)
_STYLE = re.compile(
    r"e(?:m|mph|nsuremath)|it|bf|rm|s[cfl]|tt|[mh]box|url|relax|protect|noopsort|(?:text|math|mkbib)\w*|\w+(?:shape|series)"
)
_ENTITY = re.compile(r"&#?\w{2,8};")


def plain(value: str) -> str:
    value = _MATH.sub(lambda math: "{" + re.sub(r"(?<!\\)[_^]", "", math[1]) + "}", value)
    value = _PIECE.sub(_read, value)
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), value).split())


def verbatim(value: str) -> str:
    """For addresses and identifiers, in which ~ and -- are themselves."""
    return " ".join(re.sub(r"\\(?=[_%&#$])|[{}]", "", value.replace("\\textunderscore ", "_")).split())


def _read(piece: re.Match[str]) -> str:
    name, following = piece[1], piece[2]
    if escaped := piece[3]:
        return " " if escaped in "\\,;" else "" if escaped in "-/()!" else escaped
    if not name:
        return str(_text(piece[0]))
    if symbol := _SYMBOLS.get(name.removeprefix("text")):
        # TeX drops the space after a command. Only after a Latin letter such as \ss is that what the writer meant.
        return symbol + (" " if following == " " and not (symbol.isalpha() and symbol < "\u0370") else "")
    # Any other is kept, as it may be a word.
    return "" if _STYLE.fullmatch(name) else name + following.strip("{")


_text = lru_cache(maxsize=4096)(_TEX.latex_to_text)
