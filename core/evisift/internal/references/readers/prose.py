"""Distinguishes an unknown tag from a line of an abstract that only starts like a tag."""

import re

_ABBREVIATIONS = frozenset({"BMI", "CI", "COPD", "DNA", "EU", "HIV", "HR", "MRI", "OR", "RCT", "RR", "SD", "UK", "US"})
_SECTION = re.compile(
    r"(?:aim|background|conclusion|context|design|discussion|finding|goal|implication|importance|intervention"
    r"|introduction|limitation|main|material|measure|measurement|method|objective|outcome|participant|patient|purpose"
    r"|result|setting|significance|study design|trial registration)s?\b",
    re.IGNORECASE,
)
_WORDS_OF_A_SENTENCE = 8


def is_word_of_abstracts(tag: str, value: str) -> bool:
    """Such as "US adults…", "CI - 95%…" and "Methods: …"."""
    return bool(value) and bool(_SECTION.match(tag) or (tag in _ABBREVIATIONS and " " in value))


def is_running_text(tag: str, value: str) -> bool:
    """For formats whose tags look like ordinary words. A line that reads as a sentence is seldom a field."""
    is_sentence = ";" not in value and (value[:1].islower() if tag.isupper() else value.endswith("."))
    return is_word_of_abstracts(tag, value) or (is_sentence and value.count(" ") + 1 >= _WORDS_OF_A_SENTENCE)
