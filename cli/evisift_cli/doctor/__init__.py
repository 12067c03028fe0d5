"""The checks of `evisift doctor`. They change nothing in the store."""
