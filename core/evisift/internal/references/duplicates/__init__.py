"""Finds the records that describe one publication."""

from evisift.internal.references.duplicates.index import DuplicateIndex, Match

__all__ = ["DuplicateIndex", "Match"]
