"""Calls an OpenAI-compatible API. Each error is retried, leaves one record unscored, or ends the run."""

import asyncio
import os
from dataclasses import dataclass
from itertools import count
from urllib.parse import urlsplit

import openai

from evisift.internal.runtime.errors import EvisiftError, InvalidInputError, UnavailableError
from evisift_cli.judge.answer import UnscoredError, one_line, schema
from evisift_cli.judge.prompt import Prompt
from evisift_cli.judge.rate_limits import Pause, backoff, retry_after
from evisift_cli.judge.reply import Reply, read_reply

_TRIES = 4
_CONNECT_SECONDS = 5
# Reasoning models refuse a temperature, and some strict modes a length. Each is dropped once an error names it.
_OPTIONAL = frozenset({"temperature", "maxLength"})
_ADVICE = {
    401: "Set OPENAI_API_KEY to a key of this server.",
    402: "Check the account's credit.",
    404: "Check --model, and that --url is the API's base, which mostly ends in /v1.",
    405: "Check that --url is the API's base, which mostly ends in /v1.",
}


@dataclass(frozen=True, slots=True)
class ModelOptions:
    url: str
    name: str
    reasoning_effort: str
    max_answer_tokens: int
    timeout: float

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_url = False
        if not (is_url and self.url.isprintable()):
            raise InvalidInputError("--url takes the base of an API, such as http://localhost:8080/v1.")
        if not (self.name.strip() and self.name.isprintable()):
            raise InvalidInputError("--model takes the name by which the server knows the model.")


class Model:
    def __init__(self, options: ModelOptions, prompt: Prompt) -> None:
        self._options, self._prompt = options, prompt
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InvalidInputError("OPENAI_API_KEY has a character that no key has.")
        self._client = openai.AsyncOpenAI(
            base_url=options.url,
            api_key=self._key or "none",  # The library insists on one.
            max_retries=0,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
        )
        self._pause = Pause()
        self._accepted = _OPTIONAL
        self._reached = self._answered = False

    async def close(self) -> None:
        await self._client.close()

    async def ask(self, message: str) -> Reply:
        """Raises UnscoredError for a fault of this record, and EvisiftError for one that every record would meet."""
        failures, limits = count(1), count()
        while True:
            await self._pause.wait()
            sent = self._accepted
            try:
                return await self._call(message, sent)
            except TimeoutError:
                # Not tried again, since the server may have charged for it.
                raise UnscoredError(f"No answer came in {self._options.timeout:g} seconds (--timeout).") from None
            except openai.APIConnectionError as error:
                tried = next(failures)
                if not self._reached and (tried == _TRIES or isinstance(error, openai.APITimeoutError)):
                    cause = one_line(str(error.__cause__ or "") or error.message).rstrip(".")
                    raise UnavailableError(f"Cannot reach {self._options.url}: {cause}. Check --url.") from None
                await _before_retry(tried, "The connection to the server failed.")
            except openai.APIStatusError as error:
                self._reached = True
                status, said, wait = error.status_code, self._describe(error), retry_after(error.response.headers)
                if advice := self._advice(error):
                    raise EvisiftError(f"{said} {advice}") from None
                if status == 429:
                    self._pause.extend(wait or backoff(next(limits)), said)
                elif status in (408, 409) or status >= 500:
                    if wait:
                        self._pause.extend(wait, said)
                    await _before_retry(next(failures), said)
                elif refused := {name for name in sent if name in error.message}:
                    self._accepted -= refused
                else:
                    raise UnscoredError(said) from None

    async def _call(self, message: str, optional: frozenset[str]) -> Reply:
        form = schema(self._prompt.criteria, limit_length="maxLength" in optional)
        effort = self._options.reasoning_effort
        # The library's timeout is for each read, so a server that trickles would never meet it.
        async with asyncio.timeout(self._options.timeout):
            response = await self._client.chat.completions.with_raw_response.create(
                model=self._options.name,
                messages=[
                    {"role": "system", "content": self._prompt.instructions},
                    {"role": "user", "content": message},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "screening", "strict": True, "schema": form},
                },
                max_completion_tokens=self._options.max_answer_tokens,
                temperature=0 if "temperature" in optional else openai.omit,
                # Servers differ in the values that they take, so it goes past the library's list.
                extra_body={"reasoning_effort": effort} if effort else None,
            )
        self._reached = self._answered = True
        self._pause.note_answer()
        return read_reply(response.content)

    def _advice(self, error: openai.APIStatusError) -> str | None:
        """What the user must do, if no call can succeed until then."""
        if "insufficient_quota" in (error.code, error.type):
            return _ADVICE[402]
        if error.code == "model_not_found" or error.param == "model":
            return "Check --model."
        # Once a call has succeeded, a 403 comes from a content filter and concerns one record.
        if error.status_code == 403 and not self._answered:
            return "Check that OPENAI_API_KEY may use this model."
        return _ADVICE.get(error.status_code)

    def _describe(self, error: openai.APIStatusError) -> str:
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        text = str(body or error.response.reason_phrase)
        text = text.replace(self._key, "[key]") if self._key else text
        return f"The server answered {error.status_code}: {one_line(text).rstrip('.')}."


async def _before_retry(tried: int, problem: str) -> None:
    if tried >= _TRIES:
        raise UnscoredError(problem) from None
    await asyncio.sleep(backoff(tried - 1))
