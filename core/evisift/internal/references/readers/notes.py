"""What evisift, Rayyan and ASReview keep in a record's notes, as fields of their own."""

import json
import re
from collections.abc import Iterator
from html import unescape

from evisift.internal.references.entries import Decision, Field, Vote
from evisift.internal.references.readers.votes import packed_votes
from evisift.internal.references.vocabulary import NOTE_PREFIX, NOTED, RAYYAN_VOTES, Vocabulary

ASREVIEW_NOTES = {"include": "ASReview_relevant", "exclude": "ASReview_irrelevant"}
ASREVIEW_UNSEEN = "ASReview_not_seen"
_ID_NOTE = f"{NOTE_PREFIX}record_id"
# These of our notes hold JSON, and stand in for a tag whose lines could not hold the value exactly.
_EXACT = {f"{NOTE_PREFIX}{role}": role for role in ("record_id", "authors")}
_OUR_NAME = rf"{NOTE_PREFIX}(?:{'|'.join(NOTED)})"
_NAMED = re.compile(rf"({_OUR_NAME}|asreview_\w+): (.*)", re.DOTALL)
_WHOLE_ID_NOTE = re.compile(rf'{_ID_NOTE}: "(?:[^"\\]|\\.)*+"')
# Most programs have one field for notes, and join them when they import a record.
_JOINT = re.compile(rf"[;|\s](?={_OUR_NAME}: |asreview_\w+: )|[;|] {{0,3}}(?=ASReview_)|\s\| (?=RAYYAN-INCLUSION)")
_PARAGRAPH = re.compile(r"</?(?:p|div|br)\b[^<>]*>")
_ASREVIEW_LABEL = re.compile(r"\bASReview_(relevant|irrelevant|not_seen)\b")
_RAYYAN_PART = re.compile(r"(?:\| ?)?(RAYYAN-[A-Z-]+|USER-NOTES): ?")
_QUOTED = r'"++((?:[^"\\]|\\.)*+)"++'
_RAYYAN_VOTE = re.compile(rf'{_QUOTED} ?(?:=>|:) ?"*(included|excluded|maybe|true|false)', re.IGNORECASE)
_RAYYAN_NO_VOTE = re.compile(rf"{_QUOTED} ?(?:=>|:) ?(?:nil|null)")
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_RAYYAN_NOTES = re.compile(rf'{_QUOTED} ?(?:=>|:) ?\[((?:"(?:[^"\\]|\\.)*+",? ?)*+)\]')
_RAYYAN_WORDS: dict[str, Decision] = {"included": "include", "true": "include", "maybe": "maybe"}


def may_hold_screening(text: str) -> bool:
    return NOTE_PREFIX in text or "RAYYAN-INCLUSION" in text or "ASReview_" in text or "asreview_" in text


def is_ours(note: str) -> bool:
    return bool(re.match(rf"(?:<[^<>]*>\s*)*{_OUR_NAME}: ", note)) or f"{_ID_NOTE}: " in note


def unfolded(fields: list[Field], vocabulary: Vocabulary) -> list[Field]:
    """The fields, with each tool's notes replaced by the fields that they stand for."""
    notes = {
        at: _without_paragraphs(text)
        for at, (name, text) in enumerate(fields)
        if may_hold_screening(text) and vocabulary.role(name) in ("remarks", "label_notes")
    }
    if not notes:
        return fields
    are_joined = not any(map(_WHOLE_ID_NOTE.fullmatch, notes.values()))
    read: list[Field] = []
    for at, (name, text) in enumerate(fields):
        if at not in notes:
            read.append((name, text))
            continue
        parts = _JOINT.split(notes[at]) if are_joined and f"{_ID_NOTE}: " in notes[at] else [notes[at]]
        read += (field for part in parts for field in _fields_of(name, part.strip(" ;|\n") if parts[1:] else part))
    exact = {_EXACT[name] for name, _ in read if name in _EXACT}
    return [field for field in read if field[0] in _EXACT or vocabulary.role(field[0]) not in exact]


def _without_paragraphs(note: str) -> str:
    """Zotero keeps notes as HTML."""
    return unescape(_PARAGRAPH.sub(" ", note)).strip() if _PARAGRAPH.match(note) else note


def _fields_of(name: str, note: str) -> Iterator[Field]:
    if named := _NAMED.fullmatch(note):
        holds_json = named[1] in _EXACT or not named[1].startswith(NOTE_PREFIX)
        texts = _json_texts(named[2]) if holds_json else [named[2]]
        yield from [(name, note)] if texts is None else [(named[1], text) for text in texts]
        return
    votes, unread, rest = _rayyan_votes(note)
    if unread:
        yield RAYYAN_VOTES, unread
    # Rayyan adds to the notes that it was given, so an ASReview label in the same note is the earlier one.
    if votes:
        yield RAYYAN_VOTES, packed_votes(votes)
    elif (label := _ASREVIEW_LABEL.search(note)) and label[1] != "not_seen":
        yield "asreview_label", label[1]
    yield name, _ASREVIEW_LABEL.sub("", rest).strip(" ;|")


def _json_texts(source: str) -> list[str] | None:
    try:
        value = json.loads(source)
    except (ValueError, RecursionError):
        return None
    texts = value if isinstance(value, list) else [value]
    return texts if all(isinstance(text, str) for text in texts) else None


def _rayyan_votes(note: str) -> tuple[list[Vote], str, str]:
    """The votes, their text if some could not be read, and what else the note says.

    A record that went through Rayyan twice has the later votes last.
    """
    earlier, mark, latest = note.rpartition("RAYYAN-INCLUSION")
    _, *pieces = _RAYYAN_PART.split(mark + latest)
    parts = dict(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))
    text = parts.pop("RAYYAN-INCLUSION", "")
    text = text if '"' in text else text.translate(_STRAIGHT_QUOTES)
    said = {name: word.lower() for name, word in _RAYYAN_VOTE.findall(text)}
    left = _RAYYAN_NO_VOTE.sub("", _RAYYAN_VOTE.sub("", text)).partition("}")[0]
    unread = text if re.search(r"\w", left) else ""
    if not said:
        return [], unread, note
    decisions = {name: _RAYYAN_WORDS.get(word, "exclude") for name, word in said.items()}
    # Rayyan does not say who gave which reason.
    listed = parts.pop("RAYYAN-EXCLUSION-REASONS", "") if "exclude" in decisions.values() else ""
    reasons = tuple(filter(None, map(str.strip, listed.split(","))))
    notes = {name: re.findall(_QUOTED, texts) for name, texts in _RAYYAN_NOTES.findall(parts.get("USER-NOTES", ""))}
    if notes and notes.keys() <= said.keys():
        del parts["USER-NOTES"]
    votes = [
        Vote(_unquoted(name), decision, reasons * (decision == "exclude"), _unquoted("\n".join(notes.get(name, ()))))
        for name, decision in decisions.items()
    ]
    rest = [earlier.strip(" |"), *(f"{key}: {part}" for key, part in parts.items())]
    return votes, unread, " | ".join(filter(None, rest))


def _unquoted(text: str) -> str:
    try:
        return str(json.loads(f'"{text}"', strict=False))
    except ValueError:
        return text
