"""Text and lists as they stand in the cells of a spreadsheet."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress

# Apostrophes count too, so that text which already looks guarded comes back as it was.
_FORMULA = re.compile(r"'*(?:[\t\r]|[\s\ufeff]*[=+\-@])")
_TEXT_FORMULA = re.compile(r'="(.*)"', re.DOTALL)
_INITIALS_LAST = re.compile(r"\S\s+(?:[^\W\d_a-z]\.?[ -]?){1,4}(?: (?:Jr|Sr|2nd|3rd|4th))?\.?$")
# "Yang, Zoe B." or "Yang ZB".
_PERSON = re.compile(r"(?:[^\s,]+ ){0,2}[^\s,]+(?:,(?: ?[^\W\d_a-z][^\s,]{0,20}){1,3}| (?:[^\W\d_a-z]\.?[ -]?){1,3})")
_NAME_PART = re.compile(
    r"(?!(?:Jr|Sr|II|III|MD|PhD)\.?$)"
    r"(?:(?:[^\W\d_a-z]|[a-z]{1,2}['’-])[^\s,\d()]*(?: |$)|(?:v[ao]n|d[aeiou][lnrs]?|l[ae]) ){1,5}"
)
INSTITUTION = re.compile(
    r"\b(?:Group|Study|Trial|Team|Committee|Network|Society|Research|Institutes?|Council|Investigators|Health|for|of"
    r"|University|College|School|Hospital|Department|Cent(?:er|re)s?|Association|Organi[sz]ation|Agency|Ministry"
    r"|Administration|Board|Services|Inc|Ltd)\b"
)
# A family name alone is one character, so "李, 小波" is one person.
_CHINESE_NAMES = re.compile(r"(?:[一-鿿]{2,4}[,\uff0c\uff1b、] ?)+[一-鿿]{2,4}")
_ET_AL = re.compile(r",? et al\.?$")
_CURLY_JOINT = re.compile("[’”], ?[‘“]")
_LONGEST_PYTHON_LIST = 100_000


def spreadsheet_text(cell: str) -> str:
    """The cell, with an apostrophe in front where a spreadsheet would run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def plain_text(cell: str) -> str:
    """Undoes `spreadsheet_text`, and the `="…"` with which other programs keep a cell as text."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    if cell.startswith('="') and (formula := _TEXT_FORMULA.fullmatch(cell)):
        return formula[1].replace('""', '"')
    return cell


def split_keywords(cell: str) -> list[str]:
    """Does not split at commas, which occur in subject headings: "Aged, 80 and over"."""
    listed = _literal_list(cell)
    return _trimmed(re.split(r"[;\n]", cell)) if listed is None else listed


def split_authors(cell: str) -> list[str]:
    if (listed := _literal_list(cell)) is not None:
        return listed
    if ";" in cell:
        return _trimmed(cell.split(";"))
    names = _trimmed(re.split(r"(?<=\s)and\s|\n|//", cell))
    if len(names) != 1:
        return names
    # Commas separate authors in "Yang Z., Jiang B." and "Zoe Yang, Bo Jiang, Al Xu", but not in "Yang, Z.".
    parts = _trimmed(cell.split(","))
    if all(_INITIALS_LAST.search(part) for part in parts[:2]) or (len(parts) > 2 and all(" " in p for p in parts)):
        return parts
    if len(parts) > 2 and len(parts) % 2 == 0 and all(part.isupper() for part in parts[1::2]):
        return [f"{family}, {initials}" for family, initials in zip(parts[::2], parts[1::2], strict=True)]
    return names


def split_author_line(line: str) -> list[str]:
    """Splits a field that should hold one name. Commas and "and" split only people's names, not an institution's."""
    if ";" in line:
        return _trimmed(line.split(";"))
    if _CHINESE_NAMES.fullmatch(line):
        return _trimmed(re.split("[,\uff0c\uff1b、]", line))
    if line.count(",") < 2 and " and " not in line and not ("," in line and " " in line.partition(",")[0]):
        return [line]
    for joint in (r",? (?:and|&) ", r",? (?:and|&) |,", r",? (?:and|&) |(?<=\.),"):
        names = _trimmed(re.split(joint, _ET_AL.sub("", line)))
        if len(names) > 1 and all(_PERSON.fullmatch(name) for name in names):
            return names
    return _names_between_commas(_ET_AL.sub("", line)) or [line]


def _names_between_commas(line: str) -> list[str]:
    parts = _trimmed(re.split(r",? (?:and|&) |,", line))
    if INSTITUTION.search(line) or len(parts) < 2 or not all(map(_NAME_PART.fullmatch, parts)):
        return []
    # "Zoe Yang, Bo Jiang" could be one person, as "García López, María José" is. With an initial in front it cannot.
    if all(" " in part and not _INITIALS_LAST.search(part) for part in parts):
        return parts if len(parts) > 2 or "," not in line or "." in parts[0] or parts[0].split()[0].isupper() else []
    if len(parts) % 2 or len(parts) < 4 or any(len(family.strip(".")) < 2 for family in parts[::2]):
        return []
    return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]


def list_cell(values: Sequence[str], split: Callable[[str], list[str]]) -> str:
    """The values joined by semicolons or, where `split` would not give them back, as a JSON array."""
    joined = "; ".join(values)
    return joined if split(joined) == list(values) else json.dumps(list(values), ensure_ascii=False)


def _trimmed(values: list[str]) -> list[str]:
    return [trimmed for value in values if (trimmed := value.strip())]


def _literal_list(cell: str) -> list[str] | None:
    """A JSON array, or a list as pandas and ASReview print one."""
    if cell.startswith(("[‘", "[“")) and cell.endswith(("’]", "”]")):
        # A word processor curled the quotes. Those inside an item, as in O’Neil, stay.
        return _trimmed(_CURLY_JOINT.split(cell[2:-2]))
    if not (cell.startswith(('["', "['", "[]")) and cell.endswith("]")):
        return None
    values = None
    with suppress(ValueError, RecursionError):
        values = json.loads(cell)
    if values is None and len(cell) < _LONGEST_PYTHON_LIST:
        failures = ValueError, SyntaxError, TypeError, RecursionError, MemoryError
        with suppress(*failures), warnings.catch_warnings(action="ignore"):
            values = ast.literal_eval(cell)
    return values if isinstance(values, list) and all(isinstance(value, str) for value in values) else None
