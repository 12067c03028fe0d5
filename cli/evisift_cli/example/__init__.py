"""A small made-up review, for a first try. None of its studies exists."""

from pathlib import Path

from sqlalchemy import Connection

from evisift.internal.references import read_file
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api
from evisift_cli.store_access import open_store
from evisift_gateway.auth.keys import DEFAULT_TENANT
from evisift_gateway.requests import session_settings
from evisift_gateway.store import records, sessions
from evisift_gateway.store.states import RecordState, RecordStates
from evisift_gateway.store.transactions import Receipt, SessionWrite, Transactions

FILE = Path(__file__).with_name("review.csv")
SESSION = resources.Session(
    display_name="Example: exercise and falls (made up)",
    question="Does exercise prevent falls in older adults who live at home?",
    criteria="Include randomised trials of an exercise programme in community-dwelling older adults that count falls.",
)


def add_example(data_dir: Path) -> str:
    """The example session's name. It is made only if the store does not have it yet."""
    transactions = Transactions(open_store(data_dir))
    given = [entry.record for entry in read_file(FILE).entries]

    def create(connection: Connection) -> tuple[resources.Session, int]:
        row = sessions.create(connection, DEFAULT_TENANT, transactions.now(), session_settings.columns_of(SESSION))
        write = SessionWrite(connection, row, row.version + 1, row.create_time)
        records.append(write, 0, given)
        states = RecordStates(write)
        for position, record in enumerate(given):
            states.add(RecordState(position, position, bool(record.abstract)))
        states.save()
        write.finish()
        return resources.Session(name=row.name), row.id

    try:
        receipt = Receipt(DEFAULT_TENANT, api.CreateSessionRequest(request_id="evisift-example-review"))
        return transactions.once(receipt, resources.Session, create).name
    finally:
        transactions.database.close()
