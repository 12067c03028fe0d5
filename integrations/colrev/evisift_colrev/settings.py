"""The package's entry in a project's settings.json."""

from typing import Any, Literal, Self

from colrev.exceptions import CoLRevException
from colrev.package_manager.package_settings import DefaultSettings
from pydantic import ConfigDict, Field, ValidationError

ENDPOINT = "evisift-colrev"


class Settings(DefaultSettings):
    """The file is committed and shared, so it holds no key, and no address that a key would be sent to."""

    model_config = ConfigDict(extra="forbid")

    session_id: str = Field(min_length=1)
    question: str = Field(min_length=1)
    criteria: str = ""
    preset: str = "default"
    rule: Literal["strict", "calibrated"] = "strict"
    recall_target: float = 0.95
    confidence: float = 0.95
    # None leaves it to the gateway, whose new sessions ask for a second reading.
    second_reading: Literal["targeted", "none"] | None = None
    eligible_languages: list[str] = Field(default_factory=list)

    @classmethod
    def from_entry(cls, entry: dict[str, Any]) -> Self:
        try:
            return cls(**entry)
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
            raise CoLRevException(f"Mend the entry for {ENDPOINT} in settings.json. {faults}.") from None
