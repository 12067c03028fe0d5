"""Screening with labels that are already known, to measure a model."""
