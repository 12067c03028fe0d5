"""The stopping rules."""
