"""Reading a chat completion. The library does not validate it, and compatible servers vary widely."""

from pydantic import BaseModel, Field, ValidationError

from evisift_cli.judge.answer import UnscoredError


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: Usage | None = None

    def content(self) -> str:
        choice = self.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise UnscoredError("The model refused.")
        if choice.finish_reason == "length":
            raise UnscoredError("The answer was cut off. Raise --max-answer-tokens, or the server's context size.")
        return choice.message.content or ""


def read_reply(body: bytes) -> Reply:
    try:
        return Reply.model_validate_json(body)
    except ValidationError:
        raise UnscoredError("The reply was not a chat completion. Check --url.") from None
