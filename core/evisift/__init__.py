"""The client of the evisift screening service. These names and the messages in `evisift.v1` are the public API."""

from evisift.internal.client.async_client import AsyncClient
from evisift.internal.client.retries import ApiError
from evisift.internal.client.sync_client import Client
from evisift.v1.resources_pb2 import (
    Decision,
    ModelOverrides,
    OutsideScore,
    Record,
    RecordState,
    SecondReading,
    Session,
    Vote,
)
from evisift.v1.screening_pb2 import FileFormat

__all__ = [
    "ApiError",
    "AsyncClient",
    "Client",
    "Decision",
    "FileFormat",
    "ModelOverrides",
    "OutsideScore",
    "Record",
    "RecordState",
    "SecondReading",
    "Session",
    "Vote",
]
