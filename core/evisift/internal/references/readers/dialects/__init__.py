"""The formats of "a tag, then a value", each described as data for tagged.py."""
