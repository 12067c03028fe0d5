"""The registry numbers that a record names. Sister trials may differ in nothing else."""

import re

from evisift.internal.session.records import Record

_REGISTRIES = (
    "NCT Nct nct ISRCTN ACTRN ANZCTR ChiCTR CHICTR DRKS CTRI UMIN jRCT JRCT JapicCTI IRCT PACTR KCT TCTR SLCTR "
    "LBCTR ITMCTR RPCEC CRD AEARCTR JPRN-C"
)
_CALLED = r" (?i:number|no\.?|id|identifier)"
# Every branch starts with a fixed and rare character, which makes the search many times faster.
_NUMBER = re.compile(
    "|".join(
        rf"{name}(?:-?[A-Za-z]{{1,4}}|{_CALLED})?[ \xa0:/#–-]{{0,3}}\d[\d/]{{5,18}}(?:N\d+)?"
        for name in _REGISTRIES.split()
    )
    + r"|NTR ?\d{3,4}\b|NL(?:\d{4}\b|-OMON\d{5}|\d{5}\.\d{3}\.\d\d)|RBR-\w{6,8}|U1111-\d{4}-\d{4}"
    + r"|PER-\d{3}-\d\d|JMA-IIA\d{5}|EUPAS\d{4,10}|CTR20\d{6}\b"
    # EudraCT and its successor have no prefix.
    + r"|20\d\d[-–‐‑]\d{6}[-–‐‑]\d\d"
)
_REGISTRY = re.compile("[A-Z]{0,3}")
_FIELD_CHARS = 500
_MOST_NUMBERS = 8


def trials_of(record: Record) -> tuple[str, ...]:
    """The one most likely to be its own comes first. CENTRAL gives it as the author, or as a link for the journal."""
    extras = sorted((value[:_FIELD_CHARS] for _, value in record.extra_fields), key=len)
    places = (record.record_id.upper(), *record.authors[:1], record.journal, record.title, *extras, record.abstract)
    found = _NUMBER.findall("\n".join((*places, *record.keywords)))
    return tuple(dict.fromkeys(map(_canonical, found[: 4 * _MOST_NUMBERS])))[:_MOST_NUMBERS] if found else ()


def share_no_trial(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    return bool(a and b) and set(a).isdisjoint(b)


def may_be_sisters(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """Sister trials name each other, or the trial that both extend. One trial may be in two registries."""
    if not (a and b):
        return False
    leading_differ = a[0] != b[0] and _registry(a[0]) == _registry(b[0])
    return leading_differ or not {*map(_registry, {*a} - {*b})}.isdisjoint(map(_registry, {*b} - {*a}))


def _canonical(number: str) -> str:
    number = number.upper().strip("/").replace("ANZCTR", "ACTRN")
    return number if number.startswith("RBR") else _registry(number) + re.sub(r"\D", "", number)


def _registry(number: str) -> str:
    return found[0] if (found := _REGISTRY.match(number)) else ""
