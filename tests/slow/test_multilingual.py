"""Records in other languages, with the real multilingual encoder."""

from evisift import Record, Session
from evisift_embedder.main import local_embedder
from tests.support.gateway import RunningGateway
from tests.support.screening import new_session, wait_for_vectors
from tests.support.stops import FOREIGN, finish, noisy_review, settled_progress, verify

GERMAN = "Hilft Gleichgewichtstraining älteren Menschen dabei, Stürze zu vermeiden?"
ASKED = Record(record_id="asked", title="Balance training to prevent falls", abstract="We trained older people.")
# Model-written, and on none of the review's topics.
ELSEWHERE = {
    "de-other": "Risse in Betonbrücken. Wir haben die Ermüdung des Stahls unter schwerem Verkehr im Winter gemessen.",
    "zh-other": "混凝土桥梁的裂缝。我们测量了冬季繁忙交通下钢材的疲劳。",
}


def test_a_session_is_told_of_the_preset_which_then_ranks_translations_by_their_meaning(tmp_path):
    review = noisy_review(200, 30)
    foreign = [Record(record_id=key, title=text[:10], abstract=text) for key, text in (FOREIGN | ELSEWHERE).items()]
    with (
        RunningGateway(f"sqlite:///{tmp_path / 'evisift.db'}", local_embedder()) as gateway,
        gateway.client() as client,
    ):
        assert settled_progress(client, review.start(client)).advice == []
        session = new_session(client, review.records + foreign, **review.about, preset="words")
        [advice] = settled_progress(client, session).advice
        assert advice.startswith("7 records")
        assert "'multilingual'" in advice

        client.update_session(Session(name=session, preset="multilingual"))
        wait_for_vectors(client, session)
        assert settled_progress(client, session).advice == []
        order = [*client.list_ranked_ids(session).record_ids]
        assert max(map(order.index, FOREIGN)) < 50 < min(map(order.index, ELSEWHERE))
        asked_in_german = new_session(client, [*review.records[:60], ASKED], question=GERMAN, preset="multilingual")
        wait_for_vectors(client, asked_in_german)
        assert client.list_ranked_ids(asked_in_german).record_ids[0] == "asked"
        read = finish(client, session, lambda each: each in FOREIGN or review.is_relevant(each))
        assert set(FOREIGN) <= set(read)
        stop = client.create_stop(session, "calibrated")
        assert (stop.preset, stop.encoder_revision[:17]) == ("multilingual", "multilingual@e8f8")
        assert verify(client, session, tmp_path) == [True]
