"""The stopping rules. A new one is a file with a Rule, and a line here."""

from evisift.internal.runtime.errors import unknown_name
from evisift_ranker.stopping.rules import calibrated, strict
from evisift_ranker.stopping.urn import Rule

RULES = {
    "strict": strict.RULE,
    "calibrated": calibrated.RULE,
}


def rule_named(name: str) -> Rule:
    if name not in RULES:
        raise unknown_name("rule", name, list(RULES))
    return RULES[name]
