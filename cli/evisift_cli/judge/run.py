"""Asks the model about many records in parallel, skipping those whose answer is in the journal."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from evisift.internal.runtime.errors import EvisiftError
from evisift_cli.judge.answer import Judgement, UnscoredError, judgement_of
from evisift_cli.judge.journal import Journal
from evisift_cli.judge.model import Model, ModelOptions
from evisift_cli.judge.prompt import Prompt

# So many failures in a row are not the records' fault, and going on would only cost money.
MOST_FAILURES_IN_A_ROW = 20
_GRACE_SECONDS = 5


class Run:
    """`messages` holds the text of each record id. Records with the same text share one call."""

    def __init__(
        self, messages: Mapping[str, str], prompt: Prompt, model: ModelOptions, journal: Journal, limit: int | None
    ) -> None:
        self._prompt, self._options, self._journal = prompt, model, journal
        self._record_ids: dict[str, list[str]] = defaultdict(list)
        for record_id, message in messages.items():
            self._record_ids[message].append(record_id)
        # Both by record id. A problem says why a record that was asked about has no score.
        self.judgements: dict[str, Judgement] = {}
        self.problems: dict[str, str] = {}
        self._tried_before = set[str]()
        for message in self._record_ids:
            if (answer := journal.answer(self._fingerprint(message))) is not None:
                self._tried_before.add(message)
                with suppress(UnscoredError):
                    self._score(message, answer)
        waiting = (message for message, ids in self._record_ids.items() if ids[0] not in self.judgements)
        # Earlier failures go last, where they cannot hold up the rest.
        self._to_ask = sorted(waiting, key=self._tried_before.__contains__)[:limit]
        self._failures_in_a_row = 0
        self.calls = len(self._to_ask)
        self.estimated_tokens = sum(map(prompt.estimated_tokens, self._to_ask))
        self.done = self.tokens_in = self.tokens_out = 0

    async def ask_all(self, concurrency: int, on_progress: Callable[[int, int], None]) -> None:
        model, queue = Model(self._options, self._prompt), iter(self._to_ask)
        workers = [asyncio.create_task(self._work(model, queue, on_progress)) for _ in range(concurrency)]
        try:
            ended, _ = await asyncio.wait(workers, return_when=asyncio.FIRST_EXCEPTION)
            for worker in ended:
                worker.result()
        finally:
            # After Ctrl-C or a fault no record is begun, but calls under way are paid for and get a moment to end.
            self._to_ask.clear()
            await asyncio.wait(workers, timeout=_GRACE_SECONDS)
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
            await model.close()

    async def _work(self, model: Model, queue: Iterator[str], on_progress: Callable[[int, int], None]) -> None:
        for message in queue:
            try:
                await self._ask(model, message)
            except UnscoredError as problem:
                self._note_failure(message, str(problem))
            self.done += 1
            on_progress(self.done, self.calls)

    async def _ask(self, model: Model, message: str) -> None:
        reply = await model.ask(message)
        if reply.usage:
            self.tokens_in += reply.usage.prompt_tokens or 0
            self.tokens_out += reply.usage.completion_tokens or 0
        self._score(message, reply.content())
        self._journal.keep(self._fingerprint(message), reply.content())
        self._failures_in_a_row = 0

    def _score(self, message: str, answer: str) -> None:
        self.judgements |= dict.fromkeys(self._record_ids[message], judgement_of(answer, self._prompt.criteria))

    def _note_failure(self, message: str, problem: str) -> None:
        self.problems |= dict.fromkeys(self._record_ids[message], problem)
        self._journal.keep(self._fingerprint(message), "")
        # A record that also failed in an earlier run says nothing about the server, so it does not count.
        self._failures_in_a_row += message not in self._tried_before
        if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
            raise EvisiftError(f"{MOST_FAILURES_IN_A_ROW} records in a row got no score. {problem}")

    def _fingerprint(self, message: str) -> str:
        return self._prompt.fingerprint(message, self._options.name, self._options.reasoning_effort)
