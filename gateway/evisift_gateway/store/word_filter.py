"""Lets the store pass over the records that cannot have a word, so that a search reads fewer."""

from typing import Any

from sqlalchemy import Boolean, ColumnElement, Text, cast, literal, or_
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from evisift.internal.store.schema import records


class _LikeOrNotAscii(FunctionElement[bool]):
    inherit_cache = True
    type = Boolean()


def may_have(word: str) -> ColumnElement[bool]:
    """`word` is folded. The store folds only ASCII, so it lets every other text through."""
    texts = records.c.title, records.c.abstract, cast(records.c.details, Text)
    return or_(*(_LikeOrNotAscii(text, literal(f"%{word}%")) for text in texts))


@compiles(_LikeOrNotAscii)
def _like_or_not_ascii(function: _LikeOrNotAscii, compiler: SQLCompiler, **options: Any) -> str:
    text, pattern = (compiler.process(each, **options) for each in function.clauses)
    if compiler.dialect.name == "sqlite":
        return f"({text} LIKE {pattern} OR length({text}) < length(CAST({text} AS BLOB)))"
    # In the database's own locale, the lower case of I need not be i.
    return f'({text} COLLATE "C" ILIKE {pattern} OR length({text}) < octet_length({text}))'
