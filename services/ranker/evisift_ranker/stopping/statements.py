"""The verdicts in words."""

from evisift.internal.ports.sessions import SessionHead
from evisift_ranker.stopping.evidence import Evidence

STRICT = "the hypergeometric test of Callaghan and Müller-Hansen (2020)"
CALIBRATED = "evisift's calibrated rule, an empirical test that credits the ranking for being better than chance,"


def statement(rule: str, head: SessionHead, evidence: Evidence, p_value: float, safe: bool) -> str:
    if not evidence.pool:
        return "There are no records to screen yet."
    if not evidence.unseen and not evidence.unsettled:
        return f"We screened every record ({evidence.pool:,}) and included {evidence.found:,}."
    hypothesis = f"that recall was below {_percent(head.recall_target)}"
    level = f"with {_percent(head.confidence)} confidence ({_p(p_value)})"
    if safe:
        screened = evidence.pool - evidence.unseen - evidence.unsettled
        sentence = (
            f"We screened {screened:,} of {evidence.pool:,} records, included {evidence.found:,}, and stopped when "
            f"{rule} rejected the hypothesis {hypothesis}, {level}."
        )
        if evidence.unsettled:
            sentence += f" This allows for the records that were served but not settled ({evidence.unsettled:,})."
        return sentence
    sentence = f"Not yet safe to stop: {rule} cannot rule out {hypothesis.replace(' was ', ' is ')}, {level}."
    if not evidence.draws and evidence.unseen:
        sentence += (
            " Only records served in relevance or random order since the pool or the question last changed count as"
            " evidence."
        )
    if evidence.unsettled:
        sentence += f" Records that were served but have no label ({evidence.unsettled:,}) count as missed for now."
    return sentence


def _percent(share: float) -> str:
    return f"{100 * share:.10g}%"


def _p(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3g}"
