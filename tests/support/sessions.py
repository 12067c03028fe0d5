"""Sessions in memory that take the edits the store takes. tests/gateway/test_session_readers.py holds them to it."""

from dataclasses import replace

from evisift.internal.session.labels import State
from evisift.internal.session.memory import MemorySessions
from evisift.internal.session.ports.sessions import RecordText


class EditableSessions(MemorySessions):
    """Each edit returns the new version."""

    def edit(self, session, **settings):
        held = self._find(session)
        held.head = replace(held.head, version=held.head.version + 1, **settings)
        return held.head.version

    def retitle(self, session, position, title, abstract=""):
        held = self._find(session)
        held.texts[position] = held.head.version + 1, RecordText(position, title, abstract, ())
        return self.edit(session, text_version=held.head.version + 1)

    def remove(self, session, positions):
        """As undoing their import does."""
        held, version = self._find(session), self.set_states(session, dict.fromkeys(positions, State.REMOVED))
        for position in positions:
            held.texts[position] = version, RecordText(position, "", "", ())
        held.head = replace(held.head, text_version=version, removed_count=held.head.removed_count + len(positions))
        return version

    def delete(self, session):
        del self._sessions[session]
