"""Checking a request, and shaping its answer."""
