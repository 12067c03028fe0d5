"""The rules' verdicts, and their wording."""

from evisift.internal.ports.ranker import Stopping, Verdict
from evisift.internal.ports.sessions import SessionHead
from evisift_ranker.stopping.calibrated import BIAS, calibrated_p_value, relevant_left
from evisift_ranker.stopping.evidence import Evidence
from evisift_ranker.stopping.strict import strict_p_value

_STRICT = "the hypergeometric test of Callaghan and Müller-Hansen (2020)"
_CALIBRATED = "an empirical rule that credits the ranking for being better than chance (evisift's calibrated rule)"


def assess_stopping(head: SessionHead, evidence: Evidence) -> Stopping:
    if not evidence.pool:
        empty = Verdict(False, 1.0, "There are no records to screen yet.")
        return Stopping(head.version, empty, empty, None)
    strict = strict_p_value(evidence, head.recall_target)
    calibrated = min(strict, calibrated_p_value(evidence, head.recall_target, BIAS))
    return Stopping(
        head.version,
        _verdict(head, evidence, strict, _STRICT),
        _verdict(head, evidence, calibrated, _CALIBRATED),
        relevant_left(evidence, head.confidence, BIAS),
    )


def _verdict(head: SessionHead, evidence: Evidence, p_value: float, rule: str) -> Verdict:
    return Verdict(p_value < 1 - head.confidence, p_value, rule)
