"""A whole session as one file. docs/archive.md describes the format."""
