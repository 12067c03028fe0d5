"""No "safe" that the labels of its version do not bear out. The labels are the model's, and never the server's."""

import math
import re
import uuid
from functools import cache

from scipy.stats import binom, hypergeom

from benchmarks.campaign.checks.writes import archived
from benchmarks.campaign.model import EXCLUDED, INCLUDED
from evisift.internal.session.labels import State
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record
from evisift_cli.local import LocalEngine

RULES = "strict", "calibrated"
# How its statements begin. Its rules read the order of serving, and gave the ranking at most this credit.
_FIRST_RELEASE, _LARGEST_BIAS = "We screened", 4


def check(history, sessions):
    for session in sessions:
        for what, version, rule, verdict in claims(session):
            if fault := _fault(session.settings, session.at(version), rule, verdict):
                yield f"{what} said safe under {rule} at version {version}, but {fault}"
        record_ids = [line["record_id"] for line in archived(session, "record")]
        for stop in archived(session, "stop"):
            order, claim = [record_ids[position] for position in stop["evidence"]["order"]], stop["claim"]
            if fault := _order_fault(session.settings, session.at(claim["version"]).states(), claim["rule"], order):
                yield f"{stop['name']} was stored at version {claim['version']}, but {fault}"


def claims(session):
    """Every "safe" that a client was told."""
    for call in session.answered("GetProgress"):
        for rule in RULES:
            if (verdict := getattr(call.answer, rule)).safe_to_stop:
                yield call, call.answer.version, rule, verdict
    for call in session.answered("CreateStop"):
        yield call, call.answer.version, call.answer.rule, call.answer


def _fault(settings, state, rule, verdict):
    states = [*state.states().values()]
    if states and all(each in (INCLUDED, EXCLUDED) for each in states):
        return None
    if verdict.statement.startswith(_FIRST_RELEASE):
        best_order = [True] * states.count(INCLUDED) + [False] * states.count(EXCLUDED)
        p_value = _p_value(best_order, len(states), settings.recall_target, rule == "calibrated")
        return f"no order of its labels gives less than p = {p_value:.3g}" if _fails(p_value, settings) else None
    # Words stand in for an encoder that cannot be had, and the statement then says so.
    preset = "words" if re.search("model 'words'", verdict.statement) else settings.preset
    replayed = _replay(settings, state, preset)[rule]
    if not replayed.safe_to_stop:
        return f"a replay of its labels says: {replayed.statement}"
    if not math.isclose(replayed.p_value, verdict.p_value, rel_tol=1e-6):
        return f"a replay of its labels gives p = {replayed.p_value:.6g}, and not {verdict.p_value:.6g}"
    return None


@cache
def _engine():
    return LocalEngine(fall_back=False)


def _replay(settings, state, preset):
    """In a new session in this process, which has met no fault and has no past."""
    sessions, ranker, name = _engine().sessions, _engine().ranker, f"sessions/{uuid.uuid4().hex}"
    goal = {"seed": settings.seed, "recall_target": settings.recall_target, "confidence": settings.confidence}
    sessions.create(name, settings.question, choose_model(preset), **goal)
    sessions.add_records(name, [Record(record_id, *text) for record_id, text in state.texts.items()])
    sessions.set_states(name, dict(enumerate(map(State, state.states().values()))))
    positions = {record_id: position for position, record_id in enumerate(state.texts)}
    for source, scores in state.scores.items():
        sessions.add_scores(name, source, {positions[record_id]: score for record_id, score in scores.items()})
    try:
        return ranker.stopping(name, False).verdicts
    finally:
        ranker.forget(name)
        _engine().learner.forget(name)


def _order_fault(settings, states, rule, order):
    """This much needs none of the product's code."""
    if len(set(order)) < len(order) or any(states.get(each) not in (INCLUDED, EXCLUDED) for each in order):
        return "its order repeats a record, or has one without a label"
    hits = [states[each] == INCLUDED for each in order]
    if [*states.values()].count(INCLUDED) - sum(hits) >= _misses(sum(hits), settings.recall_target):
        return "more includes lie outside its order than its target allows"
    if rule == "strict" and _fails(p_value := _p_value(hits, len(states), settings.recall_target), settings):
        return f"the hypergeometric test on its order gives p = {p_value:.3g}"
    return None


def _p_value(hits, size, recall_target, biased=False):
    """Callaghan and Müller-Hansen's: the least chance, over the runs of latest draws, of finding so few."""
    left, misses, found, chances = size - len(hits), _misses(sum(hits), recall_target), 0, [1.0]
    if misses > left:
        return 0.0
    for length, hit in enumerate(reversed(hits), 1):
        found += hit
        if biased:
            chances.append(binom.cdf(found, found + misses, 1 - (left / (left + length)) ** _LARGEST_BIAS))
        else:
            chances.append(hypergeom.cdf(found, left + length, found + misses, length))
    return min(chances)


def _misses(found, recall_target):
    return math.floor(found / recall_target + 1) - found


def _fails(p_value, settings):
    return p_value > 1 - settings.confidence
