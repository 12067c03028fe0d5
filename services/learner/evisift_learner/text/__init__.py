"""Counting words, BM25 and telling languages."""
