"""Asking about many records side by side, apart from those that the journal has an answer for."""

import asyncio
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
        self._fingerprints = {
            record_id: prompt.fingerprint(message, model.name, model.reasoning_effort)
            for record_id, message in messages.items()
        }
        self._messages = {self._fingerprints[record_id]: message for record_id, message in messages.items()}
        self._judgements: dict[str, Judgement] = {}
        self._problems: dict[str, str] = {}
        self._tried_before = set[str]()
        for fingerprint in self._messages:
            if (answer := journal.answer(fingerprint)) is not None:
                self._tried_before.add(fingerprint)
                with suppress(UnscoredError):
                    self._judgements[fingerprint] = judgement_of(answer, prompt.criteria)
        waiting = (fingerprint for fingerprint in self._messages if fingerprint not in self._judgements)
        # Earlier failures go last, where they cannot hold up the rest.
        self._to_ask = sorted(waiting, key=self._tried_before.__contains__)[:limit]
        self._failures_in_a_row = 0
        self.calls = len(self._to_ask)
        self.estimated_tokens = sum(prompt.estimated_tokens(self._messages[each]) for each in self._to_ask)
        self.done = self.tokens_in = self.tokens_out = 0

    def judgements(self) -> dict[str, Judgement]:
        found = self._judgements
        return {record_id: found[each] for record_id, each in self._fingerprints.items() if each in found}

    def problems(self) -> dict[str, str]:
        """Why a record that was asked about has no score."""
        found = self._problems
        return {record_id: found[each] for record_id, each in self._fingerprints.items() if each in found}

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
        for fingerprint in queue:
            try:
                await self._ask(model, fingerprint)
            except UnscoredError as problem:
                self._note_failure(fingerprint, str(problem))
            self.done += 1
            on_progress(self.done, self.calls)

    async def _ask(self, model: Model, fingerprint: str) -> None:
        reply = await model.ask(self._messages[fingerprint])
        if reply.usage:
            self.tokens_in += reply.usage.prompt_tokens or 0
            self.tokens_out += reply.usage.completion_tokens or 0
        self._judgements[fingerprint] = judgement_of(reply.content(), self._prompt.criteria)
        self._journal.keep(fingerprint, reply.content())
        self._failures_in_a_row = 0

    def _note_failure(self, fingerprint: str, problem: str) -> None:
        self._problems[fingerprint] = problem
        self._journal.keep(fingerprint, "")
        # Records that fail every time gather at the end of each later run, and say nothing about the server.
        self._failures_in_a_row += fingerprint not in self._tried_before
        if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
            raise EvisiftError(f"{MOST_FAILURES_IN_A_ROW} records in a row got no score. {problem}")
