"""The stated limits. docs/api.md lists them; raising one is safe, lowering one breaks callers."""

from evisift.internal.runtime.errors import InvalidInputError

MESSAGE_BYTES = 64 * 2**20
RECORDS_PER_SESSION = 2_000_000
BATCH_SIZE = 10_000
PAGE_SIZE = 1_000
VOTES_PER_RECORD = 10
ID_CHARS = 256
QUESTION_CHARS = 10_000
CRITERIA_CHARS = 100_000
QUERY_CHARS = 1_000
TITLE_CHARS = 10_000
ABSTRACT_CHARS = 200_000
# Every field of a record together. Author and reference lists can be far longer than an abstract.
RECORD_CHARS = 2_000_000
NOTE_CHARS = 20_000
REASONS_PER_VOTE = 100
SAMPLES_PER_SESSION = 100
SCORE_SOURCES = 20
SCORE_REASON_CHARS = 1_000
KNOWN_STUDIES = 1_000
RANKED_IDS_PAGE_SIZE = 100_000
ARCHIVE_BYTES = 16 * 2**30


def check(field: str, size: int, limit: int, unit: str, mend: str) -> None:
    if size > limit:
        raise InvalidInputError(
            f"{field} has {size:,} {unit}, past the limit of {limit:,}. {mend}", reason="LIMIT_EXCEEDED", field=field
        )
