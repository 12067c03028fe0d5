"""Both rules' verdicts."""

from evisift.internal.ports.ranker import Stopping, Verdict
from evisift.internal.ports.sessions import SessionHead
from evisift_ranker.stopping import statements
from evisift_ranker.stopping.calibrated import calibrated_p_value
from evisift_ranker.stopping.estimate import relevant_left
from evisift_ranker.stopping.evidence import Evidence
from evisift_ranker.stopping.strict import strict_p_value


def assess_stopping(head: SessionHead, evidence: Evidence) -> Stopping:
    urns = list(evidence.urns(head.recall_target)) if evidence.pool else []
    strict = min(map(strict_p_value, urns), default=1.0)
    ranked = head.model.sampler != "random"
    calibrated = min([strict, *map(calibrated_p_value, urns)]) if ranked else strict

    def verdict(rule: str, p_value: float) -> Verdict:
        safe = p_value == 0 or p_value < 1 - head.confidence
        return Verdict(safe, p_value, statements.statement(rule, head, evidence, p_value, safe))

    return Stopping(
        head.version,
        verdict(statements.STRICT, strict),
        verdict(statements.CALIBRATED, calibrated),
        relevant_left(evidence, head.confidence, ranked=ranked),
    )
